"""What a record or a sheet's row says of one deal, still as text, and warnings about its lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from calabresella.game.errors import AmbiguousError, InputError, UnreadableError
from calabresella.game.notation.deals import UNKNOWN
from calabresella.game.notation.keys import HAND_KEYS, SEAT_KEYS
from calabresella.game.options import PARSERS
from calabresella.text import Message, joined, msg, quoted

Line = tuple[int, str]
"""A line's number and its text."""

LONGEST_LINE = 64 * 1024
TOO_LONG = msg("the line is too long, at over 64 KiB: write one item a line.")

# People write a dash for "nothing". In a hand it is a void, so hands are left alone.
_DASHES = ("-", "--", "\u2013", "\u2014")
_MAY_BE_A_DASH = ("stock", "pack", "rules", *PARSERS)
_MOST_WARNINGS = 100


@dataclass(slots=True)
class RawRecord:
    line: int
    """The number of the line on which the record starts, or 0 for a deal that is in no file."""
    texts: dict[str, str] = field(default_factory=dict)
    """The text of each key's value, not yet parsed."""
    lines: dict[str, int] = field(default_factory=dict)
    """The number of the line on which each key stands."""
    labels: list[str] = field(default_factory=list)
    """The names of seats, such as Primo, exactly as they were typed before the hands."""
    extra: dict[str, str] = field(default_factory=dict)
    """The cells of a sheet's row that are passed through, by their headers."""
    error: Message | None = None
    """The first error found in the record, if any."""
    warnings: list[Message] = field(default_factory=list)
    is_row: bool = False
    """Whether the record is a row of a spreadsheet."""
    worksheet: str | None = None
    """The name of the record's worksheet, if its workbook has several."""

    @property
    def lacks_deal(self) -> bool:
        """Whether the record has no deal, and no unreadable line that may have been one."""
        is_unread = self.error and not self.texts
        return not is_unread and self.texts.keys().isdisjoint(HAND_KEYS)

    def add(self, key: str, text: str, line: int) -> None:
        """Set a key. Only the play may be given more than once, and its parts are joined."""
        if key == "play" and key in self.texts:
            text = f"{self.texts[key]} {text}"
        elif key in _MAY_BE_A_DASH and text in _DASHES:
            return
        elif key in self.texts:
            twice = msg("{key} is given twice: start each record with its deal.", key=key)
            self.refuse(line, twice)
        if len(text) > LONGEST_LINE:
            self.refuse(line, msg("the play is longer than any game: 36 cards are the most."))
        elif text:
            self.texts[key] = text
            self.lines.setdefault(key, line)

    def fill_in(self, defaults: "RawRecord") -> Self:
        """Take the keys at the top of the file that this record does not have."""
        own = {*self.texts, *(("soloist", "contract") if "auction" in self.texts else ())}
        own.update(["house_rules"] if "rules" in own else [])
        for key in defaults.texts:
            if key not in own:
                self.texts[key], self.lines[key] = defaults.texts[key], defaults.lines[key]
        return self

    def refuse(self, line: int, reason: str) -> Self:
        self.error = self.error or at_line(line, reason)
        return self

    def deal_text(self) -> str:
        """The hands as one text, with ? for those that the record leaves out."""
        texts = self.texts
        by_seat = any(seat in texts for seat in SEAT_KEYS)
        if "deal" in texts and by_seat:
            raise AmbiguousError(
                msg(
                    "there is both a deal and a hand by seat: keep one or the other. "
                    "If a column of these holds numbers or names, give it another header."
                )
            )
        if "deal" not in texts and not by_seat:
            raise UnreadableError(msg("the deal is missing."))
        labelled = (f"{seat}: {texts.get(seat, UNKNOWN)}" for seat in SEAT_KEYS)
        hands = " ".join(labelled) if by_seat else texts["deal"]
        return f"{hands} / stock: {texts['stock']}" if "stock" in texts else hands


class Warnings:
    """Warnings about a file's lines, kept until there is a record to carry them."""

    def __init__(self) -> None:
        self.worksheet: str | None = None
        """The name of the worksheet that is being read, if the workbook has several."""
        self.kept: list[Message] = []

    def add(self, line: int, warning: str) -> None:
        if len(self.kept) == _MOST_WARNINGS:
            warning = msg("more lines from here to the next deal deserve warnings.")
        if len(self.kept) <= _MOST_WARNINGS:
            self.kept.append(in_worksheet(self.worksheet, at_line(line, warning)))

    def take(self) -> list[Message]:
        kept, self.kept = self.kept, []
        return kept


def at_line(line: int, fault: str) -> Message:
    """Put "line N: " before a message about that line of a file."""
    return msg("line {line}: {fault}", line=line, fault=fault)


@contextmanager
def errors_at(line: int) -> Iterator[None]:
    """Put the number of a line, unless it is 0, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise (type(error)(at_line(line, error.message)) if line else error) from None


def in_worksheet(name: str | None, text: str) -> Message:
    return msg("worksheet {name}, {text}", name=quoted(name), text=text) if name else joined([text])
