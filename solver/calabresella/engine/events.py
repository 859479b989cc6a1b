"""Proving that a side can reach its points and also force an event, such as capturing an ace.

The compiled search knows only points, so the event becomes a bonus b on its card (or on the last
trick), and the side's need N becomes N + b. A side that does both collects N + b, so a "no" is a
disproof. A "yes" is a proof if all the other points together are fewer than N + b, since N + b then
cannot be had without the card. Points may be struck out to make that so, which only makes the task
harder. A card holds at most 9 points, so sometimes neither test decides. Then one trick is searched
here by minimax, and the tests are tried again.
"""

from collections.abc import Iterable
from itertools import chain, repeat

from calabresella.engine.query import bits, from_soloist
from calabresella.engine.solver import Solver, pool_of
from calabresella.game import PACK, Card, Position, Side, winning_card
from calabresella.game.rules import MOST_POINTS

_CHEAP_TRICKS = 7
"""A search costs twice as much of the effort for each trick that is left beyond this many."""


class TooHard(Exception):
    """The effort allowed was not enough to prove or disprove a claim."""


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
        self._side, self._solver, self._effort = side, solver, effort
        self._takes, self._wins, self._last = set(takes), set(wins), last_trick
        if side is Side.SOLOIST:
            # The soloist takes a card of his own only if that card wins its trick.
            self._takes |= self._wins.intersection(position.hand(position.soloist))
        self._named, self._prize = self._takes | self._wins, position.prize
        self._points = dict(zip(PACK, position.rules.points.by_card, strict=True))
        self._results: dict[object, bool] = {}
        # The compiled search empties its table whenever the highest card value changes, so a card
        # that is out of play is always given the highest value.
        in_play = self._points_at(position)
        self._absent = next(card for card in PACK if card not in in_play)

    def forces_event(self, position: Position) -> bool:
        """Whether the side can take an event's card, or the last trick, at whatever cost."""
        cards = self._named.intersection(self._points_at(position))
        return self._collects(position, dict.fromkeys(cards, 1), int(self._last), 1)

    def holds(self, position: Position, needed: int) -> bool:
        """Whether one strategy both forces an event and takes `needed` of the points left."""
        if position.trick:
            return self._minimax(position, needed)
        key = position.hands, position.leader, max(needed, 0)
        if key not in self._results:
            self._results[key] = self._is_possible(position, needed) and (
                self._is_certain(position, needed) or self._minimax(position, needed)
            )
        return self._results[key]

    def _is_possible(self, position: Position, needed: int) -> bool:
        """The test by a bonus that can disprove the claim, and never prove it."""
        if not self.forces_event(position):
            return False
        points = self._points_at(position)
        cards = [card for card in self._named if card in points]
        if len(cards) + self._last > 1:
            return self._collects(position, points, self._prize, needed)
        bonus = MOST_POINTS - points[cards[0]] if cards else sum(points.values()) + 1
        points |= dict.fromkeys(cards, MOST_POINTS)
        return self._collects(position, points, self._prize + bonus * self._last, needed + bonus)

    def _is_certain(self, position: Position, needed: int) -> bool:
        """The test by a bonus that can prove the claim. It assumes that `_is_possible` passed."""
        points = self._points_at(position)
        if needed <= 0 and (self._wins - self._takes).isdisjoint(points):
            return True
        if self._last:
            bonus = sum(points.values()) + 1
            if self._collects(position, points, self._prize + bonus, max(needed, 0) + bonus):
                return True
        # The side is least likely to take its opponents' high cards, so those are struck out first.
        his, is_his = position.hand(position.soloist), self._side is Side.SOLOIST
        order = sorted(points, key=lambda card: ((card in his) is is_his, card.rank, card.suit))
        for card in sorted(self._takes.intersection(points)):
            target = max(needed - points[card], 0) + MOST_POINTS
            others = {other: points[other] for other in order if other is not card}
            excess = sum(others.values()) + self._prize - target + 1
            for other in others:
                struck = max(min(others[other], excess), 0)
                others[other] -= struck
                excess -= struck
            others[card] = MOST_POINTS
            if self._collects(position, others, self._prize - max(excess, 0), target):
                return True
        return False

    def _minimax(self, position: Position, needed: int) -> bool:
        is_ours, legal = position.side(position.seat_in_turn) is self._side, position.legal_cards
        # Of cards that play alike only the highest is tried, but an event's card is like no other.
        groups = position.interchangeable(set(legal) - self._named) if len(legal) > 1 else ()
        for card in legal.without(*(card for group in groups for card in group[1:])):
            after = position.play(card)
            if after.trick:
                is_open = not is_ours or self._is_possible(after, needed)
                result = is_open and self._minimax(after, needed)
            else:
                result = self._after_trick((*position.trick, card), after, needed)
            if result is is_ours:
                return result
        return not is_ours

    def _after_trick(self, trick: tuple[Card, ...], after: Position, needed: int) -> bool:
        if after.side(after.leader) is self._side:
            needed -= after.rules.points.of(trick) + self._prize * after.is_over
            has_happened = winning_card(trick) in self._wins or not self._takes.isdisjoint(trick)
            if after.is_over:
                return needed <= 0 and (has_happened or self._last)
            if has_happened:
                return self._collects(after, self._points_at(after), self._prize, needed)
        return not after.is_over and self.holds(after, needed)

    def _collects(self, now: Position, points: dict[Card, int], prize: int, needed: int) -> bool:
        """Whether the side takes `needed` points with best play, if the cards are worth these."""
        left = sum(points.values()) + prize
        if not 0 < needed <= left:
            return needed <= 0
        if self._effort is not None:
            self._effort -= 1 << max(now.tricks_left - _CHEAP_TRICKS, 0)
            if self._effort < 0:
                raise TooHard
        by_card = bytes(map((points | {self._absent: MOST_POINTS}).get, PACK, repeat(0)))
        his = needed if self._side is Side.SOLOIST else left - needed + 1
        hands, leader = from_soloist(now.hands, now.soloist), now.leader.place - now.soloist.place
        played = bytes([bits([card]).bit_length() - 1 for card in now.trick])
        worker = pool_of(self._solver).workers[0]
        worker.watch()
        bound = worker.searcher.bound(by_card, hands, leader % len(hands), played, prize, his)
        return ((bound or 0) >= his) is (self._side is Side.SOLOIST)

    def _points_at(self, position: Position) -> dict[Card, int]:
        """The points of each card that is still in play."""
        return {card: self._points[card] for card in chain(*position.hands, position.trick)}
