"""House rules: a rule set with some of its settings changed."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from calabresella.game.cards import Card, Suit
from calabresella.game.contracts import Contract
from calabresella.game.errors import IllegalError, InputError, UnreadableError
from calabresella.game.notation.cards import parse_card, parse_rank
from calabresella.game.notation.keys import check_format, unknown_key
from calabresella.game.rules import MOST_FOR_LAST_TRICK, MOST_POINTS, Points, Rules
from calabresella.text import msg, quoted, series

Allowed = type | range | tuple[str, ...]
"""What a setting may be: any value of a type, a number in a range, or one of some words."""

_STAKES = range(1, 1_000_001)
_LEADERS = ("first", "soloist")
_SETTINGS: dict[str, Allowed] = {
    "format": int,
    "base": str,
    "last_trick": range(MOST_FOR_LAST_TRICK + 1),
    "discard_counts": bool,
    "opening_lead": _LEADERS,
    "points": dict,
    "stakes": dict,
    "points_to_win": int,
    "cappotto": range(1, 101),
    "discard_to_soloist": bool,
    "stock_shown": bool,
    "give_shown": bool,
    "cappotto_is": ("tricks", "points"),
    "calls": ("any", "highest"),
}
_KIND_NAMES = {
    int: msg("a whole number"),
    str: msg("text in quotes"),
    bool: msg("true or false"),
    dict: msg("a table"),
}
_ONLY_IN_TERZIGLIO = ("points_to_win", "stock_shown", "cappotto_is", "calls")


def rules_from_dict(settings: Mapping[str, Any], name: str = "house rules") -> Rules:
    """The rules that the keys of a house-rule file describe."""
    check_format(settings.get("format", 1))
    fields = {}
    for key, value in settings.items():
        if key not in _SETTINGS:
            raise unknown_key(key, _SETTINGS)
        is_by_contract = key == "opening_lead" and isinstance(value, dict)
        fields[key] = value if is_by_contract else checked_setting(key, value, _SETTINGS[key])
    fields.pop("format", None)
    base = Rules.named(fields.pop("base", "britannica"))
    stakes = _by_contract(base, "stakes", fields.get("stakes", {}), _STAKES)
    fields["stakes"] = tuple(stakes.get(contract, base.stake(contract)) for contract in Contract)
    fields["points"] = _points(base.points, fields.get("points", {}))
    fields["soloist_leads"] = _soloist_leads(base, fields.pop("opening_lead", "first"))
    rules = replace(base, name=name, **fields)
    for key in rules.rare_settings():
        if key in _ONLY_IN_TERZIGLIO or (key == "cappotto" and rules.base != "foster"):
            _require_terziglio(key, rules)
    if rules.points_to_win is not None:
        checked_setting("points_to_win", rules.points_to_win, range(1, rules.total + 1))
    if rules.discard_to_soloist and not rules.discard_counts:
        raise IllegalError(
            msg("the discard cannot go to the soloist with discard_counts = false: keep one.")
        )
    return rules


def rules_from_json(text: str, name: str) -> Rules:
    """Read the house rules that a saved record stores as JSON under its key house-rules."""
    try:
        settings = json.loads(text)
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise UnreadableError(
            msg("house-rules must be a JSON object with the keys of a rule file.")
        )
    return rules_from_dict(settings, name)


def checked_setting(key: str, value: Any, allowed: Allowed) -> Any:
    """Return a setting's value, with a word in lower case. Raise an error if it is not allowed."""
    if isinstance(allowed, range):
        fits = type(value) is int and value in allowed
        kind = msg("a whole number from {least} to {most}", least=allowed[0], most=allowed[-1])
    elif isinstance(allowed, tuple):
        value = value.strip().lower() if isinstance(value, str) else value
        fits, kind = value in allowed, series([f'"{word}"' for word in allowed], either=True)
    else:
        fits, kind = type(value) is allowed, _KIND_NAMES[allowed]
    if not fits:
        is_out_of_range = isinstance(allowed, range) and type(value) is int
        raise (IllegalError if is_out_of_range else UnreadableError)(
            msg("{key} must be {kind}, not {value}.", key=key, kind=kind, value=repr(value)[:40])
        )
    return value


def _require_terziglio(key: str, rules: Rules) -> None:
    if not rules.has_contracts:
        values = {"key": key, "base": rules.base, "other": "terziglio"}
        raise IllegalError(
            msg('{key} means nothing in {base}: it needs base = "{other}".', **values)
        )


def _given_twice(table: str, key: str) -> IllegalError:
    return IllegalError(
        msg("[{table}] gives {key} twice, under two spellings: keep one.", table=table, key=key)
    )


def _by_contract(
    base: Rules, name: str, table: Mapping[str, Any], allowed: Allowed
) -> dict[Contract, Any]:
    """Read a table, such as [stakes], that has a value for some of the contracts."""
    values = {}
    for key, value in table.items():
        _require_terziglio(f"[{name}]", base)
        if (contract := Contract.parse(key)) in values:
            raise _given_twice(name, key)
        values[contract] = checked_setting(f"{name}.{key}", value, allowed)
    return values


def _soloist_leads(base: Rules, setting: str | Mapping[str, Any]) -> bool | tuple[Contract, ...]:
    if isinstance(setting, str):
        return setting == "soloist"
    leaders = _by_contract(base, "opening_lead", setting, _LEADERS)
    his = tuple(contract for contract in Contract if leaders.get(contract) == "soloist")
    # A table that says the same of every contract gives the same rules as a single word.
    return his if 0 < len(his) < len(Contract) else bool(his)


def _points(base: Points, table: Mapping[str, Any]) -> Points:
    by_rank: dict[Card, int] = {}
    by_card: dict[Card, int] = {}
    for key, points in table.items():
        cards = _cards_named(key)
        checked_setting(f"points.{key}", points, range(MOST_POINTS + 1))
        changed = by_card if len(cards) == 1 else by_rank
        if cards[0] in changed:
            raise _given_twice("points", key)
        changed.update(dict.fromkeys(cards, points))
    return base.changed(by_rank | by_card)


def _cards_named(key: str) -> list[Card]:
    try:
        if len(key) == 1:
            return [Card.of(suit, parse_rank(key)) for suit in Suit]
        return [parse_card(key)]
    except InputError:
        raise UnreadableError(
            msg(
                "{key} in [points] is not a rank: the ranks are 3 2 A K Q J 7 6 5 4. "
                "A key may also be one card, such as SA.",
                key=quoted(key),
            )
        ) from None
