"""Counting the deals that meet some limits, so as to draw one of them without trial and error.

Cards that add the same to every limit are of one kind. The kinds are shared out one after another,
and each way to share one is drawn in proportion to the number of deals that can follow it.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from math import factorial, prod
from random import Random

from calabresella.analysis.dealing.constraints import Limit, Place, Wishes
from calabresella.analysis.dealing.shapes import may_become
from calabresella.game import Card

_Filling = tuple[int, tuple[int | None, ...]]
"""A pile's room, and its sum so far for each limit: None once the limit cannot fail."""
_State = tuple[_Filling, ...]
_Share = tuple[tuple[int, ...], _State]
"""How many cards of a kind go to each pile, and the state that this leaves."""

_MOST_STEPS = 150_000


class TooIntricate(Exception):
    """Counting these deals would keep the user waiting."""


class CountedDeals:
    """The deals with the fixed cards of `wishes` that meet `limits`."""

    def __init__(self, wishes: Wishes, limits: Sequence[Limit]) -> None:
        self._wishes = wishes
        self._kinds = _kinds(wishes.free_cards, limits)
        self._piles = [_Pile(places, wishes, limits, self._kinds) for places in _pools(limits)]
        self._start = tuple(pile.start for pile in self._piles)
        self._tables: dict[tuple[int, _State], tuple[list[int], list[_Share]]] = {}
        self._steps = 0
        self.exist = self._count(0, self._start) > 0

    def draw(self, rng: Random) -> dict[Place, list[Card]]:
        """One of the deals, each as likely as any other."""
        heaps: list[list[Card]] = [[] for _ in self._piles]
        state = self._start
        for step, kind in enumerate(self._kinds):
            running, shares = self._tables[step, state]
            numbers, state = shares[bisect(running, rng.randrange(running[-1]))]
            for heap, cards in zip(heaps, _cut(kind, numbers, rng), strict=True):
                heap += cards
        dealt = {}
        for pile, heap in zip(self._piles, heaps, strict=True):
            parts = _cut(heap, [self._wishes.room(place) for place in pile.places], rng)
            for place, cards in zip(pile.places, parts, strict=True):
                dealt[place] = [*self._wishes.fixed(place), *cards]
        return dealt

    def _count(self, step: int, state: _State) -> int:
        if step == len(self._kinds):
            return all(pile.is_met(each) for pile, each in zip(self._piles, state, strict=True))
        if (step, state) not in self._tables:
            counts, shares = [], []
            for numbers, after in self._shares(step, state):
                if count := self._count(step + 1, after):
                    counts.append(count * factorial(sum(numbers)) // prod(map(factorial, numbers)))
                    shares.append((numbers, after))
            self._tables[step, state] = list(accumulate(counts)), shares
        running, _ = self._tables[step, state]
        return running[-1] if running else 0

    def _shares(self, step: int, state: _State) -> Iterator[_Share]:
        *others, last = (
            pile.helpings(step, filling) for pile, filling in zip(self._piles, state, strict=True)
        )
        self._steps += len(state) + prod(map(len, others))
        if self._steps > _MOST_STEPS:
            raise TooIntricate
        for numbers in product(*others):
            rest = len(self._kinds[step]) - sum(numbers)
            if rest in last:
                yield (*numbers, rest), (*map(dict.__getitem__, others, numbers), last[rest])


class _Pile:
    """A place with limits, or all the places without any."""

    def __init__(
        self, places: list[Place], wishes: Wishes, limits: Sequence[Limit], kinds: list[list[Card]]
    ) -> None:
        self.places, self._kinds = places, kinds
        self._limits = [limit for limit in limits if limit.place in places]
        sums = tuple(limit.sum(wishes.fixed(limit.place)) for limit in self._limits)
        self.start: _Filling = sum(map(wishes.room, places)), sums
        self._helpings: dict[tuple[int, _Filling], dict[int, _Filling]] = {}

    def is_met(self, filling: _Filling) -> bool:
        return self._settled(filling, []) is not None

    def helpings(self, step: int, filling: _Filling) -> dict[int, _Filling]:
        """The numbers of cards of this step's kind that the pile can take, and what each leaves."""
        if (step, filling) not in self._helpings:
            kind, *later_kinds = self._kinds[step:]
            later = [card for cards in later_kinds for card in cards]
            self._helpings[step, filling] = {
                number: after
                for number in range(len(kind) + 1)
                if (after := self._settled(self._added(filling, kind[:number]), later))
            }
        return self._helpings[step, filling]

    def _added(self, filling: _Filling, cards: list[Card]) -> _Filling:
        room, sums = filling
        return room - len(cards), tuple(
            None if so_far is None else so_far + limit.sum(cards)
            for limit, so_far in zip(self._limits, sums, strict=True)
        )

    def _settled(self, filling: _Filling, later: list[Card]) -> _Filling | None:
        """None if a limit must fail. Sums that are safe are forgotten, which merges states."""
        room, sums = filling
        if not 0 <= room <= len(later):
            return None
        open_sums = list(sums)
        for index, (limit, so_far) in enumerate(zip(self._limits, sums, strict=True)):
            if so_far is None:
                continue
            if limit.shapes is not None:
                if not may_become(so_far, limit.shapes, limit.sum(later)):
                    return None
                open_sums[index] = so_far if room else None
                continue
            weights = sorted(limit.weights[card.order] for card in later)
            low, high = so_far + sum(weights[:room]), so_far + sum(weights[len(later) - room :])
            if high < limit.least or low > limit.most:
                return None
            if limit.least <= low and high <= limit.most:
                open_sums[index] = None
        return room, tuple(open_sums)


def _kinds(cards: Sequence[Card], limits: Sequence[Limit]) -> list[list[Card]]:
    kinds: dict[tuple[int, ...], list[Card]] = {}
    for card in cards:
        kinds.setdefault(tuple(limit.weights[card.order] for limit in limits), []).append(card)
    # Cards that count for nothing come last, when they only fill the room that is left.
    return [kinds[weights] for weights in sorted(kinds, key=lambda weights: not any(weights))]


def _pools(limits: Sequence[Limit]) -> list[list[Place]]:
    limited = {limit.place for limit in limits}
    free = [place for place in Place if place not in limited]
    return [[place] for place in Place if place in limited] + ([free] if free else [])


def _cut(cards: list[Card], numbers: Sequence[int], rng: Random) -> list[list[Card]]:
    """The cards shuffled, and cut into packets of these sizes."""
    shuffled = cards if len(numbers) == 1 else rng.sample(cards, len(cards))
    ends = accumulate(numbers)
    return [shuffled[end - number : end] for number, end in zip(numbers, ends, strict=True)]
