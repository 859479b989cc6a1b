"""A position as the compiled search takes it: cards as bits, seats counted from the soloist.

The search finds a position's *merit*: the soloist's final points with best play. His cappotto is
one more than all the points, and the allies' is -1. Merits are in the order of `Result.merit`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from calabresella.engine import _search
from calabresella.game import PACK, Card, Hand, Hands, Position, Result, Seat, Side
from calabresella.game.errors import require

Bits = int
Spare = tuple[int, int, int, int]
NO_SPARE: Spare = (0, 0, 0, 0)
SUITS = tuple(0x3FF << 16 * suit for suit in range(4))
ALLIES_CAPPOTTO = _search.ALLIES_CAPPOTTO
EVERY_CARD = sum(SUITS)
NO_CARD = -1

_NUMBERS = {card: 16 * card.suit + card.rank for card in PACK}
_BITS = {card: 1 << number for card, number in _NUMBERS.items()}


class Query(NamedTuple):
    """A position whose merit is wanted, and is known to lie from `least` to `most`."""

    points: bytes
    hands: tuple[Bits, Bits, Bits]
    leader: int
    played: bytes
    prize: int
    taken: int
    all_points: int
    """The soloist's final points if he takes all that are left."""
    least: int
    most: int
    spare: Spare = NO_SPARE
    """How many cards of each suit the soloist must still discard. He chooses them as he plays."""

    def packed(self, target: int, cards: Bits = EVERY_CARD) -> tuple[int, ...]:
        """Return the numbers of the C struct `Query` in src_cy/driver.pxi, in order."""
        _, hands, leader, played, prize, taken, all_points, least, most, (s, h, d, c) = self
        trick = (*played, NO_CARD, NO_CARD, NO_CARD)[:3]
        spare = s | h << 16 | d << 32 | c << 48
        return (*hands, leader, *trick, spare, prize, taken, all_points, least, most, target, cards)


def bits(cards: Iterable[Card]) -> Bits:
    return sum(map(_BITS.__getitem__, cards))


def cards_in(cards: Bits) -> Hand:
    return Hand(card for card, bit in _BITS.items() if cards & bit)


def from_soloist(hands: Hands, soloist: Seat) -> tuple[Bits, Bits, Bits]:
    place = soloist.place
    return bits(hands[place]), bits(hands[place - 2]), bits(hands[place - 1])


def query_for(position: Position, *, cappotto: bool) -> Query:
    require(position, Position, "deal.start(soloist) gives one")
    rules, soloist = position.rules, position.soloist
    points, worths = _card_points(rules.points.by_card)
    hands = from_soloist(position.hands, soloist)
    played = bytes(map(_NUMBERS.__getitem__, position.trick))
    live = hands[0] | hands[1] | hands[2] | bits(position.trick)
    least = most = taken = position.taken
    prize = position.prize
    if live:
        most += prize + sum([worth * (live & cards).bit_count() for worth, cards in worths])
    all_points = most
    if cappotto and position.may_sweep(Side.SOLOIST):
        most = rules.total + 1
        least = least if live else most
    if cappotto and position.may_sweep(Side.ALLIES):
        least = ALLIES_CAPPOTTO
        most = most if live else least
    leader = (position.leader.place - soloist.place) % 3
    return Query(points, hands, leader, played, prize, taken, all_points, least, most)


@lru_cache(maxsize=64)
def _card_points(by_card: tuple[int, ...]) -> tuple[bytes, list[tuple[int, Bits]]]:
    """Return every card's points as bytes, and the set of cards that has each number of points."""
    worths = [(n, bits(card for card in PACK if by_card[card.order] == n)) for n in set(by_card)]
    return bytes(by_card), [pair for pair in worths if pair[0]]


def result_for(position: Position, merit: int) -> Result:
    if merit == ALLIES_CAPPOTTO:
        return position.result(position.taken, cappotto=True)
    if merit > position.rules.total and position.may_sweep(Side.SOLOIST):
        return position.result(position.taken + position.points_left, cappotto=True)
    return position.result(merit)
