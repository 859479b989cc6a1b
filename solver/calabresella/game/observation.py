"""What one seat has seen. Advice and bots take this and nothing else, so they cannot peek."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from calabresella.game.auction import Auction, Bid
from calabresella.game.cards import PACK, Card, Hand, Suit
from calabresella.game.contracts import Contract, Terms
from calabresella.game.exchange import NO_CALL, ExchangeRules
from calabresella.game.position import players_of, trick_winner, voids
from calabresella.game.rules import BRITANNICA, STOCK_SIZE, Rules
from calabresella.game.seats import Seat, Side

Move = Bid | Card | Literal["none"] | Hand
"""A bid; a card that is called, given or played; no call; or a put-out, a take or a discard."""


class Stage(StrEnum):
    """The next decision of a game. An exchange has either a put-out and a take, or a discard."""

    AUCTION = "auction"
    CALL = "call"
    GIVE = "give"
    PUT_OUT = "put-out"
    TAKE = "take"
    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"


class CardChoice(NamedTuple):
    """The cards from which a move is picked, and how many of them it takes."""

    cards: Hand
    least: int = 1
    most: int = 1


@dataclass(frozen=True, kw_only=True)
class Observation:
    """What one seat has seen of a game. A field is None if he has not seen it.

    Two games that look the same from a seat give equal observations.
    """

    seat: Seat
    dealt: Hand
    rules: Rules = BRITANNICA
    stage: Stage = Stage.AUCTION
    bids: tuple[Bid, ...] = ()
    """The bids of the auction. There are none if only the soloist and his contract are known."""
    soloist: Seat = Seat.FIRST
    """The seat that won the auction. Until the auction is over, this field means nothing."""
    contract: Contract | None = None
    call: Card | None = None
    supplier: Seat | None = None
    """The ally who answered the call."""
    give: Card | None = None
    stock: Hand | None = None
    put_out: Hand | None = None
    take: Hand | None = None
    discard: Hand | None = None
    play: tuple[Card, ...] = ()

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def side(self) -> Side:
        return Side.SOLOIST if self.seat is self.soloist else Side.ALLIES

    @property
    def auction(self) -> Auction:
        return Auction(self.rules, self.bids)

    @property
    def exchange_rules(self) -> ExchangeRules:
        """The rules of the exchange for this seat, supposing that he is the soloist."""
        return ExchangeRules(self.terms, self.seat, self.dealt, self.stock or Hand())

    @cached_property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        """Each card played, with its player."""
        return tuple(players_of(self.play, self.opening_leader))

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, the leader's first."""
        return self.play[len(self.play) - len(self.play) % len(Seat) :]

    @property
    def leader(self) -> Seat:
        if self.trick:
            return self.plays[-len(self.trick)][0]
        if self.play:
            return trick_winner(self.play[-len(Seat) :], self.plays[-len(Seat)][0])
        return self.opening_leader

    @property
    def opening_leader(self) -> Seat:
        return self.rules.opening_leader(self.soloist, self.contract)

    @property
    def to_act(self) -> Seat | None:
        if self.stage is Stage.AUCTION:
            return self.auction.to_bid
        if self.stage is Stage.PLAY:
            return self.leader.after(len(self.trick))
        return None if self.stage is Stage.OVER else self.soloist

    @cached_property
    def hand(self) -> Hand:
        """The cards that this seat holds now, after the exchange and the cards played."""
        picks_up = self.terms.exchanges and not self.terms.is_blind
        is_his_stock = self.side is Side.SOLOIST and picks_up
        cards = self.dealt.plus(*(self.stock or ()) if is_his_stock else ())
        if self.side is Side.SOLOIST:
            cards = cards.plus(*(self.take or ()))
            cards = cards.plus(self.call) if self.call and self.supplier else cards
            gone = (self.give, *(self.put_out or ()), *(self.discard or ()))
        else:
            cards = cards.plus(self.give) if self.give and self.supplier is self.seat else cards
            gone = (self.call,)
        return Hand(set(cards).difference(gone, self.play))

    @property
    def legal_cards(self) -> Hand:
        """The cards that this seat may play now. There are none unless it is his turn to play."""
        if self.stage is not Stage.PLAY or self.to_act is not self.seat:
            return Hand()
        return (self.hand.of_suit(self.trick[0].suit) or self.hand) if self.trick else self.hand

    @property
    def card_choice(self) -> CardChoice:
        """The cards that this seat may choose from now. There are none in the auction."""
        match self.stage if self.to_act is self.seat else None:
            case Stage.CALL:
                return CardChoice(self.terms.callable_cards(self.dealt))
            case Stage.GIVE:
                return CardChoice(self.exchange_rules.gives)
            case Stage.PUT_OUT:
                return CardChoice(self.hand, 1, STOCK_SIZE)
            case Stage.TAKE if self.stock and self.put_out:
                return CardChoice(self.stock, len(self.put_out), len(self.put_out))
            case Stage.DISCARD:
                return CardChoice(self.hand, STOCK_SIZE, STOCK_SIZE)
        return CardChoice(self.legal_cards)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that he may make now, and none out of turn.

        A bid is a `Bid`. A call, a give or a card played is a `Card`, and no call is "none".
        A put-out, a take or a discard is a `Hand`, even of one card.
        """
        if self.to_act is not self.seat:
            return ()
        if self.stage is Stage.AUCTION:
            return self.auction.legal_bids
        cards, least, most = self.card_choice
        if self.stage in (Stage.PUT_OUT, Stage.TAKE, Stage.DISCARD):
            sizes = range(least, most + 1)
            return tuple(Hand(picked) for size in sizes for picked in combinations(cards, size))
        may_decline = self.stage is Stage.CALL and not self.terms.must_call
        return (*cards, NO_CALL) if may_decline else tuple(cards)

    @cached_property
    def voids(self) -> tuple[tuple[Seat, Suit], ...]:
        """The suits that players have failed to follow, in the order shown."""
        return tuple(dict.fromkeys(voids(self.play, self.opening_leader)))

    @property
    def sees_stock(self) -> bool:
        return self.terms.shows_stock(self.seat, self.soloist)

    @property
    def was_made(self) -> bool:
        """Whether the soloist may have exchanged cards. If not, the hands play as dealt."""
        return self.terms.exchanges and (self.stock is not None or not self.sees_stock)

    @property
    def implied(self) -> Hand:
        """The cards that the soloist must have been dealt, or his call would have been illegal."""
        if self.call is None and self.terms.must_call and self.stock:
            # The soloist called a stock card, so he held all that outrank the stock's best.
            return self.terms.implied_by(min(self.stock, key=lambda card: card.rank))
        return self.terms.implied_by(self.call) if self.call else Hand()

    @property
    def givable(self) -> Hand:
        """The soloist's known cards, one of which he may have given unseen to the other ally."""
        if self.supplier is None or self.give:
            return Hand()
        return self.implied if self.terms.is_blind else self.implied.plus(*self.stock or ())

    @cached_property
    def whereabouts(self) -> Mapping[Card, frozenset[Seat | None]]:
        """The seats that may have held each card at the first lead, with None for the discard.

        Only the exchange is taken into account, and not the cards played since.
        """
        his: set[Seat | None] = {self.soloist, None}
        known: dict[Card, set[Seat | None]] = {}
        known |= dict.fromkeys((*self.implied, *(self.stock or ())), his)
        known |= dict.fromkeys(self.givable, his | {self.supplier})
        if self.call:
            known[self.call] = his
        if self.stock and (self.take or not self.terms.exchanges):
            known |= {
                card: {self.soloist if card in (self.take or ()) else None} for card in self.stock
            }
        if self.give:
            known[self.give] = {self.supplier}
        barred = {self.seat, None} if self.discard else {self.seat}
        known = {card: known.get(card, {*Seat, None}) - barred for card in PACK}
        known |= {card: {None} for card in self.discard or ()}
        known |= {card: {self.seat} for card in replace(self, play=()).hand}
        return {card: frozenset(places) for card, places in known.items()}

    def before(self, cards: int) -> Observation:
        """Return this observation as it was earlier, when only `cards` cards had been played."""
        return replace(self, stage=Stage.PLAY, play=self.play[:cards])
