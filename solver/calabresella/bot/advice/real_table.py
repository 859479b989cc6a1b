"""From a deal's value with open cards to what it pays when nobody sees the other hands.

Defence is harder blind than solo play, so the soloist makes more than the value. His points are
taken to lie on a bell curve about a straight line in the value, cut off at none and at all.
"""

from functools import lru_cache
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

from calabresella.game import BRITANNICA, Position, Terms


class Correction(NamedTuple):
    """In a game of 35 points. Other totals are scaled."""

    base: float
    slope: float
    spread: float

    def chances(self, value: int, total: int) -> list[float]:
        """The chance of each number of points, from none to `total`."""
        scale = max(total, 1) / BRITANNICA.total
        curve = NormalDist(self.base * scale + self.slope * value, self.spread * scale)
        below = [0.0, *(curve.cdf(points + 0.5) for points in range(total)), 1.0]
        return [upper - lower for lower, upper in pairwise(below)]


# benchmarks/real_table.py fits them to games between bots.
FOR_A_MARGIN = Correction(base=2.95, slope=0.925, spread=3.83)
FOR_A_STAKE = Correction(base=4.48, slope=0.903, spread=6.08)


class Outlook(NamedTuple):
    payment: float
    """The mean from each ally."""
    win_rate: float


def at_a_real_table(position: Position, value: int) -> Outlook:
    """What to expect of a game whose value at the first lead is this."""
    return _outlook(position.terms, position.total, value)


@lru_cache(1024)
def _outlook(terms: Terms, total: int, value: int) -> Outlook:
    correction = FOR_A_STAKE if terms.pays_stake else FOR_A_MARGIN
    payment = win_rate = 0.0
    for points, chance in enumerate(correction.chances(value, total)):
        # All the points nearly always come with all the tricks.
        paid = terms.payment(points, total, cappotto=points in (0, total))
        payment += chance * paid
        win_rate += chance * (paid > 0)
    return Outlook(payment, win_rate)
