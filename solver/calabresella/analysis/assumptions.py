"""How a record's result depends on what the record leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import NamedTuple

from calabresella import engine
from calabresella.analysis.fillings import fillings
from calabresella.engine import Solver
from calabresella.game import PACK, Record, Result
from calabresella.game.errors import require
from calabresella.game.record import Assumed
from calabresella.game.rules import STOCK_SIZE


class Filling(NamedTuple):
    """A record with a card named for every x, and its result."""

    record: Record
    result: Result


@dataclass(frozen=True, slots=True)
class Assumptions:
    assumed: tuple[Assumed, ...]
    """What the record assumes, without the small cards if they are proved not to matter."""
    range_ends: tuple[Filling, Filling] | None = None
    """The soloist's worst and best ways to name the x cards. None if there are none or too many."""
    by_discard: Mapping[int, Result] = field(default_factory=dict)
    """The result for each number of points that an ending's unknown discard can hold."""

    @property
    def points_range(self) -> tuple[int, int] | None:
        ends = self.range_ends
        return ends and (ends[0].result.points, ends[1].result.points)


def assumptions(
    record: Record, *, discards: bool = True, solver: Solver | None = None
) -> Assumptions:
    """Return what the result of `record.position()` assumes, and what else it could be.

    It solves every filling of the x cards and, with `discards`, every value of an unknown discard.
    Only one varies at a time: fillings have an empty discard, and discards the record's filling.
    """
    require(record, Record, "Record.parse(text) gives one")
    assumed, ends, by_discard = record.assumed, None, {}
    if record.filled and (games := fillings(record)):
        records, positions = zip(*games, strict=True)
        results = engine.results(solver or Solver(), positions)
        tried = [*map(Filling, records, results)]
        ends = min(tried, key=_worth), max(tried, key=_worth)
        if len(set(results)) == 1:
            assumed = tuple(each for each in assumed if each is not Assumed.SMALL_CARDS)
    if discards and Assumed.DISCARD_POINTS in assumed:
        start, held = record.start(), _possible_discard_points(record)
        possible = [start.with_discard(points).play(record.play) for points in held]
        by_discard = dict(zip(held, engine.results(solver or Solver(), possible), strict=True))
    return Assumptions(assumed, ends, by_discard)


def _worth(filling: Filling) -> tuple[int, int]:
    return filling.result.points, filling.result.payment or 0


def _possible_discard_points(record: Record) -> list[int]:
    """List the points that an unknown discard can hold, given the cards gone and points taken."""
    gone = [record.rules.points[card] for card in set(PACK).difference(*record.deal.hands)]
    totals = {
        sum(four)
        for four in combinations_with_replacement(set(gone), STOCK_SIZE)
        if all(four.count(points) <= gone.count(points) for points in four)
    }
    return sorted(total for total in totals if total + (record.taken or 0) <= sum(gone))
