"""Questions about many positions at once. Layouts of one hand are quickest side by side."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from calabresella.engine._search import BOUND, EXACT, NO_MERIT, STAKE
from calabresella.engine.batch import solve_packed
from calabresella.engine.cards import by_card
from calabresella.engine.query import EVERY_CARD, bits, query_for, result_for
from calabresella.engine.solver import Solver, pool_of
from calabresella.game import PACK, Card, IllegalError, Position, Result
from calabresella.text import msg

Positions = Sequence[Position]
Cards = Iterable[Card] | None
"""The only cards to ask about, or None for every legal one."""


def values(solver: Solver, positions: Positions) -> list[int]:
    """The soloist's final points in each."""
    return _merits(solver, positions, _exactly(positions), cappotto=False)


def results(solver: Solver, positions: Positions) -> list[Result]:
    merits = _merits(solver, positions, _exactly(positions), cappotto=True)
    return list(map(result_for, positions, merits))


def reaching(solver: Solver, positions: Positions, target: int | None = None) -> list[bool]:
    """Whether the soloist takes `target` points in each, or else those that win it."""
    asks = [(BOUND, position.target if target is None else target) for position in positions]
    bounds = _merits(solver, positions, asks, cappotto=False)
    return [bound >= needed for bound, (_, needed) in zip(bounds, asks, strict=True)]


def card_values(solver: Solver, positions: Positions, cards: Cards = None) -> list[dict[Card, int]]:
    return _card_merits(solver, positions, _exactly(positions), cards, cappotto=False)


def each_card_results(
    solver: Solver, positions: Positions, cards: Cards = None
) -> list[dict[Card, Result]]:
    found = _card_merits(solver, positions, _exactly(positions), cards, cappotto=True)
    return [
        {card: result_for(position, merit) for card, merit in merits.items()}
        for position, merits in zip(positions, found, strict=True)
    ]


def card_payments(
    solver: Solver, positions: Positions, cards: Cards = None
) -> list[dict[Card, int]]:
    """What each ally pays. A stake needs no exact points, and is several times quicker."""
    found = _card_merits(solver, positions, _for_payment(positions), cards, cappotto=True)
    answers = []
    for position, merits in zip(positions, found, strict=True):
        paid = {merit: result_for(position, merit).payment or 0 for merit in set(merits.values())}
        answers.append({card: paid[merit] for card, merit in merits.items()})
    return answers


_Asks = list[tuple[int, int]]
"""For each position, what is asked and its target."""


def _exactly(positions: Positions) -> _Asks:
    return [(EXACT, NO_MERIT)] * len(positions)


def _for_payment(positions: Positions) -> _Asks:
    if not all(position.score_known for position in positions):
        raise IllegalError(msg("an ending has no payment unless the points taken are known."))
    return [
        (STAKE, position.target) if position.terms.pays_for_all_tricks else (EXACT, NO_MERIT)
        for position in positions
    ]


def _merits(solver: Solver, positions: Positions, asks: _Asks, *, cappotto: bool) -> list[int]:
    return [
        merit
        for run in _runs(positions, asks, EVERY_CARD, cappotto)
        for merit in solve_packed(pool_of(solver), *run, by_card=False)
    ]


def _card_merits(
    solver: Solver, positions: Positions, asks: _Asks, cards: Cards, *, cappotto: bool
) -> list[dict[Card, int]]:
    found: list[dict[Card, int]] = []
    for run in _runs(positions, asks, EVERY_CARD if cards is None else bits(set(cards)), cappotto):
        merits = solve_packed(pool_of(solver), *run, by_card=True)
        found += (by_card(merits[at : at + len(PACK)]) for at in range(0, len(merits), len(PACK)))
    return found


def _runs(
    positions: Positions, asks: _Asks, cards: int, cappotto: bool
) -> Iterator[tuple[bytes, memoryview, int]]:
    """Neighbours with the same points and the same ask, packed together."""
    queries = (query_for(position, cappotto=cappotto) for position in positions)
    pairs = zip(queries, asks, strict=True)
    for (points, ask), run in groupby(pairs, lambda pair: (pair[0].points, pair[1][0])):
        words = array("q")
        for query, (_, target) in run:
            words.extend(query.packed(target, cards))
        yield points, memoryview(words), ask
