"""A file of puzzles: what it holds, and what checking it found."""

from collections.abc import Iterable, Iterator, Sequence

from calabresella.game import Seat
from calabresella.game.rules import HAND_SIZE
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import Message, joined, msg, plural
from calabresella.views.blocks import Grid, Right
from calabresella.views.terminal.screen import Screen


def list_table(puzzles: Iterable[Puzzle]) -> Grid:
    level, tricks = Right(msg("Level")), Right(msg("Tricks"))
    rows = [(p.id, p.level, p.kind, p.side, *_tricks_and_themes(p)) for p in puzzles]
    return Grid(
        [msg("Id"), level, msg("Kind"), msg("Side"), tricks, msg("Themes")],
        [[joined([cell]) for cell in row] for row in rows],
    )


def _tricks_and_themes(puzzle: Puzzle) -> tuple[int, object]:
    if isinstance(puzzle, SeatPuzzle):
        return HAND_SIZE - len(puzzle.seen.play) // len(Seat), puzzle.decision
    return puzzle.position.tricks_left, puzzle.themes


def show_faults(screen: Screen, line: int, puzzle: Puzzle | None, faults: Sequence[str]) -> None:
    place = msg("Line {line}", line=line)
    if puzzle:
        place = msg("Line {line}, puzzle {id}", line=line, id=puzzle.id)
    for fault in faults:
        stop = "" if fault.endswith(".") else "."
        told = msg("{place}: {fault}", place=place, fault=joined([fault, stop], ""))
        screen.show(screen.text(told, "red"))


def check_totals(
    total: int, failed: int, graded_otherwise: int, in_other_words: int, estimated: int = 0
) -> Iterator[Message]:
    if failed:
        yield plural(
            "{failed} of {count} puzzle failed.",
            "{failed} of {count} puzzles failed.",
            total,
            failed=failed,
        )
    elif total > estimated:
        yield plural("Proved {count} puzzle.", "Proved {count} puzzles.", total - estimated)
    if estimated:
        yield plural(
            "{count} puzzle from one seat agrees with its stored estimates, "
            "which are not proofs and were not sampled again.",
            "{count} puzzles from one seat agree with their stored estimates, "
            "which are not proofs and were not sampled again.",
            estimated,
        )
    if graded_otherwise:
        yield plural(
            "Not compared: the themes and level of {count} puzzle that another release graded.",
            "Not compared: the themes and level of {count} puzzles that another release graded.",
            graded_otherwise,
        )
    if in_other_words:
        yield plural(
            "Not compared: {count} explanation in another release's words.",
            "Not compared: {count} explanations in another release's words.",
            in_other_words,
        )
