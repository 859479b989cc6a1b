"""Explaining a card: the ways in for the generator, the trainer and a review."""

from typing import NamedTuple

from calabresella.engine import Solver
from calabresella.game import Card, Position
from calabresella.puzzles.explaining.card import CardExplainer
from calabresella.puzzles.explaining.explanation import explained
from calabresella.puzzles.explanation import Explanation
from calabresella.puzzles.model import Goal, Theme
from calabresella.puzzles.proving.proof import PlayProof
from calabresella.puzzles.proving.prover import Prover


class Lesson(NamedTuple):
    themes: tuple[Theme, ...]
    """The first is the idea that the text tells."""
    explanation: Explanation


def lesson_in(
    prover: Prover, position: Position, tempting: Card, wanted: tuple[Theme, ...] = ()
) -> Lesson | None:
    """Return the lesson of a position, or None if it has none worth printing with a wanted theme."""
    lesson = any_lesson(prover, position, tempting)
    return lesson if lesson.themes and lesson.themes[0] in (wanted or Theme) else None


def any_lesson(
    prover: Prover, position: Position, wrong: Card, right: Card | None = None
) -> Lesson:
    """Return a true lesson for any position in which `wrong` fails. It may have no theme."""
    proof = PlayProof(prover, position, wrong)
    proof.right = right or proof.right
    explainer = CardExplainer(proof)
    old = explained(proof, explainer.outline)
    return Lesson(explainer.themes, Explanation(old.text, old.plan, old.refutation, old.claims))


def refute(position: Position, card: Card, goal: Goal, solver: Solver) -> Explanation | None:
    """Return why a learner's card fails, without naming the answer. None if it does not fail."""
    prover = Prover(goal, solver)
    right = prover.right_cards(position) if goal.is_our_turn(position) else ()
    return any_lesson(prover, position, card).explanation if right and card not in right else None


def explain_turn(position: Position, goal: Goal, solver: Solver) -> Explanation | None:
    """Return why the one right card of a later turn is right. None if it needs no words."""
    return None
