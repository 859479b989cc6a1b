"""Printing a command's answers as text, JSON or CSV.

A printer's `answer` takes a deal's `row` if the deal came from a whole file, and its `error` prints
what is wrong with a row. Neither flushes, as only the caller knows when it must wait for more.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from calabresella.game import Record
from calabresella.text import Message, Voice, joined, msg
from calabresella.views.answers import PassedOut
from calabresella.views.data.analyses import PASSED_OUT
from calabresella.views.data.common import Data, Form, players_data, print_json
from calabresella.views.phrases import passed_out_in_words
from calabresella.views.terminal.analyses import show_passed_out

if TYPE_CHECKING:
    from calabresella.formats.deal_files import Row
    from calabresella.views.data.csv_writer import CsvWriter
    from calabresella.views.terminal.screen import Screen
    from calabresella.views.voices import DataVoice

_LINE = msg("Line {line}", line="#")


class DataPrinter(NamedTuple):
    """Prints each answer as a line of JSON, or as a row if it has a `csv` writer."""

    form: Form[Any]
    voice: DataVoice
    csv: CsvWriter | None = None

    def answer(self, record: Record, answer: object, row: Row | None) -> None:
        form: Form[Any] = PASSED_OUT if isinstance(answer, PassedOut) else self.form
        data = (form.cells if self.csv else form.data)(record, answer)
        players = {"players": "; ".join(record.players or ())} if self.csv else players_data(record)
        self._print(data | players, row, (row or record).warnings)

    def error(self, row: Row) -> None:
        self._print({"error": self.voice.say(row.error or "")}, row, row.warnings)

    def _print(self, data: Data, row: Row | None, warnings: Sequence[str]) -> None:
        extra = dict(row.extra) if row else {}
        if row:
            data["file_line"] = row.line
        if self.csv:
            self.csv.write(data, extra)
        else:
            notes = {"extra": extra, "warnings": [*map(self.voice.say, warnings)]}
            print_json(data | {key: note for key, note in notes.items() if note}, flush=False)


class TextPrinter(NamedTuple):
    show: Callable[[Screen, Record, Any], None]
    brief: Callable[[Record, Any], str] | None
    screen: Screen
    typed: frozenset[str]
    """The options given on the command line. An error about one names the option, not a key."""
    one_deal: bool

    def answer(self, record: Record, answer: object, row: Row | None) -> None:
        screen, is_passed_out = self.screen.of(record), isinstance(answer, PassedOut)
        show: Callable[..., None] = show_passed_out if is_passed_out else self.show
        if row and self.brief:
            said = passed_out_in_words() if is_passed_out else self.brief(record, answer)
            label = _in_words(screen.voice, _LINE).replace("#", str(row.line))
            label = ", ".join([label, *map(screen.voice.say, filter(None, row.extra.values()))])
            screen.line(f"{label}: {_in_words(screen.voice, said)}")
        elif row and (row.extra or not self.one_deal):
            screen.rule(_label(row))
            show(screen, record, answer)
            screen.show("")
        else:
            show(screen, record, answer)

    def error(self, row: Row) -> None:
        voice = replace(self.screen.voice, typed=self.typed)
        message = self.screen.with_voice(voice).text(msg("Error: {fault}", fault=row.error), "red")
        if self.brief or self.one_deal:
            self.screen.show(message)
        else:
            self.screen.rule(_label(row))
            self.screen.show(message, "")


@lru_cache(maxsize=1024)  # Wording an answer can take as long as finding it.
def _in_words(voice: Voice, answer: str) -> str:
    return voice.say(answer)


def _label(row: Row) -> Message:
    return joined([msg("Line {line}", line=row.line), *filter(None, row.extra.values())], ", ")
