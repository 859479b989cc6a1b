"""A sheet's header: which columns are keys, and which are only passed through."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from calabresella.game import UnreadableError
from calabresella.game.notation.deals import is_usual_deal
from calabresella.game.notation.keys import (
    HAND_KEYS,
    KEYS,
    OTHER_NAMES,
    SEAT_KEYS,
    as_key,
    as_typed_key,
    key_and_value,
    likely_key,
)
from calabresella.game.record_parser.line_kinds import (
    FAILED_FORMULA,
    SETTING_WORDS,
    looks_like_cards,
    looks_like_deal,
)
from calabresella.game.record_parser.raw_record import at_line
from calabresella.text import Message, msg, quoted

_DELIMITERS = "\t;,|"
# Columns with these headers are only read. Those with other names of keys are also copied out.
_ONLY_KEYS = {*KEYS, "eldest", "third"} - {"players", "auction", "from", "take"}
_SETTINGS = [key for key in KEYS if key not in (*HAND_KEYS, "format", "players", "from", "take")]
_SETTING_NAMES = {key: key for key in _SETTINGS} | {
    **{name: key for name, key in OTHER_NAMES.items() if key in _SETTINGS},
    **dict.fromkeys(("declarer", "dichiarante", "bidder", "seat"), "soloist"),
    **dict.fromkeys(("ruleset", "variant", "variante"), "rules"),
    **dict.fromkeys(("bids", "bidding", "bid"), "auction"),
    **dict.fromkeys(("played", "tricks", "opening"), "play"),
    "lead": "leader",
    "points_so_far": "taken",
}
_RESULT_COLUMNS = re.compile(
    r"calls|others|proved|put_out|points|payment|best|cards|line|to_play|file_line|error|warnings"
    r"|value|finished|mistakes|decisive|filled|assumed|points_range"
    r"|\w+_cost\w*|(par|first|second|dealer)_\w+|.*\(input\)"
)


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    names: tuple[str, ...]
    """The columns' headers as they were typed."""
    keys: tuple[str | None, ...]
    """The record key of each column, or None for a column that is only copied to the output."""

    @staticmethod
    def find(number: int, line: str) -> Header | None:
        """Read the line as a sheet's header, trying each delimiter. Return None if it is not."""
        for delimiter in _DELIMITERS:
            names = [name.strip() for name in cells_of(line, delimiter)]
            is_comment = line.lstrip().startswith("#") and names[0] != "#"
            if len(names) > 1 and not is_comment and _has_hands(keys := _keys(names)):
                _refuse_repeated_keys(number, keys)
                return Header(number, delimiter, _checked(number, names), keys)
        return None

    def followed_by(self, number: int, cells: list[str]) -> Header | None:
        """Return a new header if these cells are one, as where two sheets were pasted together."""
        keys = header_keys(names := [name.strip() for name in cells])
        return Header(number, self.delimiter, _checked(number, names), keys) if keys else None

    def label(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"

    def is_passed_through(self, column: int) -> bool:
        """Whether the column's cells are copied to the output."""
        return self.keys[column] is None or not _is_only_key(self.names[column])

    def near_misses(self) -> Iterator[tuple[int, Message]]:
        """Warn of each unread column whose header looks like a misspelt key."""
        for column, (name, key) in enumerate(zip(self.names, self.keys, strict=True)):
            if key is None and (meant := _meant_key(name)):
                is_misspelt = meant not in self.keys or likely_key(as_key(name), [meant], 0.85)
                if is_misspelt or as_key(name) == meant:
                    yield column, _passed_through(name, meant)
            elif key is None and name and column and as_key(name) != "dealer":
                # "Rules, foster" is a setting beside the header, but a "Dealer" column has names.
                before = self.keys[column - 1]
                if before and SETTING_WORDS.get(name.lower()) == before:
                    yield column, _passed_through(name, before)

    def doubt_about(self, column: int, cell: str) -> Message | None:
        """Warn if a cell in an unread column holds what looks like a setting or cards."""
        name = self.label(column)
        if not cell or cell.isdigit() or (_is_result(name) and _are_results(self.names)):
            return None
        said, value = key_and_value(cell)
        key = said if said in _SETTINGS and value.lower() in SETTING_WORDS else None
        if (key := key or SETTING_WORDS.get(cell.lower())) and key not in self.keys:
            return _passed_through(name, key)
        if len(cell) > 2 and looks_like_cards(cell):
            return msg(
                "the column {name} has cards, but is only passed through.", name=quoted(name)
            )
        return None


def header_keys(names: Sequence[str]) -> tuple[str | None, ...]:
    """The key of each column if these cells are a header, and nothing if they are a row."""
    if any(map(is_usual_deal, names)):
        return ()
    if not _has_hands(keys := _keys(names)) or any(map(looks_like_deal, names)):
        return ()
    return keys if sum(key is not None for key in keys) > 1 or "deal" in keys else ()


def cells_of(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _passed_through(name: str, key: str) -> Message:
    return msg(
        "the column {name} is only passed through. Did you mean {key}?", name=quoted(name), key=key
    )


@lru_cache
def _is_result(name: str) -> bool:
    return bool(_RESULT_COLUMNS.fullmatch(as_typed_key(name)))


@lru_cache
def _are_results(names: tuple[str, ...]) -> bool:
    """Whether this program wrote the header, judging by three or more of its result columns."""
    return sum(map(_is_result, names)) >= 3


def _meant_key(name: str) -> str | None:
    typed = as_typed_key(name[:100])
    if not typed or _is_result(name) or typed in ("player", "date", "data", "place", "seats"):
        return None
    for word in (typed, *re.findall(r"[^\W_]+", typed)):
        if likely := likely_key(word, _SETTING_NAMES, 0.8):
            return _SETTING_NAMES[likely]
    return None


@lru_cache
def _is_only_key(name: str) -> bool:
    return as_typed_key(name.partition(" # ")[0]) in _ONLY_KEYS or name.lower().startswith("play (")


def _keys(names: Sequence[str]) -> tuple[str | None, ...]:
    """Find each column's key. If two columns name one key, the English or the first one wins."""
    keys = [as_key(name.partition(" # ")[0]) for name in names]
    in_english = {key for key, name in zip(keys, names, strict=True) if _is_only_key(name)}
    # A lone "Dealer" column beside the deal holds a name, not a hand.
    has_seats = set(SEAT_KEYS) <= set(keys) or ("deal" not in keys and "play" in keys)
    known = KEYS if has_seats else set(KEYS) - set(SEAT_KEYS)

    first_columns = {key: keys.index(key) for key in known if key in keys}

    def is_key(column: int, key: str) -> bool:
        is_taken = key != "play" and (key in in_english or first_columns[key] < column)
        return _is_only_key(names[column]) or not is_taken

    return tuple(key if key in known and is_key(at, key) else None for at, key in enumerate(keys))


def _has_hands(keys: tuple[str | None, ...]) -> bool:
    return any(key in keys for key in HAND_KEYS)


def _refuse_repeated_keys(number: int, keys: tuple[str | None, ...]) -> None:
    for key in KEYS:
        if key != "play" and keys.count(key) > 1:
            twice = msg("two columns are called {key}: rename one.", key=key)
            raise UnreadableError(at_line(number, twice))


def _checked(number: int, names: list[str]) -> tuple[str, ...]:
    """Refuse a header with a formula for a name, and number any names that are repeated."""
    if any(name.startswith("=") or FAILED_FORMULA.match(name) for name in names):
        fault = msg("a column's header is a formula with no value: type its name as plain text.")
        raise UnreadableError(at_line(number, fault))
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return tuple(distinct)
