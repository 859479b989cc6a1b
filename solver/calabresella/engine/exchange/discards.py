"""The soloist's choices as a tree: a call and give, how many go from each suit, then the cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations, compress, product
from operator import eq, le
from typing import NamedTuple

from calabresella.engine.exchange.scale import Scale
from calabresella.engine.query import (
    ALLIES_CAPPOTTO,
    NO_SPARE,
    SUITS,
    Bits,
    Query,
    Spare,
    bits,
    cards_in,
)
from calabresella.engine.threads import Worker
from calabresella.game import Card, Rules, Suit

_SHAPES = [(s, h, d, 4 - s - h - d) for s, h, d in product(range(5), repeat=3) if s + h + d <= 4]

Options = tuple[tuple[Bits, ...], ...]


@dataclass(frozen=True, slots=True)
class Trade:
    """A call and a give. In `start` the soloist holds sixteen cards and has discarded none."""

    call: Card | None
    give: Card | None
    start: Query
    rules: Rules
    scale: Scale
    forbidden: Bits = 0

    @property
    def suit_given(self) -> Suit | None:
        return self.give.suit if self.give else None

    @property
    def source(self) -> tuple[Suit, bool] | None:
        """The suit that is called, and whether the ally after the soloist answers the call."""
        if self.call and self.give:
            return self.call.suit, bool(self.start.hands[1] & bits([self.give]))
        return None

    def shapes(self) -> list[tuple[Bits, Spare]]:
        """List the ways to split the discard among the suits: whole suits, and cards of others."""
        return _shapes(*((self.start.hands[0] & suit).bit_count() for suit in SUITS))

    def options(self, suit: int, number: int) -> Options:
        """List the ways to discard `number` of a suit, lowest first, with equivalents grouped."""
        (own, after, _), mask = self.start.hands, SUITS[suit]
        points = self.start.points[10 * suit : 10 * suit + 10]
        return _options(own & mask, after & mask, points, 16 * suit, number)

    def points(self, cards: Bits) -> int:
        return _points(self.start.points, cards)


class Group(NamedTuple):
    """A set of choices, which all discard `discarded` and then `spare` more cards of each suit."""

    order: tuple[int, ...]
    """The group's position in a fixed order, which breaks ties between equal choices."""
    trade: Trade
    discarded: Bits
    spare: Spare

    @property
    def is_choice(self) -> bool:
        return self.spare == NO_SPARE

    def hands(self) -> tuple[Bits, Bits, Bits]:
        own, after, before = self.trade.start.hands
        return own ^ self.discarded, after, before

    def lengths(self) -> list[int]:
        """The soloist's suit lengths at the first lead."""
        kept = self.hands()[0]
        return [(kept & suit).bit_count() - n for suit, n in zip(SUITS, self.spare, strict=True)]

    def query(self) -> Query:
        """Return a query whose merit is exact for one choice, and an upper bound for several."""
        start, rules = self.trade.start, self.trade.rules
        points = self.trade.points(self.discarded)
        all_points = start.all_points - (0 if rules.discard_counts else points)
        taken = rules.banked(self.points()[-1]) if rules.discard_to_soloist else 0
        least = start.least if start.least == ALLIES_CAPPOTTO else taken
        most = all_points if start.most == start.all_points else start.most
        cards = start.points, self.hands(), start.leader, start.played
        return Query(*cards, rules.prize(points), taken, all_points, least, most, self.spare)

    def estimate(self, worker: Worker) -> int:
        """Guess at one choice's points, with no search. The guess only orders the choices."""
        return worker.searcher.estimate(self.trade.start.points, self.hands())

    def packed(self, score: int) -> tuple[int, ...]:
        """Return the packed question whether any choice of the group could earn `score`."""
        scale, query = self.trade.scale, self.query()
        discards = self.points() if scale.varies else (0,)
        needed = min([scale.least_merit(score, points) for points in discards])
        return query.packed(min(max(needed, query.least), query.most + 1))

    def points(self) -> range:
        """Return the range of points that the group's discards may hold."""
        trade = self.trade
        least = most = trade.points(self.discarded)
        for suit, number in enumerate(self.spare):
            if number:
                worths = [trade.points(alike[0]) for alike in trade.options(suit, number)]
                least, most = least + min(worths), most + max(worths)
        return range(least, most + 1)

    def narrowed(self) -> Group:
        """Return the group with its discard fixed in every suit that offers only one option."""
        group = self
        for suit, number in enumerate(self.spare):
            if number and len(options := self.trade.options(suit, number)) == 1:
                group = group._with(suit, options[0][0], self.order)
        return group

    def lowest(self) -> Group:
        """Return the choice that discards the lowest cards, even if that discard is illegal."""
        cards = sum(self.trade.options(suit, n)[0][0] for suit, n in enumerate(self.spare))
        return Group(self.order, self.trade, self.discarded | cards, NO_SPARE)

    def split(self) -> list[Group]:
        """Branch on the cards discarded from the suit that offers the fewest options."""
        options, suit = min(
            ((self.trade.options(suit, n), suit) for suit, n in enumerate(self.spare) if n),
            key=lambda pair: len(pair[0]),
        )
        return [
            self._with(suit, alike[0], (*self.order, index)) for index, alike in enumerate(options)
        ]

    def parts(self) -> list[Group]:
        """Split the group, and fix each part's discard wherever it has only one option."""
        group = self.narrowed()
        return [group] if group.is_choice else [part.narrowed() for part in group.split()]

    def choices(self) -> Iterator[Group]:
        """Yield the group's legal choices, in the order that breaks ties."""
        if not self.is_choice:
            for part in self.split():
                yield from part.choices()
        elif choice := self.legal():
            yield choice

    def legal(self) -> Group | None:
        """Return this choice if its discard is legal, else an equivalent legal one, else None."""
        if self.discarded != self.trade.forbidden:
            return self
        for suit, mask in enumerate(SUITS):
            cards = self.discarded & mask
            for alike in self.trade.options(suit, cards.bit_count()):
                if alike[0] == cards and len(alike) > 1:
                    return self._replace(discarded=self.discarded ^ cards | alike[1])
        return None

    def equivalence_key(self) -> tuple[object, ...]:
        """Return a key that is equal for choices with the same call that leave the same game."""
        start = self.trade.start
        own, after, _ = start.hands
        suits = (
            _suit_left(
                own & mask,
                after & mask,
                self.discarded & mask,
                start.points[10 * suit : 10 * suit + 10],
                16 * suit,
            )
            for suit, mask in enumerate(SUITS)
        )
        return (self.trade.call, *suits)

    def _with(self, suit: int, cards: Bits, order: tuple[int, ...]) -> Group:
        s, h, d, c = (0 if other == suit else n for other, n in enumerate(self.spare))
        return Group(order, self.trade, self.discarded | cards, (s, h, d, c))


@dataclass(frozen=True, eq=False)
class Bundle:
    """Similar groups, which one thread searches together so as to reuse its transposition table."""

    groups: Sequence[Group]
    estimate: int = 0

    @property
    def call(self) -> Card | None:
        return self.groups[0].trade.call

    @cached_property
    def lengths(self) -> list[int]:
        return self.groups[0].lengths()


@cache
def _shapes(*lengths: int) -> list[tuple[Bits, Spare]]:
    shapes = []
    for shape in _SHAPES:
        if all(map(le, shape, lengths)):
            voids = sum(compress(SUITS, map(eq, shape, lengths)))
            s, h, d, c = (0 if voids & suit else n for suit, n in zip(SUITS, shape, strict=True))
            shapes.append((voids, (s, h, d, c)))
    return shapes


@lru_cache(maxsize=4096)
def _points(points: bytes, cards: Bits) -> int:
    return sum(points[card.order] for card in cards_in(cards))


@lru_cache(maxsize=4096)
def _options(own: Bits, after: Bits, points: bytes, shift: int, number: int) -> Options:
    alike: dict[object, list[Bits]] = {}
    for cards in sorted(
        map(sum, combinations(_each(own), number)), key=lambda cards: _discard_order(cards >> shift)
    ):
        alike.setdefault(_suit_left(own, after, cards, points, shift), []).append(cards)
    return tuple(map(tuple, alike.values()))


def _discard_order(ranks: Bits) -> int:
    return sum(1 << (9 - rank) for rank in range(10) if ranks >> rank & 1)


@lru_cache(maxsize=4096)
def _suit_left(own: Bits, after: Bits, discarded: Bits, points: bytes, shift: int) -> bytes:
    """Encode the owner and the points of each card that is left in a suit, from the top down."""
    return bytes(
        4 * points[rank] + 2 * (own >> bit & 1) + (after >> bit & 1)
        for rank, bit in enumerate(range(shift, shift + 10))
        if not discarded >> bit & 1
    )


def _each(cards: Bits) -> Iterator[Bits]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card
