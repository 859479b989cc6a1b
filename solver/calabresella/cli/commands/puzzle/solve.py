"""calabresella puzzle solve"""

from collections.abc import Iterator

import click

from calabresella.cli import declare, options
from calabresella.cli.commands.puzzle.options import PUZZLE_FILE, entries_of_kind, kind_option
from calabresella.cli.program import SOME_DEALS_BAD
from calabresella.game import InputError, Pack
from calabresella.puzzles.files import PuzzleLine
from calabresella.puzzles.model import Kind, Puzzle
from calabresella.puzzles.proving.prover import refutation, small_solver
from calabresella.puzzles.stored import to_dict
from calabresella.text import msg
from calabresella.training.outcomes import lesson
from calabresella.views.data.common import print_json
from calabresella.views.data.puzzles import error_data
from calabresella.views.terminal.look import DataLook
from calabresella.views.terminal.puzzles.files import show_faults
from calabresella.views.terminal.puzzles.puzzle import show_question, show_refutation, show_solution
from calabresella.views.terminal.screen import Screen


@declare.command(
    "solve",
    summary=msg("Show a puzzle's solution, and why it works."),
    about=[
        msg("The answer, the explanation, the main line, and how the tempting move is refuted."),
        msg(
            "Without an ID, every puzzle of the file. The ID may also be a puzzle's line in the "
            "file."
        ),
    ],
    examples=["calabresella puzzle solve britannica 1"],
)
@click.argument("file", type=PUZZLE_FILE)
@click.argument("name", metavar="[ID]", required=False)
@kind_option
@options.pack_option
@options.json_option
def command(file: str, name: str | None, kind: Kind | None, pack: Pack, as_json: bool) -> None:
    screen, solver, any_bad = Screen(pack), small_solver(), False
    for entry in entries_of_kind(file, kind) if name is None else _named(file, name, kind):
        puzzle = entry.content
        if isinstance(puzzle, InputError):
            any_bad = True
            if as_json:
                print_json(error_data(entry.line, puzzle.message, DataLook(ascii=True)))
            else:
                show_faults(screen, entry.line, None, [puzzle.message])
        elif as_json:
            told = {"explanation": str.__str__(lesson(puzzle))}
            print_json(to_dict(puzzle) | told | {"refutation": refutation(puzzle, solver).cards})
        else:
            show_question(screen, puzzle)
            show_solution(screen, puzzle)
            show_refutation(screen, puzzle, refutation(puzzle, solver))
    if any_bad:
        click.get_current_context().exit(SOME_DEALS_BAD)


def _named(file: str, name: str, kind: Kind | None) -> Iterator[PuzzleLine]:
    for entry in entries_of_kind(file, kind):
        if name == str(entry.line) or (
            isinstance(entry.content, Puzzle) and name == entry.content.id
        ):
            yield entry
            return
    raise InputError(
        msg(
            "{file} has no puzzle {name}: `puzzle list` shows the ids.",
            file=file,
            name=repr(name[:40]),
        )
    )
