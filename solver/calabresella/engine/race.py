"""Branch and bound over groups of choices, on all threads."""

import threading
from bisect import insort
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

from calabresella.engine.crew import Crew
from calabresella.engine.discards import Group
from calabresella.engine.lane import Lane, OverBudget
from calabresella.engine.query import ALLIES_CAPPOTTO

# A group that resists for longer is split, since its parts are each much easier.
_NODES_FOR_A_GROUP = 100_000


class Podium:
    """The best `places` choices so far. Of two with equal merit the earlier in order is better."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._held: dict[object, tuple[int, Group]] = {}
        self.standings: list[tuple[int, Group]] = []

    @property
    def is_full(self) -> bool:
        return len(self.standings) >= self._places

    def target(self, group: Group) -> int:
        """The merit that a choice of this group needs for a place."""
        if not self.is_full:
            return ALLIES_CAPPOTTO
        merit, last = self.standings[-1]
        return merit if group.order <= last.order[: len(group.order)] else merit + 1

    def add(self, merit: int, choice: Group) -> None:
        likeness = choice.likeness()
        if twin := self._held.get(likeness):
            if twin[1].order <= choice.order:
                return
            self.standings.remove(twin)
        self._held[likeness] = merit, choice
        insort(self.standings, (merit, choice), key=lambda entry: (-entry[0], entry[1].order))
        if len(self.standings) > self._places:
            del self._held[self.standings.pop()[1].likeness()]


class Race:
    """Fills podiums from groups. `report` hears each settled share of the work."""

    def __init__(
        self,
        groups: Iterable[Group],
        podium_for: Callable[[Group], Podium],
        report: Callable[[float], None],
    ) -> None:
        self._waiting = list(groups)
        heapify(self._waiting)
        self._podium_for = podium_for
        self._report = report
        self._working = 0
        self._turn = threading.Condition()

    def run(self, crew: Crew) -> None:
        crew.run(self._work)

    def _work(self, lane: Lane) -> None:
        while group := self._next_group():
            parts: list[Group] = []
            try:
                parts = self._examine(lane, group.settled())
            finally:
                self._put_back(parts)
            if not parts:
                with self._turn:
                    self._report(group.share)

    def _next_group(self) -> Group | None:
        with self._turn:
            self._turn.wait_for(lambda: self._waiting or not self._working)
            if not self._waiting:
                return None
            self._working += 1
            return heappop(self._waiting)

    def _put_back(self, parts: list[Group]) -> None:
        with self._turn:
            for part in parts:
                heappush(self._waiting, part)
            self._working -= 1
            self._turn.notify_all()

    def _examine(self, lane: Lane, group: Group) -> list[Group]:
        """Settle a group, or return its parts."""
        podium = self._podium_for(group)
        with self._turn:
            target = podium.target(group)
        if group.is_choice:
            if choice := group.legal():
                self._value(lane, choice, podium, target)
            return []
        try:
            if lane.bound(group.query(), target, _NODES_FOR_A_GROUP) < target:
                return []
        except OverBudget:
            pass
        return group.split()

    def _value(self, lane: Lane, choice: Group, podium: Podium, target: int) -> None:
        query = choice.query()
        bound = lane.bound(query, target)
        if bound >= target:
            guess = bound + 1 if podium.is_full else None
            merit = lane.merit(query._replace(least=bound), guess)
            with self._turn:
                podium.add(merit, choice)


def open_race(
    lane: Lane, groups: Iterable[Group], podium_for: Callable[[Group], Podium]
) -> list[Podium]:
    """Put its first choice on each podium, so that there is an answer however soon time is up."""
    podiums = []
    for group in groups:
        podium = podium_for(group)
        if not podium.standings and (choice := next(group.settled().choices(), None)):
            podium.add(lane.merit(choice.query()), choice)
            podiums.append(podium)
    return podiums
