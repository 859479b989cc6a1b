"""The `report` command: a deal or a played game as one web page."""

from dataclasses import replace
from pathlib import Path

from calabresella.cli import options
from calabresella.cli.deals import one_record
from calabresella.cli.help import subcommand
from calabresella.cli.hidden import HiddenOptions, hidden_options
from calabresella.cli.options import Described
from calabresella.engine import Solver
from calabresella.formats.output import check_writable, write_whole
from calabresella.text import msg
from calabresella.views.terminal.screen import progress_bar
from calabresella.views.voices import CardVoice
from calabresella.web.pages.report import USUAL_TITLE, report_page


@subcommand(
    "report",
    summary=msg("A deal or a played game as one web page."),
    about=[
        msg("Write a deal or a played game as one web page."),
        msg(
            "The page steps through the cards with the value of each, marks the mistakes, and "
            "charts the value. Where the play stops, best play goes on to the last trick. It "
            "needs no server."
        ),
    ],
    examples=[
        'calabresella report "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ" \\\n'
        '      --play "S7 S2 S5" --out game.html'
    ],
)
@options.deal_options()
@options.file_option
@options.game_option
@options.page_options(USUAL_TITLE)
@hidden_options
@options.search_limit_option
@options.solver_options
def command(
    described: Described,
    file: str | None,
    game: int | None,
    out: Path,
    title: str,
    force: bool,
    judging: HiddenOptions,
    seconds: float | None,
    solver: Solver,
) -> None:
    record = one_record(replace(described, may_guess=True), file, game)
    pack = CardVoice(described.pack).of_game(record).pack
    check_writable(out, force=force)
    with progress_bar(msg("Reviewing")) as update:
        reviewed, hidden = judging.reviews(record, seconds, solver, update)
        page = report_page(reviewed, title=title, pack=pack, solver=solver, hidden=hidden)
    write_whole(out, page, force=force)
    options.print_written(msg("the report"), out)
