"""The solver, which finds the exact value of a position."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from calabresella.engine.merits import card_merits
from calabresella.engine.query import query_for
from calabresella.engine.threads import ThreadPool
from calabresella.game import Card, Position

DEFAULT_MEMORY = 256


class Solver:
    """An exact solver with `jobs` threads (all cores by default), which share `memory` megabytes.

    It runs fewer threads if they would have under 4 MB each. One thread may use it at a time. Any
    thread may stop it. Reusing one is faster than making another, and never changes an answer.
    """

    def __init__(self, jobs: int | None = None, memory: int = DEFAULT_MEMORY) -> None:
        self._pool = ThreadPool(jobs, memory)

    @property
    def jobs(self) -> int:
        return self._pool.jobs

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
        return card_merits(self._pool, position, query_for(position, cappotto=False))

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
