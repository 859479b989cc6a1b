"""The exchange as one seat saw it, and where it leaves each card."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from calabresella.game.cards import PACK, Card
from calabresella.game.errors import IllegalError
from calabresella.game.exchange import Exchange, ExchangeRules
from calabresella.game.hand import Hand
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.seats import Seat
from calabresella.game.spelling import refuse_repeats
from calabresella.game.terms import Terms
from calabresella.text import Message, Remedy, msg

Whereabouts = Mapping[Card, frozenset[Seat | None]]
"""The seats that may hold each card. None is the discard."""


@dataclass(frozen=True, slots=True)
class SeenExchange:
    terms: Terms
    seat: Seat
    soloist: Seat
    dealt: Hand
    call: Card | None
    supplier: Seat | None
    give: Card | None
    stock: Hand | None
    take: Hand | None
    discard: Hand | None

    @property
    def is_soloist(self) -> bool:
        return self.seat is self.soloist

    @property
    def sees_stock(self) -> bool:
        return self.terms.shows_stock(self.seat, self.soloist)

    @property
    def was_made(self) -> bool:
        """False if the hands play as they were dealt."""
        return self.terms.exchanges and (self.stock is not None or not self.sees_stock)

    @property
    def put_out(self) -> Hand | None:
        if self.terms.is_blind and self.discard and self.stock:
            return self.discard.without(*self.stock)
        return None

    @property
    def implied(self) -> Hand:
        """The cards that he must have been dealt to be allowed his call."""
        if self.call is None and self.terms.must_call and self.stock:
            # He called a card of the stock, and may call none below the highest that he lacks.
            return self.terms.implied_by(min(self.stock, key=lambda card: card.rank))
        return self.terms.implied_by(self.call) if self.call else Hand()

    @property
    def givable(self) -> Hand:
        """Cards known to have been the soloist's, of which one at most was the unseen give."""
        if self.supplier is None or self.give:
            return Hand()
        return self.implied if self.terms.is_blind else self.implied.plus(*self.stock or ())

    def whereabouts(self, hand: Hand) -> Whereabouts:
        """Given the hand with which this seat began the play."""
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
        known |= {card: {self.seat} for card in hand}
        return {card: frozenset(places) for card, places in known.items()}

    def checked(self) -> SeenExchange:
        """Without what this seat could not see, with what follows from the rest, and possible."""
        seen = self._within_sight()
        seen._check_stock()
        seen = replace(seen, supplier=seen._supplier())
        if not seen.is_soloist:
            sees_give = seen.terms.shows_give(seen.seat, seen.soloist, seen.supplier)
            seen = replace(seen, give=seen.give if seen.supplier and sees_give else None)
            seen._check_as_ally()
        elif seen.stock:
            seen = seen._checked_as_soloist()
        return seen

    def _within_sight(self) -> SeenExchange:
        return replace(
            self,
            stock=Hand(self.stock) if self.stock is not None and self.sees_stock else None,
            take=Hand(self.take) if self.take is not None and self.terms.is_blind else None,
            discard=self.discard if self.is_soloist and self.terms.exchanges else None,
        )

    def _check_stock(self) -> None:
        if self.call and not self.terms.may_call:
            ExchangeRules(self.terms, self.soloist, Hand(), Hand()).check_call(self.call)
        if self.stock is None:
            if self.sees_stock and (self.call or self.take or self.discard or self.give):
                raise _missing(msg("{seat} has seen the stock: name it.", seat=self.seat), "stock")
            return
        refuse_repeats(self.stock)
        if len(self.stock) != STOCK_SIZE:
            raise IllegalError(msg("the stock has 4 cards, not {given}.", given=len(self.stock)))
        if both := Hand(set(self.stock) & set(self.dealt)):
            raise IllegalError(
                msg(
                    "{cards} cannot be both in the stock and in the hand dealt to {seat}.",
                    cards=both,
                    seat=self.seat,
                )
            )

    def _supplier(self) -> Seat | None:
        values = {"call": self.call, "seat": self.supplier}
        if self.call is None or self.call in (self.stock or ()):
            if self.supplier is None:
                return None
            if self.call is None:
                raise _missing(msg("{seat} cannot answer if there is no call.", **values), "call")
            fault = msg("{call} lay in the stock, so {seat} did not hand it over.", **values)
        elif self.call in self.dealt and self.is_soloist:
            return None  # The rules of the exchange say what is wrong with such a call.
        elif self.supplier is None:
            if self.call in self.dealt:
                return self.seat
            others = [seat for seat in Seat if seat not in (self.seat, self.soloist)]
            if len(others) == 1:
                return others[0]
            raise _missing(msg("everyone saw who handed over {call}: name him.", **values), "from")
        elif self.supplier is self.soloist:
            fault = msg("{seat} is the soloist, and cannot answer his own call.", **values)
        elif (self.supplier is self.seat) is (self.call in self.dealt):
            return self.supplier
        else:
            fault = msg("{seat} was not dealt {call}, so he did not hand it over.", **values)
        raise IllegalError(fault).mended_by(Remedy.change("from"))

    def _checked_as_soloist(self) -> SeenExchange:
        stock = self.stock or Hand()
        if not self.terms.exchanges:
            return self
        if self.discard is None:
            raise _missing(msg("the soloist knows his discard: name it."), "discard")
        allowed = ExchangeRules(self.terms, self.soloist, self.dealt, stock)
        allowed.check(Exchange(self.discard, self.call, self.give))
        if not self.terms.is_blind:
            return self
        take = stock.without(*self.discard)
        if self.take not in (None, take):
            raise IllegalError(
                msg("with that discard he took {take} from the stock.", take=take)
            ).mended_by(Remedy.change("take"), Remedy.change("discard"))
        return replace(self, take=take)

    def _check_as_ally(self) -> None:
        self._check_call_as_ally()
        stock = self.stock or Hand()
        if self.supplier is self.seat and self.give is None:
            fault = msg("{seat} got a card for {call}: name it.", seat=self.seat, call=self.call)
            raise _missing(fault, "give")
        not_his = (self.call, *self.dealt, *(stock if self.terms.is_blind else ()))
        if self.give and self.give in not_his:
            raise IllegalError(
                msg("the soloist did not hold {give}, so he cannot have given it.", give=self.give)
            ).mended_by(Remedy.change("give"))
        if not self.terms.is_blind or self.stock is None:
            return
        if self.take is None:
            raise _missing(msg("everyone saw what he took from the stock: name it."), "take")
        refuse_repeats(self.take)
        if not self.take or self.take.without(*stock):
            raise IllegalError(
                msg("he takes 1 to 4 cards, all from the stock ({stock}).", stock=stock)
            ).mended_by(Remedy.change("take"))

    def _check_call_as_ally(self) -> None:
        implied, elsewhere = self.implied, {*self.dealt, *(self.stock or ())}
        may_hold = len(implied) <= HAND_SIZE and elsewhere.isdisjoint(implied)
        if may_hold and self.call in (None, *self.terms.callable_cards(implied)):
            return
        values = {"soloist": self.soloist, "call": self.call or msg("a card of the stock")}
        if self.terms.must_call:
            fault = msg(
                "{soloist} cannot have called {call}: "
                "he calls a card of the highest rank that he lacks.",
                **values,
            )
        else:
            fault = msg(
                "{soloist} cannot have called {call}: he calls a three that he lacks, "
                "or a two if he holds all four threes.",
                **values,
            )
        raise IllegalError(fault).mended_by(Remedy.change("call"))


def _missing(fault: Message, setting: str) -> IllegalError:
    return IllegalError(fault).mended_by(Remedy.add(setting))
