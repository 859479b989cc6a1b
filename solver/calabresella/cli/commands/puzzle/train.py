"""calabresella puzzle train"""

from pathlib import Path

import click

from calabresella.cli import declare
from calabresella.cli.commands.puzzle.coach import Coach
from calabresella.cli.commands.puzzle.options import progress_option, selection
from calabresella.cli.commands.puzzle.sitting import sit
from calabresella.cli.options import pack_option
from calabresella.formats.text import STANDARD_INPUT
from calabresella.game import InputError, Pack
from calabresella.puzzles.model import Puzzle
from calabresella.text import msg
from calabresella.training.progress import Progress
from calabresella.training.schedule import Training
from calabresella.views.terminal.screen import Screen


@declare.command(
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
@selection(to_play=True)
@declare.option(
    "--again", is_flag=True, help=msg("Every puzzle in order, even those you have tried.")
)
@progress_option
@pack_option
def command(
    puzzles: list[Puzzle], count: int | None, again: bool, progress: Path | None, pack: Pack
) -> None:
    given = click.get_current_context().params
    if given["file"] == STANDARD_INPUT:
        raise InputError(msg("train reads your cards from standard input: name a file of puzzles."))
    training = Training(puzzles, Progress(progress), in_order=again or bool(given["ids"]))
    sit(Coach(training, Screen(pack)), count)
