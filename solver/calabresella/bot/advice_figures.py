"""The figures that the advice on a hand and the advice on a card both give."""

from dataclasses import dataclass
from typing import Generic, Self

from calabresella.bot.estimates import MOST_UNPROVED, Evaluation, MoveEstimate, Option
from calabresella.game import Side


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
