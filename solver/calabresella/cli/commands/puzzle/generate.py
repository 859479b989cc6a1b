"""calabresella puzzle generate"""

import secrets
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import click

from calabresella.analysis.batches.workers import Workers
from calabresella.cli import declare, options
from calabresella.cli.commands.puzzle.options import level_option, parse_range, theme_option
from calabresella.cli.program import SOME_DEALS_BAD, print_note
from calabresella.cli.prompt import shell_quoted
from calabresella.formats.output import check_writable
from calabresella.game import InputError, Pack, Rules, Side
from calabresella.puzzles.files import write_puzzles
from calabresella.puzzles.making.generate import generate_puzzles
from calabresella.puzzles.model import Kind, Puzzle, Theme
from calabresella.puzzles.stored import to_dict
from calabresella.text import msg, plural
from calabresella.views.data.common import print_json
from calabresella.views.terminal.puzzles.puzzle import show_question, show_solution
from calabresella.views.terminal.screen import Screen, progress_bar
from calabresella.views.words import rules_in_words

_USUAL_SECONDS = 120
_SEEDS = 1_000_000


@declare.command(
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
@declare.option(
    "--count", type=click.IntRange(1), default=10, metavar="N", help=msg("How many. Default: 10.")
)
@declare.option(
    "--seed", type=click.IntRange(0), metavar="N", help=msg("The same seed gives the same puzzles.")
)
@declare.option(
    "--out", type=options.OUTPUT_FILE, metavar="FILE", help=msg("Write them to this file.")
)
@declare.option(
    "--kind",
    type=click.Choice(Kind, case_sensitive=False),
    help=msg("Default: play, or exchange for one of its themes. Safety hides the allies' cards."),
)
@declare.option("--side", type=click.Choice(Side, case_sensitive=False), help=msg("Default: both."))
@theme_option
@level_option
@declare.option("--tricks", metavar="N", help=msg("From 3 to 12, or a range. Default: 3-9."))
@options.rules_option
@options.seconds_option(
    msg("Stop then, with what is found. Default: 120, or --count if that is more.")
)
@options.force_option
@options.pack_option
@options.json_option
@options.jobs_option
@options.memory_option
@options.scheduler_option
def command(
    count: int,
    seed: int | None,
    out: Path | None,
    kind: Kind | None,
    side: Side | None,
    themes: tuple[Theme, ...],
    levels: tuple[int, ...],
    tricks: str | None,
    rules: Rules,
    seconds: float | None,
    force: bool,
    pack: Pack,
    as_json: bool,
    jobs: int | None,
    memory: int,
    scheduler: str | None,
) -> None:
    if out:
        check_writable(out, force=force)
    elif force:
        raise InputError(msg("--force replaces the file of --out, but there is none: add --out."))
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    seconds = seconds or max(_USUAL_SECONDS, count)
    search = generate_puzzles(
        count,
        seed=seed,
        rules=rules,
        kind=kind,
        side=side,
        themes=themes,
        levels=levels,
        tricks=None if tricks is None else parse_range("--tricks", tricks),
        seconds=seconds,
        workers=Workers(jobs, memory, scheduler),
    )
    puzzles = _collect(search, count, as_json)
    if out and puzzles:
        write_puzzles(out, puzzles, force=force)
    if not as_json and puzzles:
        _report(Screen(pack), puzzles, seed, out)
    if len(puzzles) < count:
        _say_too_few(len(puzzles), count, seconds)


def _collect(search: Generator[Puzzle, None, None], count: int, as_json: bool) -> list[Puzzle]:
    puzzles = []
    with progress_bar(msg("Dealing")) as update, closing(search):
        for puzzle in search:
            puzzles.append(puzzle)
            update(
                len(puzzles) / count,
                msg("{found} of {count} found", found=len(puzzles), count=count),
            )
            if as_json:
                print_json(to_dict(puzzle))
    return puzzles


def _report(screen: Screen, puzzles: list[Puzzle], seed: int, out: Path | None) -> None:
    values = {"rules": rules_in_words(puzzles[0].rules), "seed": seed}
    found = plural(
        "{count} puzzle ({rules}, seed {seed})",
        "{count} puzzles ({rules}, seed {seed})",
        len(puzzles),
        **values,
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
