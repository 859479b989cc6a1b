"""Branch and bound over groups of choices."""

import threading
from bisect import insort
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from calabresella.engine.crew import Crew
from calabresella.engine.discards import Bundle, Group
from calabresella.engine.lane import Lane, OverBudget
from calabresella.engine.query import ALLIES_CAPPOTTO

# A group that resists for longer is split, since its parts are each much easier.
_NODES_FOR_A_GROUP = 1_000_000


class Entry(NamedTuple):
    merit: int
    choice: Group


class Podium:
    """The best `places` choices so far. Of two with equal merit the earlier in order is better."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._held: dict[object, Entry] = {}
        self._lock = threading.Lock()
        self.standings: list[Entry] = []

    def target(self, group: Group) -> int:
        """The merit that a choice of this group needs for a place."""
        with self._lock:
            if len(self.standings) < self._places:
                return ALLIES_CAPPOTTO
            merit, last = self.standings[-1]
        return merit if group.order <= last.order[: len(group.order)] else merit + 1

    def add(self, entry: Entry) -> None:
        likeness = entry.choice.likeness()
        with self._lock:
            if twin := self._held.get(likeness):
                if twin.choice.order <= entry.choice.order:
                    return
                self.standings.remove(twin)
            self._held[likeness] = entry
            insort(self.standings, entry, key=lambda one: (-one.merit, one.choice.order))
            if len(self.standings) > self._places:
                del self._held[self.standings.pop().choice.likeness()]


def explore(
    lane: Lane, group: Group, target: Callable[[Group], int], found: Callable[[Entry], None]
) -> None:
    """Value, in order, each choice of the group that reaches its target."""
    group, needed = group.settled(), target(group)
    if group.is_choice:
        if (choice := group.legal()) and (bound := lane.bound(choice.query(), needed)) >= needed:
            guess = None if needed == ALLIES_CAPPOTTO else bound + 1
            found(Entry(lane.merit(choice.query()._replace(least=bound), guess), choice))
        return
    with suppress(OverBudget):
        if lane.bound(group.query(), needed, _NODES_FOR_A_GROUP) < needed:
            return
    for part in group.split():
        explore(lane, part, target, found)


def fill(
    crew: Crew, bundles: Sequence[Bundle], podium: Podium, settled: Callable[[], None]
) -> None:
    """Put the best choices on the podium. `settled` is called after each bundle."""
    waiting = iter(bundles)

    def work(lane: Lane) -> None:
        for bundle in waiting:
            for group in bundle.groups:
                explore(lane, group, podium.target, podium.add)
            settled()

    crew.run(work, len(bundles))
