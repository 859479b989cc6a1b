"""What the evaluator says of each move, the means behind it, and the figures that advice gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from operator import mul, sub
from typing import Generic, NamedTuple, Self, TypeVar

from calabresella.engine import Layout
from calabresella.game import Side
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimate(Generic[Option]):
    """What a `plan` for the exchange, or a `card`, leads to on average at a real table.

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
    behind: float
    """How much worse the payment is, for the player's side, than after the best move."""
    behind_stderr: float
    """This error is much smaller than `stderr`, since all moves meet the same layouts."""
    points_behind: float
    is_worse: bool
    """Whether the move is clearly behind the best one."""
    is_safe: bool
    """Whether it is proved that the player's side can then win, however the unseen cards lie."""

    @classmethod
    def of(cls, found: MoveEstimate[Option], side: Side) -> Self:
        """Add the soloist's figures to those that the evaluator found for a player of `side`."""
        is_soloist = side is Side.SOLOIST
        # The soloist gains the payment from each of two allies, and an ally loses it once.
        payments = 2 if is_soloist else -1
        return cls(
            move=found.move,
            points=found.soloist_points,
            payment=found.gain.value / payments,
            stderr=found.gain.stderr / abs(payments),
            win_rate=found.win_rate if is_soloist else min(1 - found.win_rate, MOST_UNPROVED),
            own_points=found.points,
            gain=found.gain.value,
            gain_stderr=found.gain.stderr,
            own_win_rate=found.win_rate,
            behind=found.behind.value / abs(payments),
            behind_stderr=found.behind.stderr / abs(payments),
            points_behind=found.points_behind,
            is_worse=found.is_worse,
            is_safe=found.is_safe,
        )

    @property
    def card(self) -> Option:
        return self.move

    plan = card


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
