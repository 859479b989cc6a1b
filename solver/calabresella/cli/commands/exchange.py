"""The `exchange` command: the best call, give and discard with all cards known."""

from collections.abc import Callable
from functools import partial
from typing import Any

from calabresella.analysis.exchange import ExchangeProgress, Ranking, best_exchange, rank_exchanges
from calabresella.analysis.par import require_as_dealt
from calabresella.analysis.time_limits import usual_seconds
from calabresella.cli.deals import Analysis, Run, run_options, summary_option
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import Described, deal_options, number_option, search_limit_option
from calabresella.engine import Solver
from calabresella.game import InputError, Record
from calabresella.text import msg
from calabresella.views.answers import PassedOut
from calabresella.views.data.analyses import RANKING
from calabresella.views.terminal.analyses import progress_note, show_ranking


@subcommand(
    "exchange",
    summary=msg("The best call, give and discard."),
    about=[
        msg("The best give and discard for each call that an ally can answer, and for no call."),
        msg(
            "The hands are as dealt, and all cards are seen. --call, --give or --discard fixes "
            "that part. Choices that make no difference are shown as one."
        ),
    ],
    examples=[
        'calabresella exchange "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ" --soloist second',
        "calabresella exchange --file deals.txt --best --json",
    ],
)
@deal_options("contract", "soloist", "call", "give", "discard", "players")
@option("--best", is_flag=True, help=msg("Find one best choice only: the fastest."))
@number_option("--top", msg("Find the N best choices."))
@option("--all", "every", is_flag=True, help=msg("Value every choice: slow."))
@search_limit_option
@summary_option
@run_options
def command(
    described: Described,
    best: bool,
    top: int | None,
    every: bool,
    seconds: float | None,
    summary: bool,
    run: Run,
) -> None:
    if best + bool(top) + every > 1:
        raise InputError(msg("--best, --top and --all cannot be used together: choose one."))
    if summary and (top or every):
        raise InputError(msg("--summary counts the best choice only: drop --top and --all."))
    search = partial(_search, best or summary, top, every, seconds)
    analysis = Analysis(search, RANKING, show_ranking, msg("Searching"))
    (run.summarise if summary else run.each)(described, analysis)


def _search(
    best: bool,
    top: int | None,
    every: bool,
    seconds: float | None,
    record: Record,
    solver: Solver,
    progress: Callable[[float, str], None] | None = None,
) -> Ranking | PassedOut:
    if record.is_passed_out:
        return PassedOut()
    require_as_dealt(record)

    def report(step: ExchangeProgress) -> None:
        if progress:
            progress(step.done, progress_note(record.rules, step.best))

    options: dict[str, Any] = {
        "rules": record.rules,
        "contract": record.contract,
        "call": record.call,
        "give": record.give,
        "discard": record.discard,
        "seconds": usual_seconds(seconds, chiamo=record.terms.calls_any_card),
        "progress": report if progress else None,
        "solver": solver,
    }
    if best:
        choice = best_exchange(record.deal, record.soloist, **options)
        return Ranking((choice,), {}, choice.proved, record.deal, record.soloist)
    return rank_exchanges(record.deal, record.soloist, top=top, every=every, **options)
