"""Constraints on a random deal: cards that a hand must hold, and limits such as spades=5+."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from operator import le

from calabresella.game import (
    BRITANNICA,
    PACK,
    Card,
    Hand,
    IllegalError,
    InputError,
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
from calabresella.game.rules import HAND_SIZE
from calabresella.text import Message, Remedy, joined, msg, quoted

_NO_LIMIT = 9999
_BASE = 16
_SHAPE_WEIGHTS = tuple(_BASE**card.suit for card in PACK)
"""A hand's shape is summed as one number, which has a digit for the length of each suit."""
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

    def size(self, tricks: int = HAND_SIZE) -> int:
        """Count the place's cards. In an ending, all the cards that are gone count as the stock."""
        return len(PACK) - len(Seat) * tricks if self is Place.STOCK else tricks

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

    def may_reach_shape(self, so_far: int, later: Iterable[Card]) -> bool:
        """Whether some of the `later` cards can turn the sum `so_far` into an allowed shape."""
        least, most = _lengths(so_far), _lengths(so_far + self.sum(later))
        return any(
            all(map(le, least, lengths)) and all(map(le, lengths, most))
            for lengths in map(_lengths, self.shapes or ())
        )


@dataclass(frozen=True, slots=True)
class Constraints:
    cards: Mapping[Place, Hand]
    limits: tuple[Limit, ...] = ()
    tricks: int = HAND_SIZE

    def __post_init__(self) -> None:
        owners: dict[Card, Place] = {}
        for place, cards in self.cards.items():
            if len(cards) > place.size(self.tricks):
                raise IllegalError(
                    msg(
                        "{place} is given {cards} cards, but holds only {size}.",
                        place=place,
                        cards=len(cards),
                        size=place.size(self.tricks),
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
        if not 1 <= tricks <= HAND_SIZE:
            raise IllegalError(msg("a deal has 1 to 12 tricks, not {tricks}.", tricks=tricks))
        if tricks < HAND_SIZE and texts.get(Place.STOCK, "").strip():
            remedies = Remedy.drop("stock"), Remedy.drop("tricks")
            raise IllegalError(msg("an ending has no stock.")).mended_by(*remedies)
        cards, limits = {}, []
        for place, typed in texts.items():
            text = unicodedata.normalize("NFKC", typed).translate(_PLAIN)
            try:
                limits += [_limit(place, found, rules, tricks) for found in _LIMIT.finditer(text)]
                wanted = _cards(_LIMIT.sub(" ", text).strip(" ,;"), pack)
            except InputError as error:
                raise error.within(place) from None
            cards[place] = Hand(card for card in wanted if isinstance(card, Card))
            refuse_repeats(cards[place])
            limits += [_small_cards(place, suit, wanted) for suit in Suit if suit in wanted]
        return Constraints(cards, tuple(limits), tricks)

    def fixed(self, place: Place) -> Hand:
        return self.cards.get(place, Hand())

    def room(self, place: Place) -> int:
        return place.size(self.tricks) - len(self.fixed(place))

    @property
    def free_cards(self) -> Hand:
        return Hand(set(PACK).difference(*self.cards.values()))


def _small_cards(place: Place, suit: Suit, wanted: list[Card | Suit]) -> Limit:
    """Make the limit that a suit's x cards stand for: each is a 7, 6, 5 or 4 that is not named."""
    weights = (
        card.suit is suit and card.rank >= Rank.SEVEN and card not in wanted for card in PACK
    )
    text = suit.symbol + "x" * wanted.count(suit)
    return Limit(place, text, tuple(map(int, weights)), wanted.count(suit), _NO_LIMIT)


def _cards(text: str, pack: Pack) -> list[Card | Suit]:
    try:
        if found := _WITHOUT_SIGN.search(text):
            raise UnreadableError(
                msg("{text} may be a card or a limit.", text=repr(found[0].upper()))
            )
        return parse_remembered(text, pack)
    except UnreadableError as error:
        raise type(error)(joined([error.message, _FORMS])) from None


def _limit(place: Place, found: re.Match[str], rules: Rules, tricks: int) -> Limit:
    name, sign, amount = found.groups()
    text, size = name + sign + amount, place.size(tricks)
    if name.lower() in ("shape", "distribuzione"):
        shape = _parse_shape(amount)
        if sign not in ("=", "==") or sum(shape) != size:
            raise UnreadableError(
                msg(
                    "{text} is not a shape of {size} cards: write the lengths of the suits, "
                    "in any order, as in shape=4332 or shape=10-1-1-0.",
                    text=quoted(text),
                    size=size,
                )
            )
        return _shape_limit(place, text, size, lambda lengths: lengths == shape)
    end, weights = _EXTREMES.get(name.lower()), _weights(name.lower(), rules)
    if end is None and not weights:
        raise UnreadableError(
            msg(
                "{name} cannot be counted: "
                "a limit is on spades, hearts, diamonds, clubs, threes, twos, aces, points, "
                "shape, longest or shortest.",
                name=quoted(name),
            )
        )
    if (bounds := _bounds(sign, amount)) is None:
        raise UnreadableError(joined([msg("{text} is not a limit.", text=quoted(text)), _FORMS]))
    least, most = bounds
    if least > most:
        fault = msg("{text} is impossible, as no number meets it.", text=text)
        raise IllegalError(joined([fault, _FORMS]))
    if end is None:
        return Limit(place, text, weights, least, most)
    return _shape_limit(place, text, size, lambda lengths: least <= lengths[end] <= most)


def _shape_limit(place: Place, text: str, size: int, allows: Callable[[list[int]], bool]) -> Limit:
    """Make a limit on the shape of `size` cards. `allows` takes the suit lengths, longest first."""
    shapes = frozenset(
        sum(length * _BASE**suit for suit, length in enumerate(lengths))
        for lengths in product(range(min(size, len(Rank)) + 1), repeat=len(Suit))
        if sum(lengths) == size and allows(sorted(lengths, reverse=True))
    )
    return Limit(place, text, _SHAPE_WEIGHTS, 0, sum(_SHAPE_WEIGHTS), shapes)


def _parse_shape(text: str) -> list[int]:
    """Read 4332, 4-3-3-2 or 66 as four suit lengths, longest first. Other text gives none."""
    if not re.fullmatch(r"[0-9]{1,4}|[0-9]{1,2}(-[0-9]{1,2}){1,3}", text):
        return []
    lengths = map(int, text.split("-") if "-" in text else text)
    return sorted([*lengths, 0, 0, 0], reverse=True)[: len(Suit)]


def _lengths(shape: int) -> list[int]:
    return [shape // _BASE**suit % _BASE for suit in range(len(Suit))]


def _weights(name: str, rules: Rules) -> tuple[int, ...]:
    """Return what each card adds to the count called `name`, or () if there is no such count."""
    if name in ("points", "punti"):
        return rules.points.by_card
    counted = _COUNTED.get(name, _COUNTED.get(name + "s"))
    if counted is None:
        return ()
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
