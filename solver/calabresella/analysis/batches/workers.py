"""Running one piece of work on many items, in order."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import call
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from calabresella.engine import (
    DEFAULT_MEMORY,
    SECONDS_A_WAIT,
    Solver,
    Stopped,
    all_cores,
    check_sizes,
    threads_for,
)

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_WAITING_PER_JOB = 16
"""How many items are handed out ahead for each job, so that one slow item leaves no job idle."""
_SECONDS_TO_COUNT_ITEMS = 0.1
"""How long the first item waits to learn whether there will be fewer items than jobs."""


@dataclass(frozen=True, slots=True)
class Workers:
    """Runs work on `jobs` threads (all cores by default), each with a share of `memory` megabytes.

    With the address of a Dask `scheduler`, its workers do the work instead. Each of them then has
    `memory`, and `jobs` limits how many items are handed out at once.
    """

    jobs: int | None = None
    memory: int = DEFAULT_MEMORY
    scheduler: str | None = None

    def __post_init__(self) -> None:
        check_sizes(self.jobs, self.memory)

    def map(
        self, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        """Yield `work(solver, item)` for each item, in order. `items` may be slow or endless.

        One job starts no thread. Closing the generator stops the searches on this machine.
        """
        work = partial(_with_empty_table, work)
        if self.scheduler is not None:
            from calabresella.analysis.batches import cluster

            with cluster.connect(self.scheduler) as (executor, threads):
                tasks = (cluster.task(cluster.run, self.memory, work, item) for item in items)
                yield from in_order(executor, call, tasks, self.jobs or threads * _WAITING_PER_JOB)
        elif (jobs := threads_for(self.jobs, self.memory)) == 1:
            yield from map(partial(work, Solver(1, self.memory)), items)
        else:
            solvers = _Solvers(jobs, self.memory)
            yield from _on_threads(jobs, solvers, work, solvers.count(items))

    def map_in_processes(
        self, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        """Do what `map` does with a process for each job, which suits work that is mostly Python.

        Items and answers are pickled. Work that another process cannot import runs on threads.
        """
        from calabresella.analysis.batches.processes import Processes, can_send

        jobs = self.jobs or all_cores()
        if self.scheduler is not None or jobs == 1 or not can_send(work):
            return self.map(work, items)
        processes = Processes(max(self.memory // jobs, 1))
        return _on_threads(jobs, processes, partial(_with_empty_table, work), items)


def _on_threads(
    jobs: int, runner: Any, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
) -> Generator[Answer, None, None]:
    """Work on `jobs` threads, each with a solver (`_Solvers`) or a process (`Processes`)."""
    with ThreadPoolExecutor(jobs) as threads:
        try:
            yield from in_order(threads, partial(runner.run, work), items, jobs * _WAITING_PER_JOB)
        finally:
            runner.stop()


def _with_empty_table(work: Callable[[Solver, Item], Answer], solver: Solver, item: Item) -> Answer:
    # One deal's entries in the transposition table seldom help another, and would only fill it.
    solver.clear()
    return work(solver, item)


class _Solvers:
    """A solver for each thread. With fewer items than jobs, each solver gets several cores."""

    def __init__(self, jobs: int, memory: int) -> None:
        self._jobs, self._memory = jobs, memory
        self._solver_count = jobs
        self._counted = threading.Event()
        self._by_thread: dict[int, Solver] = {}
        self._stopped = False

    def count(self, items: Iterable[Item]) -> Iterator[Item]:
        """Pass the items on, and note how many solvers will share the cores and the memory."""
        seen = 0
        for seen, item in enumerate(items, 1):
            if seen == self._jobs:
                self._counted.set()
            yield item
        self._solver_count = min(seen, self._jobs)
        self._counted.set()

    def run(self, work: Callable[[Solver, Item], Answer], item: Item) -> Answer:
        thread = threading.get_ident()
        if thread not in self._by_thread:
            self._counted.wait(_SECONDS_TO_COUNT_ITEMS)
            jobs, memory = self._jobs // self._solver_count, self._memory // self._solver_count
            self._by_thread[thread] = Solver(jobs, memory)
        # Check for a stop after making the solver, since `stop` only reaches solvers that exist.
        if self._stopped:
            raise Stopped
        return work(self._by_thread[thread], item)

    def stop(self) -> None:
        self._stopped = True
        for solver in list(self._by_thread.values()):
            solver.stop()


def in_order(
    executor: Executor, work: Callable[[Item], Answer], items: Iterable[Item], window: int
) -> Generator[Answer, None, None]:
    """Like `Executor.map`, but it reads only `window` items ahead, and not all of them at once.

    Another thread reads the items, so that a finished answer never waits for slow input. Closing
    the generator does not cancel work that was handed out: the caller must end that.
    """
    waiting: SimpleQueue[Future[Answer] | BaseException | None] = SimpleQueue()
    room, closed = threading.Semaphore(window - 1), threading.Event()

    def feed() -> None:
        try:
            for item in items:
                waiting.put(executor.submit(work, item))
                room.acquire()
                if closed.is_set():
                    break
            waiting.put(None)
        except BaseException as error:
            waiting.put(error)

    try:
        threading.Thread(target=feed, daemon=True).start()
        while (turn := _next_of(waiting)) is not None:
            if isinstance(turn, BaseException):
                raise turn
            while not turn.done():
                wait([turn], SECONDS_A_WAIT)
            yield turn.result()
            room.release()
    finally:
        closed.set()
        room.release()


def _next_of(waiting: SimpleQueue[Item]) -> Item:
    """Wait in short steps, because on Windows Ctrl-C cannot interrupt an endless wait."""
    while True:
        with suppress(Empty):
            return waiting.get(timeout=SECONDS_A_WAIT)
