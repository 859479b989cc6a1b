"""Means of samples, made surer by a control variate: a guess that is known for many more deals."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import covariance, fmean, variance
from typing import NamedTuple

from calabresella.bot.results import Mean


class Series(NamedTuple):
    """A figure for each solved deal, and a guess for those deals and any number of further ones."""

    figures: Sequence[float]
    guesses: Sequence[float] = ()

    def minus(self, other: "Series") -> "Series":
        figures, guesses = (
            [a - b for a, b in zip(ours, theirs, strict=True)]
            for ours, theirs in zip(self, other, strict=True)
        )
        return Series(figures, guesses)

    def mean(self, slope: float = 0.0) -> Mean:
        """The regression estimate of double sampling, which with no slope is the plain mean."""
        solved, spread = len(self.figures), variance(self.figures)
        if not slope:
            return Mean(fmean(self.figures), sqrt(spread / solved))
        left = [each - slope * guess for each, guess in zip(*self, strict=False)]
        # A slope that does not suit these figures adds to their error, and is seen to.
        unexplained = variance(left)
        error = unexplained / solved + (spread - unexplained) / len(self.guesses)
        return Mean(fmean(left) + slope * fmean(self.guesses), sqrt(error))


def common_slope(several: Iterable[Series]) -> float:
    """Of figures on guesses. With one slope for all plans, their means and their gaps agree."""
    together = apart = 0.0
    for figures, guesses in several:
        if guesses:
            together += covariance(figures, guesses[: len(figures)])
            apart += variance(guesses[: len(figures)])
    return together / apart if apart else 0.0
