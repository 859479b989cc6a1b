"""Proving a stored puzzle again, from its position alone.

Facts, such as the answers, are the same in every release. Opinions, such as the level, are compared
only with those of the edition that gave them.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import Solver
from calabresella.puzzles.files import PuzzleLine, read_entries
from calabresella.puzzles.making.wanted import maker_of
from calabresella.puzzles.model import (
    Kind,
    Puzzle,
)
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import msg


@dataclass(frozen=True, slots=True)
class Checked:
    """The result of checking one line of a file. `puzzle` is None if the line cannot be read."""

    line: int
    puzzle: Puzzle | None
    faults: list[str]

    @property
    def is_graded_otherwise(self) -> bool:
        """Whether another release gave the themes and level, so that they were not compared."""
        return self.puzzle is not None and self.puzzle.grading != maker_of(self.puzzle.kind).GRADING

    @property
    def is_in_other_words(self) -> bool:
        """Whether another release wrote the explanation, so that it was not compared."""
        if self.puzzle is None:
            return False
        return self.is_graded_otherwise or self.puzzle.wording != maker_of(self.puzzle.kind).WORDING


def check_puzzle(puzzle: Puzzle, *, solver: Solver | None = None) -> list[str]:
    """Proves `puzzle` again, with `solver` if given, and returns its faults: none if it is right.

    The themes and level are compared only if the puzzle was graded as this release grades, and the
    explanation only if it is also in this release's words.
    """
    return list(maker_of(puzzle.kind).faults(puzzle, solver or small_solver()))


def check_file(
    path: Path | str, kind: Kind | None = None, *, workers: Workers | None = None
) -> Generator[Checked, None, None]:
    """Each line of a puzzle file in order, proved again as it is read."""
    first_lines: dict[str, int] = {}
    results = (workers or Workers()).map_in_processes(_check_entry, read_entries(path, kind))
    with closing(results):
        for checked in results:
            puzzle, line = checked.puzzle, checked.line
            if puzzle and (first := first_lines.setdefault(puzzle.id, line)) != line:
                checked.faults.append(msg("it repeats the puzzle of line {line}", line=first))
            yield checked


def _check_entry(solver: Solver, entry: PuzzleLine) -> Checked:
    if isinstance(entry.content, Puzzle):
        return Checked(entry.line, entry.content, check_puzzle(entry.content, solver=solver))
    return Checked(entry.line, None, [entry.content.message])
