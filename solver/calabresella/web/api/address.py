"""Reading and writing a game as the query of a URL, whose keys are the command line's options."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace

from calabresella.game import Account, Contract, InputError, Pack, Seat, UnreadableError
from calabresella.game.house_rules import rules_from_json
from calabresella.game.notation.deals import UNKNOWN
from calabresella.game.options import OPTIONS, parse_options
from calabresella.game.record import Record
from calabresella.text import msg, quoted
from calabresella.web.api.request import Config, Request

Address = Mapping[str, str]

_OF_RECORDS = ("players", "auction")
GAME_KEYS = (
    *("deal", "rules", "house-rules", "seen", "guessed", *_OF_RECORDS),
    *(key.replace("_", "-") for key in OPTIONS),
)
"""The keys of an address that tell the game. Any other says how a page shows it."""


def asked_record(config: Config, request: Request) -> Record:
    return record_at(request.read(dict[str, str]), config, request.voice.pack)


def record_at(address: Address, config: Config, pack: Pack) -> Record:
    """Return the record that an address gives.

    The deal is in the user's pack, and every other card has the French letters, as in JSON.
    """
    texts = {key.replace("-", "_"): text for key, text in address.items()}
    deal, name, house = (
        texts.pop("deal", ""),
        texts.pop("rules", None),
        texts.pop("house_rules", None),
    )
    rules = rules_from_json(house, name or "house") if house else config.rules_named(name)
    guessed = tuple(map(Seat.parse, texts.pop("guessed", "").split()))
    seen, others = texts.pop("seen", None), {key: texts.pop(key, None) for key in _OF_RECORDS}
    for key in texts.keys() - OPTIONS.keys():
        known = ", ".join(GAME_KEYS)
        fault = msg(
            "{key} says nothing of a deal: the keys are {keys}.", key=quoted(key), keys=known
        )
        raise UnreadableError(fault)
    record = Record.parse(deal, pack, rules=rules, **others, **parse_options(texts))
    record = replace(record, guessed=guessed)
    if not seen:
        return record
    told = Account.parse(
        seen.replace(";", "\n"), rules=rules, contract=record.contract, soloist=record.soloist
    )
    return replace(record, account=told)


def address_of(record: Record, config: Config) -> dict[str, str]:
    """Return the address of a record, which `record_at` reads back whichever pack is chosen."""
    fields = {key: getattr(record, key) for key in OPTIONS}
    fields |= {"deal": record.written_deal, "rules": record.rules.name, "guessed": record.guessed}
    if record.rules != config.offered.get(record.rules.name):
        fields["house_rules"] = json.dumps(record.rules.as_settings())
    if record.players:
        fields["players"] = "; ".join(record.players)
    if record.auction:
        fields["auction"] = record.auction.bids
    if not record.exchange_known:
        # `seen` holds what an ally saw before the play: a record's lines, joined by semicolons.
        seen = ";".join(f"{key}:{text}" for key, text in record.as_seen().items())
        fields |= {"discard": UNKNOWN, "seen": seen}
    texts = {key.replace("_", "-"): _text(value) for key, value in fields.items()}
    return {key: text for key, text in texts.items() if text}


def spelt(address: dict[str, str], config: Config, faults: list[str]) -> dict[str, str]:
    """Spell the seats, the contract and the rules as the menus do. A bad one goes to `faults`."""
    readers: dict[str, Callable[[str], str]] = {"contract": Contract.parse}
    readers |= dict.fromkeys(("soloist", "leader", "seat"), Seat.parse)
    if "house-rules" not in address:
        readers["rules"] = lambda name: config.rules_named(name).name
    good = {}
    for key, text in address.items():
        try:
            good[key] = str(readers.get(key, str)(text))
        except InputError as error:
            faults.append(error.message)
    return {"rules": config.rules.name} | good


def _text(value: object) -> str:
    return " ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
