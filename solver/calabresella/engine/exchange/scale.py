"""A choice's *score* is one number that ranks it by payment, and then by points."""

from bisect import bisect_left
from functools import cache

from calabresella.engine.query import ALLIES_CAPPOTTO
from calabresella.game import Position

# A unit of payment adds this to a score, which outweighs any difference in points.
PAYMENT_WEIGHT = 4096
WORST_SCORE = -(1 << 62)


class Scale:
    """Turns the merit of a choice into its score, and back.

    Where the discard does not count, it takes its points out of the game, so a choice with fewer
    points may be paid more. Otherwise scores are in the order of merits. With `by_payment`, all
    merits that are paid the same have the same score.
    """

    def __init__(self, start: Position, by_payment: bool) -> None:
        self._start, self._by_payment = start, by_payment
        self._scores = cache(self._list_scores)
        self.varies = start.rules.discard_to_soloist or not start.rules.discard_counts
        """Whether the score of a merit depends on the points in the discard."""

    def score(self, merit: int, discarded: int) -> int:
        return self._scores(discarded * self.varies)[merit - ALLIES_CAPPOTTO]

    def least_merit(self, score: int, discarded: int) -> int:
        """Return the least merit that earns `score` after a discard of `discarded` points."""
        return ALLIES_CAPPOTTO + bisect_left(self._scores(discarded * self.varies), score)

    def _list_scores(self, discarded: int) -> list[int]:
        """List the score of every merit, from the allies' cappotto to the soloist's."""
        position, total = self._start.with_discard(discarded), self._start.rules.total
        least, most, pays_cappotto = position.taken, position.total, position.terms.pays_stake
        results = [position.result(min(max(points, least), most)) for points in range(total + 1)]
        worst, best = (position.result(points, cappotto=pays_cappotto) for points in (least, most))
        if self._by_payment:
            return [(result.payment or 0) * PAYMENT_WEIGHT for result in (worst, *results, best)]
        first, *scores, last = (
            (result.payment or 0) * PAYMENT_WEIGHT + 3 * result.points + 1
            for result in (worst, *results, best)
        )
        return [first - 1, *scores, last + 1]
