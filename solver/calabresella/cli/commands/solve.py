"""calabresella solve"""

from collections.abc import Callable, Sequence
from functools import partial

from calabresella.analysis.assumptions import assumptions, with_least_discard
from calabresella.analysis.solve import solve
from calabresella.cli.deals import Analysis, Run, run_options, summary_option
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import Described, deal_options
from calabresella.engine import Solver, results
from calabresella.game import Record
from calabresella.text import msg
from calabresella.views.answers import PassedOut, Solved
from calabresella.views.data.analyses import SOLUTION, VALUE
from calabresella.views.printers import View
from calabresella.views.terminal.analyses import show_solved, value_in_brief


@subcommand(
    "solve",
    summary=msg("The value of a position, of every card, and a best line."),
    about=[
        msg("The value of a position and of every legal card, and a best line to the end."),
        msg(
            "Without --discard the hands are as they stand at the first lead. With it they are as "
            "dealt, and the call and the exchange are applied first. Hands of fewer than 12 "
            "cards are an ending."
        ),
    ],
    examples=[
        'calabresella solve "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"',
        'calabresella solve "..KQ6.2 2Q...AK ..AJ.Q7" --taken 14 --discard-points 1',
        "calabresella solve --file deals.csv --value-only --csv",
    ],
)
@deal_options()
@option("--value-only", is_flag=True, help=msg("Skip the cards and the line: much faster."))
@summary_option
@run_options
def command(described: Described, value_only: bool, summary: bool, run: Run) -> None:
    # JSON and CSV count no point in an unknown discard. Text takes the fewest that it can hold.
    as_text = not (run.as_json or run.as_csv or summary)
    # A row and a summary have no room for the other discards, so they skip those searches.
    discards = not (run.as_csv or summary)
    if summary or value_only:
        values = partial(_values, as_text=as_text, discards=discards)
        view = View(VALUE, show_solved, value_in_brief)
        analysis = Analysis(partial(_value, values), view, together=values)
        run.each(described, analysis, summary=summary)
    else:
        solution = partial(_solution, as_text=as_text, discards=discards)
        run.each(described, Analysis(solution, View(SOLUTION, show_solved)))


def _value(
    values: Callable[[Sequence[Record], Solver], list[Solved]], record: Record, solver: Solver
) -> Solved | PassedOut:
    return PassedOut() if record.is_passed_out else values([record], solver)[0]


def _values(
    records: Sequence[Record], solver: Solver, *, as_text: bool, discards: bool
) -> list[Solved]:
    positions = [(with_least_discard(each) if as_text else each).position() for each in records]
    assumed = [assumptions(record, discards=discards, solver=solver) for record in records]
    return list(map(Solved, positions, results(solver, positions), assumed))


def _solution(
    record: Record, solver: Solver, *, as_text: bool, discards: bool
) -> Solved | PassedOut:
    if record.is_passed_out:
        return PassedOut()
    solution = solve((with_least_discard(record) if as_text else record).position(), solver=solver)
    found = assumptions(record, discards=discards, solver=solver)
    return Solved(solution.position, solution.result, found, solution)
