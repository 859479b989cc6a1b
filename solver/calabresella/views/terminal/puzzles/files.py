"""A file of puzzles: what it holds, and what checking it found."""

from collections.abc import Iterable, Iterator, Sequence

from calabresella.puzzles.model import Puzzle
from calabresella.text import Message, joined, msg, plural
from calabresella.views.blocks import Grid, Right
from calabresella.views.terminal.screen import Screen


def list_table(puzzles: Iterable[Puzzle]) -> Grid:
    level, tricks = Right(msg("Level")), Right(msg("Tricks"))
    rows = [(p.id, p.level, p.kind, p.side, p.position.tricks_left, p.themes) for p in puzzles]
    return Grid(
        [msg("Id"), level, msg("Kind"), msg("Side"), tricks, msg("Themes")],
        [[joined([cell]) for cell in row] for row in rows],
    )


def show_faults(screen: Screen, line: int, puzzle: Puzzle | None, faults: Sequence[str]) -> None:
    place = msg("Line {line}", line=line)
    if puzzle:
        place = msg("Line {line}, puzzle {id}", line=line, id=puzzle.id)
    for fault in faults:
        stop = "" if fault.endswith(".") else "."
        told = msg("{place}: {fault}", place=place, fault=joined([fault, stop], ""))
        screen.show(screen.text(told, "red"))


def check_totals(
    total: int, failed: int, graded_otherwise: int, in_other_words: int
) -> Iterator[Message]:
    if failed:
        yield plural(
            "{failed} of {count} puzzle failed.",
            "{failed} of {count} puzzles failed.",
            total,
            failed=failed,
        )
    else:
        yield plural("Proved {count} puzzle.", "Proved {count} puzzles.", total)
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
