"""The lines of a file of records, each as what it states."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from calabresella.formats.entries import FAILED_FORMULA, Notes, quoted
from calabresella.formats.looks import (
    content_and_remark,
    hand_size,
    holds_hands,
    is_card,
    keyed,
    looks_like_deal,
    note_remark,
)
from calabresella.formats.text import LONGEST_LINE, TOO_LONG
from calabresella.game.keys import KEYS, SEAT_KEYS, as_key, unknown_key
from calabresella.game.notation import UNKNOWN, is_usual_deal
from calabresella.game.printed import Line
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.spelling import split_cards
from calabresella.text import Message, joined, msg

_NUMBERED = re.compile(r"\d{1,6}[.):]\s+(.*)")
_NUMBERED_SEAT = re.compile(r"([123])(?: ?:|[.)]\s)\s*(.+)")
_ANOTHER_SEAT = re.compile(r"\b[^\W\d]{5,}\s*[:=]")
_ONE_SUIT = re.compile(r"(?:[♠♥♦♣]|[SHDCB]\s*:)[^♠♥♦♣:./|]*", re.IGNORECASE)
_COMMENT = msg("A comment starts with #.")


class LineForm(Enum):
    KEY = auto()
    BARE = auto()
    """Cards with no key: a deal, a hand or more of a play, as the lines around it decide."""
    STRAY = auto()


@dataclass(frozen=True, slots=True)
class Statement:
    line: int
    form: LineForm
    key: str
    """As typed it may be unknown, or "" for none."""
    text: str
    opens: bool = False
    """Whether it is the first of its paragraph."""
    fault: Message | None = None


def statements(lines: Iterable[Line], notes: Notes) -> Iterator[Statement]:
    """One for each line with something in it."""
    opens = True
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            yield Statement(number, LineForm.STRAY, "deal", "", opens, TOO_LONG)
        elif is_usual_deal(line):
            yield Statement(number, LineForm.BARE, "", line, opens)
        else:
            text, remark = content_and_remark(line)
            note_remark(number, remark, notes)
            if not text:
                opens = opens or "#" not in line
                continue
            yield replace(_statement(number, text), opens=opens)
        opens = False


def is_hand(said: Statement, hands: int = 0) -> bool:
    """Whether it is one hand, after so many others. A short list of cards may be a trick."""
    if said.form is not LineForm.BARE or holds_hands(said.text):
        return False
    size, is_list = hand_size(said.text), all(map(is_card, split_cards(said.text)))
    if hands == len(SEAT_KEYS):
        return size == STOCK_SIZE
    return said.text == UNKNOWN or (
        size == HAND_SIZE if is_list and "." not in said.text else size > 0
    )


def is_holding(said: Statement) -> bool:
    """Whether it is one suit of a hand that has a line for each."""
    return said.form is LineForm.BARE and bool(_ONE_SUIT.fullmatch(said.text))


def as_stray(said: Statement) -> Statement:
    text = quoted(said.text)
    if as_key(said.text.partition(" ")[0]) in KEYS:
        fault = msg("{text} needs a colon after its key, as in soloist: second.", text=text)
        return replace(said, form=LineForm.STRAY, key=said.text.partition(" ")[0], fault=fault)
    if looks_like_deal(said.text):
        fault = msg(
            "{text} is not a deal: put / between its three hands, or play: before cards played.",
            text=text,
        )
    else:
        fault = joined(
            [msg("{text} is neither a deal nor a key: value line.", text=text), _COMMENT]
        )
    return replace(said, form=LineForm.STRAY, fault=fault)


def _statement(number: int, text: str) -> Statement:
    if failed := FAILED_FORMULA.match(text):
        return Statement(
            number, LineForm.STRAY, "deal", text, fault=failed_formula(failed[0], "deal")
        )
    key, value = keyed(text)
    word, _, rest = text.partition(" ")
    if not key and as_key(word) in (*SEAT_KEYS, "stock") and hand_size(rest):
        key, value = as_key(word), rest
    if (seated := _NUMBERED_SEAT.fullmatch(text)) and _is_whole_hand(seated[2]):
        key, value = SEAT_KEYS[int(seated[1]) - 1], seated[2]
    if key in (*SEAT_KEYS, "stock") and any(
        as_key(label) in SEAT_KEYS for label in _ANOTHER_SEAT.findall(value.replace("=", ":"))
    ):
        key, value = "deal", text
    if key in KEYS:
        return Statement(number, LineForm.KEY, key, value)
    if key and not hand_size(text) and not (_starts_with_suit(key) and holds_hands(text)):
        fault = joined([unknown_key(key, KEYS).message, _COMMENT])
        return Statement(
            number, LineForm.STRAY, "deal" if holds_hands(value) else key, value, fault=fault
        )
    if (numbered := _NUMBERED.fullmatch(text)) and numbered[1].count(".") in (0, 9, 12):
        text = numbered[1]
    if _is_row_of_sheet(text):
        fault = msg(
            "{text} has other cells beside its deal: "
            "a sheet needs a header above its rows, with a column called deal.",
            text=quoted(text),
        )
        return Statement(number, LineForm.STRAY, "deal", text, fault=fault)
    return Statement(number, LineForm.BARE, "", text)


def failed_formula(error: str, key: str) -> Message:
    return msg(
        "the spreadsheet has put {error} for the {key}: type the cell again as text, "
        "with ' in front.",
        error=error,
        key=key,
    )


def _is_whole_hand(text: str) -> bool:
    """Whether it is one hand, and could be neither a deal nor a trick."""
    size = 0 if holds_hands(text) else hand_size(text)
    return size == HAND_SIZE or (size > 0 and text.count(".") == 3)


def _starts_with_suit(key: str) -> bool:
    """The "spades" of `spades: 275 hearts: AJ76` is no key."""
    return hand_size(f"{key} A") == 1


def _is_row_of_sheet(text: str) -> bool:
    cells = [cell.strip('" ') for cell in re.split("[,;\t]", text)]
    others = [cell for cell in cells if cell and "." not in cell]
    return bool(others) and any(cell.count(".") >= 9 for cell in cells) and not is_card(others[0])
