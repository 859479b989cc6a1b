"""Judging a learner's card with all hands in sight, and playing the other side."""

from dataclasses import dataclass

from calabresella.game import Card, Hand, Position
from calabresella.puzzles.explaining.explanation import explain_card
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.safety.explain import reason
from calabresella.puzzles.safety.players import layout_for, safest_card, testing_card
from calabresella.puzzles.safety.problem import Problem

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


@dataclass(frozen=True, slots=True)
class SafetyReferee:
    """The allies hold whichever layout punishes him, of those that fit what he has seen."""

    problem: Problem
    prover: Prover

    def right_cards(self, start: Position, cards: Cards) -> Hand:
        return self.problem.safe_cards(cards)

    def best_card(self, start: Position, cards: Cards) -> Card:
        return safest_card(self.problem, cards)

    def defend(self, start: Position, cards: Cards) -> Ruling:
        return self._play_on(start, cards, until_his_choice=True)

    def refute(self, start: Position, cards: Cards) -> Ruling:
        """In a layout where the card fails outright, or else against every guess that he makes."""
        made = self.problem.open_values(cards, self.prover.solver)
        worst = min(made, key=lambda layout: (made[layout], layout != start))
        why = reason(self.problem, cards, worst, self.prover.solver)
        if made[worst] < self.problem.target:
            return Ruling(worst, self.prover.plain_line(worst.play(cards)), why)
        outguessed = self.finish(start, cards)
        return Ruling(outguessed.start, outguessed.replies, why)

    def finish(self, start: Position, cards: Cards) -> Ruling:
        return self._play_on(start, cards, until_his_choice=False)

    def _play_on(self, start: Position, cards: Cards, *, until_his_choice: bool) -> Ruling:
        problem, played = self.problem, cards
        while not (now := start.play(played)).is_over:
            if now.to_play is not now.soloist:
                played += (testing_card(problem, played, start),)
                start = layout_for(problem, played, start)
            elif until_his_choice and now.taken < problem.target and len(now.interchangeable()) > 1:
                break
            else:
                played += (safest_card(problem, played),)
        return Ruling(start, played[len(cards) :])
