"""Branch and bound over groups of choices."""

import threading
from bisect import insort
from collections.abc import Callable, Sequence
from typing import NamedTuple

from calabresella.engine.exchange.discards import Bundle, Group
from calabresella.engine.exchange.scale import WORST_SCORE
from calabresella.engine.query import ALLIES_CAPPOTTO
from calabresella.engine.threads import ThreadPool, Worker

# A group that is not refuted in this many nodes is split, since its parts are much easier.
_NODES_FOR_A_GROUP = 200_000


class Valued(NamedTuple):
    score: int
    merit: int
    choice: Group

    @staticmethod
    def of(choice: Group, merit: int) -> "Valued":
        return Valued(choice.trade.scale.score(merit, choice.points()[0]), merit, choice)


class TopK:
    """The best `size` choices so far. Between equal scores, the lower `Group.order` wins."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._held: dict[object, Valued] = {}
        self._lock = threading.Lock()
        self.ranked: list[Valued] = []

    def target(self, group: Group) -> int:
        """Return the score that a choice of this group needs to enter the ranking."""
        with self._lock:
            if len(self.ranked) < self._size:
                return WORST_SCORE
            score, _, last = self.ranked[-1]
        return score if group.order <= last.order[: len(group.order)] else score + 1

    def add(self, entry: Valued) -> None:
        key = entry.choice.equivalence_key()
        with self._lock:
            if twin := self._held.get(key):
                if twin.choice.order <= entry.choice.order:
                    return
                self.ranked.remove(twin)
            self._held[key] = entry
            insort(self.ranked, entry, key=lambda one: (-one.score, one.choice.order))
            if len(self.ranked) > self._size:
                del self._held[self.ranked.pop().choice.equivalence_key()]


def explore(
    worker: Worker,
    groups: Sequence[Group],
    target: Callable[[Group], int],
    found: Callable[[Valued], None],
) -> None:
    """Call `found` with each choice of `groups` that reaches its target, and prune the others."""
    while groups:
        queries = [n for group in groups for n in group.packed(target(group))]
        missed, bound = worker.refute(groups[0].trade.start.points, queries, _NODES_FOR_A_GROUP)
        if missed == len(groups):
            return
        group, groups = groups[missed], groups[missed + 1 :]
        if not group.is_choice:
            explore(worker, group.parts(), target, found)
        elif bound is not None and (choice := group.legal()):
            guess = None if bound == ALLIES_CAPPOTTO else bound + 1
            found(Valued.of(choice, worker.merit(choice.query()._replace(least=bound), guess)))


def fill_top(
    pool: ThreadPool, bundles: Sequence[Bundle], top: TopK, on_done: Callable[[], None]
) -> None:
    """Put the best choices of `bundles` in `top`, and call `on_done` after each bundle."""
    waiting = iter(bundles)

    def work(worker: Worker) -> None:
        for bundle in waiting:
            explore(worker, bundle.groups, top.target, top.add)
            on_done()

    pool.run(work, len(bundles))
