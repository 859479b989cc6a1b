"""How well a layout explains the bids, the exchange and the cards that the others have played.

It is a product of fitted odds, each above zero, so it never rules out what an odd player may hold.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import log, prod

from calabresella.analysis.rule_of_thumb import strength
from calabresella.bot.habits import Turn, odds, turns
from calabresella.bot.layouts import DISCARD, Layout, Layouts, bits, cards_of
from calabresella.bot.weights import SHIFTS, SUIT, TOPS, ranks_in, score
from calabresella.game import Bid, Seat
from calabresella.game.observation import Observation

_WHIM = 0.02
"""The share of cards that follow suit for no reason that the habits know."""
_KINDS = "32AKQQ7777"
"""Ranks that are treated alike in an exchange."""


class Likelihood:
    """Call it with a layout for the logarithm of its weight."""

    def __init__(self, layouts: Layouts) -> None:
        seen = layouts.observation
        self._before_play = BeforePlay(layouts)
        played = list(turns(seen))
        self._players = [
            (seat.place, _Player([t for t in played if t.seat is seat], layouts.played[seat.place]))
            for seat in Seat
            if seat is not seen.seat and layouts.played[seat.place]
        ]

    def __call__(self, layout: Layout) -> float:
        total = self._before_play(layout)
        for place, player in self._players:
            total += player(layout[place])
        return total


class _Player:
    """The chance that one player would have played as he did, given the cards that he has left."""

    def __init__(self, played: list[Turn], cards: int) -> None:
        self._turns, self._played = played, cards
        self._suit = cache(self._suit_odds)
        self._hands: dict[int, float] = {}

    def __call__(self, hand: int) -> float:
        if hand not in self._hands:
            chosen, choices = zip(
                *[self._suit(hand & SUIT << at, at) for at in SHIFTS], strict=True
            )
            self._hands[hand] = log(prod(chosen) / prod(map(sum, zip(*choices, strict=True))))
        return self._hands[hand]

    def _suit_odds(self, left: int, shift: int) -> tuple[float, list[float]]:
        """The odds of the cards that he chose in a suit, and of the suit at each lead or throw."""
        chosen, choices, suit = 1.0, [], shift // 10
        for turn in self._turns:
            if situation := turn.situations[suit]:
                by_rank = odds(situation, ((left | self._played) & ~turn.gone) >> shift & SUIT)
                own = by_rank[turn.card.rank] if turn.card.suit == suit else 1.0
                if situation.act == "follow":
                    chosen *= (1 - _WHIM) * own / sum(by_rank.values()) + _WHIM / len(by_rank)
                else:
                    chosen *= own
                    choices.append(sum(by_rank.values()))
        return chosen, choices


class BeforePlay:
    """The part of the logarithm that comes from the auction and the exchange."""

    def __init__(self, layouts: Layouts) -> None:
        seen = layouts.observation
        self._played, self._soloist = layouts.played, seen.soloist.place
        self._game = str(seen.contract or "play")
        self._kind = _kind_of_exchange(seen)
        self._stock = bits(seen.stock or ())
        self._take = bits(seen.take or ())
        self._call = bits([seen.call] if seen.call else [])
        self._give = bits([seen.give] if seen.give else [])
        self._allies = [
            (seat.place, _said(seen, seat), self._call * (seat is seen.supplier))
            for seat in Seat
            if seat is not seen.soloist
        ]
        self._suit = cache(lambda *suit: score("exchanges", self._suit_features(*suit)))
        self._auction = cache(lambda *hands: score("exchanges", self._auction_features(*hands)))

    def __call__(self, layout: Layout) -> float:
        hand, out = layout[self._soloist] | self._played[self._soloist], layout[DISCARD]
        suits = [self._suit(at, hand >> at & SUIT, out >> at & SUIT) for at in SHIFTS]
        return sum(suits) + self._auction(*self._strengths(layout))

    def features(self, layout: Layout) -> Iterator[str]:
        hand, out = layout[self._soloist] | self._played[self._soloist], layout[DISCARD]
        for at in SHIFTS:
            yield from self._suit_features(at, hand >> at & SUIT, out >> at & SUIT)
        yield from self._auction_features(*self._strengths(layout))

    def _strengths(self, layout: Layout) -> list[int]:
        """Of the soloist and the allies, as nearly as can be told of the hands as dealt."""
        his = layout[self._soloist] | self._played[self._soloist] | self._give
        his = (his | layout[DISCARD]) & ~self._stock if self._stock else his
        theirs = [
            _strength((layout[place] | self._played[place] | supplied) & ~self._give)
            for place, _, supplied in self._allies
        ]
        return [_strength(his & ~self._call), *theirs]

    def _auction_features(self, his: int, *theirs: int) -> Iterator[str]:
        yield f"{self._game} {self._kind} strength {min(his // 3, 11)}"
        for (_, said, _), ally in zip(self._allies, theirs, strict=True):
            yield f"ally {said} strength {min(ally // 3, 9)}"
        yield f"{self._kind} stronger by {max(min((his - max(theirs)) // 2, 4), -4)}"

    def _suit_features(self, shift: int, hand: int, discard: int) -> Iterator[str]:
        known = (self._stock, self._take, self._call, self._give)
        stock, take, call, give = (cards >> shift & SUIT for cards in known)
        kind, is_blind = self._kind, self._kind == "blind"
        kept, out = (hand & ~take, discard & ~stock) if is_blind else (hand, discard)
        length, had = kept.bit_count(), kept | out
        suit = f"tops {had & TOPS} length {min(had.bit_count(), 6)}"
        yield f"{kind} keeps tops {kept & TOPS} length {min(length, 6)}"
        yield f"{kind} keeps length {length} buries {out.bit_count()}"
        yield f"{kind} {suit} buries {min(out.bit_count(), 2)}"
        for rank in ranks_in(out):
            yield f"{kind} buries {_KINDS[rank]}"
            yield f"{kind} buries {_KINDS[rank]} beside {kept & 0b11} length {min(length, 3)}"
            yield f"{kind} buries {_KINDS[rank]} keeps lower {min((kept >> rank).bit_count(), 2)}"
        if call:
            yield f"{kind} calls in {suit}"
            yield f"{kind} calls and buries {min(out.bit_count(), 2)} itself {bool(call & out)}"
        for rank in ranks_in(give):
            yield f"{kind} gives {_KINDS[rank]} keeps lower {bool(had >> rank)}"
            yield f"{kind} gives from tops {had & TOPS} length {min(had.bit_count(), 4)}"
        for rank in ranks_in(stock if is_blind else 0):
            choice = f"{'takes' if take >> rank & 1 else 'leaves'} {max(rank, 2) // 3}"
            yield f"{choice} beside {kept & 0b11} length {min(length, 4)}"


def _kind_of_exchange(seen: Observation) -> str:
    if not seen.exchange.was_made:
        return "none"
    return "blind" if seen.terms.is_blind else "open" if seen.stock else "unseen"


def _said(seen: Observation, ally: Seat) -> str:
    """His bid, or as much as can be told of it from who plays."""
    if ally.place < len(seen.bids) and seen.bids[ally.place] is not Bid.PASS:
        return "outbid"
    return "earlier" if ally.place < seen.soloist.place else "later"


def _strength(hand: int) -> int:
    table = _suit_strengths()
    return (
        table[hand & SUIT] + table[hand >> 10 & SUIT] + table[hand >> 20 & SUIT] + table[hand >> 30]
    )


@lru_cache(1)
def _suit_strengths() -> list[int]:
    return [strength(cards_of(held)) for held in range(SUIT + 1)]
