"""The `coach` command: one player's losses and leaks over many games."""

from collections.abc import Iterator
from pathlib import Path

import click

from calabresella.cli import options
from calabresella.cli.help import option, subcommand
from calabresella.cli.program import SOME_DEALS_BAD, print_error, print_warning
from calabresella.engine import Solver
from calabresella.formats import matches
from calabresella.formats.deal_files import Row, read_deals
from calabresella.formats.text import at_line
from calabresella.game import InputError, Pack, Rules
from calabresella.text import Message, joined, msg
from calabresella.training.coach import Coach, Coaching, JudgedDeal, by_rules, no_games_of, seat_of
from calabresella.training.progress import Progress
from calabresella.views import coach as told
from calabresella.views.blocks import Heading, Note, Verdict
from calabresella.views.data.common import print_json
from calabresella.views.data.match import parse_match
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
@click.argument("files", nargs=-1, type=options.INPUT_FILE)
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
    games = [*_games(files, pack, rules)]
    judge, deals, is_bad = Coach(Progress(progress), solver).judge, [], False
    with progress_bar(msg("Reviewing"), pack) as update:
        for done, (file, number, row) in enumerate(games):
            update(done / len(games))
            for warning in row.warnings:
                print_warning(msg("{file}, {fault}", file=file, fault=warning), pack)
            try:
                if row.record is None:
                    raise InputError(row.error or "")
                if seat := seat_of(player, row.record):
                    deals.append(judge(row.record, seat, source=(file, number)))
            except InputError as error:
                fault = error.message if row.error else at_line(row.line, error.message)
                print_error(msg("{file}, {fault}", file=file, fault=fault), pack)
                is_bad = True
    if not deals and is_bad:
        raise InputError(msg("none of the games could be judged."))
    if not deals:
        raise no_games_of(player, [row.record for _, _, row in games if row.record])
    for report in by_rules(deals):
        if as_json:
            print_json(told.coaching_data(report))
        else:
            _show(Screen(pack), report)
    if is_bad:
        click.get_current_context().exit(SOME_DEALS_BAD)


def _games(files: tuple[str, ...], pack: Pack, rules: Rules) -> Iterator[tuple[str, int, Row]]:
    """Yield each game of the files or of the user's matches, with its file and its number there."""
    for file in files or _own_matches(pack):
        is_one_of_many = len(files) > 1 and matches.is_match(file)
        if is_one_of_many and not matches.open_match(file, parse_match)[1].finished:
            continue
        for number, row in enumerate(read_deals(file, pack, rules=rules, may_guess=True), 1):
            yield file, number, row


def _own_matches(pack: Pack) -> list[str]:
    """Return the files of the user's matches that have a finished deal, the oldest first."""
    saved = matches.readable_matches(
        matches.usual_folder(), parse_match, lambda warning: print_warning(warning, pack)
    )
    if files := [file.path for file, match in saved if match.finished]:
        return files[::-1]
    raise InputError(msg("you have no finished deal yet: start a match with play, or name a file."))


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
