"""The means over a file as data."""

from calabresella.analysis.summary import Summary
from calabresella.game.record import Assumed
from calabresella.views.data.common import Data

_DIGITS = 4


def summary_data(summary: Summary) -> Data:
    means = {"points": summary.points, "payment": summary.payment, "win_rate": summary.win_rate}
    counts = {each: summary.assumed[each] for each in Assumed if summary.assumed[each]}
    return {
        "rules": list(summary.rules),
        "deals": summary.deals,
        **{key: mean and round(mean, _DIGITS) for key, mean in means.items()},
        "wins": summary.wins,
        "paid": summary.paid,
        "cappotti": summary.cappotti,
        "passed_out": summary.passed_out,
        "errors": summary.bad,
        "proved": not summary.unproved,
        "assumed": list(counts),
        "assumed_in": counts,
    }
