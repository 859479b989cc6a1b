"""Running one piece of work on many items, in order."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from calabresella.analysis.running import cluster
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
_SECONDS_TO_COUNT_ITEMS = 0.1


@dataclass(frozen=True, slots=True)
class Workers:
    """`jobs` threads (all cores by default), each with a solver and a share of `memory`.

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
        """`work(solver, item)` for each item, which is read shortly before its turn.

        One job starts no thread. Closing the generator stops the searches on this machine.
        """
        work = partial(_afresh, work)
        if self.scheduler is not None:
            return self._on_cluster(self.scheduler, work, items)
        if (jobs := threads_for(self.jobs, self.memory)) == 1:
            return self._here(work, items)
        return self._on_threads(jobs, work, items)

    def map_in_processes(
        self, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        """Like `map`, but in a process for each job: for work that is mostly Python.

        Items and answers are pickled. Work that another process cannot import runs on threads.
        """
        from calabresella.analysis.running.processes import portable

        jobs, pickled = self.jobs or all_cores(), portable(partial(_afresh, work))
        if self.scheduler is not None or jobs == 1 or pickled is None:
            return self.map(work, items)
        return self._in_processes(jobs, pickled, items)

    def _in_processes(
        self, jobs: int, work: bytes, items: Iterable[Item]
    ) -> Generator[Any, None, None]:
        from calabresella.analysis.running.processes import Processes

        processes = Processes(work, max(self.memory // jobs, 1))
        with closing(processes), ThreadPoolExecutor(jobs) as threads:
            try:
                yield from in_order(threads, processes.run, items, jobs * _WAITING_PER_JOB)
            finally:
                processes.stop()

    def _here(
        self, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        solver = Solver(1, self.memory)
        for item in items:
            yield work(solver, item)

    def _on_threads(
        self, jobs: int, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        solvers = _Solvers(jobs, self.memory)
        with ThreadPoolExecutor(jobs) as threads:
            try:
                run = partial(solvers.run, work)
                yield from in_order(threads, run, solvers.count(items), jobs * _WAITING_PER_JOB)
            finally:
                solvers.stop()

    def _on_cluster(
        self, address: str, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        with cluster.connect(address) as (executor, threads):
            run = partial(cluster.run, self.memory, work)
            yield from in_order(executor, run, items, self.jobs or threads * _WAITING_PER_JOB)


def _afresh(work: Callable[[Solver, Item], Answer], solver: Solver, item: Item) -> Answer:
    # One deal's entries seldom serve another, and keeping them would only fill the table.
    solver.clear()
    return work(solver, item)


class _Solvers:
    """A solver for each thread. Fewer items than threads share out the spare cores."""

    def __init__(self, jobs: int, memory: int) -> None:
        self._jobs, self._memory = jobs, memory
        self._sharers = jobs
        self._counted = threading.Event()
        self._by_thread: dict[int, Solver] = {}
        self._stopped = False

    def count(self, items: Iterable[Item]) -> Iterator[Item]:
        seen = 0
        for seen, item in enumerate(items, 1):
            if seen == self._jobs:
                self._counted.set()
            yield item
        self._sharers = min(seen, self._jobs)
        self._counted.set()

    def run(self, work: Callable[[Solver, Item], Answer], item: Item) -> Answer:
        thread = threading.get_ident()
        if thread not in self._by_thread:
            self._counted.wait(_SECONDS_TO_COUNT_ITEMS)
            jobs, memory = self._jobs // self._sharers, self._memory // self._sharers
            self._by_thread[thread] = Solver(jobs, memory)
        # Asked only now, since `stop` misses a solver that is still being made.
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
    """Like `Executor.map`, which would read all its input first, but `window` items ahead.

    A thread of its own reads the items, so that no answer waits for slow input. Work that is
    left over on closing is for the executor's owner to end.
    """
    waiting: SimpleQueue[Future[Answer] | BaseException | None] = SimpleQueue()
    room, closed = threading.Semaphore(window - 1), threading.Event()

    def feed() -> None:
        try:
            for item in items:
                # As a bare argument, Dask would take the item apart in search of tasks.
                waiting.put(executor.submit(partial(work, item)))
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
    while True:
        with suppress(Empty):
            return waiting.get(timeout=SECONDS_A_WAIT)
