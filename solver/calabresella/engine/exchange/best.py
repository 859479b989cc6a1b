"""The search for one best choice, which tries first the choices most like the best so far.

Most of the time goes into refuting choices, which is quicker the better the incumbent (the best so
far) is. Threads may finish bundles in any order, but the results are applied in a fixed order. So
the search ends at the same one of several equal choices on any number of threads.
"""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from operator import sub

from calabresella.engine._search import A_POINT
from calabresella.engine.exchange.branch_and_bound import Valued, explore
from calabresella.engine.exchange.discards import Bundle, Group
from calabresella.engine.threads import ThreadPool
from calabresella.engine.worker import Worker

_BUNDLES_A_WARM_START = 14


class BestSearch:
    def __init__(self, worker: Worker, bundles: Sequence[Bundle]) -> None:
        """Value one choice at once, so that there is an answer however short the time limit."""
        first, *others = _warm_starts(worker, bundles)
        self._lock = threading.Lock()
        self._unjudged = [
            *(Bundle((choice,), choice.estimate(worker)) for choice in others),
            *bundles,
        ]
        self._untaken = set(self._unjudged)
        self._finished: dict[Bundle, Valued] = {}
        self._step_to(Valued.of(first, worker.merit(first.query())))
        self.size = len(self._unjudged)
        self.best = self._incumbent
        """The best choice that any thread has found. It may not yet be the incumbent."""

    def take(self) -> Bundle | None:
        with self._lock:
            bundle = next((one for one in reversed(self._unjudged) if one in self._untaken), None)
            self._untaken.discard(bundle)
            return bundle

    def examine(self, worker: Worker, bundle: Bundle) -> None:
        best = self._incumbent

        def found(entry: Valued) -> None:
            nonlocal best
            best = entry
            with self._lock:
                self.best = entry if entry.score > self.best.score else self.best

        explore(worker, bundle.groups, lambda _: max(best.score, self._incumbent.score) + 1, found)
        with self._lock:
            self._finished[bundle] = best
            self._judge()

    def _judge(self) -> None:
        while self._unjudged and self._unjudged[-1] in self._finished:
            entry = self._finished.pop(self._unjudged.pop())
            if entry.score > self._incumbent.score:
                self._step_to(entry)
        if self._incumbent.score == self.best.score:
            self.best = self._incumbent

    def _step_to(self, entry: Valued) -> None:
        self._incumbent = entry
        self._unjudged.sort(key=_distance_from(entry.choice), reverse=True)


def run_all(pool: ThreadPool, searches: Sequence[BestSearch], on_done: Callable[[], None]) -> None:
    """Run all the searches to their end, and call `on_done` after each bundle."""
    unstarted = iter(searches)

    def work(worker: Worker) -> None:
        # A thread keeps to one call, whose positions are in its table, until it can only help out.
        for search in chain(unstarted, searches[::-1]):
            while bundle := search.take():
                search.examine(worker, bundle)
                on_done()

    pool.run(work)


def _warm_starts(worker: Worker, bundles: Sequence[Bundle]) -> list[Group]:
    """Pick a few promising single choices, which give a high lower bound at little cost."""
    rate = partial(Group.estimate, worker=worker)
    candidates = (list(bundle.groups[0].narrowed().choices()) for bundle in bundles)
    chosen = islice(filter(None, candidates), 1 + len(bundles) // _BUNDLES_A_WARM_START)
    return sorted((max(choices, key=rate) for choices in chosen), key=rate, reverse=True)


def _distance_from(choice: Group) -> Callable[[Bundle], tuple[object, ...]]:
    """Return a sort key: single choices first, then the bundles most likely to beat `choice`.

    A bundle loses a point of its estimate for another call, and for each card moved between suits.
    """
    lengths, trade = choice.lengths(), choice.trade

    def key(bundle: Bundle) -> tuple[object, ...]:
        group = bundle.groups[0]
        halves = sum(map(abs, map(sub, lengths, bundle.lengths)))
        halves += 2 * (group.trade.call != trade.call) + (
            group.trade.suit_given != trade.suit_given
        )
        return not group.is_choice, halves * A_POINT // 2 - bundle.estimate, group.order

    return key
