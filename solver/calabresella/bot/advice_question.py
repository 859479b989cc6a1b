"""What a player knows and has settled when he asks for advice, checked against the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain
from typing import Self

from calabresella.analysis.dealing import Constraints, Place
from calabresella.game import (
    Auction,
    Bid,
    Card,
    Contract,
    ExchangeRules,
    Hand,
    IllegalError,
    Rules,
    Seat,
    Suit,
    Terms,
)
from calabresella.game.cards import check_size, refuse_repeats
from calabresella.game.notation.cards import as_cards
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.small_cards import cards_for_x
from calabresella.text import Remedy, msg, plural


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A question about one contract, in which the player who asks would be the soloist."""

    seat: Seat
    rules: Rules
    contract: Contract | None
    bids: tuple[Bid, ...]
    """The bids that were made before the player's turn."""
    hand: Hand = field(default_factory=Hand)
    """The player's twelve cards as they were dealt."""
    filled: Hand = field(default_factory=Hand)
    """The small cards of the hand that were written as x."""
    call: Card | None = None
    no_call: bool = False
    """Whether the player has decided not to call."""
    give: Card | None = None
    put_out: Hand | None = None
    stock: Hand | None = None
    """The stock's four cards, or None until they are shown."""
    discard: Hand | None = None
    known: Mapping[Place, Hand] = field(default_factory=dict)
    """Unseen cards whose place is taken as known."""

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def bid(self) -> Bid:
        return Bid.to_play(self.contract)

    @property
    def constraints(self) -> Constraints:
        """The cards that lie in the same place in every layout."""
        seen = {Place(self.seat): self.hand, Place.STOCK: self.stock or Hand()}
        return Constraints({p: Hand({*seen.get(p, ()), *self.known.get(p, ())}) for p in Place})

    @property
    def places(self) -> dict[Card, Seat | None]:
        """The seat that holds each card whose place is known, with None for the stock."""
        return {
            card: None if place is Place.STOCK else Seat(place)
            for place in Place
            for card in self.constraints.fixed(place)
        }

    @property
    def is_playing(self) -> bool:
        """Whether it is too late to pass, since his call is answered or the stock is shown."""
        return self.stock is not None or any(self.call in cards for cards in self.known.values())

    @property
    def is_take(self) -> bool:
        """Whether he has put cards out and seen the stock, so that only the take is left."""
        return bool(self.stock) and self.terms.is_blind

    @property
    def may_be_outbid(self) -> bool:
        """Whether the bid is a chiamo that later players may outbid. Its plans assume not."""
        is_open = self.seat is not Seat.DEALER and not self.is_playing
        return self.contract is Contract.CHIAMO and is_open

    def answers(self, call: Card | None) -> list[Place]:
        """Return where the called card may be: the allies in order of play, then the stock."""
        if call is None:
            return []
        constraints = self.constraints
        places = Place(self.seat.after(1)), Place(self.seat.after(2)), Place.STOCK
        fixed = [place for place in places if call in constraints.fixed(place)]
        return fixed or [place for place in places if constraints.room(place)]

    def holding(self, written: Sequence[str | Suit]) -> Self:
        """Return the question with this hand, in which a suit stands for a card written as x.

        An x is a small card that he says that he parts with, or else the lowest that is free.
        """
        named = as_cards([card for card in written if not isinstance(card, Suit)])
        used = {*named, self.call, *(self.stock or ()), *chain(*self.known.values())}
        parted_with = {self.give, *(self.put_out or ()), *(self.discard or ())}
        filled: list[Card] = []
        for suit in (each for each in written if isinstance(each, Suit)):
            free = cards_for_x(suit, {*used, *filled})
            filled.append(min(free, key=lambda card: card not in parted_with))
        return replace(self, hand=Hand([*named, *filled]), filled=Hand(filled))

    def check(self) -> None:
        """Refuse a question that no game could have come to."""
        for cards in (self.hand, self.stock, self.put_out, self.discard, *self.known.values()):
            refuse_repeats(cards or ())
        check_size(msg("the hand"), self.hand, HAND_SIZE)
        if self.stock is not None:
            check_size(msg("the stock"), self.stock, STOCK_SIZE)
        call, give, stock = self.call, self.give, self.stock or Hand()
        allowed = ExchangeRules(self.terms, self.seat, self.hand, stock)
        allowed.check_call(call)
        for place, cards in self.known.items():
            if call and call in cards:
                allowed.check_supplier(call, place)
        in_stock = self.constraints.fixed(Place.STOCK)
        if self.terms.must_call and not call and (self.no_call or give or stock):
            raise IllegalError(
                msg("in {contract} he calls a card that he lacks.", contract=self.contract)
            ).mended_by(Remedy.add("call", "CARD"))
        self._check_steps()
        # Until the rest of his choice is named, the give may be left to the advice.
        if give or self.put_out is not None or self.discard is not None:
            replace(allowed, stock=in_stock).check_give(call, give)
        if self.put_out is not None:
            allowed.check_put_out(self.put_out, call, give)
        if self.discard is not None:
            allowed.check_discard(self.discard, allowed.holding(call, give))

    def _check_steps(self) -> None:
        """Refuse a stock, a put-out or a discard that this game lacks, or has only later."""
        named = [key for key in ("put_out", "discard", "stock") if getattr(self, key) is not None]
        if named and not self.terms.exchanges:
            raise IllegalError(
                msg("there is no exchange in {contract}.", contract=self.contract)
            ).mended_by(Remedy.drop(named[0]))
        if self.terms.is_blind and ("discard" in named or named == ["stock"]):
            raise IllegalError(
                msg(
                    "under {rules} he puts cards out before he sees the stock: "
                    "name those, with the call and the give if he called, and no discard.",
                    rules=self.rules.name,
                )
            ).mended_by(Remedy.add("put_out"))
        if not self.terms.is_blind and ("put_out" in named or named == ["discard"]):
            raise IllegalError(
                msg(
                    "in {contract} he sees the stock before he discards: a choice of his own "
                    "names the stock and the discard, and no put-out.",
                    contract=self.contract,
                )
            ).mended_by(Remedy.add("discard" if self.stock else "stock"), Remedy.drop(named[0]))


def auction_before(seat: Seat, rules: Rules, bids: Iterable[Bid] | None) -> Auction:
    """Return the auction when `seat` is to speak. Without `bids`, the earlier seats passed."""
    auction = reduce(Auction.bid, [Bid.PASS] * seat.place if bids is None else bids, Auction(rules))
    if len(auction.bids) != seat.place:
        raise IllegalError(
            plural(
                "{seat} speaks after {count} bid, but the auction has {given}.",
                "{seat} speaks after {count} bids, but the auction has {given}.",
                seat.place,
                seat=seat,
                given=len(auction.bids),
            )
        ).mended_by(Remedy.change("auction"))
    if len(auction.legal_bids) < 2:
        raise IllegalError(
            msg(
                "there is nothing to advise: {seat} cannot outbid {soloist}.",
                seat=seat,
                soloist=auction.soloist,
            )
        )
    return auction
