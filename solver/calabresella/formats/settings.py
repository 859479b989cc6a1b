"""What a club sets once, in TOML files: its house rules, its pack and its language."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from calabresella.formats.text import exists, read_toml
from calabresella.game import BRITANNICA, InputError, Pack, Rules, UnreadableError
from calabresella.game.house_rules import checked_setting, rules_from_dict
from calabresella.game.notation.keys import check_format, unknown_key
from calabresella.game.rules import RULE_SETS
from calabresella.text import joined, msg, quoted
from calabresella.text.language import LANGUAGES, first_known

Value = TypeVar("Value")
_KEYS = ("rules", "pack", "lang")


def settings_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("calabresella", appauthor=False) / "settings.toml"


def usual_rules() -> Rules:
    """The rules named by CALABRESELLA_RULES, or else by the settings file."""
    return _setting("rules", load_rules) or BRITANNICA


def usual_pack() -> Pack:
    """The pack named by CALABRESELLA_PACK, or else by the settings file."""
    return _setting("pack", lambda name, _: Pack.parse(name)) or Pack.FRENCH


def usual_language() -> str | None:
    """The language named by CALABRESELLA_LANG, or else by the settings file."""
    return _setting("lang", lambda name, _: parse_language(name))


def parse_language(name: str) -> str:
    if code := first_known([name]):
        return code
    raise UnreadableError(
        msg(
            "{name} is not a language of this program: choose one of {known}.",
            name=quoted(name),
            known=joined(LANGUAGES, ", "),
        )
    )


def _setting(key: str, parse: Callable[[str, Path], Value]) -> Value | None:
    """Read one setting. `parse` is given its text, and the folder where a relative path starts."""
    origin, folder = f"CALABRESELLA_{key.upper()}", Path()
    try:
        if not (text := os.environ.get(origin)):
            path = settings_file()
            origin, folder = str(path), path.parent
            text = _read(path).get(key) if exists(path) else None
        return parse(text, folder) if text else None
    except InputError as error:
        raise error.within(origin) from None


def _read(path: Path) -> dict[str, str]:
    settings = read_toml(path)
    check_format(settings.pop("format", 1))
    for key, value in settings.items():
        if key not in _KEYS:
            raise unknown_key(key, _KEYS)
        checked_setting(key, value, str)
    return settings


def load_rules(name: str | Path, folder: Path = Path()) -> Rules:
    """Return the rule set called `name`, or the house rules in the file `folder / name`."""
    name = str(name)
    if name.strip().lower() in (*RULE_SETS, ""):
        return Rules.named(name)
    if not exists(folder / name):
        raise UnreadableError(
            msg(
                "{name} is neither a rule set nor a file: "
                "choose britannica, foster, terziglio, or a TOML file of house rules.",
                name=quoted(name),
            )
        )
    try:
        return rules_from_dict(read_toml(folder / name), name)
    except InputError as error:
        raise error.within(name) from None
