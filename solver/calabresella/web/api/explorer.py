"""The explorer's requests: a random deal, the exchange, and what a position is worth."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from calabresella.analysis.assumptions import assumptions, with_least_discard
from calabresella.analysis.choice import Choice, choice_of
from calabresella.analysis.exchange import rank_exchanges
from calabresella.analysis.solve import evaluate, solve
from calabresella.game import Deal, ExchangeRules, Hand, Record, Seat
from calabresella.game.rules import STOCK_SIZE
from calabresella.text import joined, msg
from calabresella.views import assumed
from calabresella.views.data.common import Data, choice_data
from calabresella.views.phrases import choice_in_words, result_in_words, rules_in_words
from calabresella.web.api.address import asked_record
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request
from calabresella.web.pages.board import (
    board_at,
    board_before_play,
    exchange_in_words,
    moves,
    values,
)
from calabresella.web.pages.page import plain_data


def random_hands(config: Config, request: Request) -> dict[Seat, Hand]:
    return dict(zip(Seat, Deal.random(Random()).hands, strict=True))


def deal(config: Config, request: Request) -> Data:
    record = asked_record(config, request)
    record.position()
    return {"deal": record.written_deal} | _facts(record)


def position(config: Config, request: Request) -> Any:
    record = asked_record(config, request)
    shown = with_least_discard(record)
    start, solution = shown.start(), solve(shown.position(), solver=request.solver)
    found = assumptions(record, solver=request.solver)
    analysis = {
        "board": board_at(start, players=record.players),
        "moves": moves(start, (*record.play, *solution.line)),
        "played": len(record.play),
        "values": values(solution.cards, solution.best_cards),
        "points": solution.points,
        "points_range": found.whole_range,
        "result": joined(assumed.verdict(record, solution.result, found)),
        "assumed": [*assumed.range_ends(found), *assumed.scope_of_cards(record, found)],
        "rules": rules_in_words(start.rules, start.contract),
        "exchange": exchange_in_words(record),
    }
    return plain_data(analysis | _facts(record), request.voice.naming(record.players))


def moves_of(config: Config, request: Request) -> Data:
    """Return who plays each card of a line and who wins each trick. This needs no search."""
    record = asked_record(config, request)
    return {"moves": moves(with_least_discard(record).start(), record.play)}


def _facts(record: Record) -> Data:
    return {"is_ending": record.deal.is_ending, "exchange_known": record.exchange_known}


def exchange_so_far(config: Config, request: Request) -> Data:
    """Return the table during the user's own exchange, and its result once it is complete."""
    record = asked_record(config, request)
    allowed = _allowed(record)
    if not allowed.terms.exchanges and record.discard is None:
        record = replace(record, discard=record.deal.stock)
    state = _during_exchange(record, allowed)
    if len(record.discard or ()) >= STOCK_SIZE and (made := record.exchange):
        result = evaluate(record.start(), solver=request.solver)
        state["own"] = _shown(choice_of(allowed, made, result), record)
    return state


def best_exchanges(config: Config, request: Request) -> Data:
    """Return the best exchange for each call. Progress reports carry the best found so far."""
    record = asked_record(config, request)

    def standing(done: float, choices: Iterable[Choice], *, proved: bool = False) -> Data:
        return {"done": done, "choices": [_shown(one, record) for one in choices], "proved": proved}

    ranking = rank_exchanges(
        record.deal,
        record.soloist,
        rules=record.rules,
        contract=_allowed(record).terms.contract,
        progress=request.progress(lambda step: standing(step.done, [step.best])),
        solver=request.solver,
    )
    return standing(1, ranking.choices, proved=True)


def _before_exchange(record: Record) -> Record:
    return replace(record, call=None, give=None, discard=None, play=())


def _allowed(record: Record) -> ExchangeRules:
    return record.deal.exchange_rules(record.soloist, _before_exchange(record).start().terms)


def _during_exchange(record: Record, allowed: ExchangeRules) -> Data:
    """Return the table after the part of the exchange chosen so far, and the cards to pick next."""
    call = record.called
    allowed.check_call(call)
    must_give = call in allowed.calls and record.give is None
    if not must_give:
        allowed.check_give(call, record.give)
    stock = record.deal.stock.without(*filter(None, [record.give]))
    first, second, dealer = (
        hand.without(*stock)
        for hand in record.deal.hands_before_discard(record.soloist, call, record.give)
    )
    discardable = Hand() if not allowed.terms.exchanges else allowed.pool(call, record.give)
    return {
        "board": board_before_play((first, second, dealer), stock, record.soloist, record.rules),
        "rules": rules_in_words(record.rules, allowed.terms.contract),
        "calls": allowed.calls,
        "no_call": msg("A stock card") if allowed.terms.must_call else msg("No call"),
        "may_trade_nothing": allowed.may_trade_nothing,
        "call": call,
        "give": record.give,
        "discard": record.discard or Hand(),
        "must_give": must_give,
        "pickable": allowed.gives if must_give else discardable,
    }


def _shown(choice: Choice, record: Record) -> Data:
    result = result_in_words(_before_exchange(record).start(), choice.result)
    return choice_data(choice) | {
        "words": choice_in_words(choice),
        "result": joined([result, *assumed.caveats(record)]),
    }
