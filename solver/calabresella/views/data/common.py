"""Results as plain data, in the keys that JSON output promises."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from calabresella.analysis.choice import Choice
from calabresella.game import Pack, Record, Result, Rules, Seat, whole_points
from calabresella.game.record import Assumed

Data = dict[str, Any]
Answer = TypeVar("Answer")

GAME_COLUMNS = ("call", "give", "discard", "leader", "taken", "discard_points", "play")
ASSUMED_COLUMNS = ("assumed", "filled")


class Form(NamedTuple, Generic[Answer]):
    """How one kind of answer becomes a JSON object (`data`) and a CSV row (`columns`, `cells`)."""

    data: Callable[[Record, Answer], Data]
    columns: Sequence[str]
    cells: Callable[[Record, Answer], Data]


def choice_data(choice: Choice) -> Data:
    return {
        "call": choice.exchange.call,
        "give": choice.exchange.give,
        "discard": list(choice.exchange.discard),
        "put_out": list(choice.put_out),
        "take": list(choice.take),
        "points": choice.points,
        "payment": choice.payment,
    } | ({"cappotto": True} if choice.result.cappotto else {})


def deal_data(record: Record) -> Data:
    """Return the keys with which every answer begins: the deal, the rules and the assumptions."""
    data: Data = {"deal": str(record.deal), "rules": record.rules.name, "assumed": []}
    if record.filled:
        data |= {"assumed": [Assumed.SMALL_CARDS], "filled": list(record.filled)}
    return data


def record_data(record: Record) -> Data:
    """Return `deal_data`, with the soloist and the contract."""
    contract = record.rules.contract_for(record.contract)
    data = deal_data(record) | {"soloist": record.soloist}
    return data | ({"contract": contract} if contract else {})


def result_data(rules: Rules, result: Result) -> Data:
    data: Data = {"points": result.points, "payment": result.payment}
    if rules.counts_thirds:
        data |= {"whole_points": whole_points(result.points), "cappotto": result.cappotto}
    return data


def question_cells(record: Record) -> Data:
    """Return the CSV cells that let a row be read again.

    The pack is named, because C means clubs in the French pack and coppe in the Italian one.
    """
    bids = record.auction and record.auction.bids
    return {"deal": record.written_deal, "pack": Pack.FRENCH, "auction": bids}


def game_cells(record: Record) -> Data:
    """Return `question_cells` with the exchange and the play, so that the row is the same game."""
    cells = {key: getattr(record, key) for key in GAME_COLUMNS} | question_cells(record)
    cells["play"] = record.written_play
    return cells if record.exchange_known else cells | {"discard": "?"}


def players_data(record: Record) -> Data:
    return {"players": dict(zip(Seat, record.players, strict=True))} if record.players else {}


def print_json(data: Mapping[str, Any], *, flush: bool = True) -> None:
    """Print an object as one line of JSON. One write sends it, so Ctrl-C cannot cut it in half."""
    print(json.dumps(data) + "\n", end="", flush=flush)
