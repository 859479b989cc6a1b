"""Finding which form a file of deals has, below its titles and settings."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from calabresella.formats.entries import Notes, RawRecord, is_ruling, quoted
from calabresella.formats.headers import Header
from calabresella.formats.looks import (
    content_and_remark,
    is_title,
    keyed,
    looks_like_deal,
    looks_like_match,
    looks_like_setting,
    note_remark,
)
from calabresella.formats.record_files import defaults_in, raw_records
from calabresella.formats.sheets import is_row, raw_rows
from calabresella.formats.statements import statements
from calabresella.formats.text import LONGEST_LINE, TOO_LONG, at_line, cut_lines, decoded
from calabresella.formats.workbooks import SIGNATURE, worksheets
from calabresella.game import InputError, UnreadableError
from calabresella.game.keys import HAND_KEYS, SEAT_KEYS, as_key, check_format
from calabresella.game.printed import Line, as_keys, heading_keys, starts_diagram
from calabresella.text import Message, joined, msg

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MOST_SETTINGS = 200


def raw_records_of(file: io.BufferedReader, name: str) -> Iterator[RawRecord]:
    """What a file says of each deal, with the warnings about the lines around it."""
    start = file.peek(len(SIGNATURE))
    if start.startswith(SIGNATURE):
        return _of_workbook(file)
    if looks_like_match(start):
        raise UnreadableError(
            msg(
                "this is a saved match: take it up with play, where export FILE writes its "
                "finished deals as records."
            )
        )
    return _of_lines(cut_lines(decoded(file, name)), Notes())


def in_worksheet(name: str | None, text: str) -> Message:
    return msg("worksheet {name}, {text}", name=repr(name), text=text) if name else joined([text])


def _of_workbook(file: io.BufferedReader) -> Iterator[RawRecord]:
    last: RawRecord | None = None
    left_over: list[Message] = []
    for name, lines, notes in worksheets(file, left_over):
        try:
            for raw in _of_lines(lines, notes):
                yield from [last] if last else []
                raw.warnings = [*left_over, *(in_worksheet(name, note) for note in raw.warnings)]
                raw.worksheet, last = name, raw
                left_over.clear()
        except InputError as error:
            yield from [last] if last else []
            raise type(error)(in_worksheet(name, error.message)) from None
        left_over += [in_worksheet(name, note) for note in notes.take()]
    if last:
        last.warnings += left_over
        yield last
    elif left_over:
        raise UnreadableError(joined([msg("no deal is in view."), *left_over[:3]]))


def _of_lines(lines: Iterator[Line], notes: Notes) -> Iterator[RawRecord]:
    lines = ((number, _visible(line)) for number, line in lines)
    header, settings, rest = _top(lines, notes)
    if rest is None:
        for said in statements(as_keys(settings), notes):
            notes.add(said.line, msg("{key} is not used: no deal follows it.", key=said.key))
    elif header is None:
        for raw in raw_records(as_keys(chain(settings, rest)), notes):
            raw.warnings[:0] = notes.take()
            yield raw
    else:
        defaults, last = defaults_in(statements(as_keys(settings), notes)), None
        # A row waits for the next, so that the last can carry the warnings about lines below it.
        for raw in raw_rows(header, rest, notes):
            yield from [last] if last else []
            raw.warnings += notes.take()
            last = raw.fill_in(defaults)
        if last:
            last.warnings += notes.take()
            yield last


def _visible(line: str) -> str:
    """The line without a terminal's colours, or nothing if it is only drawn between others."""
    if len(line) > LONGEST_LINE:
        return line
    line = _COLOUR.sub("", line) if "\x1b" in line else line
    return "" if is_ruling(line) else line


def _top(
    lines: Iterator[Line], notes: Notes
) -> tuple[Header | None, list[Line], Iterator[Line] | None]:
    """The header if there is one, the settings above the first deal, and the lines from it on."""
    header: Header | None = None
    settings: list[Line] = []
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            raise UnreadableError(at_line(number, TOO_LONG))
        rest, (text, remark) = chain([(number, line)], lines), content_and_remark(line)
        key, value = keyed(text)
        has_deal = key in HAND_KEYS or (
            key not in ("stock", "play", "discard", "take") and looks_like_deal(text)
        )
        if key == "format":
            _check_format(number, value)
        # A title such as "Deal, 3 March" passes for a header only until a better line follows.
        if not looks_like_deal(line) and (found := Header.find(number, line)):
            _note_title(header, notes)
            header = found
        elif header and starts_diagram(line) and _has_only_places(header):
            return None, settings, chain([(header.line, "  ".join(header.names))], rest)
        elif header and _starts_rows(header, line, text, has_deal=has_deal):
            return header, settings, rest
        elif heading_keys(text):
            settings.append((number, text))
        elif (not has_deal and looks_like_setting(text)) or (not text and "#" not in line):
            note_remark(number, remark, notes)
            if text or (settings and settings[-1][1]):
                settings.append((number, text))
        elif not is_title(text) or starts_diagram(line):
            _note_title(header, notes)
            return None, settings, rest
        # Deal alone heads a single column, and sep=; tells Excel the delimiter.
        elif remark or (text and as_key(text) not in ("deal", "sep=", "sep=|")):
            notes.add(number, _as_title(f"{text} {remark}".strip()))
        if len(settings) > _MOST_SETTINGS:
            return None, settings, lines
    _note_title(header, notes)
    return None, settings, None


def _note_title(unused: Header | None, notes: Notes) -> None:
    if unused:
        notes.add(unused.line, _as_title(unused.delimiter.join(unused.names)))


def _as_title(text: str) -> Message:
    return msg("{text} is taken for a title, and sets nothing.", text=quoted(text))


def _has_only_places(header: Header) -> bool:
    return all(key in (*SEAT_KEYS, "stock") for key in header.keys)


def _starts_rows(header: Header, line: str, text: str, *, has_deal: bool) -> bool:
    key, _ = keyed(text)
    if key in HAND_KEYS and ":" in text.partition(header.delimiter)[0]:
        return False
    return is_row(header, line) or has_deal or not (is_title(text) or looks_like_setting(text))


def _check_format(number: int, version: str) -> None:
    try:
        check_format(version)
    except InputError as error:
        raise type(error)(at_line(number, error.message)) from None
