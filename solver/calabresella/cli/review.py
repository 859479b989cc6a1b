"""calabresella review"""

from collections.abc import Callable
from functools import partial

import click

from calabresella.analysis.limits import usual_seconds
from calabresella.analysis.review import Review, review
from calabresella.cli.files import Analysis, Run, run_options
from calabresella.cli.options import Described, deal_options, search_limit_option
from calabresella.engine import Solver
from calabresella.formats.record import Record
from calabresella.views.review import REVIEW


@click.command("review", short_help="What the exchange and each card of a played game cost.")
@deal_options()
@search_limit_option
@run_options
def command(described: Described, seconds: float | None, run: Run) -> None:
    """A played game, whole or in part, against best play.

    With --discard the hands are as dealt, and the call and the exchange are reviewed too. Without
    it the play alone is. If you remember only the last tricks, give that ending, and write x for
    any small card (7 to 4).

    \b
    Examples:
      calabresella review --file game.txt
      calabresella review "..KQx.2 2Q...AK ..AJ.Qx" --taken 14 --play "C2 CK C4 DK"
    """
    run.each(described, Analysis(partial(_review, seconds), REVIEW, "Reviewing"))


def _review(
    seconds: float | None,
    record: Record,
    solver: Solver,
    progress: Callable[[float], None] | None = None,
) -> Review:
    limit = usual_seconds(seconds, chiamo=record.is_chiamo)
    return review(record, seconds=limit, progress=progress, solver=solver)
