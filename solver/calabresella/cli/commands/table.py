"""The `table` command: each seat's result as the soloist, and par."""

from collections.abc import Callable
from functools import partial

from calabresella.analysis.par import Game, Table, require_as_dealt, table
from calabresella.analysis.time_limits import usual_seconds
from calabresella.cli.deals import Analysis, Run, run_options
from calabresella.cli.help import subcommand
from calabresella.cli.options import Described, deal_options, search_limit_option
from calabresella.engine import Solver
from calabresella.game import Contract, Record
from calabresella.text import msg
from calabresella.views.data.analyses import TABLE
from calabresella.views.terminal.analyses import proved_note, show_table


@subcommand(
    "table",
    summary=msg("Who should have played: each seat as soloist, and par."),
    about=[
        msg(
            "Each seat as soloist after his best exchange, and par: the auction with all cards "
            "known."
        ),
        msg("In terziglio each seat tries all three contracts, unless --contract allows only one."),
    ],
    examples=[
        'calabresella table "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"',
        "calabresella table --file thursday.txt --rules terziglio --seconds 20",
    ],
)
@deal_options("contract", "players")
@search_limit_option
@run_options
def command(described: Described, seconds: float | None, run: Run) -> None:
    # Only --contract limits the auction. A record's own contract is just the one that was played.
    analyse = partial(_table, described.options.get("contract"), seconds)
    run.each(described, Analysis(analyse, TABLE, show_table, msg("Searching")))


def _table(
    contract: Contract | None,
    seconds: float | None,
    record: Record,
    solver: Solver,
    progress: Callable[[float, str], None] | None = None,
) -> Table:
    require_as_dealt(record)
    rules = record.rules
    chiamo = rules.terms(contract).calls_any_card if contract else rules.may_call_any_card
    games: list[Game] = []
    note = ""

    def add(game: Game) -> None:
        nonlocal note
        games.append(game)
        note = proved_note(rules, games)

    return table(
        record.deal,
        rules=rules,
        contract=contract,
        seconds=usual_seconds(seconds, chiamo=chiamo),
        progress=progress and (lambda done: progress(done, note)),
        on_game=add,
        solver=solver,
    )
