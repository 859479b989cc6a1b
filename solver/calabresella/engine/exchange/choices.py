"""The exchanges that a soloist may choose from, translated for the search and back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from calabresella.engine.exchange.branch_and_bound import Valued
from calabresella.engine.exchange.discards import Bundle, Group, Trade
from calabresella.engine.exchange.ordering import bundles_by_estimate
from calabresella.engine.exchange.scale import Scale
from calabresella.engine.query import NO_SPARE, bits, cards_in, from_soloist, query_for, result_for
from calabresella.engine.worker import Worker
from calabresella.game import (
    NO_CALL,
    Card,
    Contract,
    Deal,
    Exchange,
    ExchangeRules,
    Hand,
    Position,
    Result,
    Rules,
    Seat,
    parse_card,
)
from calabresella.game.errors import require
from calabresella.game.notation import as_cards

Outcome = tuple[Exchange, Result]
_Pair = tuple[Card | None, Card | None]


@dataclass(frozen=True, slots=True)
class Choices:
    deal: Deal
    allowed: ExchangeRules
    start: Position
    """The position at the first lead if nothing were exchanged."""
    trades: tuple[Trade, ...]
    discard: Hand | None
    scale: Scale

    @staticmethod
    def of(
        deal: Deal,
        soloist: Seat,
        rules: Rules,
        contract: Contract | None,
        call: str | None,
        give: str | None,
        discard: str | Iterable[str] | None,
        by_payment: bool = False,
    ) -> Choices:
        """List the exchanges with this call, give and discard. None leaves that part free."""
        require(deal, Deal, "Deal.parse(text) gives one")
        start = deal.start(soloist, rules=rules, contract=contract)
        allowed = deal.exchange_rules(start.soloist, start.terms)
        pairs = _calls_and_gives(allowed, call, parse_card(give) if give else None)
        fixed = None if discard is None else Hand(as_cards(discard))
        if fixed is None and not start.terms.exchanges:
            fixed = deal.stock
        if fixed is not None:
            pairs = [pair for pair in pairs if not fixed.without(*allowed.pool(*pair))] or pairs
            allowed.check_discard(fixed, allowed.pool(*pairs[0]))
        scale = Scale(start, by_payment)
        trades = tuple(_trade(deal, allowed, start, scale, *pair) for pair in pairs)
        return Choices(deal, allowed, start, trades, fixed, scale)

    def bundles(self, worker: Worker) -> list[Bundle]:
        if self.discard is None:
            return bundles_by_estimate(worker, self.trades)
        return [
            Bundle((Group((index,), trade, bits(self.discard), NO_SPARE),))
            for index, trade in enumerate(self.trades)
        ]

    def outcome(self, valued: Valued) -> Outcome:
        choice, rules, contract = valued.choice, self.start.rules, self.start.contract
        exchange = Exchange(cards_in(choice.discarded), choice.trade.call, choice.trade.give)
        position = self.deal.start(self.start.soloist, exchange, rules=rules, contract=contract)
        return exchange, result_for(position, valued.merit)


def _calls_and_gives(allowed: ExchangeRules, call: str | None, give: Card | None) -> list[_Pair]:
    calls: list[Card | None] = (
        [None, *allowed.calls] if allowed.may_trade_nothing else [*allowed.calls]
    )
    if call is not None:
        calls = [None if call.strip().lower() == NO_CALL else parse_card(call)]
        allowed.check_call(calls[0])
        if calls == [None]:
            allowed.check_no_call()
    answered = [call for call in calls if call in allowed.calls]
    if give:
        allowed.check_give((answered or calls)[0], give)
        return [(call, give) for call in answered]
    unanswered: list[_Pair] = [] if calls == answered else [(None, None)]
    return unanswered + [(call, give) for call in answered for give in allowed.gives]


def _trade(
    deal: Deal,
    allowed: ExchangeRules,
    start: Position,
    scale: Scale,
    call: Card | None,
    give: Card | None,
) -> Trade:
    hands = from_soloist(deal.hands_before_discard(allowed.soloist, call, give), allowed.soloist)
    rules = start.rules
    query = query_for(start, cappotto=True)
    query = query._replace(hands=hands, all_points=rules.total, most=max(query.most, rules.total))
    return Trade(call, give, query, rules, scale, bits(allowed.forbidden_discard or ()))
