"""Finding whether a file holds a sheet or records, below its titles and settings."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from calabresella.formats.matches import LARGEST_MATCH, looks_like_match, named_record, read_match
from calabresella.formats.sheet_headers import Header
from calabresella.formats.sheet_rows import is_row, raw_rows
from calabresella.formats.text import cut_lines, decoded
from calabresella.formats.workbooks import SIGNATURE, worksheets
from calabresella.game import InputError, UnreadableError
from calabresella.game.notation.keys import HAND_KEYS, SEAT_KEYS, as_key, check_format
from calabresella.game.record_parser.boundaries import defaults_in, only_record, raw_records
from calabresella.game.record_parser.key_lines import content_and_remark, key_lines, warn_of_remark
from calabresella.game.record_parser.line_kinds import (
    is_title,
    keyed,
    looks_like_deal,
    looks_like_setting,
)
from calabresella.game.record_parser.printed_games import heading_keys, starts_diagram
from calabresella.game.record_parser.raw_record import (
    LONGEST_LINE,
    TOO_LONG,
    Line,
    RawRecord,
    Warnings,
    at_line,
    errors_at,
    in_worksheet,
)
from calabresella.text import Message, msg, quoted

_RULING = re.compile(r"[\s|:+,;]*([-=_*~`─\u2014#])\1\1[-=_*~`─\u2014#\s|:+,;]*|```\w+\s*")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MOST_SETTINGS = 200


def raw_records_of(file: io.BufferedReader, name: str, warnings: Warnings) -> Iterator[RawRecord]:
    """What a file says of each deal, with the warnings about the lines around it."""
    start = file.peek(len(SIGNATURE))
    if start.startswith(SIGNATURE):
        return _with_warnings(_of_workbook(file, warnings), warnings)
    if looks_like_match(start):
        return _of_match(decoded(file, name).read(LARGEST_MATCH))
    return _of_lines(cut_lines(decoded(file, name)), warnings)


def _of_match(text: str) -> Iterator[RawRecord]:
    """The finished deals of a saved match. Its file has a line for each, below one of settings."""
    stored, _, games = read_match(text)
    if games[0].to_act:
        raise UnreadableError(msg("no deal of this match has been played out yet."))
    for number, game in enumerate(games, 1):
        if game.to_act is None:
            record = named_record(game, stored.first_seat.after(1 - number))
            yield RawRecord(number + 1, only_record(str(record)).texts)


def _of_workbook(file: io.BufferedReader, warnings: Warnings) -> Iterator[RawRecord]:
    for lines in worksheets(file, warnings):
        try:
            for raw in _of_lines(lines, warnings):
                raw.worksheet = warnings.worksheet
                yield raw
        except InputError as error:
            raise type(error)(in_worksheet(warnings.worksheet, error.message)) from None


def _of_lines(lines: Iterator[Line], warnings: Warnings) -> Iterator[RawRecord]:
    lines = ((number, _visible(line)) for number, line in lines)
    header, settings, rest = _top(lines, warnings)
    if rest is None:
        for line in key_lines(settings, warnings):
            warnings.add(
                line.line,
                msg("{key} is not used: no deal follows it.", key=line.key or quoted(line.text)),
            )
    elif header is None:
        yield from raw_records(chain(settings, rest), warnings)
    else:
        defaults = defaults_in(key_lines(settings, warnings))
        rows = (raw.fill_in(defaults) for raw in raw_rows(header, rest, warnings))
        yield from _with_warnings(rows, warnings)


def _with_warnings(records: Iterator[RawRecord], warnings: Warnings) -> Iterator[RawRecord]:
    """Attach warnings to records, holding each back so that the last gets those from below it."""
    waiting: list[RawRecord] = []
    try:
        for raw in records:
            raw.warnings += warnings.take()
            yield from waiting
            waiting = [raw]
    except InputError:
        yield from waiting
        raise
    for raw in waiting:
        raw.warnings += warnings.take()
        yield raw


def _visible(line: str) -> str:
    """Remove a terminal's colour codes from a line, and blank a ruled line such as "-----"."""
    if len(line) > LONGEST_LINE:
        return line
    line = _COLOUR.sub("", line) if "\x1b" in line else line
    return "" if _RULING.fullmatch(line) else line


def _top(
    lines: Iterator[Line], warnings: Warnings
) -> tuple[Header | None, list[Line], Iterator[Line] | None]:
    """Read a file's top: return any header, the settings, and the lines from the first deal on."""
    header: Header | None = None
    settings: list[Line] = []
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            raise UnreadableError(at_line(number, TOO_LONG))
        if not line.strip():
            _add_setting(settings, number, "")
            continue
        rest, (text, remark) = chain([(number, line)], lines), content_and_remark(line)
        key, value = keyed(text)
        has_deal = key in HAND_KEYS or (
            key not in ("stock", "play", "discard", "take") and looks_like_deal(text)
        )
        if key == "format":
            with errors_at(number):
                check_format(value)
        # A title such as "Deal, 3 March" passes for a header only until a better line follows.
        if not looks_like_deal(line) and (found := Header.find(number, line)):
            _warn_of_title(header, warnings)
            header = found
        elif header and starts_diagram(line) and _has_only_places(header):
            return None, settings, chain([(header.line, "  ".join(header.names))], rest)
        elif header and _starts_rows(header, line, text, has_deal=has_deal):
            return header, settings, rest
        elif heading_keys(text):
            settings.append((number, text))
        elif (not has_deal and looks_like_setting(text)) or (not text and "#" not in line):
            warn_of_remark(number, remark, warnings)
            _add_setting(settings, number, text)
        elif not is_title(text) or starts_diagram(line):
            _warn_of_title(header, warnings)
            return None, settings, rest
        # A lone "Deal" is a column's header and "sep=;" is for Excel, so neither gets a warning.
        elif remark or (text and as_key(text) not in ("deal", "sep=", "sep=|")):
            warnings.add(number, _as_title(line.strip(";, \t")))
        if len(settings) > _MOST_SETTINGS:
            return None, settings, lines
    _warn_of_title(header, warnings)
    return None, settings, None


def _add_setting(settings: list[Line], number: int, text: str) -> None:
    """Keep a setting, or one empty line after a setting, since that ends its paragraph."""
    if text or (settings and settings[-1][1]):
        settings.append((number, text))


def _warn_of_title(unused: Header | None, warnings: Warnings) -> None:
    if unused:
        warnings.add(unused.line, _as_title(unused.delimiter.join(unused.names)))


def _as_title(text: str) -> Message:
    return msg("{text} is taken for a title, and sets nothing.", text=quoted(text))


def _has_only_places(header: Header) -> bool:
    return all(key in (*SEAT_KEYS, "stock") for key in header.keys)


def _starts_rows(header: Header, line: str, text: str, *, has_deal: bool) -> bool:
    key, _ = keyed(text)
    if key in HAND_KEYS and ":" in text.partition(header.delimiter)[0]:
        return False
    return is_row(header, line) or has_deal or not (is_title(text) or looks_like_setting(text))
