"""calabresella puzzle generate and make"""

import secrets
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from calabresella.analysis.batches.workers import Workers
from calabresella.cli import options
from calabresella.cli.commands.puzzle.options import level_option, parse_range, theme_option
from calabresella.cli.deals import one_record
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import OUTPUT_FILE, Described, gathered, number_option, path_option
from calabresella.cli.program import SOME_DEALS_BAD, print_note, print_warning
from calabresella.cli.prompt import shell_quoted
from calabresella.engine import Solver
from calabresella.formats.output import check_writable
from calabresella.game import Contract, InputError, Pack, Side
from calabresella.puzzles.files import add_puzzle, write_puzzles
from calabresella.puzzles.making.generate import generate_puzzles
from calabresella.puzzles.making.own import make_puzzle
from calabresella.puzzles.model import Kind, Puzzle
from calabresella.puzzles.stored import to_dict
from calabresella.text import msg, plural
from calabresella.views.assumed import caveats
from calabresella.views.data.common import print_json
from calabresella.views.phrases import rules_in_words
from calabresella.views.terminal.puzzles.puzzle import show_question, show_solution
from calabresella.views.terminal.screen import Screen, progress_bar

_USUAL_SECONDS = 120
_SEEDS = 1_000_000
_MOST_TARGET = 999


@subcommand(
    "generate",
    summary=msg("Find new puzzles in random deals."),
    about=[
        msg(
            "Deal, exchange and play as ordinary players would, and keep the positions where one "
            "idea decides the game and the natural card fails."
        ),
        msg("Without --out the puzzles are shown with their solutions."),
    ],
    examples=["calabresella puzzle generate --count 20 --seed 1 --level 2-3 --out lesson.jsonl"],
)
@number_option("--count", msg("How many. Default: 10."), default=10)
@number_option("--seed", msg("The same seed gives the same puzzles."), least=0)
@path_option("--out", type=OUTPUT_FILE, help=msg("Write them to this file."))
@option(
    "--kind",
    type=click.Choice(Kind, case_sensitive=False),
    help=msg(
        "Default: play, or exchange for one of its themes. Safety and seat hide the other hands."
    ),
)
@option(
    "--contract",
    metavar="NAME",
    callback=lambda _context, _option, name: name and Contract.parse(name),
    shell_complete=options.completing(Contract),
    help=msg("In terziglio: chiamo, solo or solissimo. Default: as bid, mostly chiamo."),
)
@option("--side", type=click.Choice(Side, case_sensitive=False), help=msg("Default: both."))
@theme_option
@level_option
@option("--tricks", metavar="N", help=msg("From 3 to 12, or a range. Default: 3-9."))
@options.rules_option
@options.seconds_option(
    msg("Stop then, with what is found. Default: 120, or --count if that is more.")
)
@options.force_option
@options.pack_option
@options.json_option
@gathered("workers", Workers, options.jobs_option, options.memory_option, options.scheduler_option)
def generate_command(
    count: int,
    seed: int | None,
    out: Path | None,
    tricks: str | None,
    seconds: float | None,
    force: bool,
    pack: Pack,
    as_json: bool,
    **passed_on: Any,
) -> None:
    _check_out(out, force=force)
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    seconds = seconds or max(_USUAL_SECONDS, count)
    lengths = None if tricks is None else parse_range("--tricks", tricks)
    search = generate_puzzles(count, seed=seed, tricks=lengths, seconds=seconds, **passed_on)
    puzzles = []
    with progress_bar(msg("Dealing")) as update, closing(search):
        for puzzle in search:
            puzzles.append(puzzle)
            note = msg("{found} of {count} found", found=len(puzzles), count=count)
            update(len(puzzles) / count, note)
            if as_json:
                print_json(to_dict(puzzle))
    if out and puzzles:
        write_puzzles(out, puzzles, force=force)
    if not as_json and puzzles:
        _report(Screen(pack), puzzles, seed, out)
    if len(puzzles) < count:
        _say_too_few(len(puzzles), count, seconds)


def _check_out(out: Path | None, *, force: bool, append: bool = False) -> None:
    """Refuse a file that cannot be written, or options that do not fit it, before any work."""
    if append and force:
        raise InputError(
            msg("--append keeps the file's puzzles and --force drops them: choose one.")
        )
    if out:
        check_writable(out, force=force or append)
    elif append or force:
        option = "--append" if append else "--force"
        raise InputError(msg("{option} is about a file: add --out FILE.", option=option))


def _report(screen: Screen, puzzles: list[Puzzle], seed: int, out: Path | None) -> None:
    found = plural(
        "{count} puzzle ({rules}, seed {seed})",
        "{count} puzzles ({rules}, seed {seed})",
        len(puzzles),
        rules=rules_in_words(puzzles[0].rules),
        seed=seed,
    )
    if out:
        screen.line(msg("Wrote {puzzles} to {file}.", puzzles=found, file=out))
        screen.line(
            msg("To play them: calabresella puzzle train {file}", file=shell_quoted(str(out)))
        )
        return
    for puzzle in puzzles:
        show_question(screen, puzzle)
        show_solution(screen, puzzle)
    screen.line(
        msg(
            "Found {puzzles}. To keep them, add --seed {seed} --out FILE.", puzzles=found, seed=seed
        )
    )


def _say_too_few(found: int, count: int, seconds: float) -> None:
    print_note(
        msg(
            "Stopped after {time} with {found} of {wanted}: "
            "allow more with --seconds, or widen the filters.",
            time=plural("{count} second", "{count} seconds", seconds),
            found=found,
            wanted=plural("{count} puzzle", "{count} puzzles", count),
        )
    )
    if not found:
        click.get_current_context().exit(SOME_DEALS_BAD)


@subcommand(
    "make",
    summary=msg("A puzzle from your own position."),
    about=[
        msg("Turn a position into a puzzle for whoever is to play, or say why it is not one."),
        msg("It is a puzzle if exactly one idea reaches the target. It needs no theme."),
    ],
    examples=['calabresella puzzle make "..KQ6.2 2Q...AK ..AJ.Q7" --taken 14 --discard-points 1'],
)
@options.deal_options()
@options.file_option
@options.game_option
@number_option(
    "--target",
    msg("The soloist must reach it, the allies keep him below it. Default: what wins, 18."),
    most=_MOST_TARGET,
)
@option("--note", metavar="TEXT", help=msg("Your own words, shown with the puzzle."))
@path_option("--out", type=OUTPUT_FILE, help=msg("Write it to this file."))
@option("--append", is_flag=True, help=msg("Add it to the puzzles that the file has already."))
@options.force_option
@options.json_option
@options.solver_options
def make_command(
    described: Described,
    file: str | None,
    game: int | None,
    target: int | None,
    note: str | None,
    out: Path | None,
    append: bool,
    force: bool,
    as_json: bool,
    solver: Solver,
) -> None:
    _check_out(out, force=force, append=append)
    record = one_record(described, file, game)
    position = record.position()
    puzzle = make_puzzle(position, target=target, note=note, solver=solver)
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
