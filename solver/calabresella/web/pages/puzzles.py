"""A puzzle for the browser: what it asks, what it says to each answer, and its solution."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from calabresella.analysis.choice import Choice
from calabresella.engine import Solver
from calabresella.game import Card, Position, Seat, Side, Stage
from calabresella.puzzles import words
from calabresella.puzzles.explaining.play import explain_turn
from calabresella.puzzles.explaining.telling import explanation_of, more_about
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind
from calabresella.puzzles.model import ExchangePuzzle, Kind, Puzzle
from calabresella.puzzles.safety import words as safety
from calabresella.puzzles.seat import explain as seat
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import joined, msg
from calabresella.training import feedback
from calabresella.training.attempt import Attempt, SafetyAttempt, Verdict
from calabresella.views.match import recap
from calabresella.views.phrases import rules_in_words
from calabresella.views.voices import stored_explanation
from calabresella.web.pages.board import (
    Board,
    Move,
    Played,
    board_at,
    board_before_play,
    board_seen,
    face_down,
    moves,
    moves_seen,
)


class Marked(Struct, frozen=True, omit_defaults=True):
    """A `Mark`, with its word."""

    kind: MarkKind
    label: str
    cards: tuple[Card, ...]
    to: Card | None = None


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of play that the reader can step through."""

    label: str
    board: Board
    moves: list[Move]
    marks: Sequence[Marked] = ()
    notes: Mapping[int, str] = {}
    """What to say once so many of the moves have been played."""
    first: int = 0
    """How many of the moves have been played when the line is first shown."""


class Solution(Struct, frozen=True):
    text: str
    lines: list[Line]
    more: Sequence[str] = ()
    """The paragraphs that stay folded away until the reader asks for them."""
    remarks: Sequence[str] = ()
    """Short notes that are always shown, such as the meaning of a term."""


def marked(marks: Sequence[Mark]) -> tuple[Marked, ...]:
    return tuple(Marked(mark.kind, mark.kind.word, mark.cards, mark.to) for mark in marks)


def solution_at(
    position: Position,
    explanation: Explanation,
    target: int | None = None,
    players: Sequence[str] | None = None,
    *,
    refuted: tuple[str, Position] | None = None,
) -> Solution:
    """Return an explanation's plan or its branches, and then its refutation, from `position`.

    The table names the `players`, and says how far the soloist is from `target`. The refutation of
    a wrong exchange begins elsewhere, so `refuted` may give its label and its position.
    """
    board, marks = board_at(position, target, players), marked(explanation.marks)
    played = [(branch.label, branch.cards) for branch in explanation.branches]
    if not any(cards == explanation.plan for _, cards in played):
        played.insert(0, (msg("Solution"), explanation.plan))
    lines = [Line(label, board, moves(position, cards), marks) for label, cards in played]
    if wrong := explanation.refutation:
        label, start = refuted or (msg("Why not {card}?", card=wrong[0]), position)
        lines.append(Line(label, board_at(start, target, players), moves(start, wrong)))
    return Solution(stored_explanation(explanation.text), lines, explanation.more)


class Turn(Struct, frozen=True, omit_defaults=True):
    """What the learner may choose now. He answers with the index of a card or of a choice."""

    cards: Sequence[Card]
    choices: Sequence[str]
    hints: Sequence[str] = ()
    note: str | None = None
    """What he must read before he chooses. It stands beside the table."""
    facts: Sequence[str] = ()
    """What he could work out or remember for himself. It stands below the table."""
    hands: Mapping[Seat, list[str]] | None = None
    """The hands of a safety puzzle, in which another's card is face up only if it is known."""


class Sheet(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """All that a page needs to set a puzzle. It holds no card that the learner has not seen."""

    id: str | None = None
    level: int | None = None
    rules: str | None = None
    lesson: str | None = None
    """What to read before the task: a step of the course, or what his seat has seen so far."""
    task: str
    note: str | None = None
    board: Board
    moves: Sequence[Move] = ()
    """The cards that were played before the puzzle begins."""
    you: Sequence[Seat]
    """The seats that the learner plays. The first is drawn nearest to him."""
    decision: Turn


class Feedback(Struct, frozen=True, omit_defaults=True):
    """What the page shows after an answer."""

    verdict: Verdict
    message: str
    moves: Sequence[Move] = ()
    """The cards to add to the table."""
    decision: Turn | None = None
    reason: str = ""
    """Why his answer fails."""
    lines: Sequence[Line] = ()
    """How his try ends, with all the cards in sight."""


def sheet(puzzle: Puzzle, solver: Solver | None) -> Sheet:
    """Return what the learner is shown before his first answer."""
    about = {"id": puzzle.id, "level": puzzle.level, "note": puzzle.note}
    shown = _seat_sheet(puzzle) if isinstance(puzzle, SeatPuzzle) else _sheet(puzzle, solver)
    return replace(shown, rules=rules_in_words(puzzle.rules), **about)


def _sheet(puzzle: Puzzle, solver: Solver | None) -> Sheet:
    attempt, soloist = Attempt.begin(puzzle, solver), puzzle.soloist
    first, board = decision(attempt), board_at(puzzle.position, puzzle.target)
    you = [puzzle.position.seat_in_turn]
    if isinstance(puzzle, ExchangePuzzle):
        board = board_before_play(puzzle.deal.hands, puzzle.deal.stock, soloist, puzzle.rules)
        you = [soloist]
    elif isinstance(attempt, SafetyAttempt):
        assert first.hands
        game = board.game if attempt.problem.knows_discard else replace(board.game, prize=None)
        board = Board(game, replace(board.start, hands=first.hands))
    elif puzzle.side is Side.ALLIES:
        you += [other for other in Seat if other not in (soloist, *you)]
    return Sheet(task=words.task(puzzle), board=board, you=you, decision=first)


def _seat_sheet(puzzle: SeatPuzzle) -> Sheet:
    seen, is_play = puzzle.seen, puzzle.seen.stage is Stage.PLAY
    asked = Turn(
        cards=[move for move in puzzle.moves if is_play and isinstance(move, Card)],
        choices=[seat.move_in_words(seen, move) for move in puzzle.moves if not is_play],
        hints=seat.hints(puzzle),
    )
    return Sheet(
        lesson=joined(recap(seen)) or None,
        task=seat.task(puzzle),
        board=_own_view(puzzle),
        moves=moves_seen(seen),
        you=[seen.seat],
        decision=asked,
    )


def _own_view(puzzle: SeatPuzzle) -> Board:
    """Return the table as he sees it. Before the play, other hands would only take up room."""
    seen, board = puzzle.seen, board_seen(puzzle.seen)
    if seen.stage is Stage.PLAY:
        return board
    return replace(board, start=replace(board.start, hands={seen.seat: seen.hand}))


def decision(attempt: Attempt) -> Turn:
    options, position = attempt.options, attempt.position
    cards = [option for option in options if isinstance(option, Card)]
    choices = [
        joined([f"{number}.", words.choice_label(one)])
        for number, one in enumerate(options, 1)
        if isinstance(one, Choice)
    ]
    if not position:
        return Turn(cards, choices, attempt.hints)
    if not isinstance(attempt, SafetyAttempt):
        standing = [words.standing(attempt.puzzle.goal, position)]
        return Turn(cards, choices, attempt.hints, facts=standing)
    problem, unseen = attempt.problem, attempt.unseen
    known = {problem.seat: position.hand(problem.seat), **unseen.known}
    hands = {one: face_down(known[one], len(position.hand(one))) for one in Seat}
    either = joined([unseen.caption, unseen.either], ": ") if unseen.either else None
    facts = [safety.standing(problem, attempt.cards), *safety.inferences(problem, attempt.cards)]
    return Turn(cards, choices, attempt.hints, either, facts, hands)


def reply(before: Attempt, after: Attempt) -> Feedback:
    """Return the feedback on the answer that led from `before` to `after`, but not what follows.

    In a safety puzzle the other hands may change with each answer, so they are shown only with
    the verdict.
    """
    start, earlier = after.start, len(before.cards)
    played = moves(start, after.cards)
    if after.verdict is Verdict.OPEN:
        return Feedback(after.verdict, after.message, played[earlier:])
    is_solved = after.verdict is Verdict.SOLVED
    marks = marked(explanation_of(after.puzzle).marks) if is_solved else ()
    first = earlier + bool(before.position)
    line = Line(msg("Your play"), board_at(start, after.puzzle.target), played, marks, first=first)
    return Feedback(after.verdict, after.message, reason=after.reason, lines=[line])


def seat_reply(puzzle: SeatPuzzle, number: int, solver: Solver) -> Feedback:
    """Return the feedback on the move that has this index in the puzzle's sheet."""
    said = seat.reply(puzzle, puzzle.moves[number], solver)
    if said.is_right or not said.failure:
        return Feedback(Verdict.SOLVED if said.is_right else Verdict.FAILED, said.verdict)
    layout = _layout(puzzle, said.failure)
    return Feedback(Verdict.FAILED, said.verdict, reason=said.failure.text, lines=[layout])


def solution(puzzle: Puzzle, solver: Solver) -> Solution:
    """Return a puzzle's explanation with its lines of play, its themes and its terms."""
    if isinstance(puzzle, SeatPuzzle):
        shown = _seat_solution(puzzle, solver)
    else:
        refuted = None
        if isinstance(puzzle, ExchangePuzzle):
            number = puzzle.choices.index(puzzle.tempting) + 1
            refuted = msg("Why not choice {number}?", number=number), puzzle.refuted
        shown = solution_at(puzzle.position, explanation_of(puzzle), puzzle.target, refuted=refuted)
        shown = replace(shown, more=more_about(puzzle))
    if puzzle.kind is Kind.PLAY:
        shown = replace(shown, lines=[_with_notes(puzzle, line, solver) for line in shown.lines])
    remarks = [
        *([feedback.AGAINST_THE_ODDS] if puzzle.against_the_odds else []),
        *(msg("Theme {theme}: {idea}.", theme=one, idea=one.idea) for one in puzzle.themes[:1]),
        *(words.MEANINGS[term] for term in words.terms_in(shown.text)),
    ]
    return replace(shown, remarks=remarks)


def _with_notes(puzzle: Puzzle, line: Line, solver: Solver) -> Line:
    """Return a winning line with each later only-move explained at its own turn."""
    position, notes = puzzle.position, {}
    if puzzle.goal.is_met(line.moves[-1].score[0]):
        for number, move in enumerate(line.moves[:-1], 1):
            position = position.play(move.card)
            if puzzle.goal.is_our_turn(position) and (
                why := explain_turn(position, puzzle.goal, solver)
            ):
                notes[number] = why.text
    return replace(line, notes=notes)


def _seat_solution(puzzle: SeatPuzzle, solver: Solver) -> Solution:
    told, played = seat.explanation(puzzle), moves_seen(puzzle.seen)
    board, marks = _own_view(puzzle), marked(told.marks)
    lines = [Line(msg("Your view"), board, played, marks, first=len(played))]
    if failure := seat.failure(puzzle, puzzle.tempting, solver):
        lines.append(replace(_layout(puzzle, failure), notes={0: failure.text}))
    return Solution(told.text, lines, told.more)


def _layout(puzzle: SeatPuzzle, failure: seat.Failure) -> Line:
    """Return the table at the learner's turn, with the unseen cards as they lie in `failure`."""
    seen, board = puzzle.seen, board_seen(puzzle.seen)
    played = moves_seen(seen)
    scene = replace(
        board.start,
        hands={one: failure.hands[one] for one in Seat},
        trick=[Played(*play) for play in seen.plays[len(played) - len(seen.trick) :]],
        to_play=seen.seat,
        score=played[-1].score if played else board.start.score,
    )
    stock = failure.hands[None] or None if board.stock else None
    return Line(msg("A typical layout"), Board(board.game, scene, stock), [])
