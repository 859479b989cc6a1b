"""The `solve` command: the value of a position and of each card, and a best line."""

from collections.abc import Sequence
from functools import partial

from calabresella.analysis.assumptions import assumptions
from calabresella.analysis.solve import solve
from calabresella.cli.deals import Analysis, Run, run_options, summary_option
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import Described, deal_options
from calabresella.engine import Solver, results
from calabresella.game import Record
from calabresella.text import msg
from calabresella.views.answers import PassedOut, Solved
from calabresella.views.data.analyses import SOLUTION, VALUE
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
    as_text = not (run.as_json or run.as_csv or summary)
    # A row and a summary have no room for the other discards, so they skip those searches.
    discards = not (run.as_csv or summary)
    solve_one = partial(_solve, as_text, discards, summary or value_only)
    if summary or value_only:
        together = partial(_values, as_text, discards)
        analysis = Analysis(solve_one, VALUE, show_solved, together=together, brief=value_in_brief)
    else:
        analysis = Analysis(solve_one, SOLUTION, show_solved)
    (run.summarise if summary else run.each)(described, analysis)


def _solve(
    as_text: bool, discards: bool, value_only: bool, record: Record, solver: Solver
) -> Solved | PassedOut:
    if record.is_passed_out:
        return PassedOut()
    if value_only:
        return _values(as_text, discards, [record], solver)[0]
    solution = solve(record.position(), solver=solver)
    found = assumptions(record, discards=discards, solver=solver)
    return Solved(solution.position, solution.result, found, solution)


def _values(
    as_text: bool, discards: bool, records: Sequence[Record], solver: Solver
) -> list[Solved]:
    positions = [each.position() for each in records]
    # Without the points taken there is no winner for the discard to change, so JSON skips it.
    assumed = [
        assumptions(each, discards=discards and (as_text or each.taken is not None), solver=solver)
        for each in records
    ]
    return list(map(Solved, positions, results(solver, positions), assumed))
