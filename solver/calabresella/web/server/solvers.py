"""Lending solvers to requests, and stopping a search when the page that asked for it has gone."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from calabresella.engine import Solver, Stopped

Gone = Callable[[], bool]
"""Tells whether the browser has closed the request's connection."""

_SECONDS_BETWEEN_CHECKS = 0.05


class BusyError(Exception):
    """Another request has kept the solver for longer than this one would wait."""


class SharedSolver:
    """One solver that requests use in turn, so that open pages do not multiply its memory."""

    def __init__(self, jobs: int | None, memory: int, patience: float = float("inf")) -> None:
        self._size, self._patience = (jobs, memory), patience
        self._solver: Solver | None = Solver(jobs, memory)
        self._turn = threading.Lock()

    @contextmanager
    def borrowed(self, gone: Gone) -> Iterator[Solver]:
        """Lend the solver for a block. Once `gone()` is true, a wait or search raises `Stopped`."""
        waited = 0.0
        while not self._turn.acquire(timeout=_SECONDS_BETWEEN_CHECKS):
            if gone():
                raise Stopped
            if (waited := waited + _SECONDS_BETWEEN_CHECKS) > self._patience:
                raise BusyError
        try:
            solver = self._solver = self._solver or Solver(*self._size)
            with _watching(gone, self._abandon):
                yield solver
        finally:
            self._turn.release()

    def _abandon(self) -> None:
        # A stopped solver stays stopped, so the next request makes another.
        solver, self._solver = self._solver, None
        if solver:
            solver.stop()


@contextmanager
def _watching(gone: Gone, react: Callable[[], None]) -> Iterator[None]:
    """While the block runs, another thread calls `react` whenever `gone()` is true."""
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(_SECONDS_BETWEEN_CHECKS):
            if gone():
                react()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
