"""Layouts to solve: all of them if they are few, and otherwise a uniform or a weighted sample."""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from math import exp
from random import Random

from calabresella.bot.layouts import PLACES, Layout, Layouts
from calabresella.bot.likelihood import Likelihood

_FEW_ENOUGH_TO_WEIGH = 400
_SETTLING = 300
"""The steps of a walk before its first layout is used."""
_JUMPS = 0.03
"""The share of steps that try a fresh layout, since voids can put some beyond reach of a swap."""


def every_layout(layouts: Layouts, *, weighted: bool) -> dict[Layout, float]:
    """Each with its chance."""
    if not weighted:
        return dict.fromkeys(layouts.all(), 1 / layouts.count)
    likelihood = Likelihood(layouts)
    logarithms = {layout: likelihood(layout) for layout in layouts.all()}
    most = max(logarithms.values())
    weights = {layout: exp(each - most) for layout, each in logarithms.items()}
    total = sum(weights.values())
    return {layout: weight / total for layout, weight in weights.items()}


def is_walked(layouts: Layouts, *, weighted: bool) -> bool:
    """Whether `drawn` walks, so that its layouts are not independent."""
    return weighted and layouts.count > _FEW_ENOUGH_TO_WEIGH


def drawn(layouts: Layouts, rng: Random, *, weighted: bool, stride: int) -> Iterator[Layout]:
    """Layouts without end, each as often as its chance, and `stride` steps of a walk apart."""
    if not weighted:
        while True:
            yield layouts.uniform(rng)
    if is_walked(layouts, weighted=weighted):
        yield from _walk(layouts, rng, stride)
    chances = every_layout(layouts, weighted=True)
    listed, sums = list(chances), list(accumulate(chances.values()))
    while True:
        yield listed[bisect(sums, rng.random(), hi=len(sums) - 1)]


def _walk(layouts: Layouts, rng: Random, stride: int) -> Iterator[Layout]:
    """Metropolis's walk. Every proposal is as likely as the one that undoes it."""
    likelihood, cards = Likelihood(layouts), [1 << card.order for card in layouts.unseen]
    layout, steps = layouts.uniform(rng), _SETTLING
    weight = likelihood(layout)
    while True:
        for _ in range(steps):
            is_jump = rng.random() < _JUMPS
            other = layouts.uniform(rng) if is_jump else swapped(layouts, layout, cards, rng)
            if other and rng.random() < exp(min((proposed := likelihood(other)) - weight, 0)):
                layout, weight = other, proposed
        steps = stride
        yield layout


def swapped(layouts: Layouts, layout: Layout, cards: list[int], rng: Random) -> Layout | None:
    """With two of these cards changed over, if they lie apart and the result fits."""
    both = cards[int(rng.random() * len(cards))] | cards[int(rng.random() * len(cards))]
    places = [place for place in PLACES if layout[place] & both]
    if len(places) == 1:
        return None
    held = list(layout)
    for place in places:
        held[place] ^= both
        if not layouts.may_hold(place, held[place]):
            return None
    return held[0], held[1], held[2], held[3]
