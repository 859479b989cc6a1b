"""What a player knows and has settled when he asks for advice, checked against the rules."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce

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
    Sight,
    Suit,
    Terms,
)
from calabresella.game.cards import refuse_repeats
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.small_cards import small_cards
from calabresella.text import Remedy, msg, plural


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A question about one contract, in which the player who asks would be the soloist."""

    seat: Seat
    rules: Rules
    contract: Contract | None
    bids: tuple[Bid, ...]
    """The bids before his own."""
    hand: Hand
    """His twelve cards as they were dealt."""
    filled: Hand = field(default_factory=Hand)
    """The small cards of the hand that were written as x."""
    call: Card | None = None
    no_call: bool = False
    """Whether he has decided not to call."""
    give: Card | None = None
    put_out: Hand | None = None
    stock: Hand | None = None
    """None until the stock is shown."""
    discard: Hand | None = None
    known: Mapping[Place, Hand] = field(default_factory=dict)
    """Unseen cards whose place is taken as known."""

    def __post_init__(self) -> None:
        self._check_cards()
        self._check_trade()
        self.constraints  # noqa: B018 (making them refuses a card that is in two places)
        if self.terms.is_blind:
            self._check_put_out()
        else:
            self._check_discard()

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
        """Where those cards lie, as the evaluator takes it: None is the stock."""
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
    def may_be_outbid(self) -> bool:
        """Whether it is a chiamo with players still to speak. Its plans suppose that they pass."""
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

    def _allowed(self, stock: Hand) -> ExchangeRules:
        return ExchangeRules(self.terms, self.seat, self.hand, stock)

    def _check_cards(self) -> None:
        if len(self.hand) != HAND_SIZE:
            raise IllegalError(
                plural(
                    "the hand has {count} card, not 12: give the twelve that were dealt.",
                    "the hand has {count} cards, not 12: give the twelve that were dealt.",
                    len(self.hand),
                )
            )
        for cards in (self.hand, self.stock, self.put_out, self.discard, *self.known.values()):
            refuse_repeats(cards or ())
        if self.stock is not None and len(self.stock) != STOCK_SIZE:
            raise IllegalError(
                plural(
                    "the stock has {count} card, not 4: give all four.",
                    "the stock has {count} cards, not 4: give all four.",
                    len(self.stock),
                )
            )
        if self.stock and self.terms.stock_seen_by is Sight.NOBODY:
            raise IllegalError(
                msg("in {contract} he never sees the stock.", contract=self.contract)
            ).mended_by(Remedy.drop("stock"))

    def _check_trade(self) -> None:
        allowed = self._allowed(self.stock or self.constraints.fixed(Place.STOCK))
        allowed.check_call(self.call)
        if self.stock and self.call:
            for place in (place for place, cards in self.known.items() if self.call in cards):
                allowed.check_supplier(self.call, "stock" if place is Place.STOCK else Seat(place))
        is_settled = self.no_call or self.give or self.stock
        if self.terms.must_call and not self.call and is_settled:
            raise IllegalError(
                msg("in {contract} he calls a card that he lacks.", contract=self.contract)
            ).mended_by(Remedy.add("call", "CARD"))
        # Until the rest of his choice is named, the give may be left to the advice.
        if self.give or self.put_out is not None or self.discard is not None:
            allowed.check_give(self.call, self.give)

    def _check_put_out(self) -> None:
        if self.discard is not None:
            raise IllegalError(
                msg(
                    "under {rules} he puts cards out before he sees the stock: "
                    "name those, and not the discard.",
                    rules=self.rules.name,
                )
            ).mended_by(Remedy.add("put_out"))
        if self.put_out is not None:
            self._allowed(Hand()).check_put_out(self.put_out, self.call, self.give)
        elif self.stock:
            raise IllegalError(
                msg(
                    "the stock is shown only after he has put cards out: name them, "
                    "with the call and the give if he called."
                )
            ).mended_by(Remedy.add("put_out"))

    def _check_discard(self) -> None:
        if self.put_out is None and self.discard is None:
            return
        contract, named = self.contract, "discard" if self.put_out is None else "put_out"
        if not self.terms.exchanges:
            raise IllegalError(
                msg("there is no exchange in {contract}.", contract=contract)
            ).mended_by(Remedy.drop(named))
        if self.put_out is not None or self.discard is None or not self.stock:
            raise IllegalError(
                msg(
                    "in {contract} he sees the stock before he discards: a choice of his own "
                    "names the stock and the discard, and no put-out.",
                    contract=contract,
                )
            ).mended_by(Remedy.add("discard" if self.stock else "stock"), Remedy.drop(named))
        allowed = self._allowed(self.stock)
        allowed.check_discard(self.discard, allowed.holding(self.call, self.give))


def auction_before(seat: Seat, rules: Rules, bids: Iterable[Bid] | None) -> Auction:
    """Return the auction at his turn to speak. Without `bids`, all before him have passed."""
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


def fill_in(suits: Iterable[Suit], used: Collection[object], his: Collection[object]) -> Hand:
    """Return a small card that is not `used` for each x, which is given as its suit.

    It is one of `his`, the cards that he says that he parts with, or else the lowest.
    """
    filled: list[Card] = []
    for suit in suits:
        if not (free := small_cards(suit, {*used, *filled})):
            raise IllegalError(
                msg(
                    "there is one x too many in {suit}: only the 7, 6, 5 and 4 are small.",
                    suit=suit,
                )
            )
        filled.append(min(free, key=lambda card: card not in his))
    return Hand(filled)
