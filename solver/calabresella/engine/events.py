"""Proving that a side can reach its points and also force an event, such as capturing an ace.

The compiled search knows only points, so the event becomes a bonus b on its card (or on the last
trick), and the side's need N becomes N + b. A side that does both collects N + b, so a "no" is a
disproof. A "yes" is a proof if all the other points together are fewer than N + b, since N + b then
cannot be had without the card. Points may be struck out to make that so, which only makes the task
harder. A card holds at most 9 points, so sometimes neither test decides. Then one trick is searched
here by minimax, and the tests are tried again.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from calabresella.engine.query import SUITS, Bits, bits, query_for
from calabresella.engine.raw import collects
from calabresella.engine.solver import Solver
from calabresella.game import PACK, Card, Position, Seat, Side
from calabresella.game.rules import MOST_POINTS

_SEATS = len(Seat)
_PACK_ORDER = {bits([card]).bit_length() - 1: card.order for card in PACK}
"""For the number of each card's bit, the card's place in the pack."""
_CHEAP_TRICKS = 7
"""With more tricks left than this, each extra trick about doubles the time of a search."""


class TooHard(Exception):
    """The effort allowed was not enough to prove or disprove a claim."""


class _Node(NamedTuple):
    """A position with seats counted from the soloist, and each card as the number of its bit."""

    hands: tuple[Bits, Bits, Bits]
    leader: int
    played: bytes

    @property
    def in_play(self) -> Bits:
        return sum(self.hands) + sum(1 << card for card in self.played)


class EventSearch:
    """Searches for a way for `side` to force any one of several events.

    The side may win a trick that holds a card of `takes`, win a trick with a card of `wins`, or win
    the `last_trick`. `effort` limits the calls of the compiled search, so that a proof is given up
    at the same point on every machine.
    """

    def __init__(
        self,
        position: Position,
        side: Side,
        solver: Solver,
        *,
        takes: Iterable[Card],
        wins: Iterable[Card],
        last_trick: bool,
        effort: int | None = None,
    ) -> None:
        query = query_for(position, cappotto=False)
        self._start = _Node(query.hands, query.leader, query.played)
        self._solver, self._effort, self._is_soloist = solver, effort, side is Side.SOLOIST
        self._takes, self._wins, self._last = bits(set(takes)), bits(set(wins)), last_trick
        if self._is_soloist:
            # The soloist takes a card of his own only if that card wins its trick.
            self._takes |= self._wins & query.hands[0]
        self._prize = position.prize
        self._points = {card: query.points[order] for card, order in _PACK_ORDER.items()}
        self._results: dict[tuple[_Node, int], bool] = {}
        # The compiled search empties its table whenever the highest card value changes, so a card
        # that is out of play is always given the highest value.
        in_play = self._start.in_play
        self._absent = next(order for card, order in _PACK_ORDER.items() if not in_play >> card & 1)

    def forces_event(self) -> bool:
        """Whether the side can take an event's card, or the last trick, at whatever cost."""
        return self._forces_event(self._start)

    def forces_event_and(self, needed: int) -> bool:
        """Whether one strategy both forces an event and takes `needed` of the points left."""
        return self._holds(self._start, needed)

    def _holds(self, node: _Node, needed: int) -> bool:
        if node.played:
            return self._minimax(node, needed)
        key = node, max(needed, 0)
        if key not in self._results:
            self._results[key] = self._is_possible(node, needed) and (
                self._is_certain(node, needed) or self._minimax(node, needed)
            )
        return self._results[key]

    def _forces_event(self, node: _Node) -> bool:
        cards = _each((self._takes | self._wins) & node.in_play)
        return self._collects(node, dict.fromkeys(cards, 1), int(self._last), 1)

    def _is_possible(self, node: _Node, needed: int) -> bool:
        """The test by a bonus that can disprove the claim, and never prove it."""
        points = self._points_at(node)
        cards = [card for card in _each(self._takes | self._wins) if card in points]
        if not self._forces_event(node):
            return False
        if len(cards) + self._last > 1:
            return self._collects(node, points, self._prize, needed)
        bonus = MOST_POINTS - points[cards[0]] if cards else sum(points.values()) + 1
        points |= dict.fromkeys(cards, MOST_POINTS)
        return self._collects(node, points, self._prize + bonus * self._last, needed + bonus)

    def _is_certain(self, node: _Node, needed: int) -> bool:
        """The test by a bonus that can prove the claim. It assumes that `_is_possible` passed."""
        points, hands = self._points_at(node), node.hands
        if needed <= 0 and not self._wins & ~self._takes & node.in_play:
            return True
        if self._last:
            bonus = sum(points.values()) + 1
            if self._collects(node, points, self._prize + bonus, max(needed, 0) + bonus):
                return True
        theirs = hands[1] | hands[2] if self._is_soloist else hands[0]
        # The side is least likely to take its opponents' high cards, so those are struck out first.
        order = sorted(points, key=lambda card: (not theirs >> card & 1, card % 16))
        for card in (card for card in _each(self._takes) if card in points):
            target = max(needed - points[card], 0) + MOST_POINTS
            others = {other: points[other] for other in order if other != card}
            excess = sum(others.values()) + self._prize - target + 1
            for other in others:
                struck = max(min(others[other], excess), 0)
                others[other] -= struck
                excess -= struck
            others[card] = MOST_POINTS
            if self._collects(node, others, self._prize - max(excess, 0), target):
                return True
        return False

    def _minimax(self, node: _Node, needed: int) -> bool:
        seat = (node.leader + len(node.played)) % _SEATS
        is_ours = (seat == 0) is self._is_soloist
        for card in self._distinct_cards(node, node.hands[seat]):
            own, second, third = (hand & ~(1 << card) for hand in node.hands)
            after = _Node((own, second, third), node.leader, node.played + bytes([card]))
            if len(after.played) == _SEATS:
                result = self._after_trick(after, needed)
            else:
                is_open = not is_ours or self._is_possible(after, needed)
                result = is_open and self._minimax(after, needed)
            if result is is_ours:
                return result
        return not is_ours

    def _after_trick(self, node: _Node, needed: int) -> bool:
        hands, leader, trick = node
        best = min(card for card in trick if card >> 4 == trick[0] >> 4)
        rest, is_over = _Node(hands, (leader + trick.index(best)) % _SEATS, b""), not hands[0]
        if (rest.leader == 0) is self._is_soloist:
            needed -= sum(self._points[card] for card in trick) + self._prize * is_over
            is_taken = any(self._takes >> card & 1 for card in trick)
            if is_taken or self._wins >> best & 1 or (self._last and is_over):
                if is_over:
                    return needed <= 0
                return self._collects(rest, self._points_at(rest), self._prize, needed)
        return not is_over and self._holds(rest, needed)

    def _distinct_cards(self, node: _Node, hand: Bits) -> Iterator[int]:
        """The legal cards, without any card that plays just like the next higher one."""
        legal = (hand & SUITS[node.played[0] >> 4] if node.played else 0) or hand
        plain, in_play = legal & ~(self._takes | self._wins), node.in_play
        for card in _each(legal):
            above = (in_play & (1 << card) - 1 & SUITS[card >> 4]).bit_length() - 1
            is_alike = above >= 0 and plain >> above & plain >> card & 1
            if not (is_alike and self._points[above] == self._points[card]):
                yield card

    def _collects(self, node: _Node, points: dict[int, int], prize: int, needed: int) -> bool:
        """Whether the side takes `needed`, with these values for the cards and the last trick."""
        left = sum(points.values()) + prize
        if not 0 < needed <= left:
            return needed <= 0
        if self._effort is not None:
            self._effort -= 1 << max(node.hands[node.leader - 1].bit_count() - _CHEAP_TRICKS, 0)
            if self._effort < 0:
                raise TooHard
        by_card = bytearray(len(PACK))
        by_card[self._absent] = MOST_POINTS
        for card, value in points.items():
            by_card[_PACK_ORDER[card]] = value
        his = needed if self._is_soloist else left - needed + 1
        return collects(self._solver, bytes(by_card), *node, prize, his) is self._is_soloist

    def _points_at(self, node: _Node) -> dict[int, int]:
        return {card: self._points[card] for card in _each(node.in_play)}


def _each(cards: Bits) -> Iterator[int]:
    while cards:
        yield (cards & -cards).bit_length() - 1
        cards &= cards - 1
