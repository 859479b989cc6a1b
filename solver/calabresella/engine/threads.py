"""A solver's threads, each with its own compiled search, and the signals that end them."""

import math
import os
import sys
import threading
import time
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from numbers import Real
from pathlib import Path

from calabresella.engine import _search
from calabresella.engine._search import BOUND, EXACT, MOST_TABLE, NO_MERIT
from calabresella.engine.query import Bits, Query
from calabresella.game import PACK, Card, InputError
from calabresella.text import Remedy, msg

WEIGHTS_FOLDER = Path(__file__).with_name("fitted")
"""The weights order the search. They change the time that it takes, never its answer."""
CHECKSUM_BYTES = 4
"""A file starts with a checksum of the features that tools/search_weights fitted it for."""
_CACHE_LINE = 64


class Worker:
    def __init__(self, table_bytes: int, watch: Callable[[], None]) -> None:
        """`watch` is called many times a second during a search, and may raise to end it."""
        weights = fitted("points"), fitted("tricks"), fitted("estimate")
        self.searcher = searcher_type()(table_bytes, *weights, watch)
        self.watch = watch

    def bound(self, query: Query, target: int) -> int:
        """Return a lower bound on the merit that reaches `target`, or an upper bound below it."""
        return self._ask(query, BOUND, min(max(target, query.least), query.most + 1))

    def merit(self, query: Query, guess: int | None = None) -> int:
        """Return the exact merit. A good `guess` at it saves time."""
        return self._ask(query, EXACT, NO_MERIT if guess is None else guess)

    def refute(self, points: bytes, queries: Iterable[int], budget: int) -> tuple[int, int | None]:
        """Search packed queries in turn until one reaches its target: see `Searcher.refute`."""
        self.watch()
        return self.searcher.refute(points, array("q", queries), budget)

    def line(self, query: Query, merit: int, known: Bits = 0) -> tuple[Card, ...]:
        """Return a best line to the end. `known` holds the best first cards, if they are known."""
        self.watch()
        indexes = self.searcher.line(query.points, array("q", query.packed(merit)), known)
        return tuple(map(PACK.__getitem__, indexes))

    def solve(
        self, points: bytes, queries: memoryview, ask: int, merits: memoryview, *, by_card: bool
    ) -> None:
        """Fill `merits` with one number for each packed query, or with `by_card` one per card."""
        self.watch()
        self.searcher.solve(points, queries, ask, by_card, merits)

    def _ask(self, query: Query, ask: int, target: int) -> int:
        row, merit = memoryview(array("q", query.packed(target))), memoryview(array("h", [0]))
        self.solve(query.points, row, ask, merit, by_card=False)
        return merit[0]


def searcher_type() -> type[_search.Searcher]:
    """Pick the fastest build for this processor, or the portable one if CALABRESELLA_PORTABLE=1."""
    if os.environ.get("CALABRESELLA_PORTABLE") != "1" and _search.prefers_avx2():
        # A package built for several architectures at once has no AVX2 module.
        with suppress(ImportError):
            from calabresella.engine import _search_avx2

            return _search_avx2.Searcher
    return _search.Searcher


@cache
def fitted(name: str) -> memoryview:
    """Load a file of weights: a checksum, then little-endian 16-bit numbers."""
    stored = (WEIGHTS_FOLDER / f"{name}.bin").read_bytes()
    weights = array("h", stored[CHECKSUM_BYTES:])
    if sys.byteorder == "big":
        weights.byteswap()
    # The search reads a row of weights at a time, so align the rows with the processor's cache.
    room = array("h", bytes(_CACHE_LINE)) + weights
    start = -room.buffer_info()[0] % _CACHE_LINE // room.itemsize
    aligned = memoryview(room)[start : start + len(weights)]
    aligned[:] = weights
    return aligned


MOST_JOBS = 1024
# With less memory than this for each thread, one thread with all the memory is quicker.
_MEGABYTES_A_THREAD = 4
SECONDS_A_WAIT = 0.1
"""On Windows, Ctrl-C does not end a wait, so long waits are made of short ones."""


class Stopped(Exception):
    """The search was told to stop."""


class OutOfTime(Stopped):
    """The search reached its time limit."""


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_sizes(jobs: int | None, memory: int) -> None:
    if jobs is not None and jobs not in range(1, MOST_JOBS + 1):
        raise InputError(
            msg("jobs cannot be {jobs}: it goes from 1 to {most}.", jobs=repr(jobs), most=MOST_JOBS)
        ).mended_by(Remedy.change("jobs"))
    if not (isinstance(memory, Real) and 1 <= memory < math.inf):
        raise InputError(
            msg("memory cannot be {memory}: give at least 1 (megabyte).", memory=repr(memory))
        ).mended_by(Remedy.change("memory"))


def threads_for(jobs: int | None, memory: int) -> int:
    """Return how many threads to run: `jobs`, or fewer if `memory` is too little for them."""
    return min(int(jobs or all_cores()), max(int(memory) // _MEGABYTES_A_THREAD, 1))


@dataclass(slots=True)
class Signals:
    """The reasons to end a search. Workers refer to this, not to their pool, to avoid a cycle."""

    stopped: bool = False
    partner_failed: bool = False
    deadline: float = math.inf

    def check(self) -> None:
        if self.stopped or self.partner_failed:
            raise Stopped("the search was stopped")
        if time.monotonic() > self.deadline:
            raise OutOfTime("the search ran out of time")


class ThreadPool:
    """A solver's workers, one for each thread. The calling thread uses the first worker."""

    def __init__(self, jobs: int | None, memory: int) -> None:
        check_sizes(jobs, memory)
        self.signals = Signals()
        threads = threads_for(jobs, memory)
        table = min((int(memory) << 20) // threads, MOST_TABLE)
        try:
            self.workers = [Worker(table, self.signals.check) for _ in range(threads)]
        except (MemoryError, OSError):
            raise InputError(
                msg("a table of {memory} MB cannot be allocated: give less memory.", memory=memory)
            ).mended_by(Remedy.change("memory")) from None

    def run(self, work: Callable[[Worker], None], most: int = MOST_JOBS) -> None:
        """Run `work` in up to `most` workers. The first failure stops the rest and is raised."""
        failures: list[BaseException] = []

        def guarded(worker: Worker) -> None:
            try:
                work(worker)
            except BaseException as failure:
                failures.append(failure)
                self.signals.partner_failed = True

        threads = [
            threading.Thread(target=guarded, args=[worker]) for worker in self.workers[1:most]
        ]
        try:
            for thread in threads:
                thread.start()
            guarded(self.workers[0])
            for thread in threads:
                while thread.is_alive():
                    thread.join(SECONDS_A_WAIT)
        finally:
            self.signals.partner_failed = True
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
            self.signals.partner_failed = False
        if failures:
            raise failures[0]
