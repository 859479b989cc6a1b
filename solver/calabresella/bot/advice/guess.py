"""A guess at what an exchange pays, with no search. It only has to put good plans near the top."""

from collections import Counter
from functools import cache

from calabresella.game import Card, Hand, Points, Rank, Suit

# In payment from each ally. benchmarks/fit_guess.py fits them to solved deals.
WEIGHTS = {
    "top 3": 7.9,
    "top 2": 1.9,
    "top A": 0.0,
    "top 32": 13.1,
    "top 3A": 10.1,
    "top 2A": 5.6,
    "top 32A": 17.0,
    "card beside A": -0.1,
    "card beside 2": 0.5,
    "card beside 3": 0.5,
    "card beside two tops": 0.6,
    "card beside 32A": 0.3,
    "long card": 0.5,
    "bare two": -0.2,
    "unguarded ace": -0.5,
    "void": -0.1,
    "king": 1.1,
    "put out 2": 2.7,
    "put out 3": 3.1,
    "put out 4": 2.7,
    "point put out": -0.2,
    "point put out, for each top": 0.1,
    "give": 3.2,
    "point given": -0.5,
    "top given": -2.6,
    "card kept in the suit given": -0.1,
}

_USUAL_TOPS = 4


def guess(holding: Hand, give: Card | None, put_out: Hand, points: Points) -> float:
    """The worth of putting these cards out of `holding`. Only differences mean anything."""
    counts = features(holding, give, put_out, points)
    return sum(WEIGHTS[name] * count for name, count in counts.items())


def features(holding: Hand, give: Card | None, put_out: Hand, points: Points) -> Counter[str]:
    """How many times each of the `WEIGHTS` counts."""
    kept = holding.without(*put_out)
    counts = Counter[str]()
    for suit in Suit:
        counts.update(_suit_features(tuple(card.rank for card in kept if card.suit is suit)))
    if len(put_out) > 1:
        counts[f"put out {len(put_out)}"] = 1
    # The discard goes with the last trick, which a strong hand is likely to win.
    counts["point put out"] = points.of(put_out)
    counts["point put out, for each top"] = points.of(put_out) * (_tops(kept) - _USUAL_TOPS)
    if give:
        counts["give"] = 1
        counts["point given"] = points[give]
        counts["top given"] = _tops(Hand([give]))
        counts["card kept in the suit given"] = len(kept.of_suit(give.suit))
    return counts


def _tops(cards: Hand) -> int:
    return sum(card.rank <= Rank.ACE for card in cards)


@cache
def _suit_features(ranks: tuple[Rank, ...]) -> tuple[str, ...]:
    tops = "".join(rank.letter for rank in ranks if rank <= Rank.ACE)
    beside = "two tops" if len(tops) == 2 else tops
    counts = {
        f"top {tops}": bool(tops),
        f"card beside {beside}": len(ranks) - len(tops) if tops else 0,
        "long card": max(len(ranks) - 3, 0),
        "bare two": ranks == (Rank.TWO,),
        "unguarded ace": tops == "A" and len(ranks) < 3,
        "void": not ranks,
        "king": Rank.KING in ranks,
    }
    return tuple(name for name, count in counts.items() for _ in range(count))
