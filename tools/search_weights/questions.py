"""Random questions of the kinds that the search meets, in the compiled module's own terms."""

from __future__ import annotations

from functools import cache
from random import Random
from typing import NamedTuple

from calabresella.engine.exchange.best import Choices
from calabresella.engine.query import SUITS, Bits, Query, Spare, cards_in, query_for
from calabresella.game import Deal, Rules, Seat


class Question(NamedTuple):
    """The arguments of `Searcher.bound`."""

    points: bytes
    hands: tuple[Bits, ...]
    leader: int
    played: bytes
    prize: int
    target: int
    spare: Spare

    @staticmethod
    def of(query: Query) -> Question:
        return Question(query.points, query.hands, query.leader, b"", query.prize, 1, query.spare)

    @property
    def seat(self) -> int:
        return (self.leader + len(self.played)) % 3

    @property
    def tricks(self) -> int:
        return max(self.hands[1].bit_count(), self.hands[2].bit_count())

    @property
    def left(self) -> int:
        held = sum(self.hands)
        in_hands = sum(_worth(self.points, held & suit) for suit in SUITS)
        return in_hands + self._on_table(self.played) + self.prize

    @property
    def is_open(self) -> bool:
        return self.tricks > 1 and 0 < self.target <= self.left

    def _on_table(self, trick: bytes) -> int:
        return sum(_worth(self.points, 1 << card) for card in trick)

    def after(self, card: int) -> Question:
        hands = tuple(hand & ~(1 << card) for hand in self.hands)
        trick = self.played + bytes([card])
        if len(trick) < 3:
            return self._replace(hands=hands, played=trick)
        best = min(one for one in trick if one >> 4 == trick[0] >> 4)
        winner = (self.leader + trick.index(best)) % 3
        target = self.target - (0 if winner else self._on_table(trick))
        return self._replace(hands=hands, leader=winner, played=b"", target=target)._discard()

    def _discard(self) -> Question:
        """Move to the discard each suit in which the soloist holds only cards he must discard."""
        if not any(self.spare):
            return self
        own, *allies = self.hands
        held = [own & suit for suit in SUITS]
        gone = [cards.bit_count() == n for cards, n in zip(held, self.spare, strict=True)]
        out = sum(cards for cards, is_gone in zip(held, gone, strict=True) if is_gone)
        s, h, d, c = (0 if is_gone else n for n, is_gone in zip(self.spare, gone, strict=True))
        prize = self.prize + _worth(self.points, out)
        return self._replace(hands=(own ^ out, *allies), prize=prize, spare=(s, h, d, c))


def first_lead(rng: Random, rules: Rules) -> Question:
    """Make a random first lead. Most leave part of the discard open, as in an exchange search."""
    deal, soloist = Deal.random(rng), rng.choice(list(Seat))
    if rng.random() < 0.35 or not rules.discard_counts:
        return Question.of(query_for(deal.start(soloist, rules=rules), cappotto=False))
    trade = rng.choice(Choices.of(deal, soloist, rules, None, None, None, None).trades)
    group = trade.group(rng.choice(trade.shapes())).narrowed()
    while not group.is_choice and rng.random() < 0.2:
        group = rng.choice(group.split()).narrowed()
    return Question.of(group.query())


@cache
def _worth(points: bytes, cards: Bits) -> int:
    return sum(points[card.order] for card in cards_in(cards))
