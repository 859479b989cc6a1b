"""A set of cards in playing order."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from calabresella.game.cards import Card, Suit
from calabresella.game.spelling import named_cards

_ORDER = attrgetter("order")


class Hand(tuple[Card, ...]):
    """Cards sorted by suit and from high to low: a hand, the stock or a discard."""

    __slots__ = ()

    def __new__(cls, cards: Iterable[Card] | str = ()) -> Hand:
        """From cards, or from text such as "32A7.3K5.2QJ.64"."""
        cards = named_cards(cards) if isinstance(cards, str) else cards
        try:
            return super().__new__(cls, sorted(cards, key=_ORDER))
        except AttributeError as error:
            raise TypeError("expected cards: give each as a Card, or all in one string.") from error

    def of_suit(self, suit: Suit) -> Hand:
        return tuple.__new__(Hand, [card for card in self if card.suit is suit])  # Sorted already.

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
