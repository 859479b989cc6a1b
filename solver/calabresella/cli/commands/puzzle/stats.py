"""calabresella puzzle stats"""

from pathlib import Path

from calabresella.cli import declare
from calabresella.cli.commands.puzzle.options import progress_option
from calabresella.cli.options import json_option
from calabresella.puzzles.files import BOOKS, book, safety_book
from calabresella.text import msg
from calabresella.training.progress import Progress, default_path
from calabresella.training.schedule import Stats, stats
from calabresella.views.data.common import print_json
from calabresella.views.data.puzzles import stats_data
from calabresella.views.terminal.puzzles.stats import show_stats
from calabresella.views.terminal.screen import Screen


@declare.command(
    "stats",
    summary=msg("Your results, by theme and by level."),
    about=[msg("How many puzzles you solved at the first try and without a hint.")],
    examples=["calabresella puzzle stats"],
)
@progress_option
@json_option
def command(progress: Path | None, as_json: bool) -> None:
    path = progress or default_path()
    results = stats(Progress(path)) if path.exists() else Stats()
    if as_json:
        print_json(stats_data(results))
    else:
        show_stats(Screen(), results, path, elsewhere=results.due and _due_elsewhere(path))


def _due_elsewhere(path: Path) -> int:
    """A teacher's puzzles, and those that a newer book has dropped."""
    progress, shipped = (
        Progress(path),
        [puzzle for name in BOOKS for puzzle in (*book(name), *safety_book(name))],
    )
    return stats(progress).due - stats(progress, among=shipped).due
