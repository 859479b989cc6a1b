"""Drawing deals so that every deal that meets the constraints is equally likely.

Cards that add the same to every limit are of one kind. The kinds are shared out one after another,
and each way to share one is drawn in proportion to the number of deals that can follow it.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, product
from math import factorial, prod
from random import Random

from calabresella.analysis.dealing.constraints import Constraints, Limit, Place
from calabresella.game import BRITANNICA, Card, Deal, Hand, IllegalError, Pack, Rules
from calabresella.game.rules import HAND_SIZE
from calabresella.text import Message, joined, msg, series

_PileState = tuple[int, tuple[int | None, ...]]
"""How many more cards a pile takes, and its sum so far for each limit (None once it is sure)."""
_State = tuple[_PileState, ...]
_Share = tuple[tuple[int, ...], _State]
"""How many cards of a kind go to each pile, and the state that this leaves."""

_MOST_STEPS = 150_000


class TooManyStates(Exception):
    """Counting these deals has too many states, and would keep the user waiting."""


class CountedDeals:
    """The deals with the fixed cards of `constraints` that meet `limits`."""

    def __init__(self, constraints: Constraints, limits: Sequence[Limit]) -> None:
        self._constraints = constraints
        self._kinds = _kinds(constraints.free_cards, limits)
        self._piles = [_Pile(places, constraints, limits, self._kinds) for places in _pools(limits)]
        self._start = tuple(pile.start for pile in self._piles)
        self._counts: dict[tuple[int, _State], tuple[list[int], list[_Share]]] = {}
        self._steps = 0
        self.exist = self._count(0, self._start) > 0

    def draw(self, rng: Random) -> dict[Place, list[Card]]:
        """Draw one of the deals, each with the same chance."""
        heaps: list[list[Card]] = [[] for _ in self._piles]
        state = self._start
        for step, kind in enumerate(self._kinds):
            running, shares = self._counts[step, state]
            numbers, state = shares[bisect(running, rng.randrange(running[-1]))]
            for heap, cards in zip(heaps, _cut(kind, numbers, rng), strict=True):
                heap += cards
        dealt = {}
        for pile, heap in zip(self._piles, heaps, strict=True):
            parts = _cut(heap, [self._constraints.room(place) for place in pile.places], rng)
            for place, cards in zip(pile.places, parts, strict=True):
                dealt[place] = [*self._constraints.fixed(place), *cards]
        return dealt

    def _count(self, step: int, state: _State) -> int:
        if step == len(self._kinds):
            return all(pile.is_met(each) for pile, each in zip(self._piles, state, strict=True))
        if (step, state) not in self._counts:
            counts, shares = [], []
            for numbers, after in self._shares(step, state):
                if count := self._count(step + 1, after):
                    counts.append(count * factorial(sum(numbers)) // prod(map(factorial, numbers)))
                    shares.append((numbers, after))
            self._counts[step, state] = list(accumulate(counts)), shares
        running, _ = self._counts[step, state]
        return running[-1] if running else 0

    def _shares(self, step: int, state: _State) -> Iterator[_Share]:
        *others, last = (
            pile.options(step, pile_state)
            for pile, pile_state in zip(self._piles, state, strict=True)
        )
        self._steps += len(state) + prod(map(len, others))
        if self._steps > _MOST_STEPS:
            raise TooManyStates
        for numbers in product(*others):
            rest = len(self._kinds[step]) - sum(numbers)
            if rest in last:
                yield (*numbers, rest), (*map(dict.__getitem__, others, numbers), last[rest])


class _Pile:
    """A pile to deal into: one place that has limits, or all the places without any together."""

    def __init__(
        self,
        places: list[Place],
        constraints: Constraints,
        limits: Sequence[Limit],
        kinds: list[list[Card]],
    ) -> None:
        self.places, self._kinds = places, kinds
        self._limits = [limit for limit in limits if limit.place in places]
        sums = tuple(limit.sum(constraints.fixed(limit.place)) for limit in self._limits)
        self.start: _PileState = sum(map(constraints.room, places)), sums
        self._options: dict[tuple[int, _PileState], dict[int, _PileState]] = {}

    def is_met(self, pile_state: _PileState) -> bool:
        return self._pruned(pile_state, []) is not None

    def options(self, step: int, pile_state: _PileState) -> dict[int, _PileState]:
        """Map each number of this step's cards that the pile can take to the state it leaves."""
        if (step, pile_state) not in self._options:
            kind, *later_kinds = self._kinds[step:]
            later = [card for cards in later_kinds for card in cards]
            self._options[step, pile_state] = {
                number: after
                for number in range(len(kind) + 1)
                if (after := self._pruned(self._added(pile_state, kind[:number]), later))
            }
        return self._options[step, pile_state]

    def _added(self, pile_state: _PileState, cards: list[Card]) -> _PileState:
        room, sums = pile_state
        return room - len(cards), tuple(
            None if so_far is None else so_far + limit.sum(cards)
            for limit, so_far in zip(self._limits, sums, strict=True)
        )

    def _pruned(self, pile_state: _PileState, later: list[Card]) -> _PileState | None:
        """Return None if a limit must fail. Else forget each sum sure to pass, to merge states."""
        room, sums = pile_state
        if not 0 <= room <= len(later):
            return None
        open_sums = list(sums)
        for index, (limit, so_far) in enumerate(zip(self._limits, sums, strict=True)):
            if so_far is None:
                continue
            if limit.shapes is not None:
                if not limit.may_reach_shape(so_far, later):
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
    # Cards that add to no limit are dealt last, when they only fill the room that is left.
    return [kinds[weights] for weights in sorted(kinds, key=lambda weights: not any(weights))]


def _pools(limits: Sequence[Limit]) -> list[list[Place]]:
    limited = {limit.place for limit in limits}
    free = [place for place in Place if place not in limited]
    return [[place] for place in Place if place in limited] + ([free] if free else [])


def _cut(cards: list[Card], numbers: Sequence[int], rng: Random) -> list[list[Card]]:
    """Shuffle the cards, and cut them into packets of the given sizes."""
    shuffled = cards if len(numbers) == 1 else rng.sample(cards, len(cards))
    ends = accumulate(numbers)
    return [shuffled[end - number : end] for number, end in zip(numbers, ends, strict=True)]


_TRIALS = 200
_ENOUGH_SUCCESSES = 10
_MOST_FAILED_COUNTS = 2
_LAST_TRIALS = 10_000


def random_deals(
    count: int = 1,
    *,
    seed: int | None = None,
    first: str = "",
    second: str = "",
    dealer: str = "",
    stock: str = "",
    rules: Rules = BRITANNICA,
    pack: Pack = Pack.FRENCH,
    tricks: int = HAND_SIZE,
) -> Iterator[Deal]:
    """Yield `count` random deals, which are the same for the same `seed`.

    `first`, `second`, `dealer` and `stock` each take cards and limits: "S3 spades=5+ points=10-14".
    Fewer `tricks` give endings. The rules say what the cards' points are.
    A larger count begins with the same deals.
    """
    texts = dict(zip(Place, (first, second, dealer, stock), strict=True))
    source, rng = Dealer(Constraints.parse(texts, rules, pack, tricks)), Random(seed)
    return (source.deal(rng) for _ in range(count))


class Dealer:
    """A source of random deals that meet some constraints. Impossible ones are refused at once.

    A limit that random deals often meet is handled by rejection sampling. The rarer limits are
    built into the draw by `CountedDeals`. Both methods keep all deals equally likely.
    """

    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        self._deals = CountedDeals(constraints, ())
        for limits in _related(constraints.limits):
            if self._contradict(limits):
                raise self._impossible(limits)
        self._count_rare_limits()
        rng = Random(0)
        if all(self._failed(self._deals.draw(rng)) for _ in range(_LAST_TRIALS)):
            raise IllegalError(
                msg(
                    "no deal was found in which {constraints}. "
                    "Such deals are impossible or very rare: loosen a limit.",
                    constraints=self._described(constraints.limits),
                )
            )

    def deal(self, rng: Random) -> Deal:
        while self._failed(cards := self._deals.draw(rng)):
            pass
        first, second, dealer, _ = (Hand(cards[place]) for place in Place)
        return Deal((first, second, dealer))

    def _failed(self, cards: Mapping[Place, list[Card]]) -> list[Limit]:
        return [limit for limit in self._constraints.limits if not limit.allows(cards[limit.place])]

    def _count_rare_limits(self) -> None:
        counted: list[Limit] = []
        untried, failed_counts = list(self._constraints.limits), 0
        while untried and failed_counts < _MOST_FAILED_COUNTS and (limit := self._rarest(untried)):
            untried.remove(limit)
            try:
                self._deals = CountedDeals(self._constraints, [*counted, limit])
            except TooManyStates:
                untried = [other for other in untried if other.weights != limit.weights]
                failed_counts += 1
                continue
            counted.append(limit)
            if not self._deals.exist:
                raise self._impossible(counted)

    def _rarest(self, limits: list[Limit]) -> Limit | None:
        """Return the limit that trial deals fail most often, or None if enough of them pass all."""
        rng = Random(0)
        trials = [self._failed(self._deals.draw(rng)) for _ in range(_TRIALS)]
        if trials.count([]) >= _ENOUGH_SUCCESSES:
            return None
        failures = Counter(limit for failed in trials for limit in failed)
        return max(limits, key=failures.__getitem__)

    def _impossible(self, limits: list[Limit]) -> IllegalError:
        # The message names only limits that the contradiction needs.
        for limit in limits[:-1]:
            others = [other for other in limits if other is not limit]
            if self._contradict(others):
                limits = others
        fault = msg(
            "it is impossible that {constraints}. A hand has {cards} cards and the stock 4, "
            "from a pack with 10 of each suit and 4 of each rank.",
            constraints=self._described(limits),
            cards=self._constraints.tricks,
        )
        return IllegalError(joined([fault, *_all_points(limits)]))

    def _contradict(self, limits: list[Limit]) -> bool:
        try:
            return not CountedDeals(self._constraints, limits).exist
        except TooManyStates:
            return False

    def _described(self, limits: Sequence[Limit]) -> Message:
        clauses = []
        for place in Place:
            texts = [limit.text for limit in limits if limit.place is place]
            if wanted := [*self._constraints.fixed(place), *texts]:
                clauses.append(msg("{place} has {wanted}", place=place, wanted=wanted))
        return series(clauses)


def _related(limits: Sequence[Limit]) -> list[list[Limit]]:
    """Group the limits by place and by what they count, since contradictions usually lie there."""
    groups: dict[object, list[Limit]] = {}
    for limit in limits:
        for key in (limit.place, limit.weights):
            groups.setdefault(key, []).append(limit)
    return list(groups.values())


def _all_points(limits: list[Limit]) -> list[Message]:
    totals = [
        sum(limit.weights) for limit in limits if limit.text.lower().startswith(("points", "punti"))
    ]
    return [msg("There are {total} points in its cards.", total=total) for total in totals[:1]]
