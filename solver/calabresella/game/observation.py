"""What one seat has seen. Advice and bots take this and nothing else, so they cannot peek."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from calabresella.game.auction import Auction, Bid
from calabresella.game.cards import Card, Suit
from calabresella.game.deal import Deal
from calabresella.game.errors import IllegalError
from calabresella.game.exchange import NO_CALL, Exchange, ExchangeRules
from calabresella.game.hand import Hand
from calabresella.game.position import players_of, trick_winner
from calabresella.game.rules import BRITANNICA, HAND_SIZE, STOCK_SIZE, Rules
from calabresella.game.seats import Seat, Side
from calabresella.game.seen_exchange import SeenExchange, Whereabouts
from calabresella.game.spelling import refuse_repeats
from calabresella.game.terms import Contract, Terms
from calabresella.text import Remedy, msg

Move = Bid | Card | Literal["none"] | Hand
"""A bid; a card that is called, given or played; no call; or a put-out, a take or a discard."""


class Stage(StrEnum):
    """What is chosen next. A blind exchange has a put-out and a take, an open one a discard."""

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
    """Two games that look the same from a seat give equal observations. None is not seen."""

    seat: Seat
    dealt: Hand
    rules: Rules = BRITANNICA
    stage: Stage = Stage.AUCTION
    bids: tuple[Bid, ...] = ()
    """Empty where only the soloist and his contract are known."""
    soloist: Seat = Seat.FIRST
    """It means nothing during the auction."""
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

    @staticmethod
    def of(
        deal: Deal,
        seat: Seat,
        *,
        soloist: Seat,
        exchange: Exchange | None = None,
        rules: Rules = BRITANNICA,
        contract: Contract | None = None,
        play: Iterable[Card] = (),
        bids: Iterable[Bid] = (),
    ) -> Observation:
        """What `seat` has seen of a whole game."""
        if deal.is_ending:
            raise IllegalError(
                msg(
                    "an ending does not tell what a seat has seen: "
                    "give the whole deal and the cards played."
                )
            )
        seat, play, terms = Seat.parse(seat), tuple(play), rules.terms(contract)
        deal.start(soloist, exchange, rules=rules, contract=contract).play(play)
        # Hands that play as dealt have put the stock back, where the rules always allow that.
        if exchange is None and (terms.calls_any_card or not terms.may_call):
            exchange = Exchange(deal.stock)
        call = exchange.call if exchange else None
        return Observation.in_play(
            seat,
            deal.hand(seat),
            soloist=soloist,
            rules=rules,
            contract=contract,
            call=call,
            supplier=deal.holder(call) if call else None,
            give=exchange.give if exchange else None,
            stock=deal.stock if exchange else None,
            take=deal.stock.without(*exchange.discard) if exchange else None,
            discard=exchange.discard if exchange else None,
            play=play,
            bids=bids,
        )

    @staticmethod
    def in_play(
        seat: Seat,
        dealt: Hand,
        *,
        soloist: Seat,
        rules: Rules = BRITANNICA,
        contract: Contract | None = None,
        call: Card | Literal["none"] | None = None,
        supplier: Seat | Literal["stock"] | None = None,
        give: Card | None = None,
        stock: Hand | None = None,
        take: Hand | None = None,
        discard: Hand | None = None,
        play: Iterable[Card] = (),
        bids: Iterable[Bid] = (),
    ) -> Observation:
        """From what `seat` knows once the play has begun. What he could not have seen is dropped.

        If nothing is said of an exchange that he would have seen, the hands play as they stand.
        """
        seat, soloist, play = Seat.parse(seat), Seat.parse(soloist), tuple(play)
        if len(dealt) != HAND_SIZE:
            raise IllegalError(
                msg(
                    "{seat} was dealt 12 cards, not {given}: give his hand as it was dealt.",
                    seat=seat,
                    given=len(dealt),
                )
            )
        refuse_repeats(dealt)
        called = None if call == NO_CALL else call
        if supplier == "stock" and isinstance(called, Card) and stock and called not in stock:
            raise IllegalError(
                msg("{call} is not in the stock ({stock}).", call=called, stock=stock)
            ).mended_by(Remedy.change("from"), Remedy.change("stock"))
        ally = supplier if isinstance(supplier, Seat) else None
        told = (called, ally, give, stock, take, discard)
        seen = SeenExchange(rules.terms(contract), seat, soloist, Hand(dealt), *told).checked()
        observation = Observation(
            seat=seat,
            dealt=seen.dealt,
            rules=rules,
            stage=Stage.PLAY if len(play) < HAND_SIZE * len(Seat) else Stage.OVER,
            bids=tuple(bids),
            soloist=soloist,
            contract=rules.contract_for(contract),
            call=seen.call,
            supplier=seen.supplier,
            give=seen.give,
            stock=seen.stock,
            put_out=seen.put_out,
            take=seen.take,
            discard=seen.discard,
            play=play,
        )
        observation._check_play()
        return observation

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
        """What he may do as the soloist."""
        return ExchangeRules(self.terms, self.seat, self.dealt, self.stock or Hand())

    @cached_property
    def exchange(self) -> SeenExchange:
        told = (self.call, self.supplier, self.give, self.stock, self.take, self.discard)
        return SeenExchange(self.terms, self.seat, self.soloist, self.dealt, *told)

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
        """The cards that he holds now."""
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
        """Empty unless he is to play."""
        if self.stage is not Stage.PLAY or self.to_act is not self.seat:
            return Hand()
        return (self.hand.of_suit(self.trick[0].suit) or self.hand) if self.trick else self.hand

    @property
    def card_choice(self) -> CardChoice:
        """What a page or a prompt offers him. It has no cards in the auction, or out of turn."""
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
        led = (self.play[turn - turn % len(Seat)].suit for turn in range(len(self.play)))
        shown = zip(self.plays, led, strict=True)
        return tuple(dict.fromkeys((seat, suit) for (seat, c), suit in shown if c.suit is not suit))

    @cached_property
    def whereabouts(self) -> Whereabouts:
        """Where each card may have been at the first lead, going by the exchange alone."""
        return self.exchange.whereabouts(replace(self, play=()).hand)

    def before(self, cards: int) -> Observation:
        """What he had seen when only this many cards were played."""
        return replace(self, stage=Stage.PLAY, play=self.play[:cards])

    def _check_play(self) -> None:
        refuse_repeats(self.play)
        if len(self.play) > HAND_SIZE * len(Seat):
            extra = self.play[HAND_SIZE * len(Seat)]
            raise IllegalError(msg("{card} cannot be played: the last trick is over.", card=extra))
        for turn, (seat, card) in enumerate(self.plays):
            values = {"trick": turn // len(Seat) + 1, "seat": seat, "card": card}
            if seat not in self.whereabouts[card]:
                raise IllegalError(
                    msg("trick {trick}: {seat} is to play and cannot hold {card}.", **values)
                )
            suit = self.play[turn - turn % len(Seat)].suit
            if card.suit is not suit and (held := self._surely_held(seat, suit, turn)):
                raise IllegalError(
                    msg(
                        "trick {trick}: {seat} played {card} but must follow {suit} "
                        "(holds {legal}).",
                        suit=suit,
                        legal=held,
                        **values,
                    )
                )

    def _surely_held(self, seat: Seat, suit: Suit, turn: int) -> Hand:
        later = {card for player, card in self.plays[turn:] if player is seat}
        known = {card for card, places in self.whereabouts.items() if places == {seat}}
        return Hand((later | known).difference(self.play[:turn])).of_suit(suit)
