"""The samples or the time that advice may spend, shared out among its rounds."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeVar

from calabresella.analysis.batches.workers import Workers
from calabresella.bot.advice.samples import Samples
from calabresella.engine import OutOfTime, Solver
from calabresella.game import Deal, IllegalError
from calabresella.text import Remedy, msg

Row = TypeVar("Row")

DEFAULT_SECONDS = 20
LEAST_SAMPLES = 2
_MOST_TIMED_SAMPLES = 5000


@dataclass(frozen=True, slots=True)
class Round:
    samples: float
    """The share of the budget's samples that have been solved when it ends."""
    time: float
    """Its share of the time that is left."""
    least: int = 0
    """Samples that are finished even if the time is up."""


@dataclass(slots=True)
class Budget:
    samples: int
    deadline: float | None
    workers: Workers
    progress: Callable[[float], None]
    spent: float = 0.0
    """The share of the work that earlier rounds stand for."""

    @staticmethod
    def of(
        samples: int | None,
        seconds: float | None,
        workers: Workers,
        progress: Callable[[float], None] | None,
    ) -> Budget:
        progress = progress or (lambda _: None)
        if samples is None:
            seconds = DEFAULT_SECONDS if seconds is None else seconds
            if not 0 < seconds < math.inf:
                raise IllegalError(
                    msg("the seconds must be a number above 0, not {seconds}.", seconds=seconds)
                ).mended_by(Remedy.change("seconds"))
            return Budget(_MOST_TIMED_SAMPLES, time.monotonic() + seconds, workers, progress)
        if seconds is not None:
            raise IllegalError(
                msg("the samples fix the work and the seconds fix the time: give only one.")
            ).mended_by(Remedy.drop("samples"), Remedy.drop("seconds"))
        if samples < LEAST_SAMPLES:
            raise IllegalError(
                msg("a standard error needs 2 samples or more, not {samples}.", samples=samples)
            ).mended_by(Remedy.change("samples"))
        return Budget(samples, None, workers, progress)

    def end_of(self, share: float) -> float | None:
        """When this share of the time that is left will be up."""
        if self.deadline is None:
            return None
        now = time.monotonic()
        return now + share * (self.deadline - now)

    def part(self, share: float) -> Budget:
        """A budget of its own for this share of what is left."""
        before, width = self.spent, share * (1 - self.spent)
        self.spent += width

        def progress(done: float) -> None:
            self.progress(min(before + width * done, self.spent))

        return replace(self, deadline=self.end_of(share), progress=progress, spent=0.0)

    def solve(
        self, round_: Round, work: Callable[[Deal, Solver], Row], samples: Samples, done: int = 0
    ) -> Iterator[Row]:
        """`work` on the round's deals, but for the first `done`."""
        goal = len(samples.every) if samples.every else math.ceil(round_.samples * self.samples)
        count = max(goal, round_.least) - done
        deals = islice(samples.starting_at(done), count)
        began, part = time.monotonic(), self.part(round_.time)
        end = part.deadline
        items = ((deal, end if n >= round_.least else None) for n, deal in enumerate(deals))
        with closing(self.workers.map(partial(_in_time, work), items)) as rows:
            for number, row in enumerate(rows, 1):
                # The round ends at the first unfinished deal. Skipping it would favour easy deals.
                if row is None:
                    return
                yield row
                by_time = (time.monotonic() - began) / (end - began) if end and end > began else 0
                part.progress(max(number / count, min(by_time, 1)))


def _in_time(
    work: Callable[[Deal, Solver], Row], solver: Solver, item: tuple[Deal, float | None]
) -> Row | None:
    deal, end = item
    seconds = None if end is None else end - time.monotonic()
    if seconds is not None and seconds <= 0:
        return None
    try:
        with solver.time_limit(seconds):
            return work(deal, solver)
    except OutOfTime:
        return None
