"""A solved position as data."""

from typing import NamedTuple

from calabresella.analysis.assumptions import Assumptions
from calabresella.analysis.solve import Solution
from calabresella.game import Hand, Position, Record, Result
from calabresella.views.data.common import (
    ASSUMED_COLUMNS,
    GAME_COLUMNS,
    Data,
    Form,
    game_cells,
    record_data,
    result_data,
)

_COLUMNS = (
    "deal",
    "pack",
    "rules",
    "contract",
    "soloist",
    *GAME_COLUMNS,
    "to_play",
    "points",
    "payment",
)
_LAST_COLUMNS = ("auction", *ASSUMED_COLUMNS, "points_range")


class Solved(NamedTuple):
    """What `solve` answers for one record."""

    position: Position
    result: Result
    assumptions: Assumptions
    solution: Solution | None = None
    """The cards and the line, unless only the value was asked for."""


def solved_data(record: Record, solved: Solved) -> Data:
    data = record_data(record)
    data |= {"assumed": solved.assumptions.assumed, "to_play": solved.position.to_play}
    data |= result_data(record.rules, solved.result)
    if record.filled:
        ends = solved.assumptions.range_ends
        data["points_range"] = solved.assumptions.points_range
        data["range_ends"] = ends and [
            {"deal": str(end.deal), "play": end.play} | result_data(end.rules, result)
            for end, result in ends
        ]
    if solution := solved.solution:
        data["cards"] = {card: solution.cards[card].points for card in Hand(solution.cards)}
        data |= {"best": list(solution.best_cards), "line": list(solution.line)}
        if by_discard := solved.assumptions.by_discard:
            data["by_discard"] = [
                {"discard_points": points} | result_data(record.rules, result)
                for points, result in by_discard.items()
            ]
    return data


def solved_cells(record: Record, solved: Solved) -> Data:
    points_range = [*map(str, solved.assumptions.points_range or ())]
    return solved_data(record, solved) | game_cells(record) | {"points_range": points_range}


VALUE: Form[Solved] = Form(solved_data, (*_COLUMNS, *_LAST_COLUMNS), solved_cells)
SOLUTION: Form[Solved] = Form(
    solved_data, (*_COLUMNS, "best", "cards", "line", *_LAST_COLUMNS), solved_cells
)
