"""Constraints on a random deal: cards that a hand must hold, and limits such as spades=5+."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from calabresella.analysis.dealing.shapes import WEIGHTS, parse_shape, shapes
from calabresella.game import (
    BRITANNICA,
    PACK,
    Card,
    Hand,
    IllegalError,
    Pack,
    Rank,
    Rules,
    Seat,
    Suit,
    UnreadableError,
)
from calabresella.game.cards import refuse_repeats
from calabresella.game.notation.cards import parse_remembered
from calabresella.game.notation.keys import as_key
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.text import Message, Remedy, joined, msg

_NO_LIMIT = 9999
_COUNTED: dict[str, Suit | Rank] = {
    **{str(suit): suit for suit in Suit},
    **dict(zip(("spade", "coppe", "denari", "bastoni"), Suit, strict=True)),
    "threes": Rank.THREE,
    "twos": Rank.TWO,
    "aces": Rank.ACE,
    **dict(zip(("picche", "cuori", "quadri", "fiori"), Suit, strict=True)),
    "tre": Rank.THREE,
    "due": Rank.TWO,
    "assi": Rank.ACE,
}
_EXTREMES = {"longest": 0, "shortest": -1}
_LIMIT = re.compile(r"([^\s,;<>=]*)\s*([<>=]+)\s*([^\s,;]*)")
_WITHOUT_SIGN = re.compile(rf"(?<!di )(?<!of )\b({'|'.join(_COUNTED)})[\s:]+[0-9]\b", re.IGNORECASE)
_AMOUNT = re.compile(r"([0-9]{1,3})(?:(\+)|-([0-9]{1,3}))?")
_PLAIN = str.maketrans({"≥": ">=", "≤": "<=", "\u2013": "-"})
_FORMS = msg("For a limit, write spades=5, spades=4-6, points=12+ or threes<=1.")


class Place(StrEnum):
    """Where a card may be dealt: a seat or the stock. The seats equal those of `Seat`."""

    FIRST = "first"
    SECOND = "second"
    DEALER = "dealer"
    STOCK = "stock"

    @staticmethod
    def parse(text: str) -> Place:
        return Place.STOCK if as_key(text) == Place.STOCK else Place(Seat.parse(text))

    @property
    def size(self) -> int:
        return STOCK_SIZE if self is Place.STOCK else HAND_SIZE

    def in_words(self, form: str) -> Message:
        return msg("the stock") if self is Place.STOCK else Seat(self).in_words(form)


@dataclass(frozen=True, slots=True)
class Limit:
    """A limit such as spades=5+, expressed as bounds on a weighted sum of one place's cards."""

    place: Place
    text: str
    weights: tuple[int, ...]
    """What each card adds to the sum, in the order of the pack."""
    least: int
    most: int
    shapes: frozenset[int] | None = None
    """For a limit on shape, the sum encodes the suit lengths, and these are the sums allowed."""

    def sum(self, cards: Iterable[Card]) -> int:
        return sum(self.weights[card.order] for card in cards)

    def allows(self, cards: Iterable[Card]) -> bool:
        total = self.sum(cards)
        return self.least <= total <= self.most and (self.shapes is None or total in self.shapes)


@dataclass(frozen=True, slots=True)
class Constraints:
    cards: Mapping[Place, Hand]
    limits: tuple[Limit, ...] = ()
    tricks: int = HAND_SIZE
    """The cards in each hand. In an ending, all the cards that are gone count as the stock."""

    def __post_init__(self) -> None:
        owners: dict[Card, Place] = {}
        for place, cards in self.cards.items():
            if len(cards) > self.size(place):
                raise IllegalError(
                    msg(
                        "{place} is given {cards} cards, but holds only {size}.",
                        place=place,
                        cards=len(cards),
                        size=self.size(place),
                    )
                )
            for card in cards:
                if owners.setdefault(card, place) is not place:
                    raise IllegalError(
                        msg(
                            "{card} is given to both {one} and {other}, but the pack has only one.",
                            card=card,
                            one=owners[card],
                            other=place,
                        )
                    )

    @staticmethod
    def parse(
        texts: Mapping[Place, str],
        rules: Rules = BRITANNICA,
        pack: Pack = Pack.FRENCH,
        tricks: int = HAND_SIZE,
    ) -> Constraints:
        """Read each place's cards and limits from text such as "S3 S2 spades=5+ points=10-14"."""
        _check_tricks(tricks, texts.get(Place.STOCK, ""))
        cards, limits = {}, []
        for place, typed in texts.items():
            text = unicodedata.normalize("NFKC", typed).translate(_PLAIN)
            limits += [_limit(place, found, rules, tricks) for found in _LIMIT.finditer(text)]
            wanted = _cards(place, _LIMIT.sub(" ", text).strip(" ,;"), pack)
            cards[place] = Hand(card for card in wanted if isinstance(card, Card))
            refuse_repeats(cards[place])
            limits += [_small_cards(place, suit, wanted) for suit in Suit if suit in wanted]
        return Constraints(cards, tuple(limits), tricks)

    def fixed(self, place: Place) -> Hand:
        return self.cards.get(place, Hand())

    def size(self, place: Place) -> int:
        return _size(place, self.tricks)

    def room(self, place: Place) -> int:
        return self.size(place) - len(self.fixed(place))

    @property
    def free_cards(self) -> Hand:
        return Hand(set(PACK).difference(*self.cards.values()))


def _size(place: Place, tricks: int) -> int:
    return len(PACK) - len(Seat) * tricks if place is Place.STOCK else tricks


def _check_tricks(tricks: int, stock: str) -> None:
    if not 1 <= tricks <= HAND_SIZE:
        raise IllegalError(msg("a deal has 1 to 12 tricks, not {tricks}.", tricks=tricks))
    if tricks < HAND_SIZE and stock.strip():
        raise IllegalError(msg("an ending has no stock.")).mended_by(
            Remedy.drop("stock"), Remedy.drop("tricks")
        )


def _small_cards(place: Place, suit: Suit, wanted: list[Card | Suit]) -> Limit:
    """Make the limit that a suit's x cards stand for: each is a 7, 6, 5 or 4 that is not named."""
    weights = (
        card.suit is suit and card.rank >= Rank.SEVEN and card not in wanted for card in PACK
    )
    text = suit.symbol + "x" * wanted.count(suit)
    return Limit(place, text, tuple(map(int, weights)), wanted.count(suit), _NO_LIMIT)


def _cards(place: Place, text: str, pack: Pack) -> list[Card | Suit]:
    try:
        if found := _WITHOUT_SIGN.search(text):
            raise UnreadableError(
                msg("{text} may be a card or a limit.", text=repr(found[0].upper()))
            )
        return parse_remembered(text, pack)
    except UnreadableError as error:
        raise type(error)(joined([error.message, _FORMS])).within(place) from None


def _limit(place: Place, found: re.Match[str], rules: Rules, tricks: int) -> Limit:
    name, sign, amount = found.groups()
    text, size = name + sign + amount, _size(place, tricks)
    if name.lower() in ("shape", "distribuzione"):
        return _shape_limit(place, text, parse_shape(amount) if sign in ("=", "==") else None, size)
    end, bounds = _EXTREMES.get(name.lower()), _bounds(sign, amount)
    weights = _weights(name.lower(), rules) if end is None else WEIGHTS
    if weights is None:
        raise UnreadableError(
            msg(
                "{name} cannot be counted: "
                "a limit is on spades, hearts, diamonds, clubs, threes, twos, aces, points, "
                "shape, longest or shortest.",
                name=repr(name[:40]),
            )
        ).within(place)
    if bounds is None:
        raise UnreadableError(
            joined([msg("{text} is not a limit.", text=repr(text[:40])), _FORMS])
        ).within(place)
    if bounds[0] > bounds[1]:
        raise IllegalError(
            joined([msg("{text} is impossible, as no number meets it.", text=text), _FORMS])
        ).within(place)
    if end is None:
        return Limit(place, text, weights, *bounds)
    least, most = bounds
    allowed = shapes(size, lambda lengths: least <= lengths[end] <= most)
    return Limit(place, text, WEIGHTS, 0, sum(WEIGHTS), allowed)


def _shape_limit(place: Place, text: str, shape: tuple[int, ...] | None, size: int) -> Limit:
    if shape is None or sum(shape) != size:
        raise UnreadableError(
            msg(
                "{text} is not a shape of {size} cards: write the lengths of the suits, "
                "in any order, as in shape=4332 or shape=10-1-1-0.",
                text=repr(text[:40]),
                size=size,
            )
        ).within(place)
    return Limit(place, text, WEIGHTS, 0, sum(WEIGHTS), shapes(size, shape.__eq__))


def _weights(name: str, rules: Rules) -> tuple[int, ...] | None:
    if name in ("points", "punti"):
        return rules.points.by_card
    counted = _COUNTED.get(name, _COUNTED.get(name + "s"))
    if counted is None:
        return None
    return tuple(int(card.suit is counted or card.rank is counted) for card in PACK)


def _bounds(sign: str, amount: str) -> tuple[int, int] | None:
    found = _AMOUNT.fullmatch(amount)
    if not found:
        return None
    number, or_more, top = int(found[1]), found[2], found[3]
    if sign in ("=", "=="):
        return number, _NO_LIMIT if or_more else int(top or number)
    if or_more or top:
        return None
    return {
        ">=": (number, _NO_LIMIT),
        ">": (number + 1, _NO_LIMIT),
        "<=": (0, number),
        "<": (0, number - 1),
    }.get(sign)
