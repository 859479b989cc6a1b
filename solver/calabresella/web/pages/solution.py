"""An explanation for the browser: its short text, and the lines of play that show it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from calabresella.game import Card, Position
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind
from calabresella.text import msg
from calabresella.views.voices import stored_explanation
from calabresella.web.pages.board import Board, Move, board_at, moves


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
