"""A solver's threads, and the signals that end their searches."""

import math
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

from calabresella.engine._search import MOST_TABLE
from calabresella.engine.worker import Worker
from calabresella.game import InputError
from calabresella.text import Remedy, msg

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
