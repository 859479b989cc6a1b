"""The deals on which plans are tried."""

from collections.abc import Iterator
from itertools import combinations, count
from math import factorial, prod
from random import Random

from calabresella.analysis.dealing import Dealer, Place, Wishes
from calabresella.game import Deal, Hand


class Samples:
    """Random deals with the fixed cards of `wishes`, which depend only on `label`.

    If there are at most `few` such deals, each comes just once, so that means can be exact.
    """

    def __init__(self, wishes: Wishes, label: str, few: int) -> None:
        self._label, self._dealer = label, Dealer(wishes)
        self.every: list[Deal] | None = None
        if _possible_deals(wishes) <= few:
            self.every = list(_every_deal(wishes))
            Random(label).shuffle(self.every)

    def starting_at(self, start: int) -> Iterator[Deal]:
        if self.every is not None:
            return iter(self.every[start:])
        return (self._dealer.deal(Random(f"{self._label} {number}")) for number in count(start))


def _possible_deals(wishes: Wishes) -> int:
    rooms = [wishes.room(place) for place in Place]
    return factorial(sum(rooms)) // prod(map(factorial, rooms))


def _every_deal(wishes: Wishes, hands: tuple[Hand, ...] = ()) -> Iterator[Deal]:
    if len(hands) == 3:
        yield Deal(hands)
        return
    place = list(Place)[len(hands)]
    free = wishes.free_cards.without(*(card for hand in hands for card in hand))
    for cards in combinations(free, wishes.room(place)):
        yield from _every_deal(wishes, (*hands, wishes.fixed(place).plus(*cards)))
