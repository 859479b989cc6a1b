"""What every trainer says about a puzzle, and about how a try ended."""

from calabresella.analysis.choice import Choice
from calabresella.game import Card, Position, Side
from calabresella.puzzles import words
from calabresella.puzzles.model import ExchangePuzzle, Goal, Puzzle, SafetyPuzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.safety.check import problem_of
from calabresella.puzzles.safety.explain import explanation
from calabresella.text import Message, msg

HIDDEN_HANDS = msg("You cannot see the allies' cards. Make the game however they lie.")
AGAINST_THE_ODDS = msg(
    "The puzzle's answer depends on seeing all the cards. With the other hands hidden, "
    "another card would be the better play, by an estimate from sampled deals."
)


def lesson(puzzle: Puzzle, shown: Position | None = None) -> str:
    """A puzzle's explanation: a message, or else the English that another release stored.

    A safety puzzle's is worked out afresh, so that its example is true of the layout on show:
    `shown`, or else its own. Only a text without a `wording`, which is a teacher's, is kept.
    """
    if isinstance(puzzle, SafetyPuzzle) and puzzle.wording:
        problem, shown = problem_of(puzzle), shown or puzzle.position
        if problem.safe_cards() == puzzle.answers and puzzle.tempting not in puzzle.answers:
            return explanation(problem, puzzle.answers, puzzle.tempting, shown, small_solver())
    return words.explanation(puzzle)


def success(goal: Goal, end: Position) -> Message:
    if goal.side is Side.SOLOIST:
        return msg("You make {points}.", points=words.figure(end.rules, end.taken))
    return msg("You hold him to {points}.", points=words.figure(end.rules, end.taken))


def failure(goal: Goal, card: Card, end: Position) -> Message:
    values = {"card": card, "points": words.figure(end.rules, end.taken)}
    if goal.side is Side.SOLOIST:
        return msg("After {card} you make only {points}.", **values)
    return msg("After {card} he makes {points}.", **values)


def failure_for_example(goal: Goal, card: Card, end: Position) -> Message:
    """For the simplest refutation, where best play would end with another score."""
    values = {"card": card, "points": words.figure(end.rules, end.taken)}
    if goal.side is Side.SOLOIST:
        return msg("After {card} you fall short: in this line you make {points}.", **values)
    return msg("After {card} he gets home: in this line he makes {points}.", **values)


def failure_of_choice(puzzle: ExchangePuzzle, choice: Choice, end: Position) -> Message:
    """Its refutation only beats the goal, so best play may end with another score."""
    return msg(
        "After choice {number} you fall short: in this line you make {points}.",
        number=puzzle.choices.index(choice) + 1,
        points=words.figure(end.rules, end.taken),
    )
