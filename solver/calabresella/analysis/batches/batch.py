"""Many deals in one call, on all cores."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from calabresella.analysis.batches import arrays
from calabresella.analysis.batches.arrays import Column
from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.exchange import best_exchange
from calabresella.analysis.solve import best_result
from calabresella.engine import DEFAULT_MEMORY, Solver, each_card_results, result, results
from calabresella.formats.deal_files import Row
from calabresella.formats.text import at_line
from calabresella.game import (
    BRITANNICA,
    PACK,
    Contract,
    Deal,
    IllegalError,
    InputError,
    Position,
    Record,
    Rules,
    Seat,
)
from calabresella.game.record import Assumed
from calabresella.game.seats import SEATS
from calabresella.text import msg

Answer = TypeVar("Answer")
Answered = list[tuple[Row, Answer | None]]
Together = Callable[[Sequence[Record], Solver], Sequence[Answer]]

_MOST_IN_A_BUNDLE = 64
_LONGEST_BUNDLED_HAND = 6
"""With hands this short, sending each row to a thread by itself costs more than solving it."""
_LONG_DEALS_TOGETHER = 16
"""Longer deals are bundled only for their values, which take a few milliseconds each."""


def analyse_rows(
    analyse: Callable[..., Answer],
    rows: Iterable[Row],
    workers: Workers,
    *,
    bundled: bool = False,
    together: Together[Answer] | None = None,
) -> Generator[Answered[Answer], None, None]:
    """Yield lists of rows, each with `analyse(record, solver=...)`, or with None if it is bad.

    `bundled` groups short endings, which is quicker, but makes an answer wait until later rows are
    read: leave it off for a pipe. `together` is a quicker `analyse` for a whole group of records.
    """
    bundles = (
        _bundles(rows, _LONG_DEALS_TOGETHER if together else 1)
        if bundled
        else ([row] for row in rows)
    )
    return workers.map(partial(_attempt_all, analyse, together), bundles)


def _bundles(rows: Iterable[Row], most_if_long: int) -> Iterator[list[Row]]:
    bundle: list[Row] = []
    try:
        for row in rows:
            bundle.append(row)
            is_long = row.record and len(row.record.deal.hands[0]) > _LONGEST_BUNDLED_HAND
            if len(bundle) >= (most_if_long if is_long else _MOST_IN_A_BUNDLE):
                yield bundle
                bundle = []
    except InputError:
        yield bundle  # The deals above the bad line still get their answers.
        raise
    if bundle:
        yield bundle


def _attempt_all(
    analyse: Callable[..., Answer],
    together: Together[Answer] | None,
    solver: Solver,
    rows: list[Row],
) -> Answered[Answer]:
    records = [row.record for row in rows if row.record]
    if together and 1 < len(records) == len(rows):
        with suppress(InputError):  # If one record is bad, the rows are tried singly to find it.
            return list(zip(rows, together(records, solver), strict=True))
    return [_attempt(analyse, solver, row) for row in rows]


def _attempt(analyse: Callable[..., Answer], solver: Solver, row: Row) -> tuple[Row, Answer | None]:
    if row.record is None:
        return row, None
    try:
        return row, analyse(row.record, solver=solver)
    except InputError as error:
        return replace(row, record=None, error=at_line(row.line, error.message)), None


# Deals are solved in chunks of these sizes, so that a long input needs little memory.
_OBJECTS_AT_ONCE, _ROWS_AT_ONCE = 2048, 1 << 15

_Chunk = tuple[int, list[Any] | Column, dict[str, Column]]
"""The index of a chunk's first deal, its deals, and a column for each setting of those deals."""


@dataclass(frozen=True, slots=True)
class Results:
    """The results of many deals. Each array has one element for each deal, in the order given."""

    points: NDArray[np.int64]
    payments: NDArray[np.float64]
    """What each ally pays the soloist. It is NaN for an ending whose earlier tricks are unknown."""
    cappotto: NDArray[np.bool_]
    cards: NDArray[np.float64] | None = None
    """If asked for, the points after each card, in the order of the pack. NaN if it is illegal."""
    assumed: tuple[Assumed, ...] = ()
    """What was left open for at least one deal. An unknown discard is taken to hold no points."""

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return the arrays by name, as in `pandas.DataFrame(results.columns())`."""
        columns = {"points": self.points, "payment": self.payments, "cappotto": self.cappotto}
        if self.cards is None:
            return columns
        return columns | {card.value: self.cards[:, card.order] for card in PACK}


def solve_many(
    deals: Iterable[str | Deal | Position] | NDArray[np.integer[Any]],
    soloist: str | Iterable[str] = Seat.FIRST,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    exchange: bool = False,
    cards: bool = False,
    leader: str | Iterable[str] | None = None,
    soloist_index: int | Iterable[int] | None = None,
    leader_index: int | Iterable[int] | None = None,
    taken: int | Iterable[int] | None = None,
    discard_points: int | Iterable[int] | None = None,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY,
    scheduler: str | None = None,
) -> Results:
    """Return the Results of many deals as they stand, or with `exchange` after the best exchange.

    An array has a row for each deal, with the seat (0, 1, 2, or -1 for none) that holds each card
    of the pack. `soloist`, and for endings `leader`, `taken` and `discard_points`, are one value or
    one for each deal. A Position brings its own. `cards` adds the value of every legal card.

    `soloist` and `leader` take seats or their names. They refuse integers, since 1 is first in a
    sheet and second as an index. `soloist_index` and `leader_index` take 0, 1 and 2 in their place.
    """
    deals = _plain(deals)
    if isinstance(deals, str | Deal | Position):
        raise IllegalError(msg("solve_many takes a list of deals: for one deal, use solve."))
    settings = {"soloist": _seats("soloist", soloist, soloist_index, default=Seat.FIRST)}
    if leader is not None or leader_index is not None:
        settings["leader"] = _seats("leader", leader, leader_index, default=None)
    for name, value in (("taken", taken), ("discard_points", discard_points)):
        if value is not None:
            settings[name] = _column(value, _whole)
    job, workers = _Job(rules, contract, exchange, cards), Workers(jobs, memory, scheduler)
    if exchange or scheduler is not None:
        # Each deal is a task, since one may take far longer than another.
        parts = list(workers.map(job.solve, _chunks(deals, settings, size=1)))
    else:
        solver = Solver(jobs, memory)
        parts = [job.solve(solver, chunk) for chunk in _chunks(deals, settings)]
    # These empty columns give the results their types even if there are no deals.
    empty = [*arrays.result_columns([]), *([np.empty((0, len(PACK)))] if cards else [])]
    by_column = zip(empty, *(columns for columns, _ in parts), strict=True)
    points, payments, cappotto, *by_card = map(np.concatenate, by_column)
    assumed = sorted({one for _, in_chunk in parts for one in in_chunk})
    return Results(points, payments, cappotto, by_card[0] if cards else None, tuple(assumed))


@dataclass(frozen=True, slots=True)
class _Job:
    """The arguments of `solve_many` that are the same for every deal."""

    rules: Rules
    contract: Contract | None
    exchange: bool
    cards: bool

    def solve(self, solver: Solver, chunk: _Chunk) -> tuple[list[Column], set[Assumed]]:
        """Return a chunk's columns of `Results`, and what its deals leave open."""
        first, deals, settings = chunk
        assumed: set[Assumed] = set()

        def start(row: int) -> Position:
            own = {name: column.item(row) for name, column in settings.items()}
            try:
                position, left_open = self._start(solver, deals[row], **own)
            except InputError as error:
                raise _at(first + int(row), error) from None
            assumed.update(left_open)
            return position

        # Deals that fit in an array are solved much more quickly.
        has_gaps = any(column.dtype == object for column in settings.values())
        if not (self.exchange or has_gaps) and (holders := _holders(deals)) is not None:
            return arrays.solve_rows(solver, holders, settings, start, cards=self.cards), assumed
        positions = [start(row) for row in range(len(deals))]
        if not self.cards:
            return arrays.result_columns(results(solver, positions)), assumed
        best, points = [], np.full((len(positions), len(PACK)), np.nan)
        for row, cards in enumerate(each_card_results(solver, positions)):
            position = positions[row]
            best.append(best_result(position, cards) if cards else result(solver, position))
            points[row, [card.order for card in cards]] = [one.points for one in cards.values()]
        return [*arrays.result_columns(best), points], assumed

    def _start(
        self, solver: Solver, deal: Any, soloist: int, **ending: Any
    ) -> tuple[Position, tuple[Assumed, ...]]:
        ending = {name: value for name, value in ending.items() if value is not None}
        if isinstance(deal, Position):
            if self.exchange or ending:
                raise IllegalError(
                    msg("a Position has its own exchange, leader and points: give the Deal.")
                )
            return deal, ()
        if "leader" in ending:
            ending["leader"] = SEATS[ending["leader"]]
        cards, seat = _deal(deal), SEATS[soloist]
        game: dict[str, Any] = {"rules": self.rules, "contract": self.contract}
        if self.exchange:
            made = best_exchange(cards, seat, solver=solver, **game).exchange
            return cards.start(seat, made, **ending, **game), ()
        position = cards.start(seat, **ending, **game)
        return position, Record(deal=cards, soloist=seat, **ending, **game).assumed


def _chunks(deals: Iterable[Any], settings: dict[str, Column], size: int = 0) -> Iterator[_Chunk]:
    """Split the deals and their settings alike, by default into chunks of the usual size."""
    pieces: Iterable[list[Any] | Column]
    if isinstance(deals, np.ndarray) and deals.dtype.kind not in "OU":
        rows, size = arrays.checked_holders(deals), size or _ROWS_AT_ONCE
        _check_lengths(settings, len(rows), is_all=True)
        pieces = (rows[at : at + size] for at in range(0, len(rows), size))
    else:
        rest = iter(deals)
        pieces = iter(lambda: list(islice(rest, size or _OBJECTS_AT_ONCE)), [])
    end = 0
    for piece in pieces:
        first, end = end, end + len(piece)
        _check_lengths(settings, end, is_all=False)
        columns = {
            name: column[first:end] if column.ndim else np.broadcast_to(column, len(piece))
            for name, column in settings.items()
        }
        yield first, piece, columns
    _check_lengths(settings, end, is_all=True)


def _check_lengths(settings: dict[str, Column], deals: int, *, is_all: bool) -> None:
    """Refuse a list of values that is too short, or, once all deals are counted, too long."""
    for name, column in settings.items():
        if column.ndim and (len(column) != deals if is_all else len(column) < deals):
            raise IllegalError(
                msg("{name} takes one value for each deal, not {n}.", name=name, n=len(column))
            )


def _seats(name: str, seats: object, indexes: object, default: Seat | None) -> Column:
    """Read the argument `name`, or else `name`_index, as a column of seats numbered 0, 1 and 2."""

    def from_name(seat: object) -> int | None:
        if isinstance(seat, str):
            return Seat.parse(seat).place
        if seat is None and default is None:
            return None
        raise IllegalError(
            msg(
                "{name} takes first, second or dealer, not {value}. If your numbers count from 0, "
                "give them as {name}_index. If they count from 1, as in a sheet, "
                "give them as text.",
                name=name,
                value=str(seat),
            )
        )

    if indexes is None:
        return _column(seats, from_name)
    if seats is not default:
        raise IllegalError(msg("give {name} or {name}_index, but not both.", name=name))
    return _column(indexes, _seat_index)


def _column(value: Any, read: Callable[[Any], int | None]) -> Column:
    """Apply `read` to one value, which gives an array of no dimensions, or to each of many."""
    value = _plain(value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return np.array(read(value))
    if isinstance(value, np.ndarray) and value.dtype.kind in "iu" and value.ndim == 1:
        # Reading each number would take longer than solving its deal, so check the extremes.
        with suppress(InputError):
            read(value.min(initial=0))
            read(value.max(initial=0))
            return value.astype(np.int64)
    numbers = []
    for index, one in enumerate(value):
        try:
            numbers.append(read(one))
        except InputError as error:
            raise _at(index, error) from None
    return np.array(numbers, object if None in numbers else np.int64)


def _at(index: int, error: InputError) -> InputError:
    return error.within(msg("deal at index {index}", index=index))


def _plain(value: Any) -> Any:
    """Turn a data frame or matrix into a plain array, and a 0-dimensional array into its value."""
    if isinstance(value, Mapping | set | frozenset):
        # A mapping would be read by its keys, and a set in an order that nobody chose.
        kind = type(value).__name__
        raise IllegalError(
            msg("solve_many takes lists in the deals' order, not a {kind}.", kind=kind)
        )
    return np.asarray(value)[()] if hasattr(value, "__array__") else value


def _holders(deals: list[Any] | Column) -> Column | None:
    """Return the deals as an array, or None if one of them is a Position or is bad."""
    try:
        return deals if isinstance(deals, np.ndarray) else arrays.holders_of([*map(_deal, deals)])
    except InputError:
        return None


def _deal(deal: Any) -> Deal:
    if isinstance(deal, Deal):
        return deal
    if isinstance(deal, str):
        return Deal.parse(deal)
    if not isinstance(deal, np.ndarray):
        raise IllegalError(msg("{value} is not a deal or its text.", value=repr(deal)))
    return arrays.deal_in(arrays.checked_holders(deal[None])[0])


def _seat_index(number: object) -> int:
    index = _whole(number)
    if index is None or not 0 <= index < len(SEATS):
        raise IllegalError(
            msg("{number} is not a seat: as numbers they are 0, 1 and 2.", number=str(index))
        )
    return index


def _whole(number: Any) -> int | None:
    """Accept 3.0 as 3, because a data frame's column turns to floats once it has a gap."""
    if number is None:
        return None
    if isinstance(number, str):
        raise IllegalError(msg('"{value}" is text: give a number, without quotes.', value=number))
    is_number = isinstance(number, Real)
    if not (is_number and abs(number) <= sys.maxsize and number % 1 == 0):
        shown = str(number) if is_number else repr(number)
        raise IllegalError(msg("{value} is not a whole number.", value=shown))
    return int(number)
