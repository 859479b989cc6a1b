"""What the evaluator says of each move, and the means and standard errors behind it."""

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

    def exceeds(self, least: float, errors: float = 2) -> bool:
        """Whether the mean is at least `least`, and too large to be chance."""
        return self.value >= least and self.value > errors * self.stderr


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveEstimate(Generic[Option]):
    """The figures are for a real table, and are those of the seat that asks."""

    move: Option
    gain: Mean
    """What the asker gains: from both allies as the soloist, or from the soloist as an ally."""
    win_rate: float
    """The share of deals in which the asker is paid. It is 1 only if that is proved."""
    points: float
    """The points that the asker's side ends with, on average."""
    soloist_points: float
    behind: Mean
    """How much less the asker gains than by the best move. It is far surer than the gains,
    because all the moves meet the same layouts."""
    points_behind: float
    is_worse: bool
    """Whether the move is behind the best by enough to matter, and by too much to be chance."""
    is_safe: bool
    """Whether it is proved that the asker's side can then make sure of winning."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Evaluation(Generic[Option]):
    observation: Observation
    estimates: tuple[MoveEstimate[Option], ...]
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
    def best(self) -> MoveEstimate[Option]:
        return self.estimates[0]

    @property
    def is_exact(self) -> bool:
        """Whether every layout was tried, so that no figure has a sampling error."""
        return self.chances is not None

    def of(self, move: Option) -> MoveEstimate[Option]:
        return next(each for each in self.estimates if each.move == move)
