"""A position as the compiled search takes it: cards as bits, seats counted from the soloist."""

from collections.abc import Iterable
from typing import NamedTuple

from calabresella.game import PACK, Card, Hand, Hands, Position, Result, Seat, Side
from calabresella.game.errors import require

Bits = int
Spare = tuple[int, int, int, int]
NO_SPARE: Spare = (0, 0, 0, 0)
SUITS = tuple(0x3FF << 16 * suit for suit in range(4))
ALLIES_CAPPOTTO = -1

_NUMBERS = {card: 16 * card.suit + card.rank for card in PACK}
_BITS = {card: 1 << number for card, number in _NUMBERS.items()}


class Query(NamedTuple):
    """The question is its merit: the soloist's final points, or one step beyond for a cappotto."""

    points: bytes
    hands: tuple[Bits, Bits, Bits]
    leader: int
    played: bytes
    prize: int
    taken: int
    all_points: int
    """The soloist's total if he takes all that is left."""
    least: int
    most: int
    spare: Spare = NO_SPARE
    """How many of his cards in each suit he has still to discard. He chooses them as he plays."""


def bits(cards: Iterable[Card]) -> Bits:
    return sum(map(_BITS.__getitem__, cards))


def cards_in(cards: Bits) -> Hand:
    return Hand(card for card, bit in _BITS.items() if cards & bit)


def from_soloist(hands: Hands, soloist: Seat) -> tuple[Bits, Bits, Bits]:
    own, after, before = (bits(hands[soloist.after(turns).place]) for turns in range(3))
    return own, after, before


def require_position(position: Position) -> None:
    require(position, Position, "deal.start(soloist) gives one")


def query_for(position: Position, *, cappotto: bool) -> Query:
    require_position(position)
    least, most = position.taken, position.taken + position.points_left
    all_points = most
    if cappotto and position.may_sweep(Side.SOLOIST):
        most = position.rules.total + 1
        least = most if position.is_over else least
    if cappotto and position.may_sweep(Side.ALLIES):
        least = ALLIES_CAPPOTTO
        most = least if position.is_over else most
    return Query(
        points=bytes(position.rules.points.by_card),
        hands=from_soloist(position.hands, position.soloist),
        leader=(position.leader.place - position.soloist.place) % 3,
        played=bytes(_NUMBERS[card] for card in position.trick),
        prize=position.prize,
        taken=position.taken,
        all_points=all_points,
        least=least,
        most=most,
    )


def result_for(position: Position, merit: int) -> Result:
    points = min(max(merit, 0), position.taken + position.points_left)
    return position.result(points, cappotto=points != merit)
