"""Finding merits on all of a solver's threads, which share out the queries or the cards."""

from array import array

from calabresella.engine._search import EXACT, NO_MERIT, QUERY_WORDS
from calabresella.engine.query import EVERY_CARD, Query, bits
from calabresella.engine.threads import ThreadPool
from calabresella.engine.worker import Worker
from calabresella.game import PACK, Card, Position

_BATCH_SIZES = (1024,) * 5 + (256, 64, 32, 8, 4, 2, 1, 1)
"""How many positions a thread takes at a time, by their tricks left: a few milliseconds' work."""
_DEEP_BATCH = 2
"""A batch this small holds deep searches, so the transposition table is cleared after each one."""
_TRICKS_WORTH_THREADS = 10
"""A position with fewer tricks than this is solved in less time than a thread takes to start."""


def solve_packed(
    pool: ThreadPool, points: bytes, queries: memoryview, *, by_card: bool
) -> memoryview:
    """Return the merit of each packed query, or with `by_card` one for each card of the pack."""
    size, width = len(queries) // QUERY_WORDS, len(PACK) if by_card else 1
    merits = memoryview(array("h", bytes(2 * size * width)))
    step = max(size, 1)
    if len(pool.workers) > 1 and size:
        step = _BATCH_SIZES[min(queries[1].bit_count(), len(_BATCH_SIZES) - 1)]
    starts = range(0, size, step)
    waiting = iter(starts)

    def work(worker: Worker) -> None:
        for start in waiting:
            rows = queries[start * QUERY_WORDS : (start + step) * QUERY_WORDS]
            answers = merits[start * width : (start + step) * width]
            if start and step <= _DEEP_BATCH:
                worker.searcher.clear()
            worker.solve(points, rows, EXACT, answers, by_card=by_card)

    pool.run(work, len(starts))
    return merits


def card_merits(pool: ThreadPool, position: Position, query: Query) -> dict[Card, int]:
    """Return the merit after each legal card of one position, in the order of the pack."""
    shares = [EVERY_CARD]
    if len(pool.workers) > 1 and position.tricks_left >= _TRICKS_WORTH_THREADS:
        shares = list(map(bits, position.interchangeable()))
    waiting = iter(shares)
    merits: dict[Card, int] = {}

    def work(worker: Worker) -> None:
        found = memoryview(array("h", [NO_MERIT] * len(PACK)))
        for cards in waiting:
            row = memoryview(array("q", query.packed(max(found), cards)))
            worker.solve(query.points, row, EXACT, found, by_card=True)
            merits.update(keyed_by_card(found))

    pool.run(work, len(shares))
    return dict(sorted(merits.items(), key=lambda pair: pair[0].order))


def keyed_by_card(merits: memoryview) -> dict[Card, int]:
    """Pair forty merits with the cards of the pack, and leave out the cards that have none."""
    return {card: merit for card, merit in zip(PACK, merits, strict=True) if merit != NO_MERIT}
