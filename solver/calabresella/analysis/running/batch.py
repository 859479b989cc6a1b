"""Many deals in one call, on all cores."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count, islice, repeat
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from calabresella import engine
from calabresella.analysis.open.exchange import best_exchange
from calabresella.analysis.running.workers import Workers
from calabresella.engine import DEFAULT_MEMORY, Solver
from calabresella.game import (
    BRITANNICA,
    PACK,
    Card,
    Contract,
    Deal,
    IllegalError,
    InputError,
    Position,
    Result,
    Rules,
    Seat,
)
from calabresella.game.seats import SEATS
from calabresella.text import msg

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# So many are in hand at a time, which keeps memory flat.
_OBJECTS_AT_ONCE, _ROWS_AT_ONCE = 2048, 1 << 15

Seats = str | int | Iterable[str] | Iterable[int]
_Answer = tuple[Result, dict[Card, Result]]


@dataclass(frozen=True, slots=True)
class Results:
    """One element for each deal, in the order given."""

    points: NDArray[np.int64]
    payments: NDArray[np.float64]
    """From each ally. NaN for an ending whose earlier tricks are unknown."""
    cappotto: NDArray[np.bool_]
    cards: NDArray[np.float64] | None = None
    """If asked for, the points after each card, in the order of the pack. NaN if it is illegal."""

    def columns(self) -> dict[str, NDArray[Any]]:
        """For a data frame: `pandas.DataFrame(results.columns())`."""
        columns = {"points": self.points, "payment": self.payments, "cappotto": self.cappotto}
        if self.cards is None:
            return columns
        return columns | {card.value: self.cards[:, card.order] for card in PACK}


def solve_many(
    deals: Iterable[str | Deal | Position] | NDArray[np.integer[Any]],
    soloist: Seats = Seat.FIRST,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    exchange: bool = False,
    cards: bool = False,
    leader: Seats | None = None,
    taken: int | Iterable[int] | None = None,
    discard_points: int | Iterable[int] | None = None,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY,
    scheduler: str | None = None,
) -> Results:
    """The result of each deal as it stands, or with `exchange` after the best exchange.

    An array has a row for each deal, with the seat (0, 1, 2, or -1 for none) that holds each card
    of the pack. `soloist`, and for endings `leader`, `taken` and `discard_points`, are one value or
    one for each deal. A Position brings its own. `cards` adds the value of every legal card.
    """
    import numpy as np

    deals = _plain(deals)
    if isinstance(deals, str | Deal | Position):
        raise IllegalError(msg("solve_many takes a list of deals: for one deal, use solve."))
    job, workers = _Job(rules, contract, exchange, cards), Workers(jobs, memory, scheduler)
    settings = {"soloist": soloist, "leader": leader, "taken": taken}
    settings["discard_points"] = discard_points
    settings = {name: _plain(value) for name, value in settings.items()}
    if isinstance(deals, np.ndarray) and deals.dtype.kind not in "OU":
        parts = list(_solve_array(job, workers, deals, settings))
    else:
        parts = list(_solve_objects(job, workers, deals, settings))
    return Results(*map(np.concatenate, zip(_columns([], cards), *parts, strict=True)))


class _Item(NamedTuple):
    number: int
    deal: Any
    soloist: Any
    leader: Any
    taken: Any
    discard_points: Any


@dataclass(frozen=True, slots=True)
class _Job:
    rules: Rules
    contract: Contract | None
    exchange: bool
    cards: bool

    def answers(self, solver: Solver, items: Sequence[_Item]) -> list[_Answer]:
        positions = [self.position(solver, item) for item in items]
        if not self.cards:
            return [(result, {}) for result in engine.results(solver, positions)]
        found = zip(positions, engine.each_card_results(solver, positions), strict=True)
        return [(_best_of(solver, position, cards), cards) for position, cards in found]

    def position(self, solver: Solver, item: _Item) -> Position:
        try:
            if not isinstance(item.deal, Position):
                return self._start(solver, item)
            if self.exchange:
                raise IllegalError(msg("a Position is past its exchange: give the Deal."))
            if item[3:] != (None, None, None):
                raise IllegalError(msg("a Position has its own leader and points: give the Deal."))
            return item.deal
        except InputError as error:
            raise _at(item.number, error) from None

    def _start(self, solver: Solver, item: _Item) -> Position:
        deal, soloist, made = _deal(item.deal), _seat(item.soloist), None
        game: dict[str, Any] = {"rules": self.rules, "contract": self.contract}
        if self.exchange:
            made = best_exchange(deal, soloist, solver=solver, **game).exchange
        return deal.start(
            soloist,
            made,
            leader=None if item.leader is None else _seat(item.leader),
            taken=None if item.taken is None else _whole(item.taken),
            discard_points=None if item.discard_points is None else _whole(item.discard_points),
            **game,
        )


def _solve_objects(
    job: _Job, workers: Workers, deals: Iterable[Any], settings: dict[str, Any]
) -> Iterator[list[NDArray[Any]]]:
    items = _items(deals, settings)
    if job.exchange or workers.scheduler is not None:
        with closing(workers.map(job.answers, ([item] for item in items))) as answers:
            while chunk := [answer for (answer,) in islice(answers, _OBJECTS_AT_ONCE)]:
                yield _columns(chunk, job.cards)
        return
    solver = Solver(workers.jobs, workers.memory)
    while some := list(islice(items, _OBJECTS_AT_ONCE)):
        yield _as_array(job, solver, some) or _columns(job.answers(solver, some), job.cards)


def _as_array(job: _Job, solver: Solver, items: list[_Item]) -> list[NDArray[Any]] | None:
    """The same answers with no Position for each deal, if the items fit in an array."""
    from calabresella.analysis.running.arrays import Deals, holders_of, solve_rows

    _, deals, *settings = zip(*items, strict=True)
    given = (None if all(one is None for one in values) else values for values in settings)
    try:
        holders = holders_of(list(map(_deal, deals)))
        columns = list(map(_column, _Item._fields[2:], given, repeat(len(items))))
    except InputError:
        return None  # One at a time, a Position is welcome and a fault gets its index.
    rows = Deals(holders, *columns)
    return solve_rows(solver, rows, lambda row: job.position(solver, items[row]), cards=job.cards)


def _solve_array(
    job: _Job, workers: Workers, holders: NDArray[Any], settings: dict[str, Any]
) -> Iterator[list[NDArray[Any]]]:
    from calabresella.analysis.running.arrays import Deals, checked_holders, solve_rows

    holders = checked_holders(holders)
    if job.exchange or workers.scheduler is not None:
        yield from _solve_objects(job, workers, holders, settings)
        return
    deals = Deals(holders, *(_column(*setting, len(holders)) for setting in settings.items()))
    solver = Solver(workers.jobs, workers.memory)

    def start(first: int, row: int) -> Position:
        values = (None if column is None else column[first + row] for column in deals)
        return job.position(solver, _Item(int(first + row), *values))

    for first in range(0, len(holders), _ROWS_AT_ONCE):
        rows = deals.rows(first, first + _ROWS_AT_ONCE)
        yield solve_rows(solver, rows, partial(start, first), cards=job.cards)


def _items(deals: Iterable[Any], settings: dict[str, Any]) -> Iterator[_Item]:
    lists = {name: iter(value) for name, value in settings.items() if _is_list(value)}
    columns = [lists.get(name) or repeat(value) for name, value in settings.items()]
    ended = object()
    for number, deal in enumerate(deals):
        values = [next(column, ended) for column in columns]
        if lists and (short := [n for n, v in zip(settings, values, strict=True) if v is ended]):
            raise _too_few(short[0], number)
        yield _Item(number, deal, *values)
    for name, rest in lists.items():
        if next(rest, ended) is not ended:
            raise _too_many(name)


def _column(name: str, value: Any, size: int) -> Any:
    """A setting as one whole number for each deal."""
    import numpy as np

    if value is None and name != "soloist":
        return None
    is_seat = name in ("soloist", "leader")

    def read(one: object, index: int | None = None) -> int:
        try:
            return _seat(one).place if is_seat else _whole(one)
        except InputError as error:
            raise error if index is None else _at(index, error) from None

    if not _is_list(value):
        return np.broadcast_to(np.int64(read(value)), size)
    if not (isinstance(value, np.ndarray) and value.dtype.kind in "iu" and value.ndim == 1):
        value = list(map(read, value, count()))
    column = np.asarray(value, np.int64)
    if is_seat:
        for index in np.flatnonzero((column < 0) | (column >= len(SEATS))):
            read(column[index], int(index))
    if len(column) != size:
        raise _too_few(name, len(column)) if len(column) < size else _too_many(name)
    return column


def _at(index: int, error: InputError) -> InputError:
    return error.within(msg("deal at index {index}", index=index))


def _too_few(name: str, given: int) -> IllegalError:
    return IllegalError(
        msg("there are more deals than the {given} values of {name}.", given=given, name=name)
    )


def _too_many(name: str) -> IllegalError:
    return IllegalError(msg("there are more values of {name} than deals.", name=name))


def _plain(value: Any) -> Any:
    """A data frame or a matrix as a plain array, and an array of no dimension as its one value."""
    import numpy as np

    return np.asarray(value)[()] if hasattr(value, "__array__") else value


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _deal(deal: Any) -> Deal:
    if isinstance(deal, Deal):
        return deal
    if isinstance(deal, str):
        return Deal.parse(deal)
    import numpy as np

    from calabresella.analysis.running.arrays import checked_holders, deal_in

    if not isinstance(deal, np.ndarray):
        raise IllegalError(msg("{value} is not a deal or its text.", value=repr(deal)))
    return deal_in(checked_holders(deal[None])[0])


def _seat(seat: object) -> Seat:
    if isinstance(seat, str):
        return Seat.parse(seat)
    if not 0 <= (place := _whole(seat)) < len(SEATS):
        raise IllegalError(
            msg("{number} is not a seat: as numbers they are 0, 1 and 2.", number=place)
        )
    return SEATS[place]


def _whole(number: Any) -> int:
    """A data frame keeps whole numbers as floats once their column has a gap."""
    is_number = isinstance(number, Real)
    if not (is_number and abs(number) <= sys.maxsize and number % 1 == 0):
        raise IllegalError(msg("{value} is not a whole number.", value=str(number)))
    return int(number)


def _best_of(solver: Solver, position: Position, cards: dict[Card, Result]) -> Result:
    if not cards:
        return engine.result(solver, position)
    choose = max if position.to_play is position.soloist else min
    return choose(cards.values(), key=lambda result: result.merit)


def _columns(answers: Sequence[_Answer], cards: bool) -> list[NDArray[Any]]:
    import numpy as np

    columns: list[NDArray[Any]] = [
        np.array([result.points for result, _ in answers], np.int64),
        np.array([result.payment for result, _ in answers], np.float64),
        np.array([result.cappotto for result, _ in answers], np.bool_),
    ]
    if cards:
        columns.append(np.full((len(answers), len(PACK)), np.nan))
        for row, (_, results) in zip(columns[-1], answers, strict=True):
            row[[card.order for card in results]] = [one.points for one in results.values()]
    return columns
