"""What the soloist knows and has settled when he asks, checked against the rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from calabresella.analysis.dealing import Place, Wishes
from calabresella.bot.advice.plan import Declaration, Plan
from calabresella.game import (
    Card,
    ExchangeRules,
    Hand,
    IllegalError,
    Seat,
    Sight,
    Suit,
)
from calabresella.game.notation import refuse_repeats
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.text import Remedy, msg, plural


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    game: Declaration
    hand: Hand
    """As dealt."""
    call: Card | None = None
    no_call: bool = False
    """Whether he has decided not to call."""
    give: Card | None = None
    put_out: Hand | None = None
    stock: Hand | None = None
    """Once it is shown."""
    discard: Hand | None = None
    known: Mapping[Place, Hand] = field(default_factory=dict)
    """Unseen cards whose place is taken as known."""

    def __post_init__(self) -> None:
        self._check_cards()
        self._check_trade()
        self.wishes  # noqa: B018 (making them refuses a card that is in two places)
        if self.game.terms.is_blind:
            self._check_put_out()
        else:
            self._check_discard()

    @property
    def wishes(self) -> Wishes:
        """The cards that are the same in every sample."""
        seen = {Place(self.game.seat): self.hand, Place.STOCK: self.stock or Hand()}
        return Wishes({p: Hand({*seen.get(p, ()), *self.known.get(p, ())}) for p in Place})

    @property
    def has_called(self) -> bool:
        """Whether he knows where his called card was, so that no other call is open to him."""
        return any(self.call in cards for cards in self.known.values())

    @property
    def is_playing(self) -> bool:
        """Whether it is too late to pass."""
        return self.has_called or self.stock is not None

    @property
    def calls(self) -> list[Card | None]:
        """The calls to compare, where None is no call."""
        is_named = (self.call or self.no_call) and self.own is None
        terms = self.game.terms
        if is_named or self.is_playing or not terms.may_call:
            return [self.call]
        # A lower card of the same suit would only be worth less to him.
        allowed = terms.callable_cards(self.hand)
        highest = [cards[0] for suit in Suit if (cards := allowed.of_suit(suit))]
        return [*highest] if terms.must_call else [*highest, None]

    @property
    def fixed_give(self) -> Card | None:
        """A whole choice of his own is scored beside the advice, and does not narrow it."""
        return None if self.own else self.give

    def answers(self, call: Card | None) -> list[Place]:
        """Where the called card may be: the allies in order of play from him, then the stock."""
        if call is None:
            return []
        wishes, seat = self.wishes, self.game.seat
        places = Place(seat.after(1)), Place(seat.after(2)), Place.STOCK
        fixed = [place for place in places if call in wishes.fixed(place)]
        return fixed or [place for place in places if wishes.room(place)]

    def is_answered(self, call: Card | None) -> bool:
        """Whether an ally may hand over this card."""
        return any(place is not Place.STOCK for place in self.answers(call))

    @property
    def own(self) -> Plan | None:
        """His own choice, if he named a whole one."""
        if self.discard and self.stock:
            put_out, take = self.discard.without(*self.stock), self.stock.without(*self.discard)
            return Plan(self.call, self.give, put_out, take=take)
        if self.stock or not self.put_out:
            return None
        put_outs = dict.fromkeys(self.answers(self.call), self.put_out)
        if self.call and self.give and self.call in self.put_out and Place.STOCK in put_outs:
            # The called card has not come, but he still has the card that he would have given.
            put_outs[Place.STOCK] = self.put_out.without(self.call).plus(self.give)
        if not put_outs:
            return Plan(put_out=self.put_out)
        return Plan.by_answer(self.call, self.give, put_outs)

    def holding(self, call: Card | None, give: Card | None) -> Hand:
        """The cards from which he puts out, or in Terziglio discards."""
        return self._allowed(self.stock or Hand()).holding(call, give)

    def discard_in(self, plan: Plan) -> Hand:
        """The four cards that a plan leaves out, once the stock is shown."""
        if plan.take is None or self.stock is None:
            return Hand()
        return plan.discard(self.stock, plan.take)

    def _allowed(self, stock: Hand) -> ExchangeRules:
        return ExchangeRules(self.game.terms, self.game.seat, self.hand, stock)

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
        if self.stock and self.game.terms.stock_seen_by is Sight.NOBODY:
            raise IllegalError(
                msg("in {contract} he never sees the stock.", contract=self.game.contract)
            ).mended_by(Remedy.drop("stock"))

    def _check_trade(self) -> None:
        allowed = self._allowed(self.stock or self.wishes.fixed(Place.STOCK))
        allowed.check_call(self.call)
        if self.stock and self.call:
            for place in (place for place, cards in self.known.items() if self.call in cards):
                allowed.check_holder(self.call, "stock" if place is Place.STOCK else Seat(place))
        is_settled = self.no_call or self.give or self.stock
        if self.game.terms.must_call and not self.call and is_settled:
            raise IllegalError(
                msg("in {contract} he calls a card that he lacks.", contract=self.game.contract)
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
                    rules=self.game.rules.name,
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
        contract, named = self.game.contract, "discard" if self.put_out is None else "put_out"
        if not self.game.terms.exchanges:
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
        self._allowed(self.stock).check_discard(self.discard, self.holding(self.call, self.give))
