"""Judging a learner's cards and playing the other side, with the hands open or hidden.

The two referees have the same methods. Each is asked about the turn after `cards` from `start`.
"""

from dataclasses import dataclass

from calabresella.game import Card, Hand, Position
from calabresella.puzzles.explaining.explanation import explain_card
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.safety.explain import reason
from calabresella.puzzles.safety.problem import Problem

Cards = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Ruling:
    """A referee's response to the learner's card."""

    start: Position
    """The puzzle's position. If hands are hidden, the allies' cards may have changed places."""
    replies: Cards
    """The cards played after the learner's, up to his next real choice or the end."""
    reason: str = ""
    """Why the card fails, if it does."""


@dataclass(frozen=True, slots=True)
class OpenReferee:
    """The referee for a puzzle in which all the hands are in sight."""

    prover: Prover

    def right_cards(self, start: Position, cards: Cards) -> Hand:
        return self.prover.right_cards(start.play(cards))

    def best_card(self, start: Position, cards: Cards) -> Card:
        return self.prover.best_card(start.play(cards))

    def defend(self, start: Position, cards: Cards) -> Ruling:
        """Replies to a right card until the learner's next real choice, or to the end if won."""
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
        """Shows why the last of `cards` is wrong."""
        *before, card = cards
        why = explain_card(start.play(before), card, self.prover.goal, self.prover.solver)
        assert why, "a turn that right cards led to has a right card"
        return Ruling(start, why.refutation[1:], why.text)

    def finish(self, start: Position, cards: Cards) -> Ruling:
        """Plays both sides to the last card."""
        return Ruling(start, self.prover.plain_line(start.play(cards)))


@dataclass(frozen=True, slots=True)
class SafetyReferee:
    """The referee for hidden hands. The allies hold whichever possible layout suits them."""

    problem: Problem
    prover: Prover

    def right_cards(self, start: Position, cards: Cards) -> Hand:
        return self.problem.safe_cards(cards)

    def best_card(self, start: Position, cards: Cards) -> Card:
        return self.problem.safest_card(cards)

    def defend(self, start: Position, cards: Cards) -> Ruling:
        return self._play_on(start, cards, until_his_choice=True)

    def refute(self, start: Position, cards: Cards) -> Ruling:
        """Refutes a card in a layout where it fails, or else by making each later guess wrong."""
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
                played += (problem.testing_card(played, start),)
                start = _most_like(start, problem.layouts_after(played))
            elif until_his_choice and now.taken < problem.target and len(now.interchangeable()) > 1:
                break
            else:
                played += (problem.safest_card(played),)
        return Ruling(start, played[len(cards) :])


def _most_like(held: Position, layouts: list[Position]) -> Position:
    """The layout in which the allies keep the most of the cards that they have `held` so far."""
    ally = held.soloist.after()
    return max(layouts, key=lambda one: len({*held.hand(ally)} & {*one.hand(ally)}))
