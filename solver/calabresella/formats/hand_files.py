"""Reading a file of hands to advise on: one hand a line, or a sheet with a column called hand."""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from calabresella.formats.sheet_headers import Header, cells_of
from calabresella.formats.sheet_rows import raw_rows
from calabresella.formats.text import cut_lines, decoded
from calabresella.formats.workbooks import SIGNATURE, worksheets
from calabresella.game import Deal, InputError, Pack, UnreadableError
from calabresella.game.notation.deals import split_hands
from calabresella.game.notation.keys import HAND_KEYS, as_key, key_and_value, without_comment
from calabresella.game.record_parser.line_kinds import is_title, looks_like_cards
from calabresella.game.record_parser.printed_games import starts_diagram
from calabresella.game.record_parser.raw_record import (
    LONGEST_LINE,
    TOO_LONG,
    Line,
    RawRecord,
    Warnings,
)
from calabresella.text import msg, quoted

# The reader of sheets knows the hands of a row as its "deal", so that is the key of the hand.
_OWN_KEYS = (
    "seat", "rules", "pack", "auction", "contract", "call", "from", "give", "put_out", "stock",
    "discard",
)  # fmt: skip
_KEYS = {key: key for key in _OWN_KEYS} | {"hand": "deal", "mano": "deal", "posto": "seat"}
_KEYS_OF_A_GAME = (*HAND_KEYS, "soloist", "take", "play")
_LINES_LOOKED_AT = 40


def has_hands(file: io.BufferedReader, name: str) -> bool:
    """Return whether a file has single hands, and is no game's record. It can be read again."""
    top: list[Line] = []
    # A pipe cannot be rewound, so only what has arrived of it is looked at.
    copy: Any = file if file.seekable() else io.BufferedReader(io.BytesIO(file.peek()))
    with suppress(InputError):  # The reader of records says what is wrong with such a file.
        top += islice(chain.from_iterable(_sheets(copy, name, Warnings())), _LINES_LOOKED_AT)
    copy.seek(0)
    texts = [without_comment(line[:LONGEST_LINE]) for _, line in top]
    if any(key_and_value(text)[0] in _KEYS_OF_A_GAME or starts_diagram(text) for text in texts):
        return False
    if any(_header(0, text) for text in texts):
        return True
    hands = [t for t in texts if looks_like_cards(t) and key_and_value(t)[0] not in _OWN_KEYS]
    with suppress(InputError):
        return bool(hands) and len(split_hands(hands[0])) == 1 and not _are_one_deal(hands)
    return False


def read_hands(file: io.BufferedReader, name: str) -> Iterator[RawRecord]:
    """Yield the texts of each hand as it is read, with the hand itself under the key "deal"."""
    warnings, found = Warnings(), False
    for lines in _sheets(file, name, warnings):
        for raw in _of_lines(lines, warnings):
            raw.warnings += warnings.take()
            raw.extra = {
                name: cell for name, cell in raw.extra.items() if as_key(name) not in _KEYS
            }
            found = True
            yield raw
    if not found:
        raise UnreadableError(msg("there is no hand in {file}.", file=name))


def _are_one_deal(hands: list[str]) -> bool:
    """Return whether these lines are the hands of a single deal, as a record may write them."""
    for pack in Pack:
        with suppress(InputError):
            return bool(Deal.parse(" / ".join(hands), pack))
    return False


def _sheets(file: io.BufferedReader, name: str, warnings: Warnings) -> Iterator[Iterator[Line]]:
    if file.peek().startswith(SIGNATURE):
        return worksheets(file, warnings)
    return iter([cut_lines(decoded(file, name))])


def _of_lines(lines: Iterator[Line], warnings: Warnings) -> Iterator[RawRecord]:
    """Titles and settings such as `rules: foster` may stand above the first hand."""
    settings, has_begun = RawRecord(0), False
    for number, line in lines:
        text = without_comment(line).strip('",;\t ')
        key, value = key_and_value(text)
        if len(line) > LONGEST_LINE:
            yield RawRecord(number).refuse(number, TOO_LONG)
        elif not text:
            continue
        elif header := _header(number, line):
            yield from (raw.fill_in(settings) for raw in raw_rows(header, lines, warnings))
        elif key in _OWN_KEYS and not has_begun:
            settings.add(key, value, number)
            if settings.error:
                raise UnreadableError(settings.error)
        elif is_title(text) and not has_begun:
            title = msg("{text} is taken for a title, and sets nothing.", text=quoted(text))
            warnings.add(number, title)
        else:
            has_begun = True
            hand = value if _KEYS.get(key) == "deal" else text
            yield RawRecord(number, {"deal": hand}).fill_in(settings)


def _header(number: int, line: str) -> Header | None:
    """Return the header that this line is, if it has a column for a hand and none for a deal."""
    for delimiter in "\t;,|":
        names = tuple(name.strip() for name in cells_of(line, delimiter))
        words = [*map(as_key, names)]
        keys = tuple(map(_KEYS.get, words))
        if "deal" in keys and {*words}.isdisjoint((*HAND_KEYS, "play")):
            return Header(number, delimiter, names, keys)
    return None
