"""The solver, and the results with best play that it finds for one position or for many."""

import math
import time
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby

from calabresella.engine._search import EXACT, NO_MERIT, QUERY_WORDS
from calabresella.engine.query import EVERY_CARD, Bits, Query, bits, query_for, result_for
from calabresella.engine.threads import ThreadPool, Worker
from calabresella.game import PACK, Card, Position, Result

Line = tuple[Card, ...]

DEFAULT_MEMORY = 256
_BATCH_SIZES = (1024,) * 5 + (256, 64, 32, 8, 4, 2, 1, 1)
"""How many positions a thread takes at a time, by their tricks left: a few milliseconds' work."""
_DEEP_BATCH = 2
"""A batch this small holds deep searches, so the transposition table is cleared after each one."""
_TRICKS_WORTH_THREADS = 10
"""A position with fewer tricks than this is solved in less time than a thread takes to start."""


class Solver:
    """An exact solver with `jobs` threads (all cores by default), which share `memory` megabytes.

    It runs fewer threads if they would have under 4 MB each. One thread may use it at a time. Any
    thread may stop it. Reusing one is faster than making another, and never changes an answer.
    """

    def __init__(self, jobs: int | None = None, memory: int = DEFAULT_MEMORY) -> None:
        self._pool = ThreadPool(jobs, memory)

    @property
    def nodes(self) -> int:
        """How many cards all of this solver's searches have played."""
        return sum(worker.searcher.nodes for worker in self._pool.workers)

    def value(self, position: Position) -> int:
        """Return the soloist's final points if everyone plays best from `position`."""
        return self._pool.workers[0].merit(query_for(position, cappotto=False))

    def reaches(self, position: Position, target: float) -> bool:
        """Return whether `value(position)` is at least `target`, much sooner than finding it."""
        query = query_for(position, cappotto=False)
        return self._pool.workers[0].bound(query, math.ceil(target)) >= target

    def card_values(self, position: Position) -> dict[Card, int]:
        """Return the soloist's final points after each legal card of `position`."""
        return _card_merits(self._pool, position, query_for(position, cappotto=False))

    def clear(self) -> None:
        """Empty the transposition tables, and forget the move ordering that was learned."""
        for worker in self._pool.workers:
            worker.searcher.clear()

    def stop(self) -> None:
        """End the running search, and any later one, with `Stopped`."""
        self._pool.signals.stopped = True

    @contextmanager
    def time_limit(self, seconds: float | None) -> Iterator[None]:
        """End the searches of a `with` block with `OutOfTime` after `seconds`, unless None."""
        outer = self._pool.signals.deadline
        if seconds is not None:
            self._pool.signals.deadline = min(outer, time.monotonic() + seconds)
        try:
            yield
        finally:
            self._pool.signals.deadline = outer


def pool_of(solver: Solver) -> ThreadPool:
    """Return a solver's threads. Only the engine's own modules may use them."""
    return solver._pool


def result(solver: Solver, position: Position) -> Result:
    merit = solver._pool.workers[0].merit(query_for(position, cappotto=True))
    return result_for(position, merit)


def card_results(solver: Solver, position: Position) -> dict[Card, Result]:
    query = query_for(position, cappotto=True)
    return _as_results(position, _card_merits(solver._pool, position, query))


def best_line(solver: Solver, position: Position) -> Line:
    worker, query = solver._pool.workers[0], query_for(position, cappotto=True)
    return worker.line(query, worker.merit(query))


def best_play(solver: Solver, position: Position) -> tuple[Result, dict[Card, Result], Line]:
    """Return the result, each legal card's result and a best line, from one set of searches."""
    pool, query = solver._pool, query_for(position, cappotto=True)
    merits = _card_merits(pool, position, query)
    choose = max if position.seat_in_turn is position.soloist else min
    merit = choose(merits.values()) if merits else query.least
    line = pool.workers[0].line(query, merit, bits(c for c in merits if merits[c] == merit))
    return result_for(position, merit), _as_results(position, merits), line


def values(solver: Solver, positions: Sequence[Position]) -> list[int]:
    """Return the soloist's final points in each position."""
    return list(_merits(solver, positions, cappotto=False))


def results(solver: Solver, positions: Sequence[Position]) -> list[Result]:
    return list(map(result_for, positions, _merits(solver, positions, cappotto=True)))


def each_card_results(
    solver: Solver, positions: Sequence[Position], cards: Iterable[Card] | None = None
) -> list[dict[Card, Result]]:
    """Return, for each position, the result after every legal card, or only after `cards`.

    Layouts that share a hand are solved more quickly if they are neighbours in `positions`.
    """
    found: list[dict[Card, int]] = []
    wanted, width = EVERY_CARD if cards is None else bits(set(cards)), len(PACK)
    for points, queries in _packed(positions, wanted, cappotto=True):
        merits = solve_packed(solver, points, queries, by_card=True)
        found += (_keyed_by_card(merits[at : at + width]) for at in range(0, len(merits), width))
    return list(map(_as_results, positions, found))


def _merits(solver: Solver, positions: Sequence[Position], *, cappotto: bool) -> Iterator[int]:
    for points, queries in _packed(positions, EVERY_CARD, cappotto=cappotto):
        yield from solve_packed(solver, points, queries, by_card=False)


def _packed(
    positions: Sequence[Position], cards: Bits, *, cappotto: bool
) -> Iterator[tuple[bytes, memoryview]]:
    """Pack neighbouring positions into one buffer for as long as their card points are the same."""
    queries = (query_for(position, cappotto=cappotto) for position in positions)
    for points, neighbours in groupby(queries, lambda query: query.points):
        words = array("q")
        for query in neighbours:
            words.extend(query.packed(NO_MERIT, cards))
        yield points, memoryview(words)


def _as_results(position: Position, merits: Mapping[Card, int]) -> dict[Card, Result]:
    by_merit = {merit: result_for(position, merit) for merit in set(merits.values())}
    return {card: by_merit[merit] for card, merit in merits.items()}


def solve_packed(
    solver: Solver, points: bytes, queries: memoryview, *, by_card: bool
) -> memoryview:
    """Return the merit of each packed query, or with `by_card` one for each card of the pack."""
    pool, size, width = solver._pool, len(queries) // QUERY_WORDS, len(PACK) if by_card else 1
    merits = memoryview(array("h", bytes(2 * size * width)))
    step = max(size, 1)
    if len(pool.workers) > 1 and size:
        step = _BATCH_SIZES[min(queries[1].bit_count(), len(_BATCH_SIZES) - 1)]
    starts = range(0, size, step)
    waiting = iter(starts)

    def work(worker: Worker) -> None:
        for start in waiting:
            rows = queries[start * QUERY_WORDS : (start + step) * QUERY_WORDS]
            answers = merits[start * width : (start + step) * width]
            if start and step <= _DEEP_BATCH:
                worker.searcher.clear()
            worker.solve(points, rows, EXACT, answers, by_card=by_card)

    pool.run(work, len(starts))
    return merits


def _card_merits(pool: ThreadPool, position: Position, query: Query) -> dict[Card, int]:
    """Return the merit after each legal card of one position, in the order of the pack."""
    shares = [EVERY_CARD]
    if len(pool.workers) > 1 and position.tricks_left >= _TRICKS_WORTH_THREADS:
        shares = list(map(bits, position.interchangeable()))
    waiting = iter(shares)
    merits: dict[Card, int] = {}

    def work(worker: Worker) -> None:
        found = memoryview(array("h", [NO_MERIT] * len(PACK)))
        for cards in waiting:
            row = memoryview(array("q", query.packed(max(found), cards)))
            worker.solve(query.points, row, EXACT, found, by_card=True)
            merits.update(_keyed_by_card(found))

    pool.run(work, len(shares))
    return dict(sorted(merits.items(), key=lambda pair: pair[0].order))


def _keyed_by_card(merits: memoryview) -> dict[Card, int]:
    """Pair forty merits with the cards of the pack, and leave out the cards that have none."""
    return {card: merit for card, merit in zip(PACK, merits, strict=True) if merit != NO_MERIT}
