"""calabresella puzzle export"""

from pathlib import Path

from calabresella.analysis.batches.workers import Workers
from calabresella.cli import declare
from calabresella.cli.commands.puzzle.options import selection
from calabresella.cli.options import jobs_option, memory_option, pack_option
from calabresella.cli.pages import page_options, say_written
from calabresella.formats.output import whole_file
from calabresella.game import Pack
from calabresella.puzzles.model import Puzzle
from calabresella.text import msg, plural
from calabresella.views.terminal.screen import Screen, progress_bar
from calabresella.web.pages.export import USUAL_TITLE, export_each, export_page


@declare.command(
    "export",
    summary=msg("Puzzles as one web page, to play offline or to print."),
    about=[
        msg("Write puzzles as one web page that plays like the trainer and needs no server."),
        msg(
            "Printed, the page is a worksheet with the solutions at the end. A hundred puzzles "
            "take at most 3 MB: where a long one has too many winning lines, the page judges the "
            "card that leaves those it holds, and plays the rest itself."
        ),
    ],
    examples=[
        'calabresella puzzle export --level 1 --count 10 --title "Lesson 1" --out lesson.html'
    ],
)
@selection(to_play=True)
@page_options(USUAL_TITLE)
@pack_option
@jobs_option
@memory_option
def command(
    puzzles: list[Puzzle],
    count: int | None,
    out: Path,
    title: str,
    force: bool,
    pack: Pack,
    jobs: int | None,
    memory: int,
) -> None:
    with whole_file(out, force=force) as page, progress_bar(msg("Puzzles")) as update:
        chosen = export_each(puzzles[:count], pack, Workers(jobs, memory), update)
        page.write(export_page(chosen, title, pack))
    say_written(plural("{count} puzzle", "{count} puzzles", len(chosen)), out)
    if cut := sum(not puzzle.complete for puzzle in chosen):
        Screen().show(
            msg("In {cut} of them the page plays out some winning side lines itself.", cut=cut)
        )
