"""House rules: a rule set with some of its settings changed."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from calabresella.game.cards import Card, Suit
from calabresella.game.errors import IllegalError, InputError, UnreadableError
from calabresella.game.notation import parse_card
from calabresella.game.notation.cards import parse_rank
from calabresella.game.notation.keys import check_format, unknown_key
from calabresella.game.rules import RARE_SETTINGS, Points, Rules
from calabresella.game.terms import Contract
from calabresella.text import msg

_MOST_CAPPOTTO = 100
_MOST_STAKE = 1_000_000
_KINDS = {
    "format": int,
    "base": str,
    "last_trick": int,
    "discard_counts": bool,
    "opening_lead": str,
    "points": dict,
    "stakes": dict,
    "points_to_win": int,
    "cappotto": int,
    "discard_to_soloist": bool,
    "stock_shown": bool,
    "give_shown": bool,
    "cappotto_is": str,
    "calls": str,
}
_WORDS = {
    "opening_lead": ("first", "soloist"),
    "cappotto_is": ("tricks", "points"),
    "calls": ("any", "highest"),
}
"""The settings whose value must be one of two words, with those words."""
_KIND_NAMES = {
    int: msg("a whole number"),
    str: msg("text in quotes"),
    bool: msg("true or false"),
    dict: msg("a table"),
}
_BASES = {
    "points_to_win": ("terziglio",),
    "cappotto": ("terziglio", "foster"),
    "stock_shown": ("terziglio",),
    "cappotto_is": ("terziglio",),
    "calls": ("terziglio",),
}
"""For each setting that only some rule sets have, the rule sets that have it."""


def rules_from_dict(settings: Mapping[str, Any], name: str = "house rules") -> Rules:
    """The rules that the keys of a house-rule file describe."""
    check_format(settings.get("format", 1))
    for key, value in settings.items():
        if key not in _KINDS:
            raise unknown_key(key, _KINDS)
        is_by_contract = key == "opening_lead" and isinstance(value, dict)
        _check_kind(key, value, dict if is_by_contract else _KINDS[key])
    rare = {key: settings[key] for key in RARE_SETTINGS if key in settings}
    rare |= {key: _word(key, text, _WORDS[key]) for key, text in rare.items() if key in _WORDS}
    base = Rules.named(settings.get("base", "britannica"))
    rules = replace(
        base,
        name=name,
        points=_points(base.points, settings.get("points", {})),
        last_trick=settings.get("last_trick", base.last_trick),
        discard_counts=settings.get("discard_counts", base.discard_counts),
        soloist_leads=_soloist_leads(base, settings.get("opening_lead", "first")),
        stakes=_stakes(base, settings.get("stakes", {})),
        **rare,
    )
    _check_rare_settings(rules)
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


def _check_rare_settings(rules: Rules) -> None:
    for key in rules.rare_settings():
        if key in _BASES:
            _check_base(key, rules, _BASES[key])
    for key, most in (("points_to_win", rules.total), ("cappotto", _MOST_CAPPOTTO)):
        if (value := getattr(rules, key)) is not None and not 1 <= value <= most:
            raise IllegalError(
                msg("{key} goes from 1 to {most}, not {value}.", key=key, most=most, value=value)
            )
    if rules.discard_to_soloist and not rules.discard_counts:
        raise IllegalError(
            msg("the discard cannot go to the soloist with discard_counts = false: keep one.")
        )


def _check_base(key: str, rules: Rules, bases: tuple[str, ...]) -> None:
    if rules.base not in bases:
        values = {"key": key, "base": rules.base, "other": bases[0]}
        raise IllegalError(
            msg('{key} means nothing in {base}: it needs base = "{other}".', **values)
        )


def _given_twice(table: str, key: str) -> IllegalError:
    return IllegalError(
        msg("[{table}] gives {key} twice, under two spellings: keep one.", table=table, key=key)
    )


def _check_kind(key: str, value: object, kind: type) -> None:
    if type(value) is not kind:
        raise UnreadableError(
            msg(
                "{key} must be {kind}, not {value}.",
                key=key,
                kind=_KIND_NAMES[kind],
                value=repr(value)[:40],
            )
        )


def _points(base: Points, table: Mapping[str, Any]) -> Points:
    by_rank: dict[Card, int] = {}
    by_card: dict[Card, int] = {}
    for key, points in table.items():
        cards = _cards_named(key)
        _check_kind(f"points.{key}", points, int)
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
                key=repr(key),
            )
        ) from None


def _word(key: str, text: str, words: tuple[str, str]) -> str:
    _check_kind(key, text, str)
    if (word := text.strip().lower()) not in words:
        raise UnreadableError(
            msg(
                '{key} must be "{one}" or "{other}", not {text}.',
                key=key,
                one=words[0],
                other=words[1],
                text=repr(text[:40]),
            )
        )
    return word


def _soloist_leads(base: Rules, setting: str | Mapping[str, Any]) -> bool | tuple[Contract, ...]:
    words = _WORDS["opening_lead"]
    if isinstance(setting, str):
        return _word("opening_lead", setting, words) == "soloist"
    if setting:
        _check_base("[opening_lead]", base, ("terziglio",))
    leaders: dict[Contract, str] = {}
    for key, leader in setting.items():
        if (contract := Contract.parse(key)) in leaders:
            raise _given_twice("opening_lead", key)
        leaders[contract] = _word(f"opening_lead.{key}", leader, words)
    his = tuple(contract for contract in Contract if leaders.get(contract) == "soloist")
    # A table that says the same of every contract gives the same rules as a single word.
    return his if 0 < len(his) < len(Contract) else bool(his)


def _stakes(base: Rules, table: Mapping[str, Any]) -> tuple[int, int, int]:
    if table:
        _check_base("[stakes]", base, ("terziglio",))
    stakes = {contract: base.stake(contract) for contract in Contract}
    for key, stake in table.items():
        contract = Contract.parse(key)
        _check_kind(f"stakes.{key}", stake, int)
        if not 1 <= stake <= _MOST_STAKE:
            raise IllegalError(
                msg(
                    "the stake of {contract} goes from 1 to {most}, not {stake}.",
                    contract=key,
                    most=_MOST_STAKE,
                    stake=stake,
                )
            )
        stakes[contract] = stake
    chiamo, solo, solissimo = stakes.values()
    return chiamo, solo, solissimo
