"""A solver's threads, and the signals that end their searches."""

import math
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from calabresella.engine._search import LEAST_TABLE, MOST_TABLE
from calabresella.engine.lane import Lane
from calabresella.game import InputError

MOST_JOBS = 1024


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
        raise InputError(f"--jobs cannot be {jobs}: it goes from 1 to {MOST_JOBS}.")
    if memory < 1:
        raise InputError(f"--memory cannot be {memory}: give at least 1 (megabyte).")


@dataclass(slots=True)
class Signals:
    """Why a search may have to end. Kept apart so that no lane keeps its crew alive."""

    stopped: bool = False
    partner_failed: bool = False
    deadline: float = math.inf

    def check(self) -> None:
        if self.stopped or self.partner_failed:
            raise Stopped("the search was stopped")
        if time.monotonic() > self.deadline:
            raise OutOfTime("the search ran out of time")


class Crew:
    """One lane for each thread. The calling thread works in the first."""

    def __init__(self, jobs: int | None, memory: int) -> None:
        check_sizes(jobs, memory)
        jobs = int(jobs or all_cores())
        self.signals = Signals()
        table = min(max((int(memory) << 20) // jobs, LEAST_TABLE), MOST_TABLE)
        try:
            self.lanes = [Lane(table, self.signals.check) for _ in range(jobs)]
        except (MemoryError, OSError):
            raise InputError(
                f"a table of {memory} MB cannot be allocated: give a smaller --memory."
            ) from None

    def run(self, work: Callable[[Lane], None], most: int = MOST_JOBS) -> None:
        """Run `work` once in each lane. The first failure stops the others and is raised."""
        failures: list[BaseException] = []

        def guarded(lane: Lane) -> None:
            try:
                work(lane)
            except BaseException as failure:
                failures.append(failure)
                self.signals.partner_failed = True

        threads = [threading.Thread(target=guarded, args=[lane]) for lane in self.lanes[1:most]]
        try:
            for thread in threads:
                thread.start()
            guarded(self.lanes[0])
            for thread in threads:
                thread.join()
        finally:
            self.signals.partner_failed = True
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
            self.signals.partner_failed = False
        if failures:
            raise failures[0]
