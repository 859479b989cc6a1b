"""Results with best play, for one position or for many in one call."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from calabresella.engine._search import NO_MERIT
from calabresella.engine.merits import card_merits, keyed_by_card, solve_packed
from calabresella.engine.query import EVERY_CARD, Bits, bits, query_for, result_for
from calabresella.engine.solver import Solver, pool_of
from calabresella.game import PACK, Card, Position, Result

Line = tuple[Card, ...]


def result(solver: Solver, position: Position) -> Result:
    merit = pool_of(solver).workers[0].merit(query_for(position, cappotto=True))
    return result_for(position, merit)


def card_results(solver: Solver, position: Position) -> dict[Card, Result]:
    query = query_for(position, cappotto=True)
    return _as_results(position, card_merits(pool_of(solver), position, query))


def best_line(solver: Solver, position: Position) -> Line:
    worker, query = pool_of(solver).workers[0], query_for(position, cappotto=True)
    return worker.line(query, worker.merit(query))


def best_play(solver: Solver, position: Position) -> tuple[Result, dict[Card, Result], Line]:
    """Return the result, each legal card's result and a best line, from one set of searches."""
    pool, query = pool_of(solver), query_for(position, cappotto=True)
    merits = card_merits(pool, position, query)
    choose = max if position.seat_in_turn is position.soloist else min
    merit = choose(merits.values()) if merits else query.least
    line = pool.workers[0].line(query, merit, bits(c for c in merits if merits[c] == merit))
    return result_for(position, merit), _as_results(position, merits), line


def values(solver: Solver, positions: Sequence[Position]) -> list[int]:
    """Return the soloist's final points in each position."""
    return list(_merits(solver, positions, cappotto=False))


def results(solver: Solver, positions: Sequence[Position]) -> list[Result]:
    return list(map(result_for, positions, _merits(solver, positions, cappotto=True)))


def each_card_results(
    solver: Solver, positions: Sequence[Position], cards: Iterable[Card] | None = None
) -> list[dict[Card, Result]]:
    """Return, for each position, the result after every legal card, or only after `cards`.

    Layouts that share a hand are solved more quickly if they are neighbours in `positions`.
    """
    found: list[dict[Card, int]] = []
    wanted, width = EVERY_CARD if cards is None else bits(set(cards)), len(PACK)
    for points, queries in _packed(positions, wanted, cappotto=True):
        merits = solve_packed(pool_of(solver), points, queries, by_card=True)
        found += (keyed_by_card(merits[at : at + width]) for at in range(0, len(merits), width))
    return list(map(_as_results, positions, found))


def _merits(solver: Solver, positions: Sequence[Position], *, cappotto: bool) -> Iterator[int]:
    for points, queries in _packed(positions, EVERY_CARD, cappotto=cappotto):
        yield from solve_packed(pool_of(solver), points, queries, by_card=False)


def _packed(
    positions: Sequence[Position], cards: Bits, *, cappotto: bool
) -> Iterator[tuple[bytes, memoryview]]:
    """Pack neighbouring positions into one buffer for as long as their card points are the same."""
    queries = (query_for(position, cappotto=cappotto) for position in positions)
    for points, neighbours in groupby(queries, lambda query: query.points):
        words = array("q")
        for query in neighbours:
            words.extend(query.packed(NO_MERIT, cards))
        yield points, memoryview(words)


def _as_results(position: Position, merits: Mapping[Card, int]) -> dict[Card, Result]:
    by_merit = {merit: result_for(position, merit) for merit in set(merits.values())}
    return {card: by_merit[merit] for card, merit in merits.items()}
