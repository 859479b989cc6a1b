"""A puzzle for the browser: what it asks, and what an attempt says to each answer."""

from msgspec import Struct
from msgspec.structs import replace

from calabresella.analysis.choice import Choice
from calabresella.game import Card, Seat, Side
from calabresella.puzzles import words
from calabresella.puzzles.model import ExchangePuzzle, PlayPuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.safety.explain import inferences
from calabresella.text import joined, msg, series
from calabresella.training import feedback
from calabresella.training.attempt import Attempt, SafetyAttempt, Verdict
from calabresella.views.phrases import rules_in_words
from calabresella.views.voices import stored_explanation
from calabresella.web.pages.board import Board, Move, board_at, board_before_play, face_down, moves


class Feedback(Struct, frozen=True, omit_defaults=True):
    """What the page shows after an answer: the verdict, and the cards that are then played."""

    verdict: Verdict
    message: str
    moves: list[Move]
    board: Board | None = None
    """A new table to draw: the one after an exchange, or with the allies' hands turned up."""
    reason: str = ""
    """The explanation of why the learner's card fails."""
    explanation: str = ""
    """Replaces the sheet's explanation if a safety puzzle ends in another layout than its own."""


class Decision(Struct, frozen=True, omit_defaults=True):
    """What the learner may choose now. He answers with the index of a card or of an exchange."""

    cards: list[Card]
    choices: list[str]
    hints: list[str]
    standing: str
    hands: dict[Seat, list[str]] | None = None
    """The hands of a safety puzzle, in which an ally's card is face up only if it is known."""
    inferences: list[str] = []
    either: str | None = None


class Sheet(Struct, frozen=True):
    """All that a page needs to set a puzzle and to show its solution."""

    id: str
    level: int
    rules: str
    note: str | None
    task: str
    board: Board
    bottom: Seat
    decision: Decision
    solution: Feedback
    explanation: str
    themes: dict[str, str]
    theme_names: dict[str, str]
    terms: list[str]
    """A definition of each technical term that the explanation uses."""
    caution: str | None


def sheet(attempt: Attempt) -> Sheet:
    """Return the sheet of a puzzle, from an attempt at it that has no answer yet."""
    puzzle, first = attempt.puzzle, decision(attempt)
    return Sheet(
        id=puzzle.id,
        level=puzzle.level,
        rules=rules_in_words(puzzle.rules),
        note=puzzle.note,
        task=words.task(puzzle),
        board=_board(puzzle, first.hands),
        bottom=_learners_seat(puzzle),
        decision=first,
        solution=_solution(puzzle),
        explanation=stored_explanation(feedback.lesson(puzzle)),
        themes={theme.value: theme.idea for theme in puzzle.themes},
        theme_names={theme.value: joined([theme]) for theme in puzzle.themes},
        terms=[words.MEANINGS[term] for term in words.terms_in(puzzle.explanation)],
        caution=feedback.AGAINST_THE_ODDS if puzzle.against_the_odds else None,
    )


def decision(attempt: Attempt) -> Decision:
    options, position = attempt.options, attempt.position
    asked = Decision(
        cards=[option for option in options if isinstance(option, Card)],
        choices=[words.choice_label(one) for one in options if isinstance(one, Choice)],
        hints=list(attempt.hints),
        standing=words.standing(attempt.puzzle.goal, position) if position else "",
    )
    if not isinstance(attempt, SafetyAttempt) or not position:
        return asked
    known = {position.soloist: position.hand(position.soloist), **attempt.unseen.known}
    either = attempt.unseen.either
    return replace(
        asked,
        hands={seat: face_down(known[seat], len(position.hand(seat))) for seat in Seat},
        inferences=inferences(attempt.problem, attempt.cards),
        either=msg("Either ally may hold {cards}.", cards=either) if either else None,
    )


def reply(before: Attempt, after: Attempt) -> Feedback:
    """Return the feedback on the answer that led from `before` to `after`.

    In a safety puzzle the allies' hands may change with each answer, so they are shown only with
    the verdict.
    """
    start, earlier = after.start, before.cards
    played = moves(start.play(earlier), after.cards[len(earlier) :], since=start)
    is_new = not before.position or (before.unseen and after.verdict is not Verdict.OPEN)
    board = board_at(start, after.puzzle.target) if is_new else None
    is_elsewhere = (
        before.unseen and after.verdict is Verdict.SOLVED and start != after.puzzle.position
    )
    explanation = stored_explanation(feedback.lesson(after.puzzle, start)) if is_elsewhere else ""
    return Feedback(after.verdict, after.message, played, board, after.reason, explanation)


def _board(puzzle: Puzzle, hands: dict[Seat, list[str]] | None) -> Board:
    if isinstance(puzzle, ExchangePuzzle):
        deal = puzzle.deal
        return board_before_play(deal.hands, deal.stock, puzzle.soloist, puzzle.rules)
    board = board_at(puzzle.position, puzzle.target)
    return replace(board, start=replace(board.start, hands=hands)) if hands else board


def _solution(puzzle: Puzzle) -> Feedback:
    line = moves(puzzle.position, puzzle.main_line)
    if isinstance(puzzle, PlayPuzzle):
        answer = msg("Play {cards}.", cards=series(puzzle.answers, either=True))
        if not isinstance(puzzle, SafetyPuzzle):
            return Feedback(Verdict.FAILED, answer, line)
        answer = joined([answer, msg("This is one way that the cards may lie.")])
        return Feedback(Verdict.FAILED, answer, line, board_at(puzzle.position, puzzle.target))
    assert isinstance(puzzle, ExchangePuzzle)
    right = puzzle.answers[0]
    number, label = puzzle.choices.index(right) + 1, words.choice_label(right)
    answer = msg("Choice {number}. {exchange}.", number=number, exchange=label)
    return Feedback(Verdict.FAILED, answer, line, board_at(puzzle.position, puzzle.target))


def _learners_seat(puzzle: Puzzle) -> Seat:
    if puzzle.side is Side.SOLOIST:
        return puzzle.soloist
    return puzzle.position.to_play or puzzle.soloist.after()
