"""The ways in which the unseen cards may lie. They are numbered, so a uniform draw is exact."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random

from calabresella.game import PACK, Card, Hand, Hands, IllegalError, Position, Seat, winning_card
from calabresella.game.observation import Observation
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.text import msg

Layout = tuple[int, int, int, int]
"""The cards now held by first, second and dealer, and the discard, as bits in the pack's order."""

DISCARD = 3
PLACES = range(4)

_Room = tuple[int, ...]
"""How many unseen cards each place lacks, and then whether the unseen give is still to be found."""


def bits(cards: Iterable[Card]) -> int:
    return sum(1 << card.order for card in cards)


@lru_cache(1 << 12)
def cards_of(held: int) -> Hand:
    cards = []
    while held:
        cards.append(PACK[(held & -held).bit_length() - 1])
        held &= held - 1
    return Hand(cards)


class Layouts:
    """All that fit an observation of the play. An observation that none fits is refused."""

    def __init__(self, observation: Observation) -> None:
        self.observation = seen = observation
        self.played = [bits(card for player, card in seen.plays if player is s) for s in Seat]
        """The cards that each seat has played."""
        self.places = {card: self._places(card) for card in PACK if card not in seen.play}
        """Where each card may be, taken alone."""
        self.unseen = [card for card, places in self.places.items() if len(places) != 1]
        self._known = [bits(c for c, at in self.places.items() if at == (p,)) for p in PLACES]
        self._allowed = [bits(c for c, at in self.places.items() if p in at) for p in PLACES]
        self._givable = bits(seen.exchange.givable)
        self._supplier = seen.supplier.place if seen.supplier else DISCARD
        self._ways: dict[_Room, int] = {}
        self._room = self._first_room()
        self.count = self._count(0, self._room) if min(self._room) >= 0 else 0
        if not self.count:
            raise IllegalError(
                msg(
                    "no deal fits what {seat} has seen: the other players cannot hold the cards "
                    "that are left, given the exchange and the suits that they did not follow.",
                    seat=seen.seat,
                )
            )

    def all(self) -> Iterator[Layout]:
        return map(self.numbered, range(self.count))

    def uniform(self, rng: Random) -> Layout:
        return self.numbered(rng.randrange(self.count))

    def numbered(self, number: int) -> Layout:
        held, room = list(self._known), self._room
        for index, card in enumerate(self.unseen):
            for place, left in self._steps(card, room):
                ways = self._count(index + 1, left)
                if number < ways:
                    held[place] |= 1 << card.order
                    room = left
                    break
                number -= ways
        return held[0], held[1], held[2], held[3]

    def possible(self, card: Card) -> tuple[int, ...]:
        """The places that have this unplayed card in some layout."""
        return self._possible.get(card, self.places[card])

    @cached_property
    def _possible(self) -> dict[Card, tuple[int, ...]]:
        possible, rooms = {}, {self._room}
        for index, card in enumerate(self.unseen):
            tried = (step for room in rooms for step in self._steps(card, room))
            steps = [(place, left) for place, left in tried if self._count(index + 1, left)]
            possible[card] = tuple(sorted({place for place, _ in steps}))
            rooms = {left for _, left in steps}
        return possible

    def may_hold(self, place: int, held: int) -> bool:
        """Whether a place may have these cards, if they are the right number."""
        if held & ~self._allowed[place]:
            return False
        if place != self._supplier or not self._givable:
            return True
        return ((held | self.played[place]) & self._givable).bit_count() <= 1

    def hands(self, layout: Layout) -> Hands:
        return cards_of(layout[0]), cards_of(layout[1]), cards_of(layout[2])

    def discard_points(self, layout: Layout) -> int:
        return self.observation.rules.points.of(cards_of(layout[DISCARD]))

    def position(self, layout: Layout) -> Position:
        table, points = self._table, self.discard_points(layout)
        taken = table.taken + table.rules.banked(points)
        return replace(table, hands=self.hands(layout), discard_points=points, taken=taken)

    @cached_property
    def _table(self) -> Position:
        """The position but for the hands and the discard."""
        seen = self.observation
        tricks = [seen.play[at : at + 3] for at in range(0, len(seen.play) - 2, len(Seat))]
        his = [each for each in tricks if (seen.soloist, winning_card(each)) in seen.plays]
        return Position(
            rules=seen.rules,
            contract=seen.contract,
            soloist=seen.soloist,
            hands=(Hand(), Hand(), Hand()),
            leader=seen.leader,
            trick=seen.trick,
            taken=sum(map(seen.rules.points.of, his)),
            soloist_tricks=len(his),
            allies_tricks=len(tricks) - len(his),
        )

    def _places(self, card: Card) -> tuple[int, ...]:
        seen = self.observation
        holders = (seat for seat in seen.whereabouts[card] if (seat, card.suit) not in seen.voids)
        return tuple(sorted(seat.place if seat else DISCARD for seat in holders))

    def _first_room(self) -> _Room:
        sizes = [*(HAND_SIZE - cards.bit_count() for cards in self.played), STOCK_SIZE]
        room = [size - known.bit_count() for size, known in zip(sizes, self._known, strict=True)]
        supplied = [*self.played, 0][self._supplier] | self._known[self._supplier]
        return *room, 1 - (supplied & self._givable).bit_count()

    def _steps(self, card: Card, room: _Room) -> Iterator[tuple[int, _Room]]:
        """Each place that can take the card, and the room that is then left."""
        for place in self.places[card]:
            left = list(room)
            left[place] -= 1
            left[-1] -= place == self._supplier and self._givable >> card.order & 1
            if left[place] >= 0 and left[-1] >= 0:
                yield place, tuple(left)

    def _count(self, index: int, room: _Room) -> int:
        """The ways to place the unseen cards from `index` on. The room left tells the index."""
        if index == len(self.unseen):
            return 1
        if room not in self._ways:
            steps = self._steps(self.unseen[index], room)
            self._ways[room] = sum(self._count(index + 1, left) for _, left in steps)
        return self._ways[room]
