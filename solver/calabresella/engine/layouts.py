"""The layouts that fit what a seat has seen. A layout is one way for the unseen cards to lie.

They are counted and numbered by dynamic programming, so a uniform draw is exact.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from random import Random

from calabresella.engine.query import Bits, bits, cards_in
from calabresella.game import PACK, Card, Hand, Hands, IllegalError, Position, Seat, winning_card
from calabresella.game.observation import Observation, Stage
from calabresella.game.rules import HAND_SIZE
from calabresella.text import msg

Layout = tuple[Bits, Bits, Bits, Bits]
"""The cards in each of the `PLACES`. Only the engine reads it: `cards_at` gives the cards."""

PLACES = (*Seat, None)
"""Where a card can be. None is the stock before the exchange, and the discard after it."""

_Room = tuple[int, ...]
"""How many unseen cards each place lacks, and then 1 if the unseen give is still to be placed."""


def cards_at(layout: Layout, place: Seat | None) -> Hand:
    """The cards that a seat holds now, or for None those that are in no hand."""
    return cards_in(layout[PLACES.index(place)])


class Layouts:
    """All the layouts that fit an observation. An observation that none fits is refused.

    `known` gives the place of some cards that the seat has not seen.
    """

    def __init__(
        self, observation: Observation, known: Mapping[Card, Seat | None] | None = None
    ) -> None:
        self.observation = seen = observation
        self.places = _places(seen, known or {})
        """Where each unplayed card may be, if the other cards are not considered."""
        self.unseen = [card for card, places in self.places.items() if len(places) != 1]
        self._givable = seen.givable if seen.stage is Stage.PLAY else Hand()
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
        held, room = list(self._sure), self._room
        for index, card in enumerate(self.unseen):
            for place, left in self._steps(card, room):
                ways = self._count(index + 1, left)
                if number < ways:
                    held[PLACES.index(place)] |= bits([card])
                    room = left
                    break
                number -= ways
        return held[0], held[1], held[2], held[3]

    @cached_property
    def possible(self) -> dict[Card, tuple[Seat | None, ...]]:
        """For each unplayed card, the places that have it in some layout."""
        possible, rooms = dict(self.places), {self._room}
        for index, card in enumerate(self.unseen):
            tried = (step for room in rooms for step in self._steps(card, room))
            steps = {(place, left) for place, left in tried if self._count(index + 1, left)}
            possible[card] = tuple(one for one in PLACES if any(one is at for at, _ in steps))
            rooms = {left for _, left in steps}
        return possible

    def position(self, layout: Layout) -> Position:
        """The position in the play, if the cards lie like this."""
        start, points = self._position, self.observation.rules.points.of(cards_at(layout, None))
        hands: Hands = cards_in(layout[0]), cards_in(layout[1]), cards_in(layout[2])
        taken = start.taken + start.rules.banked(points)
        return replace(start, hands=hands, discard_points=points, taken=taken)

    @cached_property
    def _position(self) -> Position:
        """All of the position but the hands and the discard."""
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

    @cached_property
    def _sure(self) -> list[Bits]:
        return [bits(self._surely_at(place)) for place in PLACES]

    def _surely_at(self, place: Seat | None) -> list[Card]:
        return [card for card, places in self.places.items() if places == (place,)]

    def _first_room(self) -> _Room:
        seen = self.observation
        played = {seat: [card for player, card in seen.plays if player is seat] for seat in Seat}
        sizes = {seat: HAND_SIZE - len(played[seat]) for seat in Seat}
        sizes[seen.seat] = len(seen.hand)
        if seen.supplier and seen.stage is Stage.GIVE:
            sizes[seen.supplier] -= 1
        counts = [*sizes.values(), len(self.places) - sum(sizes.values())]
        room = [count - sure.bit_count() for count, sure in zip(counts, self._sure, strict=True)]
        supplied = played[seen.supplier] + self._surely_at(seen.supplier) if seen.supplier else []
        return *room, 1 - sum(card in self._givable for card in supplied)

    def _steps(self, card: Card, room: _Room) -> Iterator[tuple[Seat | None, _Room]]:
        """Each place that can take the card, and the room that is then left."""
        for place in self.places[card]:
            left, index = list(room), PLACES.index(place)
            left[index] -= 1
            left[-1] -= place is self.observation.supplier and card in self._givable
            if left[index] >= 0 and left[-1] >= 0:
                yield place, tuple(left)

    def _count(self, index: int, room: _Room) -> int:
        """The ways to place the unseen cards from `index` on. The room left tells the index."""
        if index == len(self.unseen):
            return 1
        if room not in self._ways:
            steps = self._steps(self.unseen[index], room)
            self._ways[room] = sum(self._count(index + 1, left) for _, left in steps)
        return self._ways[room]


def _places(
    seen: Observation, known: Mapping[Card, Seat | None]
) -> dict[Card, tuple[Seat | None, ...]]:
    possible = seen.whereabouts if seen.stage is Stage.PLAY else _before_the_play(seen)
    places = {}
    for card in PACK:
        if card not in seen.play:
            fitting = [place for place in PLACES if place in possible[card]]
            if card in known and len(fitting) > 1:
                fitting = [place for place in fitting if place is known[card]]
            places[card] = tuple(at for at in fitting if (at, card.suit) not in seen.voids)
    return places


def _before_the_play(seen: Observation) -> dict[Card, set[Seat | None]]:
    """Where each card may be, for a bidder or for the soloist in the middle of his exchange."""
    buried = {*(seen.put_out or ()), *(seen.stock or ()), seen.call}
    places: dict[Card, set[Seat | None]] = {
        card: {None} if card in buried else set(PLACES) - {seen.seat} for card in PACK
    }
    places |= {card: {seen.seat} for card in seen.hand}
    return places | ({seen.give: {seen.supplier}} if seen.give else {})
