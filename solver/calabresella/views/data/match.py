"""The file in which a match against the bots is saved: JSON, with one line for each deal."""

import json
from dataclasses import replace
from functools import reduce
from typing import Annotated, Any

import msgspec

from calabresella.bot.bots import Strength
from calabresella.bot.match import BotMatch
from calabresella.game import Card, Deal, GameState, InputError, Seat, UnreadableError
from calabresella.game.house_rules import rules_from_dict
from calabresella.text import msg

FORMAT = 1


def match_text(match: BotMatch) -> str:
    """Return a match's file. It holds the deals and the rules whole, and so needs no other file."""
    head = {
        "match": FORMAT,
        "rules": match.rules.name,
        "house_rules": match.rules.as_settings(),
        "seed": match.seed,
        "strength": match.strength,
        "first_seat": match.first_seat,
        "length": match.length,
    }
    deals = (json.dumps({"deal": str(each.deal), "moves": each.moves}) for each in match.played)
    return json.dumps(head)[:-1] + ', "deals": [\n' + ",\n".join(deals) + "\n]}\n"


class _StoredDeal(msgspec.Struct):
    deal: str
    moves: list[str | list[Card]]


class _Versioned(msgspec.Struct):
    match: int


class _StoredMatch(_Versioned):
    rules: str
    house_rules: dict[str, Any]
    seed: int
    strength: Strength
    first_seat: Seat
    length: int | None
    deals: Annotated[list[_StoredDeal], msgspec.Meta(min_length=1)]


def parse_match(text: str) -> BotMatch:
    """Read a match's file. Every move is played again, so an illegal one is refused."""
    try:
        data = json.loads(text.removeprefix("\ufeff"))
        if msgspec.convert(data, _Versioned).match <= FORMAT:
            return _match(msgspec.convert(data, _StoredMatch))
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        fault = error.message if isinstance(error, InputError) else str(error)[:200]
        raise UnreadableError(
            msg("this is not a saved match, or it is damaged: {fault}", fault=fault)
        ) from None
    raise UnreadableError(msg("the match is in a newer format: upgrade calabresella to read it."))


def _match(stored: _StoredMatch) -> BotMatch:
    rules = rules_from_dict(stored.house_rules, stored.rules)
    match = BotMatch(rules, stored.seed, stored.strength, stored.first_seat, stored.length)
    for number, each in enumerate(stored.deals, 1):
        match = match.next_deal() if number > 1 else match
        try:
            dealt = GameState(Deal.parse(each.deal), rules)
            state = reduce(GameState.after, each.moves, dealt)
        except InputError as error:
            raise error.within(msg("Deal {number}", number=number)) from None
        match = replace(match, played=(*match.played[:-1], state))
    return match
