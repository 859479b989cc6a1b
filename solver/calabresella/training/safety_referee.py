"""Judging a card that is played without seeing the allies' hands."""

from dataclasses import dataclass

from calabresella.game import Card, Hand, Position
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.safety.explain import open_values, reason
from calabresella.puzzles.safety.players import layout_for, safest_card, testing_card
from calabresella.puzzles.safety.problem import Problem
from calabresella.training.referee import Cards, Ruling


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
        made = open_values(self.problem, cards, self.prover.solver)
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
