"""What the kinds of puzzle share: finding faults, building a puzzle, and proving it again.

Facts, such as the answers, are the same in every release. Opinions, such as the level, are compared
only with those of the edition that gave them.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import Solver, TooHard
from calabresella.game import Card, Deal, Hand, IllegalError, Position, Seat
from calabresella.game.rules import HAND_SIZE
from calabresella.puzzles.explaining.play import Lesson
from calabresella.puzzles.files import PuzzleLine, read_entries
from calabresella.puzzles.making.generate import maker_of
from calabresella.puzzles.model import (
    Kind,
    Origin,
    PlayPuzzle,
    Puzzle,
    Theme,
    puzzle_id,
)
from calabresella.puzzles.play.levels import play_level
from calabresella.puzzles.proving.prover import Line, Prover, holds, small_solver
from calabresella.text import Message, msg

WRONG_ID = msg("the id is not that of this position, target and rules")
_EFFORT = 1_000_000
_GRADED = ("line", "plan", "refutation", "themes", "level")


def line_faults(puzzle: Puzzle, prover: Prover) -> Iterator[str]:
    """Checks only that the main line is best play, as releases differ among equal cards."""
    position = puzzle.position
    value = prover.solver.value(position)
    for card in puzzle.line:
        position = position.play(card)
        if prover.solver.value(position) != value:
            yield msg("{card} in the main line is not best play", card=card)
            return


def claim_faults(puzzle: Puzzle, solver: Solver) -> Iterator[str]:
    """Proves each stored claim again, whichever release made it."""
    for number, claim in enumerate(puzzle.claims, 1):
        try:
            if not holds(puzzle.position, claim, solver, _EFFORT):
                yield msg("claim {number} is false", number=number)
        except IllegalError as error:
            yield msg(
                "claim {number} cannot be played: {fault}", number=number, fault=error.message
            )
        except TooHard:
            yield msg("claim {number} is too long to prove", number=number)


def wrong_answers(puzzle: PlayPuzzle, right: Hand) -> Message:
    return msg(
        "the answers for the target {target} are {right}, not {stored}",
        target=puzzle.target,
        right=right or msg("no card"),
        stored=puzzle.answers,
    )


def compared(key: str, stored: object, right: object) -> Iterator[Message]:
    """Yields a fault if the value that the file has for `key` is not the right one."""
    if stored != right:
        stored, right = (msg("none") if value == () else value for value in (stored, right))
        yield msg("`{key}` should be {right}, not {stored}", key=key, right=right, stored=stored)


def differences(stored: Puzzle, proved: Puzzle) -> Iterator[str]:
    """Compares a stored puzzle with the one that this release makes from its position."""
    for key in _GRADED:
        yield from compared(key, getattr(stored, key), getattr(proved, key))
    if stored.wording != proved.wording:
        return
    if stored.explanation != proved.explanation:
        yield msg(
            "the explanation is not the one that the proof gives (use `note` for your own words)"
        )
    elif (stored.claims, stored.told) != (proved.claims, proved.told):
        yield msg("the claims and reasons are not those that the explanation rests on")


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


GRADING = 3
"""The version of the grading. Raise it whenever a position would get another line, tempting move,
theme or level, so that `puzzle check` does not hold stored puzzles to the new grading."""
_OF_AN_ENDING = ("leader", "taken", "discard_points")


def play_puzzle(
    prover: Prover,
    position: Position,
    lesson: Lesson,
    origin: Origin | None = None,
    odds: int | None = None,
) -> PlayPuzzle:
    goal, told, answers = prover.goal, lesson.explanation, prover.right_cards(position)
    lines = Line(position, told.plan), Line(position, told.refutation)
    return PlayPuzzle(
        id=play_id(position, goal.target),
        side=goal.side,
        **position_fields(position),
        target=goal.target,
        answers=answers,
        tempting=told.refutation[0],
        line=prover.main_line(position),
        themes=lesson.themes,
        # Cashing a winner looks natural, but the squeeze that it brings is never easy to see.
        level=min(5, play_level(answers, *lines, odds) + (Theme.SQUEEZE in lesson.themes)),
        grading=GRADING,
        origin=origin,
        network_odds=odds,
        **told.puzzle_fields(),
    )


def position_fields(position: Position) -> dict[str, Any]:
    """The fields of a `PlayPuzzle` that hold its position."""
    is_ending = position.tricks_left < HAND_SIZE
    score = {name: getattr(position, name) if is_ending else None for name in _OF_AN_ENDING}
    held = {"deal": deal_of(position), "play": position.trick}
    return {
        "rules": position.rules,
        "contract": position.contract,
        "soloist": position.soloist,
        **held,
        **score,
    }


def play_id(position: Position, target: int) -> str:
    facts = (position.leader, " ".join(position.trick), position.taken, position.discard_points)
    return puzzle_id(position.rules, deal_of(position), position.soloist, *facts, target)


def deal_of(position: Position) -> Deal:
    """The hands as they were before the trick on the table."""
    played: dict[Seat, tuple[Card, ...]] = {
        position.leader.after(turn): (card,) for turn, card in enumerate(position.trick)
    }
    first, second, dealer = (position.hand(seat).plus(*played.get(seat, ())) for seat in Seat)
    return Deal((first, second, dealer))
