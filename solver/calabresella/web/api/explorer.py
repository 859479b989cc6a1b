"""The explorer's questions: what was typed, and what a position is worth."""

import re
from contextlib import suppress
from random import Random
from typing import Any

from msgspec import Struct

from calabresella.analysis.assumptions import assumptions
from calabresella.analysis.solve import solve
from calabresella.game import Card, Deal, Hand, InputError, Pack, Record, Seat, parse_hand
from calabresella.game.notation import refuse_repeats, split_hands
from calabresella.game.small_cards import fill_small_cards
from calabresella.text import joined
from calabresella.views import assumed
from calabresella.views.data.common import Data
from calabresella.views.words import rules_in_words
from calabresella.web.api.address import asked_record
from calabresella.web.api.request import Request, complaint
from calabresella.web.api.site import Site
from calabresella.web.pages.page import plain_data
from calabresella.web.pages.table import board_at, exchange_in_words, moves, values


class _Typed(Struct, forbid_unknown_fields=True):
    deal: str


def random_hands(site: Site, request: Request) -> dict[Seat, Hand]:
    return _by_seat(list(Deal.random(Random()).hands))


def hands(site: Site, request: Request) -> dict[Seat, Hand]:
    """The hands of a deal that is still being entered, and so may be uneven or too few."""
    pack = request.look.pack
    parts = split_hands(fill_small_cards(request.read(_Typed).deal, pack)[0])
    held = [parse_hand(part, pack) for part in parts]
    refuse_repeats(card for hand in held for card in hand)
    return _by_seat(held)


def typed(site: Site, request: Request) -> Data:
    """The same, but a slip costs only its own card, and is named beside the rest."""
    text = request.read(_Typed).deal
    try:
        return {"hands": hands(site, request), "slip": None}
    except InputError as error:
        slip = complaint(error.message, request.look)
    held: list[Hand] = []
    for part in (re.split("[/|]", text) if re.search("[/|]", text) else text.split())[: len(Seat)]:
        dealt = [card for hand in held for card in hand]
        held.append(Hand(_legible(part, request.look.pack)).without(*dealt))
    return {"hands": _by_seat(held), "slip": slip}


def typed_hand(site: Site, request: Request) -> Data:
    """One player's own."""
    text, pack = request.read(_Typed).deal, request.look.pack
    try:
        return {"hand": parse_hand(text, pack) if text.strip() else Hand(), "slip": None}
    except InputError as error:
        return {"hand": Hand(_legible(text, pack)), "slip": complaint(error.message, request.look)}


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
    """Who plays and wins what along a line, which takes no search."""
    record = asked_record(site, request)
    return {"moves": moves(record.start(), record.play)}


def _facts(record: Record) -> Data:
    return {"is_ending": record.deal.is_ending, "exchange_known": record.exchange_known}


def _by_seat(held: list[Hand]) -> dict[Seat, Hand]:
    return dict(zip(Seat, [*held, Hand(), Hand(), Hand()], strict=False))


def _legible(hand: str, pack: Pack) -> set[Card]:
    """The cards of a mistyped hand that can be read one by one."""
    pieces = hand.split()
    if "." in hand:
        suits = enumerate(hand.strip().split(".")[:4])
        pieces = ["." * at + rank + "." * (3 - at) for at, ranks in suits for rank in set(ranks)]
    cards: set[Card] = set()
    for piece in pieces:
        with suppress(InputError):
            cards.update(parse_hand(piece, pack))
    return cards
