"""Reading and writing a game as the query of a URL, whose keys are the command line's options."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from calabresella.game import Account, InputError, Pack, Seat, UnreadableError
from calabresella.game.house_rules import rules_from_json
from calabresella.game.notation import UNKNOWN, split_cards
from calabresella.game.options import OPTIONS, parse_options
from calabresella.game.record import Record
from calabresella.game.rules import HAND_SIZE
from calabresella.text import msg
from calabresella.views.data.common import Data
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request, complaint

Address = Mapping[str, str]

_OF_RECORDS = ("players", "auction")
_NAMED = ("soloist", "leader", "contract")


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
    seen, others = texts.pop("seen", None), {key: texts.pop(key, None) for key in _OF_RECORDS}
    for key in texts.keys() - OPTIONS.keys():
        known = ", ".join(["deal", "rules", *OPTIONS, *_OF_RECORDS]).replace("_", "-")
        fault = msg(
            "{key} says nothing of a deal: the keys are {keys}.", key=repr(key[:40]), keys=known
        )
        raise UnreadableError(fault)
    record = Record.parse(deal, pack, rules=rules, **others, **parse_options(texts))
    if not seen:
        return record
    told = Account.parse(
        seen.replace(";", "\n"), rules=rules, contract=record.contract, soloist=record.soloist
    )
    return replace(record, account=told)


def address_of(record: Record, config: Config) -> dict[str, str]:
    """Return the address of a record, which `record_at` reads back whichever pack is chosen."""
    fields = {key: getattr(record, key) for key in OPTIONS}
    fields |= {"deal": record.written_deal, "rules": record.rules.name}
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


def _text(value: object) -> str:
    return " ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def normalised(config: Config, request: Request) -> Data:
    """Return an address spelt as the menus spell it, and cut to the legal part of its play."""
    address, errors = request.read(dict[str, str]), []
    named = _NAMED if "house-rules" in address else ("rules", *_NAMED)
    for key in [key for key in named if key in address]:
        try:
            address[key] = _spelt(key, address[key], config)
        except InputError as error:
            errors.append(error.message)
            del address[key]
    if "play" in address:
        for shorter in _shortened(address):
            try:
                record_at(shorter, config, request.voice.pack).position()
            except InputError as error:
                errors.append(error.message)
                continue
            address = shorter
            break
    parse_error = complaint(errors[0], request.voice) if errors else None
    return {"address": address, "parse_error": parse_error}


def _spelt(key: str, text: str, config: Config) -> str:
    return config.rules_named(text).name if key == "rules" else str(OPTIONS[key](text, Pack.FRENCH))


def _shortened(address: Address) -> Iterator[dict[str, str]]:
    """Yield the address with its whole play, and then with one card fewer each time."""
    cards = split_cards(address["play"])
    with suppress(InputError):
        yield {**address, "play": " ".join(parse_options({"play": address["play"]})["play"])}
    for length in range(min(len(cards), HAND_SIZE * len(Seat)), -1, -1):
        yield {**address, "play": " ".join(cards[:length])}
