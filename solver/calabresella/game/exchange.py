"""The call, the give and the discard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from calabresella.game.cards import Card, Hand, refuse_repeats
from calabresella.game.contracts import Terms
from calabresella.game.errors import IllegalError
from calabresella.game.notation.cards import as_cards, parse_card
from calabresella.game.rules import STOCK_SIZE
from calabresella.game.seats import Seat
from calabresella.text import Message, Remedy, msg, plural, series

NO_CALL: Literal["none"] = "none"
STOCK: Literal["stock"] = "stock"


@dataclass(frozen=True, slots=True, init=False)
class Exchange:
    """The soloist's exchange: the four cards left out of play, and any card called and given."""

    discard: Hand
    call: Card | None
    give: Card | None

    def __init__(
        self, discard: str | Iterable[str], call: str | None = None, give: str | None = None
    ) -> None:
        object.__setattr__(self, "discard", Hand(as_cards(discard)))
        object.__setattr__(self, "call", parse_card(call) if call else None)
        object.__setattr__(self, "give", parse_card(give) if give else None)


@dataclass(frozen=True, slots=True)
class ExchangeRules:
    """What a soloist may do. It needs only the cards that he sees: his own, and the stock."""

    terms: Terms
    soloist: Seat
    dealt: Hand
    stock: Hand
    """The cards of the stock that the soloist has seen, which may be none yet."""

    @property
    def calls(self) -> Hand:
        """The cards that the soloist may call and that an ally holds, so not those in the stock."""
        return self.terms.callable_cards(self.dealt).without(*self.stock)

    @property
    def may_trade_nothing(self) -> bool:
        """Whether the soloist can avoid a give, by not calling or by calling a stock card."""
        if not self.terms.must_call:
            return True
        return any(card in self.stock for card in self.terms.callable_cards(self.dealt))

    @property
    def gives(self) -> Hand:
        return self.dealt if self.terms.is_blind else self.dealt.plus(*self.stock)

    @property
    def forbidden_discard(self) -> Hand | None:
        return self.stock if self.terms.is_blind else None

    def holding(self, call: Card | None, give: Card | None) -> Hand:
        """The soloist's hand after the give. It includes the stock only if he has taken it up."""
        return self.gives.plus(call).without(give) if call and give else self.gives

    def pool(self, call: Card | None, give: Card | None) -> Hand:
        """The sixteen cards from which the discard comes."""
        cards = self.dealt.plus(*self.stock)
        return cards.plus(call).without(give) if call and give else cards

    def put_out(self, exchange: Exchange) -> Hand:
        return exchange.discard.without(*self.stock)

    def take(self, exchange: Exchange) -> Hand:
        return self.stock.without(*exchange.discard)

    def check(self, exchange: Exchange) -> None:
        self.check_call(exchange.call)
        if exchange.call is None and exchange.give is None:
            self.check_no_call()
        self.check_give(exchange.call, exchange.give)
        if exchange.give and exchange.give in exchange.discard:
            raise IllegalError(
                msg(
                    "{soloist} cannot discard {card}: he has given it to an ally.",
                    soloist=self.soloist,
                    card=exchange.give,
                )
            ).mended_by(Remedy.change("give"), Remedy.change("discard"))
        self.check_discard(exchange.discard, self.pool(exchange.call, exchange.give))

    def check_call(self, call: Card | None) -> None:
        if call and call not in self.terms.callable_cards(self.dealt):
            raise IllegalError(self._why_not_callable(call))

    def check_no_call(self) -> None:
        """Refuse "no call" if the soloist must call, and may call no card of the stock."""
        if not self.may_trade_nothing:
            raise IllegalError(
                msg(
                    "{soloist} must call one of {calls}, and none of them is in the stock.",
                    soloist=self.soloist,
                    calls=self.calls,
                )
            ).mended_by(Remedy.add("call"))

    def check_supplier(self, call: Card, supplier: str) -> None:
        """Check where the called card is said to have been: with a seat, or in the "stock"."""
        sources: list[str] = [STOCK] if call in self.stock or len(self.stock) < STOCK_SIZE else []
        if call not in self.stock:
            sources += [seat for seat in Seat if seat is not self.soloist]
        check_source(call, supplier, sources)

    def check_give(self, call: Card | None, give: Card | None) -> None:
        is_answered = call is not None and call not in self.stock
        values = {"soloist": self.soloist, "call": call, "give": give, "cards": self.gives}
        if give is None:
            if is_answered:
                fault = msg("{soloist} must give a card to the ally who holds {call}.", **values)
                raise IllegalError(fault).mended_by(Remedy.add("give"))
        elif call is None:
            fault = msg("{give} cannot be given without a call.", **values)
            raise IllegalError(fault).mended_by(Remedy.add("call"))
        elif not is_answered:
            fault = msg("{call} lies in the stock, so there is no give.", **values)
            raise IllegalError(fault).mended_by(Remedy.drop("give"))
        elif give not in self.gives:
            if self.terms.is_blind:
                rule = msg("the give is one of his twelve dealt cards")
            else:
                rule = msg("the give is one of his cards or the stock")
            raise IllegalError(
                msg("{soloist} cannot give {give}: {rule} ({cards}).", rule=rule, **values)
            )

    def check_put_out(self, put_out: Hand, call: Card | None, give: Card | None) -> None:
        """Check the cards that the soloist lays aside before he sees the stock."""
        if not 1 <= len(put_out) <= STOCK_SIZE:
            raise IllegalError(msg("he puts out 1 to 4 cards, not {given}.", given=len(put_out)))
        holding = self.holding(call, give)
        if strangers := put_out.without(*holding):
            raise IllegalError(
                msg(
                    "{soloist} cannot put out {cards}: he holds {holding}.",
                    soloist=self.soloist,
                    cards=strangers,
                    holding=holding,
                )
            )

    def check_discard(self, discard: Hand, pool: Hand) -> None:
        refuse_repeats(discard)
        if len(discard) != STOCK_SIZE:
            raise IllegalError(
                plural(
                    "the discard has {count} card, but must have 4: "
                    "those put out and those left in the stock.",
                    "the discard has {count} cards, but must have 4: "
                    "those put out and those left in the stock.",
                    len(discard),
                )
            )
        if strangers := discard.without(*pool):
            raise IllegalError(
                msg(
                    "{soloist} cannot discard {cards}: his cards and the stock are {pool}.",
                    soloist=self.soloist,
                    cards=strangers,
                    pool=pool,
                )
            )
        if discard == self.forbidden_discard:
            raise IllegalError(
                msg(
                    "the discard {cards} is the stock itself, "
                    "but {soloist} must exchange at least one card.",
                    cards=discard,
                    soloist=self.soloist,
                )
            )
        if not self.terms.exchanges and discard != self.stock:
            raise IllegalError(
                msg(
                    "there is no exchange in {contract}: the discard is the stock, {stock}.",
                    contract=self.terms.contract,
                    stock=self.stock,
                )
            )

    def _why_not_callable(self, call: Card) -> Message:
        values = {"soloist": self.soloist, "call": call}
        if not self.terms.may_call:
            return msg(
                "{soloist} cannot call {call}: there is no call in {contract}, only in chiamo.",
                contract=self.terms.contract,
                **values,
            )
        if call in self.dealt:
            return msg(
                "{soloist} cannot call {call}: he holds it, and must call a card that he lacks.",
                **values,
            )
        return msg(
            "{soloist} cannot call {call}: {rule} (may call {allowed}).",
            rule=rule_of_calls(self.terms),
            allowed=self.terms.callable_cards(self.dealt) or msg("nothing"),
            **values,
        )


def rule_of_calls(terms: Terms) -> Message:
    if terms.must_call:
        return msg("he calls a card of the highest rank that he lacks")
    return msg("he calls a three that he lacks, or a two if he holds all four threes")


def check_source(call: Card, said: str, sources: Sequence[str]) -> None:
    """Refuse the seat or "stock" that a called card is said to come from, if not in `sources`."""
    if said not in sources:
        place, *places = [msg("the stock") if at == STOCK else Seat(at) for at in (said, *sources)]
        raise IllegalError(
            msg(
                "{call} cannot have come from {place}, but only from {places}.",
                call=call,
                place=place,
                places=series(places, either=True),
            )
        ).mended_by(Remedy.change("from"))


def check_take(take: Hand, stock: Hand, discard: Hand | None = None) -> None:
    """Check the cards that the soloist took from the stock, against the discard if it is known."""
    refuse_repeats(take)
    if discard is None and (not take or take.without(*stock)):
        raise IllegalError(
            msg("he takes 1 to 4 cards, all from the stock ({stock}).", stock=stock)
        ).mended_by(Remedy.change("take"))
    if discard is not None and take != (taken := stock.without(*discard)):
        raise IllegalError(
            msg(
                "he cannot have taken {cards}: by the discard he took {taken}.",
                cards=take,
                taken=taken or msg("nothing"),
            )
        ).mended_by(Remedy.change("take"), Remedy.change("discard"))
