"""How a record's result depends on what the record leaves open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement
from typing import NamedTuple

from calabresella import engine
from calabresella.analysis.fillings import fillings, most_positions
from calabresella.engine import Solver
from calabresella.game import PACK, Record, Result
from calabresella.game.errors import require
from calabresella.game.record import Assumed
from calabresella.game.rules import STOCK_SIZE


class Filling(NamedTuple):
    """A record with a card named for every x, and its result."""

    record: Record
    result: Result


Ends = tuple[Filling, Filling]
"""The soloist's worst and best ways to name the x cards."""


@dataclass(frozen=True, slots=True)
class Assumptions:
    assumed: tuple[Assumed, ...]
    """What the record assumes, without the small cards if no possible discard makes them matter."""
    range_ends: Ends | None = None
    """The ends for the discard of `record.position()`. None if there is no x, or too many."""
    by_discard: Mapping[int, Result] = field(default_factory=dict)
    """The result for each number of points that an ending's unknown discard can hold."""
    ends_by_discard: Mapping[int, Ends] = field(default_factory=dict)
    """The ends for each possible discard, known or not. Empty if there is no x, or too many."""

    @property
    def points_range(self) -> tuple[int, int] | None:
        ends = self.range_ends
        return ends and (ends[0].result.points, ends[1].result.points)

    @property
    def cases(self) -> list[tuple[int, Result]]:
        """Each possible discard's points with its result, or with the result at each end."""
        ends = self.ends_by_discard
        both = [(points, end.result) for points in ends for end in ends[points]]
        return both or list(self.by_discard.items())

    @property
    def is_possible(self) -> bool:
        """Whether some discard fits the hands and the points taken. It needs `discards=True`."""
        return Assumed.DISCARD_POINTS not in self.assumed or bool(self.cases)

    @property
    def whole_range(self) -> tuple[int, int] | None:
        """The least and most points over the x and the discard together, if all were tried."""
        points = [result.points for _, result in self.cases]
        is_partial = Assumed.SMALL_CARDS in self.assumed and not self.ends_by_discard
        return (min(points), max(points)) if points and not is_partial else None


def assumptions(
    record: Record, *, discards: bool = True, solver: Solver | None = None
) -> Assumptions:
    """Return what the result of `record.position()` assumes, and what else it could be.

    It solves every filling of the x cards with every number of points that an unknown discard can
    hold. With `discards=False`, a record that has no x costs no search.
    """
    require(record, Record, "Record.parse(text) gives one")
    assumed, is_unknown = record.assumed, Assumed.DISCARD_POINTS in record.assumed
    if not (record.filled or (discards and is_unknown)):
        return Assumptions(assumed)
    solver = solver or Solver()
    own = _with_each_discard([record], solver) if is_unknown else {}
    by_discard = {points: each.result for points, [each] in own.items()}
    if not (record.filled and (games := fillings(record))):
        return Assumptions(assumed, None, by_discard)
    records, positions = zip(*games, strict=True)
    plain = [*map(Filling, records, engine.results(solver, positions))]
    tried = {} if is_unknown else {positions[0].discard_points: plain}
    if is_unknown and len(games) * len(own) <= most_positions(positions[0]):
        tried = _with_each_discard(records, solver)
    if tried and all(len({each.result for each in same}) == 1 for same in tried.values()):
        assumed = tuple(each for each in assumed if each is not Assumed.SMALL_CARDS)
    ends = {points: _ends(tried[points]) for points in sorted(tried)}
    return Assumptions(assumed, _ends(plain), by_discard, ends)


def with_least_discard(record: Record) -> Record:
    """Return the record with an unknown discard holding as few points as it can."""
    if Assumed.DISCARD_POINTS not in record.assumed:
        return record
    return replace(record, discard_points=min(_possible_discards(record), default=0))


def _with_each_discard(records: Sequence[Record], solver: Solver) -> dict[int, list[Filling]]:
    """Solve each record with every discard that it can have, and group by the discard's points."""
    games = [
        (points, record, start.with_discard(points).play(record.play))
        for record, start in zip(records, map(Record.start, records), strict=True)
        for points in _possible_discards(record)
    ]
    results = engine.results(solver, [position for _, _, position in games])
    found: dict[int, list[Filling]] = {}
    for (points, record, _), result in zip(games, results, strict=True):
        found.setdefault(points, []).append(Filling(record, result))
    return found


def _ends(tried: Sequence[Filling]) -> Ends:
    return min(tried, key=_worth), max(tried, key=_worth)


def _worth(filling: Filling) -> tuple[int, int]:
    return filling.result.points, filling.result.payment or 0


def _possible_discards(record: Record) -> list[int]:
    """List the points that an unknown discard can hold, given the cards gone and points taken."""
    gone = [record.rules.points[card] for card in set(PACK).difference(*record.deal.hands)]
    totals = {
        sum(four)
        for four in combinations_with_replacement(set(gone), STOCK_SIZE)
        if all(four.count(points) <= gone.count(points) for points in four)
    }
    return sorted(total for total in totals if total + (record.taken or 0) <= sum(gone))
