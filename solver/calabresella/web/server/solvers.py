"""Lending a solver to requests, and stopping a search when the page that asked for it has gone."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Lock

from calabresella.engine import Solver, Stopped
from calabresella.web.api.config import Config
from calabresella.web.api.request import Reply, Request
from calabresella.web.api.routes import answer

Replies = Generator[Reply, None, None]

_SECONDS_BETWEEN_CHECKS = 0.05
_WAITING = Reply(200, b'{"waiting":true}\n')
_CLIENT_HAS_GONE = Reply(499, b"")


class SharedSolver:
    """One solver that requests use in turn, so that open pages do not multiply its memory."""

    def __init__(self, jobs: int | None, memory: int, patience: float = -1) -> None:
        """A request waits `patience` seconds for its turn, and without limit by default."""
        self._jobs, self._memory, self._patience = jobs, max(memory, 1), patience
        self._solver: Solver | None = Solver(jobs, self._memory)
        self._turn = Lock()

    def replies(self, config: Config, request: Request, gone: Callable[[], bool]) -> Replies:
        """Answer a request on another thread, and yield its progress reports and then its reply.

        The search stops if the generator is closed, or if `gone()` says that the browser has left.
        """
        if not self._turn.acquire(timeout=self._patience):
            yield _WAITING
            return
        reports = SimpleQueue[bytes | None]()

        def tell(report: bytes) -> None:
            # Some searches make their own solvers, so stopping the shared one does not end them.
            if not self._solver:
                raise Stopped
            reports.put(report)

        try:
            solver = self._solver = self._solver or Solver(self._jobs, self._memory)
            with ThreadPoolExecutor(1) as thread:
                asked = replace(request, solver=solver, tell=tell)
                search = thread.submit(answer, config, asked)
                search.add_done_callback(lambda _: reports.put(None))
                try:
                    yield from _progress(reports, gone)
                finally:
                    if not search.done():
                        # A stopped solver stays stopped, so the next request makes a new one.
                        self._solver = None
                        solver.stop()
        finally:
            self._turn.release()
        yield _CLIENT_HAS_GONE if isinstance(search.exception(), Stopped) else search.result()


def _progress(reports: SimpleQueue[bytes | None], gone: Callable[[], bool]) -> Replies:
    """Yield each report as a line of the response, until a None comes or the browser leaves."""
    while True:
        try:
            while report := reports.get(timeout=_SECONDS_BETWEEN_CHECKS):
                yield Reply(200, b'{"progress":%b}\n' % report.rstrip())
            return
        except Empty:
            if gone():
                return
