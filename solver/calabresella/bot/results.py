"""The results of several choices in the same layouts, and their means and differences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import sqrt
from operator import mul
from typing import NamedTuple

from calabresella.game import Card, Result, Side

LEAST_SAMPLES = 12
"""With fewer, the standard error is itself too rough to settle anything."""
_LONGEST_LAG = 20


class Draws(Enum):
    """How the layouts were come by, which decides a standard error."""

    ALL = auto()
    INDEPENDENT = auto()
    WALKED = auto()
    """In order along a walk, so neighbours may be alike."""


class Mean(NamedTuple):
    value: float
    stderr: float

    @staticmethod
    def of(
        values: Sequence[float], weights: Sequence[float], draws: Draws = Draws.INDEPENDENT
    ) -> "Mean":
        """A weight is the number of times that a value was drawn, or if all are here its chance."""
        total = sum(weights)
        mean = sum(map(mul, values, weights)) / total
        if draws is Draws.ALL:
            return Mean(mean, 0.0)
        deviations = [value - mean for value in values]
        squares = sum(map(mul, [each**2 for each in deviations], weights))
        alike = _autocorrelation_time(deviations) if draws is Draws.WALKED else 1
        return Mean(mean, sqrt(squares / total * alike / (total - alike)))

    def exceeds(self, least: float, errors: float = 2) -> bool:
        """Whether it is that large, and too large to be chance."""
        return self.value >= least and self.value > errors * self.stderr


def _autocorrelation_time(deviations: Sequence[float]) -> float:
    """How many draws of a walk are worth one independent draw."""
    spread, time = sum(each**2 for each in deviations), 1.0
    for lag in range(1, min(len(deviations) // 4, _LONGEST_LAG) + 1):
        if (together := sum(map(mul, deviations, deviations[lag:]))) <= 0:
            break
        time += 2 * together / spread
    return time


@dataclass(frozen=True, slots=True)
class Measure:
    """One number for each card in each layout. The soloist wants it high."""

    side: Side
    values: Mapping[Card, Sequence[float]]
    weights: Sequence[float]
    draws: Draws

    def mean(self, card: Card) -> float:
        return sum(map(mul, self.values[card], self.weights)) / sum(self.weights)

    def stderr(self, card: Card) -> float:
        return Mean.of(self.values[card], self.weights, self.draws).stderr

    def gap(self, best: Card, card: Card) -> Mean:
        """How much worse `card` is for this side."""
        high, low = (best, card) if self.side is Side.SOLOIST else (card, best)
        gaps = [one - other for one, other in zip(self.values[high], self.values[low], strict=True)]
        return Mean.of(gaps, self.weights, self.draws)


class CardResults:
    def __init__(self, side: Side, cards: Iterable[Card]) -> None:
        self.side, self.cards = side, list(cards)
        """Cards may be dropped, but not added."""
        self._weights: list[float] = []
        self._results: list[Mapping[Card, Result]] = []

    @property
    def weight(self) -> float:
        return sum(self._weights)

    def add(self, layouts: Iterable[tuple[float, Mapping[Card, Result]]]) -> None:
        for weight, results in layouts:
            self._weights.append(weight)
            self._results.append(results)

    def measured(
        self, measure: Callable[[Result], float], draws: Draws = Draws.INDEPENDENT
    ) -> Measure:
        values = {card: [measure(each[card]) for each in self._results] for card in self.cards}
        return Measure(self.side, values, self._weights, draws)
