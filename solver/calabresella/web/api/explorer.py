"""The explorer's questions: a random deal, and what a position is worth."""

from random import Random
from typing import Any

from calabresella.analysis.assumptions import assumptions
from calabresella.analysis.solve import solve
from calabresella.game import Deal, Hand, Record, Seat
from calabresella.text import joined
from calabresella.views import assumed
from calabresella.views.data.common import Data
from calabresella.views.words import rules_in_words
from calabresella.web.api.address import asked_record
from calabresella.web.api.request import Request
from calabresella.web.api.site import Site
from calabresella.web.pages.board import board_at, exchange_in_words, moves, values
from calabresella.web.pages.page import plain_data


def random_hands(site: Site, request: Request) -> dict[Seat, Hand]:
    return dict(zip(Seat, Deal.random(Random()).hands, strict=True))


def deal(site: Site, request: Request) -> Data:
    record = asked_record(site, request)
    record.position()
    return {"deal": record.written_deal} | _facts(record)


def position(site: Site, request: Request) -> Any:
    record = asked_record(site, request)
    start, solution = record.start(), solve(record.position(), solver=request.solver)
    found = assumptions(record, solver=request.solver)
    analysis = {
        "board": board_at(start, players=record.players),
        "moves": moves(start, (*record.play, *solution.line)),
        "played": len(record.play),
        "values": values(solution.cards, solution.best_cards),
        "points": solution.points,
        "points_range": found.points_range,
        "result": joined(assumed.verdict(record, solution.result, found)),
        "assumed": [*assumed.range_ends(found), *assumed.scope_of_cards(record, found)],
        "rules": rules_in_words(start.rules, start.contract),
        "exchange": exchange_in_words(record),
    }
    return plain_data(analysis | _facts(record), request.look.naming(record.players))


def moves_of(site: Site, request: Request) -> Data:
    """Return who plays each card of a line and who wins each trick. This needs no search."""
    record = asked_record(site, request)
    return {"moves": moves(record.start(), record.play)}


def _facts(record: Record) -> Data:
    return {"is_ending": record.deal.is_ending, "exchange_known": record.exchange_known}
