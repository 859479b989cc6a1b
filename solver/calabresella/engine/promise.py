"""Which choices to try first. It changes the time that an exchange takes, never its value."""

from collections.abc import Sequence

from calabresella.engine.discards import Group, Trade
from calabresella.engine.query import SUITS, Spare


def promising_first(trades: Sequence[Trade]) -> list[Group]:
    """A group for each trade and shape."""
    pairs = [(trade, shape) for trade in trades for shape in trade.shapes()]
    pairs.sort(key=lambda pair: -_promise(*pair))
    share = 1 / len(pairs)
    return [Group((place,), trade, 0, shape, share) for place, (trade, shape) in enumerate(pairs)]


def _promise(trade: Trade, shape: Spare) -> float:
    score = 0.0
    for suit, number in enumerate(shape):
        kept = (trade.start.hands[0] & SUITS[suit] ^ trade.options(suit, number)[0][0]) >> 16 * suit
        score += sum(
            w for r, w in enumerate((8, 5, 3, 2, 1.6, 1.3, 1, 0.9, 0.8, 0.7)) if kept >> r & 1
        )
        score += 0.4 * kept.bit_count() * ((kept & 1) + (kept >> 1 & 1))
    return score
