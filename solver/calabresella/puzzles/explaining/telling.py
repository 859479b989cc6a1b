"""Telling a stored puzzle's explanation again, in the reader's language."""

from contextlib import suppress
from dataclasses import replace

from calabresella.puzzles.explanation import Branch, Explanation, unpacked
from calabresella.puzzles.model import Puzzle


def explanation_of(puzzle: Puzzle) -> Explanation:
    """Return a puzzle's stored explanation.

    A text that a teacher has edited, or that an older release wrote, is given as it stands,
    without marks or branches.
    """
    plain = Explanation(puzzle.explanation, puzzle.main_line, puzzle.refutation, puzzle.claims)
    told = getattr(puzzle, "told", None)
    # A file that was edited by hand may hold anything under `told`.
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        if told and (text := unpacked(told.text)) == puzzle.explanation:
            branches = tuple(Branch(unpacked(label), cards) for label, cards in told.branches)
            for branch in branches:
                puzzle.position.play(branch.cards)
            more = tuple(map(unpacked, told.more))
            return replace(plain, text=text, marks=told.marks, branches=branches, more=more)
    return plain


def more_about(puzzle: Puzzle) -> tuple[str, ...]:
    """Return the paragraphs behind "more": what is proved, what changes sides, and the rivals."""
    return explanation_of(puzzle).more
