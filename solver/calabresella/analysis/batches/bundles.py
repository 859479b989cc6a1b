"""Analysing the rows of a file in order, with short endings handed out many at a time."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import Solver
from calabresella.formats.deal_files import Row
from calabresella.formats.text import at_line
from calabresella.game import InputError, Record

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
