"""The forty cards, and hands of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from operator import attrgetter

from calabresella.game.errors import IllegalError
from calabresella.text import Message, msg, msg_in, plural

SUIT_LETTERS = "SHDC"
SUIT_SYMBOLS = "♠♥♦♣"
RANK_LETTERS = "32AKQJ7654"

_SUIT_NAMES = (
    msg_in("suit", "spades"),
    msg_in("suit", "hearts"),
    msg_in("suit", "diamonds"),
    msg_in("suit", "clubs"),
)
_ONE_OF_SUIT = (
    msg_in("card of a suit", "spade"),
    msg_in("card of a suit", "heart"),
    msg_in("card of a suit", "diamond"),
    msg_in("card of a suit", "club"),
)
_RANK_NAMES = (
    msg_in("rank", "three"),
    msg_in("rank", "two"),
    msg_in("rank", "ace"),
    msg_in("rank", "king"),
    msg_in("rank", "queen"),
    msg_in("rank", "knave"),
    msg_in("rank", "seven"),
    msg_in("rank", "six"),
    msg_in("rank", "five"),
    msg_in("rank", "four"),
)


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def letter(self) -> str:
        return SUIT_LETTERS[self]

    @property
    def symbol(self) -> str:
        return SUIT_SYMBOLS[self]

    def in_words(self, form: str) -> Message:
        """The suit's name in a message: "hearts", or "heart" if `form` is "one"."""
        return (_ONE_OF_SUIT if form == "one" else _SUIT_NAMES)[self]

    def __str__(self) -> str:
        return self.name.lower()


class Rank(IntEnum):
    """A card's rank. Ranks are numbered from the top of the suit, so the smaller number wins."""

    THREE = 0
    TWO = 1
    ACE = 2
    KING = 3
    QUEEN = 4
    KNAVE = 5
    SEVEN = 6
    SIX = 7
    FIVE = 8
    FOUR = 9

    @property
    def letter(self) -> str:
        return RANK_LETTERS[self]

    def in_words(self, form: str) -> Message:
        return _RANK_NAMES[self]

    def __str__(self) -> str:
        return self.name.lower()


class Card(StrEnum):
    """A card. It equals its JSON spelling, and sorts by suit and then from high to low."""

    suit: Suit
    rank: Rank
    order: int

    S3 = "S3"
    S2 = "S2"
    SA = "SA"
    SK = "SK"
    SQ = "SQ"
    SJ = "SJ"
    S7 = "S7"
    S6 = "S6"
    S5 = "S5"
    S4 = "S4"
    H3 = "H3"
    H2 = "H2"
    HA = "HA"
    HK = "HK"
    HQ = "HQ"
    HJ = "HJ"
    H7 = "H7"
    H6 = "H6"
    H5 = "H5"
    H4 = "H4"
    D3 = "D3"
    D2 = "D2"
    DA = "DA"
    DK = "DK"
    DQ = "DQ"
    DJ = "DJ"
    D7 = "D7"
    D6 = "D6"
    D5 = "D5"
    D4 = "D4"
    C3 = "C3"
    C2 = "C2"
    CA = "CA"
    CK = "CK"
    CQ = "CQ"
    CJ = "CJ"
    C7 = "C7"
    C6 = "C6"
    C5 = "C5"
    C4 = "C4"

    def __init__(self, spelling: str) -> None:
        self.suit = Suit(SUIT_LETTERS.index(spelling[0]))
        self.rank = Rank(RANK_LETTERS.index(spelling[1]))
        self.order = len(Rank) * self.suit + self.rank

    @staticmethod
    def of(suit: Suit, rank: Rank) -> Card:
        return PACK[10 * suit + rank]

    @property
    def symbol(self) -> str:
        """The card as prose writes it: ♠3."""
        return self.suit.symbol + self.rank.letter

    def in_words(self, form: str) -> str:
        return self.symbol

    def beats(self, other: Card) -> bool:
        """Whether this card takes the trick from `other`, which was winning it."""
        return self.suit is other.suit and self.rank < other.rank

    def __lt__(self, other: str) -> bool:
        return self.order < Card(other).order

    def __le__(self, other: str) -> bool:
        return self.order <= Card(other).order

    def __gt__(self, other: str) -> bool:
        return self.order > Card(other).order

    def __ge__(self, other: str) -> bool:
        return self.order >= Card(other).order

    def __repr__(self) -> str:
        return f"Card.{self}"


PACK = tuple(Card)
_ORDER = attrgetter("order")


class Hand(tuple[Card, ...]):
    """Cards sorted by suit and from high to low: a hand, the stock or a discard."""

    __slots__ = ()

    def __new__(cls, cards: Iterable[Card] = ()) -> Hand:
        try:
            return super().__new__(cls, sorted(cards, key=_ORDER))
        except AttributeError as error:
            raise TypeError("expected cards: give each as a Card, such as Card.S3.") from error

    def of_suit(self, suit: Suit) -> Hand:
        # The cards are already sorted, so the constructor's work is skipped.
        return tuple.__new__(Hand, [card for card in self if card.suit is suit])

    def plus(self, *cards: Card) -> Hand:
        return Hand((*self, *cards))

    def without(self, *cards: Card) -> Hand:
        return tuple.__new__(Hand, [card for card in self if card not in cards])

    def __str__(self) -> str:
        suits = ["", "", "", ""]
        for card in self:
            suits[card.suit] += card[1]
        return ".".join(suits)

    def __repr__(self) -> str:
        return f"<Hand {self}>"


Hands = tuple[Hand, Hand, Hand]
"""The hands of first, second and dealer."""


def refuse_repeats(cards: Iterable[Card]) -> None:
    if len(cards := list(cards)) == len(set(cards)):
        return
    card, times = Counter(cards).most_common(1)[0]
    raise IllegalError(
        msg("{card} appears {times} times, but the pack has only one.", card=card, times=times)
    )


def check_size(place: str, cards: Hand, usual: int) -> None:
    """Refuse the cards of a seat or of the stock unless there are `usual` of them."""
    if len(cards) != usual:
        raise IllegalError(
            plural(
                "{place} has {count} card, not {usual}.",
                "{place} has {count} cards, not {usual}.",
                len(cards),
                place=place,
                usual=usual,
            )
        )
