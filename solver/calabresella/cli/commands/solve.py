"""calabresella solve"""

from collections.abc import Sequence
from functools import partial

from calabresella.analysis.assumptions import assumptions
from calabresella.analysis.solve import evaluate, solve
from calabresella.cli.deals import Analysis, Run, run_options, summary_option
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import Described, deal_options
from calabresella.engine import Solver, results
from calabresella.game import Record
from calabresella.text import msg
from calabresella.views.data.solve import SOLUTION, VALUE, Solved
from calabresella.views.debrief import PassedOut
from calabresella.views.printers import View
from calabresella.views.terminal.solve import show_solved, value_in_brief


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
    # Only the full text lists the result of every possible discard, so only it needs the searches.
    is_full_text = run.whole_file is None and not (run.as_json or run.as_csv)
    view = View(VALUE, show_solved, value_in_brief)
    values = Analysis(partial(_value, discards=is_full_text), view, together=_values)
    if summary or value_only:
        run.each(described, values, summary=summary)
    else:
        run.each(described, Analysis(_solution, View(SOLUTION, show_solved)))


def _value(record: Record, solver: Solver, *, discards: bool) -> Solved | PassedOut:
    if record.is_passed_out:
        return PassedOut()
    position = record.position()
    result = evaluate(position, solver=solver)
    return Solved(position, result, assumptions(record, discards=discards, solver=solver))


def _values(records: Sequence[Record], solver: Solver) -> list[Solved]:
    positions = [record.position() for record in records]
    assumed = [assumptions(record, discards=False, solver=solver) for record in records]
    return list(map(Solved, positions, results(solver, positions), assumed))


def _solution(record: Record, solver: Solver) -> Solved | PassedOut:
    if record.is_passed_out:
        return PassedOut()
    solution = solve(record.position(), solver=solver)
    return Solved(solution.position, solution.result, assumptions(record, solver=solver), solution)
