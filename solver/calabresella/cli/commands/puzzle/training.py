"""calabresella puzzle train and stats"""

from pathlib import Path

import click

from calabresella.cli.commands.puzzle.options import selection
from calabresella.cli.commands.puzzle.trainer import Trainer
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import (
    OUTPUT_FILE,
    json_option,
    pack_option,
    path_option,
)
from calabresella.formats.text import STANDARD_INPUT
from calabresella.game import InputError, Pack
from calabresella.puzzles.model import Puzzle
from calabresella.text import msg
from calabresella.training.progress import Progress, default_path
from calabresella.training.trainer import Stats, Training, stats
from calabresella.views.data.common import print_json
from calabresella.views.data.puzzles import stats_data
from calabresella.views.terminal.puzzles.training import show_stats
from calabresella.views.terminal.screen import Screen

progress_option = path_option(
    "--progress",
    type=OUTPUT_FILE,
    help=msg("Where results are kept. Default: in your data folder."),
)


@subcommand(
    "train",
    summary=msg("Solve puzzles at your level, against the most testing defence."),
    about=[
        msg("Play the puzzles of a FILE, or of the shipped book for your rules."),
        msg(
            "Type a card, or hint, show, skip, rules or quit. Any card that still reaches the "
            "target is accepted. Only the first try at a puzzle counts. Your level follows your "
            "results, and the puzzles that you miss come back."
        ),
    ],
    examples=[
        "calabresella puzzle train",
        "calabresella puzzle train --rules foster --theme squeeze --count 5",
    ],
)
@selection
@option("--again", is_flag=True, help=msg("Every puzzle in order, even those you have tried."))
@progress_option
@pack_option
def train_command(
    puzzles: list[Puzzle], count: int | None, again: bool, progress: Path | None, pack: Pack
) -> None:
    given = click.get_current_context().params
    if given["file"] == STANDARD_INPUT:
        raise InputError(msg("train reads your cards from standard input: name a file of puzzles."))
    training = Training(puzzles, Progress(progress), in_order=again or bool(given["ids"]))
    Trainer(training, Screen(pack)).train(count)


@subcommand(
    "stats",
    summary=msg("Your results, by theme and by level."),
    about=[msg("How many puzzles you solved at the first try and without a hint.")],
    examples=["calabresella puzzle stats"],
)
@progress_option
@json_option
def stats_command(progress: Path | None, as_json: bool) -> None:
    path = progress or default_path()
    results = stats(Progress(path)) if path.exists() else Stats()
    if as_json:
        print_json(stats_data(results))
    else:
        show_stats(Screen(), results, path)
