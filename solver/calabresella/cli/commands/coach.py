"""The `coach` command: one player's losses and leaks over many games."""

from collections.abc import Iterator
from pathlib import Path

import click

from calabresella.cli import options
from calabresella.cli.help import option, subcommand
from calabresella.cli.program import SOME_DEALS_BAD, print_error, print_warning
from calabresella.engine import Solver
from calabresella.formats.deal_files import read_deals
from calabresella.formats.matches import is_match, usual_folder
from calabresella.game import InputError, Pack, Record, Rules
from calabresella.text import Message, joined, msg
from calabresella.training.coach import Coach, Coaching, JudgedDeal, by_rules, no_games_of
from calabresella.training.progress import Progress
from calabresella.views import coach as told
from calabresella.views.blocks import Heading, Note, Verdict
from calabresella.views.data.common import print_json
from calabresella.views.data.match import finished_games, open_match
from calabresella.views.terminal.screen import Screen, progress_bar

_MOST_EXAMPLES = 3


@subcommand(
    "coach",
    summary=msg("What one player keeps getting wrong, over many games."),
    about=[
        msg(
            "Judge each choice of one player by what he could see, in records, sheets and saved "
            "matches. With no file it reads your own matches. Each clear error goes into your own "
            "deck, which puzzle train sets."
        )
    ],
    examples=["calabresella coach", "calabresella coach thursday.txt friday.csv --player Anna"],
)
@click.argument("files", nargs=-1, type=options.INPUT_FILE, metavar="[FILE]...")
@option("--player", metavar="NAME", help=msg("The player's name, or a seat. A match needs none."))
@options.path_option(
    "--progress", help=msg("Where results are kept. Default: in your data folder.")
)
@options.rules_option
@options.pack_option
@options.json_option
@options.solver_options
def command(
    files: tuple[str, ...],
    player: str | None,
    progress: str | None,
    rules: Rules,
    pack: Pack,
    as_json: bool,
    solver: Solver,
) -> None:
    faults, deals = list[str](), []
    if files:
        games = [*_games_in(files, pack, rules, faults)]
    elif not (games := finished_games(usual_folder(), lambda note: print_warning(note, pack))):
        raise InputError(
            msg("you have no finished deal yet: start a match with play, or name a file.")
        )
    with progress_bar(msg("Reviewing"), pack) as update:
        for deal in Coach(Progress(progress), solver).follow(player, games, faults.append):
            deals.append(deal)
            update(len(deals) / len(games))
    for fault in faults:
        print_error(fault, pack, typed=frozenset())
    if not deals and faults:
        raise InputError(msg("none of the games could be judged."))
    if not deals:
        raise no_games_of(player, [record for record, _ in games])
    for report in by_rules(deals):
        if as_json:
            print_json(told.coaching_data(report))
        else:
            _show(Screen(pack), report)
    if faults:
        click.get_current_context().exit(SOME_DEALS_BAD)


def _games_in(
    files: tuple[str, ...], pack: Pack, rules: Rules, faults: list[str]
) -> Iterator[tuple[Record, tuple[str, int]]]:
    """Yield each game with its file and its number there. A file named twice is read once."""
    for file in dict.fromkeys(files):
        if len(files) > 1 and is_match(file) and not open_match(file)[1].finished:
            continue
        for number, row in enumerate(read_deals(file, pack, rules=rules, may_guess=True), 1):
            for warning in row.warnings:
                print_warning(msg("{file}, {fault}", file=file, fault=warning), pack)
            if row.record:
                yield row.record, (file, number)
            else:
                faults.append(msg("{file}, {fault}", file=file, fault=row.error))


def _show(screen: Screen, report: Coaching) -> None:
    screen.show(*told.summary_blocks(report), "")
    if len(bars := told.trend(report)) > 1:
        chart = screen.grid(1)
        for deals, length, mean in bars:
            chart.add_row(deals, *map(screen.text, ["█" * round(length * screen.width / 2), mean]))
        screen.show(Heading(msg("Your loss a deal, from the first deals to the latest")), chart, "")
    none = msg("No clear error was found that cost you anything.")
    screen.show(Heading(msg("Your costliest leaks")) if report.leaks else none)
    for leak in report.leaks:
        screen.show("", Verdict(told.leak_in_words(report, leak)))
        for deal, loss in leak.errors[:_MOST_EXAMPLES]:
            screen.show(joined(["-", _place(deal), told.error_in_words(deal, loss)]))
        if others := [_place(deal) for deal, _ in leak.errors[_MOST_EXAMPLES:]]:
            screen.show(Note(joined([msg("Also:"), *dict.fromkeys(others)])))
        learn = f"calabresella puzzle learn {leak.habit.chapter} --rules {report.rules.base}"
        screen.show(msg("To study it: {command}", command=learn))
    if report.leaks:
        screen.show("", msg("To practise your own errors: calabresella puzzle train --deck"), "")


def _place(deal: JudgedDeal) -> Message:
    file, number = deal.source
    return msg("{file}, game {number}.", file=Path(file).name, number=number)
