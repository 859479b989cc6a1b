"""Judging a learner's card with all hands in sight, and playing the other side."""

from dataclasses import dataclass
from typing import Protocol

from calabresella.game import Card, Hand, Position
from calabresella.puzzles.explaining.reasons import explain_card
from calabresella.puzzles.proving.prover import Prover

Cards = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Ruling:
    """What follows a card."""

    start: Position
    """The puzzle's position. Where cards are unseen, the allies may now hold them otherwise."""
    replies: Cards
    """Up to the learner's next real choice, or to the last card."""
    reason: str = ""
    """Why the card fails, if it does."""


class Referee(Protocol):
    """Every question is about the turn that follows `cards`, played from `start`."""

    def right_cards(self, start: Position, cards: Cards) -> Hand: ...

    def best_card(self, start: Position, cards: Cards) -> Card: ...

    def defend(self, start: Position, cards: Cards) -> Ruling:
        """The last of `cards` was right."""

    def refute(self, start: Position, cards: Cards) -> Ruling:
        """The last of `cards` was wrong."""

    def finish(self, start: Position, cards: Cards) -> Ruling:
        """Play both sides to the last card."""


@dataclass(frozen=True, slots=True)
class OpenReferee:
    prover: Prover

    def right_cards(self, start: Position, cards: Cards) -> Hand:
        return self.prover.right_cards(start.play(cards))

    def best_card(self, start: Position, cards: Cards) -> Card:
        return self.prover.best_card(start.play(cards))

    def defend(self, start: Position, cards: Cards) -> Ruling:
        """The defence and our forced cards, or all the rest once the game is won on the table."""
        goal, position, replies = self.prover.goal, start.play(cards), []
        while not goal.is_settled(position):
            if not goal.is_our_turn(position):
                replies.append(self.prover.defence(position))
            elif len(position.interchangeable()) == 1:
                replies.append(self.prover.best_card(position))
            else:
                return Ruling(start, tuple(replies))
            position = position.play(replies[-1])
        return Ruling(start, (*replies, *self.prover.plain_line(position)))

    def refute(self, start: Position, cards: Cards) -> Ruling:
        *before, card = cards
        why = explain_card(start.play(before), card, self.prover.goal, self.prover.solver)
        assert why, "a turn that right cards led to has a right card"
        return Ruling(start, why.refutation[1:], why.text)

    def finish(self, start: Position, cards: Cards) -> Ruling:
        return Ruling(start, self.prover.plain_line(start.play(cards)))
