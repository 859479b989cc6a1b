"""The exchanges that a soloist may choose from, translated for the search and back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from calabresella.engine.exchange.branch_and_bound import Valued
from calabresella.engine.exchange.discards import Bundle, Group, Trade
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
from calabresella.game.notation.cards import as_cards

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
        query, forbidden = query_for(start, cappotto=True), bits(allowed.forbidden_discard or ())
        query = query._replace(all_points=rules.total, most=max(query.most, rules.total))
        trades = []
        for pair in pairs:
            hands = from_soloist(deal.hands_before_discard(start.soloist, *pair), start.soloist)
            trades.append(Trade(*pair, query._replace(hands=hands), rules, scale, forbidden))
        return Choices(deal, allowed, start, tuple(trades), fixed)

    def bundles(self, worker: Worker) -> list[Bundle]:
        """Bundle all choices by call, suit given and discard shape, the best estimate first."""
        if self.discard is not None:
            return [
                Bundle((Group((index,), trade, bits(self.discard), NO_SPARE),))
                for index, trade in enumerate(self.trades)
            ]
        alike = defaultdict[object, list[Trade]](list)
        for trade in reversed(self.trades):
            alike[trade.call, trade.suit_given].append(trade)
        rated = []
        for trades in alike.values():
            for voids, spare in trades[0].shapes():
                first = Group((), trades[0], trades[0].start.hands[0] & voids, spare)
                rated.append((first.lowest().estimate(worker), trades, voids, spare))
        rated.sort(key=lambda entry: -entry[0])
        indexes = count()
        return [
            Bundle(
                [Group((next(indexes),), one, one.start.hands[0] & voids, spare) for one in trades],
                rating,
            )
            for rating, trades, voids, spare in rated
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
