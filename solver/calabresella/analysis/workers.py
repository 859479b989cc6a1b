"""Running one piece of work on many items, in order."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from calabresella.engine import DEFAULT_MEMORY, Solver, all_cores

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_WAITING_PER_JOB = 16


@dataclass(frozen=True, slots=True)
class Workers:
    """`jobs` threads (all cores by default), each with a solver and a share of `memory`."""

    jobs: int | None = None
    memory: int = DEFAULT_MEMORY

    def map(
        self, work: Callable[[Solver, Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        """`work(solver, item)` for each item, which is read only shortly before its turn.

        Closing the generator stops the searches that are running.
        """
        jobs = self.jobs or all_cores()
        solvers = [Solver(1, max(self.memory // jobs, 1)) for _ in range(jobs)]
        idle, own = list(solvers), threading.local()

        def take_solver() -> None:
            own.solver = idle.pop()

        with ThreadPoolExecutor(jobs, initializer=take_solver) as threads:
            try:
                window = jobs * _WAITING_PER_JOB
                yield from in_order(threads, lambda item: work(own.solver, item), items, window)
            finally:
                for solver in solvers:
                    solver.stop()


def in_order(
    executor: Executor, work: Callable[[Item], Answer], items: Iterable[Item], window: int
) -> Generator[Answer, None, None]:
    """Like `Executor.map`, which would read all its input first, but `window` items ahead."""
    waiting: deque[Future[Answer]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(work, item))
            while waiting and (len(waiting) >= window or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
