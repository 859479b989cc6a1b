"""The search for one best choice: look near the best so far, and move on when it is beaten.

Most of the time goes into refuting choices, and that is quicker the higher the mark that they have
to beat. Threads may finish bundles in any order, but each is judged in its turn. So the climb takes
the same steps, and ends at the same one of several equal choices, on any number of threads.
"""

import threading
from collections.abc import Callable, Sequence

from calabresella.engine.crew import Crew
from calabresella.engine.discards import Bundle
from calabresella.engine.lane import Lane
from calabresella.engine.promise import promise, remoteness, scouts
from calabresella.engine.race import Entry, explore

_MISSES_A_POINT = 20


class Climb:
    def __init__(self, lane: Lane, bundles: Sequence[Bundle]) -> None:
        """It starts by valuing one choice, so there is an answer however soon time is up."""
        first, *others = scouts(lane, bundles)
        self._lock = threading.Lock()
        self._unjudged = [
            *(Bundle((choice,), promise(lane, choice)) for choice in others),
            *bundles,
        ]
        self._untaken = set(self._unjudged)
        self._finished: dict[Bundle, Entry] = {}
        self._step_to(Entry(lane.merit(first.query()), first))
        self.size = len(self._unjudged)
        self.best = self._foothold
        """The best seen so far, which may still await its turn."""

    def urgency(self) -> int:
        """Of several climbs, the highest and the least explored goes first."""
        return _MISSES_A_POINT * self._foothold.merit - self._misses

    def take(self) -> Bundle | None:
        with self._lock:
            bundle = next((one for one in reversed(self._unjudged) if one in self._untaken), None)
            self._untaken.discard(bundle)
            return bundle

    def examine(self, lane: Lane, bundle: Bundle) -> None:
        best = self._foothold

        def found(entry: Entry) -> None:
            nonlocal best
            best = entry
            with self._lock:
                self.best = entry if entry.merit > self.best.merit else self.best

        for group in bundle.groups:
            explore(lane, group, lambda _: max(best.merit, self._foothold.merit) + 1, found)
        with self._lock:
            self._finished[bundle] = best
            self._judge()

    def _judge(self) -> None:
        while self._unjudged and self._unjudged[-1] in self._finished:
            entry = self._finished.pop(self._unjudged.pop())
            self._misses += 1
            if entry.merit > self._foothold.merit:
                self._step_to(entry)
        if self._foothold.merit == self.best.merit:
            self.best = self._foothold

    def _step_to(self, entry: Entry) -> None:
        self._foothold, self._misses = entry, 0
        self._unjudged.sort(key=remoteness(entry.choice), reverse=True)


def climb_all(crew: Crew, climbs: Sequence[Climb], settled: Callable[[], None]) -> None:
    """Take each climb to its top. `settled` is called after each bundle."""

    def work(lane: Lane) -> None:
        unfinished = list(climbs)
        while unfinished:
            climb = max(unfinished, key=Climb.urgency)
            if bundle := climb.take():
                climb.examine(lane, bundle)
                settled()
            else:
                unfinished.remove(climb)

    crew.run(work)
