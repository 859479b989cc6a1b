"""What the soloist decides without seeing the other hands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from calabresella.analysis.dealing import Place
from calabresella.game import (
    Bid,
    Card,
    Contract,
    Deal,
    Hand,
    Rules,
    Seat,
    Terms,
)

NO_CARDS = Hand()


@dataclass(frozen=True, slots=True)
class Plan:
    """One call and one give, whatever the deal. Only the call's answer may change the put-out."""

    call: Card | None = None
    give: Card | None = None
    put_out: Hand = NO_CARDS
    """Empty in Terziglio until he has seen the stock."""
    exceptions: tuple[tuple[Place, Hand], ...] = ()
    """Other put-outs, by where the called card turns out to be."""
    take: Hand | None = None
    """None until he has seen the stock."""

    @staticmethod
    def by_answer(call: Card | None, give: Card | None, put_outs: Mapping[Place, Hand]) -> Plan:
        """A plan whose usual put-out is the first of `put_outs`."""
        usual = next(iter(put_outs.values()))
        others = tuple((place, cards) for place, cards in put_outs.items() if cards != usual)
        return Plan(call, give, usual, others)

    def put_out_if(self, answer: Place | None) -> Hand:
        """The put-out when the called card was in this place."""
        return next((cards for place, cards in self.exceptions if place is answer), self.put_out)

    def discard(self, stock: Hand, take: Hand) -> Hand:
        return self.put_out.plus(*stock.without(*take))

    def answered(self, answer: Place | None) -> Plan:
        """What is left of the plan once he knows where the called card was."""
        if answer in (None, Place.STOCK):
            return Plan(put_out=self.put_out_if(answer), take=self.take)
        return Plan(self.call, self.give, self.put_out_if(answer), take=self.take)

    def in_deal(self, deal: Deal) -> Plan:
        """What is left of the plan once his call is answered in this deal."""
        return self.answered(Place(deal.holder(self.call) or Place.STOCK) if self.call else None)


@dataclass(frozen=True, slots=True)
class Declaration:
    """Who plays alone, and at what."""

    seat: Seat
    rules: Rules
    contract: Contract | None

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def bid(self) -> Bid:
        return Bid.to_play(self.contract)
