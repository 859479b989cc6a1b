"""The solver: the game's positions in, exact values out."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from calabresella.engine.crew import Crew
from calabresella.engine.play import card_merits
from calabresella.engine.query import query_for
from calabresella.game import Card, Position

DEFAULT_MEMORY = 256


class Solver:
    """`jobs` threads (all cores by default) that share `memory` megabytes of table.

    One thread may use it at a time. Any thread may stop it. Reusing one is faster than making
    another, and never changes an answer.
    """

    def __init__(self, jobs: int | None = None, memory: int = DEFAULT_MEMORY) -> None:
        self._crew = Crew(jobs, memory)

    @property
    def jobs(self) -> int:
        return len(self._crew.lanes)

    @property
    def nodes(self) -> int:
        """The cards played in all its searches."""
        return sum(lane.searcher.nodes for lane in self._crew.lanes)

    def value(self, position: Position) -> int:
        """The soloist's final points with best play."""
        return self._crew.lanes[0].merit(query_for(position, cappotto=False))

    def reaches(self, position: Position, target: float) -> bool:
        """Whether the value is at least `target`: much quicker than finding it."""
        query = query_for(position, cappotto=False)
        return self._crew.lanes[0].bound(query, math.ceil(target)) >= target

    def card_values(self, position: Position) -> dict[Card, int]:
        """The value after each legal card."""
        return card_merits(self._crew, position, cappotto=False)

    def clear(self) -> None:
        """Forget what earlier searches found."""
        for lane in self._crew.lanes:
            lane.searcher.clear()

    def stop(self) -> None:
        """End the running search, and any later one, with `Stopped`."""
        self._crew.signals.stopped = True

    @contextmanager
    def time_limit(self, seconds: float | None) -> Iterator[None]:
        """End searches in this block with `OutOfTime` once the time is up."""
        outer = self._crew.signals.deadline
        if seconds is not None:
            self._crew.signals.deadline = min(outer, time.monotonic() + seconds)
        try:
            yield
        finally:
            self._crew.signals.deadline = outer


def crew_of(solver: Solver | None) -> Crew:
    """The threads behind a solver, or behind a new one."""
    return (solver or Solver())._crew
