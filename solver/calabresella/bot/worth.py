"""A fitted guess at the soloist's open-card points, from his own cards alone and with no search."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from calabresella.bot.weights import SHIFTS, SUIT, TOPS, ranks_in, weights_of
from calabresella.game import BRITANNICA, Rules

_TOPS_AND_KING = 0b1111
_Points = tuple[float, ...]


class Worth:
    """Call it with his twelve cards and the discard, as bits. The answer is out of 35."""

    def __init__(self, rules: Rules, leads: bool) -> None:
        scale = BRITANNICA.total / max(rules.total, 1)
        points = [each * scale for each in rules.points.by_card]
        self._suits = [(shift, tuple(points[shift : shift + 10])) for shift in SHIFTS]
        self._leads, self._discard_counts = leads, rules.discard_counts
        self._known: list[dict[int, tuple[float, float, float]]] = [{} for _ in SHIFTS]

    def __call__(self, hand: int, discard: int) -> float:
        own = share = buried = 0.0
        for (shift, points), known in zip(self._suits, self._known, strict=True):
            key = (hand >> shift & SUIT) << 10 | discard >> shift & SUIT
            if key not in known:
                known[key] = _suit_worth(key >> 10, key & SUIT, points, self._leads)
            terms = known[key]
            own, share, buried = own + terms[0], share + terms[1], buried + terms[2]
        return own + share * buried * self._discard_counts

    def features(self, hand: int, discard: int) -> dict[str, float]:
        """How much each weight counts."""
        suits = [(hand >> at & SUIT, discard >> at & SUIT, points) for at, points in self._suits]
        buried = sum(_points(out, points) for _, out, points in suits)
        counts: dict[str, float] = defaultdict(float)
        for held, out, points in suits:
            for name, count in _features(held, out, points, self._leads):
                counts[name] += count
            counts[_share(held)] += buried
        return counts


@lru_cache(1 << 15)
def _suit_worth(held: int, out: int, points: _Points, leads: bool) -> tuple[float, float, float]:
    """The suit's worth, what it adds to the chance of the last trick, and its buried points."""
    weights = weights_of("worth")
    counts = _features(held, out, points, leads)
    own = sum(weights.get(name, 0.0) * count for name, count in counts)
    return own, weights.get(_share(held), 0.0), _points(out, points)


def _features(held: int, out: int, points: _Points, leads: bool) -> Iterator[tuple[str, float]]:
    tops, length = held & TOPS, held.bit_count()
    theirs = SUIT & ~held & ~out
    yield "suit", 1
    yield f"tops {tops}", 1
    yield f"tops {tops} length {min(length, 6)}", 1
    yield f"honours {held & _TOPS_AND_KING} short {length < 3}", 1
    yield f"tops {tops} against {min(max(theirs.bit_count(), 3), 8)}", 1
    yield f"tops {tops} leads {leads}", 1
    yield f"tops {tops} points held", _points(held, points)
    yield f"tops {tops} points out", _points(out, points)
    yield "length leads", max(length - 3, 0) * leads * (held & 1)
    yield "masters", (held & ((theirs & -theirs) - 1)).bit_count()
    yield from ((f"rank {rank}", 1) for rank in ranks_in(held))


def _share(held: int) -> str:
    return f"tops {held & TOPS} points buried"


def _points(cards: int, points: _Points) -> float:
    return sum(points[rank] for rank in ranks_in(cards))
