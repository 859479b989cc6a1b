"""What the evaluator says of each move, and the means behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from operator import mul, sub
from typing import Generic, NamedTuple, TypeVar

from calabresella.engine import Layout
from calabresella.game.observation import Observation

Option = TypeVar("Option")
"""What is compared: single moves, or scripts of several."""
MOST_UNPROVED = 0.999
"""No chance of winning is given as higher than this, unless the win is proved."""


class Mean(NamedTuple):
    value: float
    stderr: float

    @staticmethod
    def of(values: Sequence[float], chances: Sequence[float] | None = None) -> "Mean":
        """The mean of a sample. With `chances` the values are all that there are, not a sample."""
        if chances:
            return Mean(sum(map(mul, values, chances)), 0.0)
        count, mean = len(values), sum(values) / len(values)
        variance = max(sum(map(mul, values, values)) - count * mean**2, 0) / (count - 1)
        return Mean(mean, sqrt(variance / count))

    @staticmethod
    def of_gaps(
        high: Sequence[float], low: Sequence[float], chances: Sequence[float] | None = None
    ) -> "Mean":
        """The mean difference of paired values, as far as both lists go."""
        return Mean.of(list(map(sub, high, low)), chances)

    def exceeds(self, least: float) -> bool:
        """Whether the mean is at least `least`, and more than two standard errors above zero."""
        return self.value >= least and self.value > 2 * self.stderr


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimate(Generic[Option]):
    """What a move, a `plan` for the exchange or a `card` leads to on average at a real table.

    `points`, `payment` and `win_rate` are the soloist's, whoever asks.
    `own_points`, `gain` and `own_win_rate` are those of the player who asks.
    """

    move: Option
    points: float
    payment: float
    """What each ally pays the soloist."""
    stderr: float
    """The standard error of the payment."""
    win_rate: float
    own_points: float
    gain: float
    """What the player gains: from both allies as the soloist, or from the soloist as an ally."""
    gain_stderr: float
    own_win_rate: float
    """The share of deals in which the player is paid. It is 1 only if that is proved."""
    behind: float
    """How much worse the payment is, for the player's side, than after the best move."""
    behind_stderr: float
    """This error is much smaller than `stderr`, since all moves meet the same layouts."""
    gain_behind: Mean
    """The same gap in the player's own gain."""
    points_behind: float
    is_worse: bool
    """Whether the move is behind the best by enough to matter, and by too much to be chance."""
    is_safe: bool
    """Whether it is proved that the player's side can then win, however the unseen cards lie."""

    @property
    def card(self) -> Option:
        return self.move

    plan = card


@dataclass(frozen=True, slots=True, kw_only=True)
class Evaluation(Generic[Option]):
    observation: Observation
    estimates: tuple[Estimate[Option], ...]
    """The estimate of each move, with the best first."""
    layouts: tuple[Layout, ...]
    """The layouts in which the moves were played out or solved."""
    samples: int
    """In how many layouts the best move was played out."""
    chances: tuple[float, ...] | None
    """The chance of each layout, if all that fit were tried. None if they are a sample."""
    fitting: int
    """How many layouts fit the observation."""

    @property
    def best(self) -> Estimate[Option]:
        return self.estimates[0]

    @property
    def is_exact(self) -> bool:
        """Whether every layout was tried, so that no figure has a sampling error."""
        return self.chances is not None

    def of(self, move: Option) -> Estimate[Option]:
        return next(each for each in self.estimates if each.move == move)


@dataclass(frozen=True, kw_only=True)
class Comparison(Generic[Option]):
    """Several plans or cards that were tried in the same layouts."""

    evaluation: Evaluation[Option]
    choices: tuple[Estimate[Option], ...]
    """The plans or the cards, best first."""

    @property
    def best(self) -> Estimate[Option]:
        return self.choices[0]

    @property
    def samples(self) -> int:
        """The number of layouts in which the choices were tried."""
        return self.evaluation.samples

    @property
    def is_exact(self) -> bool:
        """Whether the choices were tried in every layout that is possible."""
        return self.evaluation.is_exact
