"""calabresella puzzle make"""

from pathlib import Path

import click

from calabresella.cli import declare, options
from calabresella.cli.files import file_option, game_option, one_record
from calabresella.cli.program import print_warning
from calabresella.engine import Solver
from calabresella.formats.output import check_writable
from calabresella.game import InputError
from calabresella.puzzles.files import add_puzzle, write_puzzles
from calabresella.puzzles.making.own import make_puzzle
from calabresella.puzzles.stored import to_dict
from calabresella.text import msg
from calabresella.views.assumed import caveats
from calabresella.views.data.common import print_json
from calabresella.views.terminal.puzzles.puzzle import show_question, show_solution
from calabresella.views.terminal.screen import Screen

_MOST_TARGET = 999


@declare.command(
    "make",
    summary=msg("A puzzle from your own position."),
    about=[
        msg("Turn a position into a puzzle for whoever is to play, or say why it is not one."),
        msg("It is a puzzle if exactly one idea reaches the target. It needs no theme."),
    ],
    examples=['calabresella puzzle make "..KQ6.2 2Q...AK ..AJ.Q7" --taken 14 --discard-points 1'],
)
@options.deal_options()
@file_option
@game_option
@declare.option(
    "--target",
    type=click.IntRange(1, _MOST_TARGET),
    metavar="N",
    help=msg("The soloist must reach it, the allies keep him below it. Default: what wins, 18."),
)
@declare.option("--note", metavar="TEXT", help=msg("Your own words, shown with the puzzle."))
@declare.option(
    "--out", type=options.OUTPUT_FILE, metavar="FILE", help=msg("Write it to this file.")
)
@declare.option(
    "--append", is_flag=True, help=msg("Add it to the puzzles that the file has already.")
)
@options.force_option
@options.json_option
@options.jobs_option
@options.memory_option
def command(
    described: options.Described,
    file: str | None,
    game: int | None,
    target: int | None,
    note: str | None,
    out: Path | None,
    append: bool,
    force: bool,
    as_json: bool,
    jobs: int | None,
    memory: int,
) -> None:
    if (append or force) and not out:
        raise InputError(
            msg(
                "{option} is about a file: add --out FILE.",
                option="--append" if append else "--force",
            )
        )
    if append and force:
        raise InputError(
            msg("--append keeps the file's puzzles and --force drops them: choose one.")
        )
    record = one_record(described, file, game)
    position = record.position()
    if out:
        check_writable(out, force=force or append)
    puzzle = make_puzzle(position, target=target, note=note, solver=Solver(jobs, memory))
    for caveat in caveats(record):
        print_warning(caveat, described.pack)
    if out and append:
        add_puzzle(out, puzzle)
    elif out:
        write_puzzles(out, [puzzle], force=force)
    if as_json:
        print_json(to_dict(puzzle))
        return
    screen = Screen(described.pack).of(record)
    show_question(screen, puzzle)
    show_solution(screen, puzzle)
    screen.line(msg("Saved in {file}.", file=out) if out else msg("To keep it, add --out FILE."))
