"""Which choices to try first. The order changes the time of the search, never the best value."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, islice
from operator import sub

from calabresella.engine._search import A_POINT
from calabresella.engine.exchange.discards import Bundle, Group, Trade
from calabresella.engine.query import Spare
from calabresella.engine.worker import Worker

_BUNDLES_A_WARM_START = 14


def estimate(worker: Worker, choice: Group) -> int:
    return worker.searcher.estimate(choice.trade.start.points, choice.hands())


def bundles_by_estimate(worker: Worker, trades: Sequence[Trade]) -> list[Bundle]:
    """Bundle all choices by call, suit given and discard shape, the best estimate first."""
    alike = defaultdict[object, list[tuple[Trade, Spare]]](list)
    for trade in reversed(trades):
        call, suit = trade.call, trade.suit_given
        for shape in trade.shapes():
            alike[call, suit, shape].append((trade, shape))
    rated = [(estimate(worker, Trade.group(*pairs[0]).lowest()), pairs) for pairs in alike.values()]
    rated.sort(key=lambda entry: -entry[0])
    indexes = count()
    return [
        Bundle(tuple(trade.group(shape, next(indexes)) for trade, shape in pairs), rating)
        for rating, pairs in rated
    ]


def warm_starts(worker: Worker, bundles: Sequence[Bundle]) -> list[Group]:
    """Pick a few promising single choices, which give a high lower bound at little cost."""
    rate = partial(estimate, worker)
    candidates = (list(bundle.groups[0].narrowed().choices()) for bundle in bundles)
    chosen = islice(filter(None, candidates), 1 + len(bundles) // _BUNDLES_A_WARM_START)
    return sorted((max(choices, key=rate) for choices in chosen), key=rate, reverse=True)


def distance_from(choice: Group) -> Callable[[Bundle], tuple[object, ...]]:
    """Return a sort key: single choices first, then the bundles most likely to beat `choice`.

    A bundle loses a point of its estimate for another call, and for each card moved between suits.
    """
    lengths, trade = choice.lengths(), choice.trade

    def key(bundle: Bundle) -> tuple[object, ...]:
        group = bundle.groups[0]
        halves = sum(map(abs, map(sub, lengths, bundle.lengths)))
        halves += 2 * (group.trade.call != trade.call) + (
            group.trade.suit_given != trade.suit_given
        )
        return not group.is_choice, halves * A_POINT // 2 - bundle.estimate, group.order

    return key
