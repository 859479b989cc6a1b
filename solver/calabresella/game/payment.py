"""Who pays whom."""

from dataclasses import dataclass

from calabresella.game.rules import Contract, Rules
from calabresella.game.seats import Seat


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ends for the soloist."""

    points: int
    payment: int | None
    """From each ally. None in an ending whose earlier tricks are unknown."""
    cappotto: bool = False
    """Whether one side takes all twelve tricks in a game that pays for it."""

    @property
    def merit(self) -> tuple[int, int]:
        """The soloist prefers the greater, the allies the smaller."""
        if not self.cappotto:
            return self.points, 0
        return self.points, 1 if (self.payment or 0) > 0 else -1


def points_to_win(total: int) -> int:
    return total // 2 + 1


def payment(
    rules: Rules, contract: Contract | None, points: int, total: int, *, cappotto: bool = False
) -> int:
    """What each ally pays a soloist who took `points` of `total`. Negative if he pays them."""
    if contract:
        stake = rules.stake(contract) * (2 if cappotto else 1)
        return stake if points >= points_to_win(total) else -stake
    margin = points - (total - points)
    return 2 * margin if rules.base == "foster" and points in (0, total) else margin


def payments(soloist: Seat, from_each_ally: int) -> dict[Seat, int]:
    """What each player gains."""
    return {seat: 2 * from_each_ally if seat is soloist else -from_each_ally for seat in Seat}


def whole_points(thirds: int) -> int:
    return thirds // 3
