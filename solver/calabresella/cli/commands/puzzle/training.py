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
from calabresella.text import Remedy, msg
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
        msg("Play the puzzles of a FILE, or the shipped book and the errors of your own games."),
        msg(
            "Type a card, or hint, show, skip, rules or quit. Any card that still reaches the "
            "target is accepted. Your level follows your first tries, and the puzzles that you "
            "miss come back."
        ),
    ],
    examples=[
        "calabresella puzzle train",
        "calabresella puzzle train --rules foster --theme squeeze --count 5",
    ],
)
@selection
@option("--again", is_flag=True, help=msg("Every puzzle in order, even those you have tried."))
@option("--deck", is_flag=True, help=msg("Only the errors from your own games."))
@progress_option
@pack_option
def train_command(
    puzzles: list[Puzzle],
    count: int | None,
    again: bool,
    deck: bool,
    progress: Path | None,
    pack: Pack,
) -> None:
    given = click.get_current_context().params
    if given["file"] == STANDARD_INPUT:
        raise InputError(msg("train reads your cards from standard input: name a file of puzzles."))
    is_selection = any(given[name] for name in ("file", "kind", "themes", "levels", "ids"))
    if deck and is_selection:
        raise InputError(msg("--deck takes no file and no filter: drop one or the other."))
    in_order, with_deck = again or bool(given["ids"]), deck or not (is_selection or again)
    training = Training(
        [] if deck else puzzles, Progress(progress), in_order=in_order, with_deck=with_deck
    )
    if deck and not training.on_offer():
        raise InputError(
            msg("your deck is empty. It fills with your errors, as you play or use the coach.")
        ).mended_by(Remedy.use("coach"))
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
