"""The search for an exchange's best choices, with its time limit and its progress.

Most of the time goes into refuting choices, which is quicker the better the incumbent (the best so
far) is. Threads may finish bundles in any order, but the results are applied in a fixed order. So
the search ends at the same one of several equal choices on any number of threads.
"""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, count, islice
from operator import sub

from calabresella.engine._search import A_POINT
from calabresella.engine.exchange.branch_and_bound import TopK, Valued, explore, fill_top
from calabresella.engine.exchange.discards import Bundle, Group, Trade
from calabresella.engine.exchange.scale import Scale
from calabresella.engine.query import NO_SPARE, bits, cards_in, from_soloist, query_for, result_for
from calabresella.engine.solver import Solver, pool_of
from calabresella.engine.threads import OutOfTime, ThreadPool, Worker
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

    def bundles(self, worker: Worker, each_call: bool) -> list[Bundle]:
        """Bundle the choices that leave the same suit lengths, the best estimate first."""
        if self.discard is not None:
            return [
                Bundle((Group((index,), trade, bits(self.discard), NO_SPARE),))
                for index, trade in enumerate(self.trades)
            ]
        alike = defaultdict[object, list[Trade]](list)
        # A bundle starts with its most promising trade: the highest call and the lowest give.
        lowest_first = self.trades[::-1]
        for trade in sorted(lowest_first, key=lambda one: one.call.rank if one.call else 0):
            alike[trade.call if each_call else trade.source, trade.suit_given].append(trade)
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


_BUNDLES_A_WARM_START = 14


class BestSearch:
    def __init__(self, worker: Worker, bundles: Sequence[Bundle]) -> None:
        """Value one choice at once, so that there is an answer however short the time limit."""
        first, *others = _warm_starts(worker, bundles)
        self._lock = threading.Lock()
        self._unjudged = [
            *(Bundle((choice,), choice.estimate(worker)) for choice in others),
            *bundles,
        ]
        self._untaken = set(self._unjudged)
        self._finished: dict[Bundle, Valued] = {}
        self._step_to(Valued.of(first, worker.merit(first.query())))
        self.size = len(self._unjudged)
        self.best = self._incumbent
        """The best choice that any thread has found. It may not yet be the incumbent."""

    def take(self) -> Bundle | None:
        with self._lock:
            bundle = next((one for one in reversed(self._unjudged) if one in self._untaken), None)
            self._untaken.discard(bundle)
            return bundle

    def examine(self, worker: Worker, bundle: Bundle) -> None:
        best = self._incumbent

        def found(entry: Valued) -> None:
            nonlocal best
            best = entry
            with self._lock:
                self.best = entry if entry.score > self.best.score else self.best

        explore(worker, bundle.groups, lambda _: max(best.score, self._incumbent.score) + 1, found)
        with self._lock:
            self._finished[bundle] = best
            self._judge()

    def _judge(self) -> None:
        while self._unjudged and self._unjudged[-1] in self._finished:
            entry = self._finished.pop(self._unjudged.pop())
            if entry.score > self._incumbent.score:
                self._step_to(entry)
        if self._incumbent.score == self.best.score:
            self.best = self._incumbent

    def _step_to(self, entry: Valued) -> None:
        self._incumbent = entry
        self._unjudged.sort(key=_distance_from(entry.choice), reverse=True)


def run_all(pool: ThreadPool, searches: Sequence[BestSearch], on_done: Callable[[], None]) -> None:
    """Run all the searches to their end, and call `on_done` after each bundle."""
    by_source = defaultdict[object, list[BestSearch]](list)
    for search in searches:
        by_source[search.best.choice.trade.source].append(search)
    unstarted = iter(by_source.values())

    def work(worker: Worker) -> None:
        # A thread keeps to similar calls, which share table entries, until it can only help out.
        for search in chain(chain.from_iterable(unstarted), searches[::-1]):
            while bundle := search.take():
                search.examine(worker, bundle)
                on_done()

    pool.run(work)


def _warm_starts(worker: Worker, bundles: Sequence[Bundle]) -> list[Group]:
    """Pick a few promising single choices, which give a high lower bound at little cost."""
    rate = partial(Group.estimate, worker=worker)
    candidates = (list(bundle.groups[0].narrowed().choices()) for bundle in bundles)
    chosen = islice(filter(None, candidates), 1 + len(bundles) // _BUNDLES_A_WARM_START)
    return sorted((max(choices, key=rate) for choices in chosen), key=rate, reverse=True)


def _distance_from(choice: Group) -> Callable[[Bundle], tuple[object, ...]]:
    """Return a sort key: single choices first, then the bundles most likely to beat `choice`.

    A bundle loses a point of its estimate for another call, and for each card moved between suits.
    """
    lengths, trade = choice.lengths(), choice.trade

    def key(bundle: Bundle) -> tuple[object, ...]:
        group = bundle.groups[0]
        halves = sum(map(abs, map(sub, lengths, bundle.lengths)))
        halves += 2 * (group.trade.call != trade.call) + (
            group.trade.suit_given != trade.suit_given
        )
        return not group.is_choice, halves * A_POINT // 2 - bundle.estimate, group.order

    return key


_NODES_BEFORE_A_REPORT = 2_000_000
"""Until the work of some two dozen ordinary solves is done, the best so far is too poor to show."""


def rank_choices(
    solver: Solver,
    choices: Choices,
    *,
    each_call: bool,
    top: int | None,
    seconds: float | None,
    report: Callable[[float, Outcome], None],
) -> tuple[list[Outcome], dict[Card | None, Outcome], bool]:
    """Find the best choice, or the best for `each_call`, and then the `top` best of all.

    Returns the ranking, the best for each call, and whether they were proved within `seconds`.
    `report` is called with the share of the work that is done and the best choice so far.
    """
    pool = pool_of(solver)
    bundles = choices.bundles(pool.workers[0], each_call)
    began, first_report = time.monotonic(), solver.nodes + _NODES_BEFORE_A_REPORT
    parts: dict[Card | None, list[Bundle]] = {None: bundles}
    if each_call:
        parts = {trade.call: [] for trade in choices.trades}
        for bundle in bundles:
            parts[bundle.call].append(bundle)
    searches = [BestSearch(pool.workers[0], part) for part in parts.values()]
    ranking = TopK(top or len(searches))
    done, total = 0, sum(search.size for search in searches) + (len(bundles) if top else 0)
    lock, outcome = threading.Lock(), lru_cache(1)(choices.outcome)

    def count_bundle() -> None:
        nonlocal done
        with lock:
            done += 1
            if done == total or solver.nodes >= first_report:
                best = max((search.best for search in searches), key=lambda one: one.score)
                report(done / total, outcome(best))

    proved = True
    try:
        with solver.time_limit(seconds and seconds - (time.monotonic() - began)):
            run_all(pool, sorted(searches, key=lambda one: -one.best.score), count_bundle)
            if top:
                fill_top(pool, bundles, ranking, count_bundle)
    except OutOfTime:
        proved = False
    for search in searches:
        ranking.add(search.best)
    by_call = {search.best.choice.trade.call: outcome(search.best) for search in searches}
    return list(map(outcome, ranking.ranked)), by_call, proved
