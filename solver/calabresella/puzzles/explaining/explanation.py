"""Explaining why a card or an exchange fails, and what would have worked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from calabresella.analysis.choice import Choice
from calabresella.engine import Solver
from calabresella.game import Card, Position, Side
from calabresella.puzzles.explaining.card import CardExplainer
from calabresella.puzzles.explaining.comparison import Comparison
from calabresella.puzzles.explaining.exchange import exchange_outline, makes, refuting_steps
from calabresella.puzzles.explaining.promises import Outline
from calabresella.puzzles.explaining.writer import Writer
from calabresella.puzzles.facts import Claim, Fact
from calabresella.puzzles.model import ExchangePuzzle, Goal
from calabresella.puzzles.proving.proof import ExchangeProof, PlayProof, Proof
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.sentences import About
from calabresella.puzzles.themes.exchange import exchange_themes
from calabresella.text import Message


@dataclass(frozen=True, slots=True)
class Explanation:
    text: Message
    plan: tuple[Card, ...]
    """The line of play that the text describes after the right move."""
    refutation: tuple[Card, ...]
    """The line of play that begins with the wrong card, or follows the wrong exchange."""
    claims: tuple[Claim, ...]
    facts: tuple[Fact, ...]


def explained(proof: Proof, outline: Outline) -> Explanation:
    claims, facts = tuple(outline.claims), tuple(outline.facts)
    text = Writer(proof.rules, proof.main.start.soloist, proof.seat, claims).text(facts)
    return Explanation(text, proof.main.cards, proof.refutation.cards, claims, facts)


def explain_card(position: Position, card: Card, goal: Goal, solver: Solver) -> Explanation | None:
    """Explains why `card` misses the goal. None if it meets the goal, or if no card does."""
    position.play(card)
    prover = Prover(goal, solver)
    right = prover.right_cards(position) if goal.is_our_turn(position) else ()
    if not right or card in right:
        return None
    proof = PlayProof(prover, position, card)
    return explained(proof, CardExplainer(proof).outline)


def explain_choice(puzzle: ExchangePuzzle, choice: Choice, solver: Solver) -> Explanation | None:
    """Explains why one of a puzzle's exchanges fails. None if `choice` is the answer."""
    if choice in puzzle.answers:
        return None
    dealt = puzzle.rules, puzzle.deal, puzzle.soloist
    prover = Prover(puzzle.goal, solver)
    proof = ExchangeProof(prover, *dealt, puzzle.answers[0].exchange, choice.exchange)
    if themes := exchange_themes(proof):
        return explained(proof, exchange_outline(proof, themes, puzzle.choices))
    outline = Outline([makes(proof, choice)], list(puzzle.claims))
    comparison = Comparison(Side.ALLIES, proof.refutation, proof.main)
    cards = [event.card or proof.refutation.winners[-1] for event in comparison.events[:2]]
    outline.example(refuting_steps(proof, cards, *cards))
    outline.facts += _lesson(puzzle.reasons) or [
        Fact(About.ANSWER_MAKES, points=(puzzle.answers[0].points,))
    ]
    return explained(proof, outline)


def _lesson(facts: Sequence[Fact]) -> list[Fact]:
    """The stored facts about the right exchange, without those comparing it with the tempting."""
    purposes = (About.BURY, About.LET_GO, About.RIGHT_CALL, About.STOPPING_CALL, About.ENTRY_CALL)
    comparisons = (About.MORE_TRICKS, About.FEWER_TRICKS, About.GAIN)
    lesson = dropwhile(lambda fact: fact.about not in purposes, facts)
    return list(takewhile(lambda fact: fact.about not in comparisons, lesson))
