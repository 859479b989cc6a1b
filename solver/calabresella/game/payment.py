"""Who pays whom."""

from dataclasses import dataclass

from calabresella.game.seats import Seat


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ends for the soloist."""

    points: int
    payment: int | None
    """From each ally. None in an ending whose earlier tricks are unknown."""
    cappotto: bool = False
    """Whether one side takes all the tricks, or by a house rule all the points, for a stake."""

    @property
    def merit(self) -> tuple[int, int]:
        """The soloist prefers the greater, the allies the smaller."""
        if not self.cappotto:
            return self.points, 0
        return self.points, 1 if (self.payment or 0) > 0 else -1


def payments(soloist: Seat, from_each_ally: int) -> dict[Seat, int]:
    """What each player gains."""
    return {seat: 2 * from_each_ally if seat is soloist else -from_each_ally for seat in Seat}


def whole_points(thirds: int) -> int:
    return thirds // 3
