"""The call, the give and the discard."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from calabresella.game.cards import PACK, Card, Rank, symbols
from calabresella.game.errors import IllegalError
from calabresella.game.grammar import counted
from calabresella.game.hand import Hand, Hands
from calabresella.game.notation import as_cards, parse_card, refuse_repeats
from calabresella.game.rules import STOCK_SIZE, Contract
from calabresella.game.seats import Seat

if TYPE_CHECKING:
    from calabresella.game.deal import Deal


@dataclass(frozen=True, slots=True, init=False)
class Exchange:
    """What the soloist does before the play. The discard is all four cards left out of it."""

    discard: Hand
    call: Card | None
    give: Card | None

    def __init__(
        self, discard: str | Iterable[str], call: str | None = None, give: str | None = None
    ) -> None:
        object.__setattr__(self, "discard", Hand(as_cards(discard)))
        object.__setattr__(self, "call", parse_card(call) if call else None)
        object.__setattr__(self, "give", parse_card(give) if give else None)


def callable_cards(hand: Hand, contract: Contract | None) -> Hand:
    """The cards that a soloist who was dealt `hand` may call."""
    lacking = [card for card in PACK if card not in hand]
    if contract:
        return Hand(lacking if contract is Contract.CHIAMO else ())
    threes = Hand(card for card in lacking if card.rank is Rank.THREE)
    return threes or Hand(card for card in lacking if card.rank is Rank.TWO)


@dataclass(frozen=True, slots=True)
class ExchangeRules:
    """What one soloist may do with one deal. The contract is None outside Terziglio."""

    deal: Deal
    soloist: Seat
    contract: Contract | None

    def __post_init__(self) -> None:
        if self.deal.is_ending:
            raise IllegalError(
                f"an exchange needs hands of 12 cards, but these have {len(self.dealt)}."
            )

    @property
    def dealt(self) -> Hand:
        return self.deal.hand(self.soloist)

    @property
    def calls(self) -> Hand:
        """The calls that an ally can answer."""
        return callable_cards(self.dealt, self.contract).without(*self.deal.stock)

    @property
    def gives(self) -> Hand:
        return self.dealt.plus(*self.deal.stock) if self.contract else self.dealt

    @property
    def forbidden_discard(self) -> Hand | None:
        return None if self.contract else self.deal.stock

    def pool(self, call: Card | None, give: Card | None) -> Hand:
        """The sixteen cards from which he discards."""
        cards = self.dealt.plus(*self.deal.stock)
        return cards.plus(call).without(give) if call and give else cards

    def put_out(self, exchange: Exchange) -> Hand:
        return exchange.discard.without(*self.deal.stock)

    def take(self, exchange: Exchange) -> Hand:
        return self.deal.stock.without(*exchange.discard)

    def hands_before_discard(self, call: Card | None, give: Card | None) -> Hands:
        """The hands once the call is answered, the soloist's with the stock in it."""

        def held(seat: Seat) -> Hand:
            hand = self.deal.hand(seat)
            if seat is self.soloist:
                return self.pool(call, give)
            return hand.without(call).plus(give) if call and give and call in hand else hand

        return held(Seat.FIRST), held(Seat.SECOND), held(Seat.DEALER)

    def hands_after(self, exchange: Exchange) -> Hands:
        """The hands at the first lead. An illegal exchange is refused."""
        self.check(exchange)
        hands = self.hands_before_discard(exchange.call, exchange.give)
        first, second, dealer = (hand.without(*exchange.discard) for hand in hands)
        return first, second, dealer

    def check(self, exchange: Exchange) -> None:
        self.check_call(exchange.call)
        self.check_give(exchange.call, exchange.give)
        if exchange.give and exchange.give in exchange.discard:
            raise IllegalError(
                f"{self.soloist} cannot discard {exchange.give.symbol}: he has given it to an "
                "ally. Name another card for --give or in --discard."
            )
        self.check_discard(exchange.discard, self.pool(exchange.call, exchange.give))

    def check_call(self, call: Card | None) -> None:
        allowed = callable_cards(self.dealt, self.contract)
        if call is None or call in allowed:
            return
        refusal = f"{self.soloist} cannot call {call.symbol}"
        if self.contract in (Contract.SOLO, Contract.SOLISSIMO):
            raise IllegalError(f"{refusal}: there is no call in {self.contract}, only in chiamo.")
        if call in self.dealt:
            raise IllegalError(f"{refusal}: he holds it, and must call a card that he lacks.")
        raise IllegalError(
            f"{refusal}: he calls a three that he lacks, or a two if he holds all four threes "
            f"(may call {symbols(allowed) or 'nothing'})."
        )

    def check_give(self, call: Card | None, give: Card | None) -> None:
        holder = self.deal.holder(call) if call else None
        if give is None:
            if call and holder:
                raise IllegalError(
                    f"{holder} holds {call.symbol}, so {self.soloist} must give a card for it: "
                    "add --give."
                )
        elif call is None:
            raise IllegalError(f"{give.symbol} cannot be given without a call: add --call.")
        elif holder is None:
            raise IllegalError(
                f"{call.symbol} lies in the stock, so nothing changes hands: drop --give."
            )
        else:
            self.check_givable(give)

    def check_givable(self, give: Card) -> None:
        if give not in self.gives:
            source = "his cards or the stock" if self.contract else "his twelve dealt cards"
            raise IllegalError(
                f"{self.soloist} cannot give {give.symbol}: "
                f"the give is one of {source} ({symbols(self.gives)})."
            )

    def check_discard(self, discard: Hand, pool: Hand) -> None:
        refuse_repeats(discard)
        if len(discard) != STOCK_SIZE:
            raise IllegalError(
                f"the discard has {counted(len(discard), 'card')}, but must have 4: "
                "those put out and those left in the stock."
            )
        if strangers := discard.without(*pool):
            raise IllegalError(
                f"{self.soloist} cannot discard {symbols(strangers)}: "
                f"his cards and the stock are {symbols(pool)}."
            )
        if discard == self.forbidden_discard:
            raise IllegalError(
                f"the discard {symbols(discard)} is the stock itself, "
                f"but {self.soloist} must exchange at least one card."
            )
        if self.contract is Contract.SOLISSIMO and discard != self.deal.stock:
            raise IllegalError(
                "there is no exchange in solissimo: "
                f"the discard is the stock, {symbols(self.deal.stock)}."
            )
