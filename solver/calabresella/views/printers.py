"""Printing a command's answers as text, JSON or CSV, or only their means.

A printer never flushes its output, because only its caller knows when to wait for more answers.
"""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from calabresella.analysis.exchange import Ranking
from calabresella.analysis.summary import Summary
from calabresella.game import Pack, Record
from calabresella.game.record import Assumed
from calabresella.text import Message, joined, msg
from calabresella.views.answers import PassedOut
from calabresella.views.data.analyses import PASSED_OUT, summary_data
from calabresella.views.data.common import Data, Form, json_line, players_data, print_json
from calabresella.views.data.csv_writer import CsvWriter
from calabresella.views.phrases import passed_out_in_words
from calabresella.views.summary import summary_in_words
from calabresella.views.terminal.analyses import show_passed_out
from calabresella.views.voices import DataVoice

if TYPE_CHECKING:
    from calabresella.formats.deal_files import Row
    from calabresella.views.terminal.screen import Screen

Answer = TypeVar("Answer")
Collected = TypeVar("Collected", contravariant=True)


@dataclass(frozen=True, slots=True)
class View(Generic[Answer]):
    """How one kind of answer looks in each form."""

    form: Form[Answer]
    show: Callable[[Screen, Record, Answer], None]
    brief: Callable[[Record, Answer], str] | None = None
    """This function gives the answer in one line, which replaces `show` for a file of deals."""


_PASSED_OUT = View(PASSED_OUT, show_passed_out, lambda _record, _answer: passed_out_in_words())


class Collector(Protocol[Collected]):
    """An object that gathers something from each answer, and writes it out at the end."""

    def add(self, answer: Collected) -> None: ...

    def finish(self) -> None: ...


@dataclass
class Printer(ABC, Generic[Answer]):
    view: View[Answer]
    typed: frozenset[str]
    """The options given on the command line. An error about one names the option, not a key."""
    pack: Pack
    collector: Collector[Answer] | None = field(default=None, init=False)
    deals: int = field(default=0, init=False)
    bad: int = field(default=0, init=False)

    def add(self, record: Record, answer: Answer | PassedOut, row: Row | None = None) -> None:
        self.answer(record, answer, row)
        if self.collector and not isinstance(answer, PassedOut):
            self.collector.add(answer)

    def add_row(self, row: Row, answer: Answer | PassedOut | None) -> None:
        self.deals += 1
        if row.record and answer is not None:
            self.add(row.record, answer, row)
        else:
            self.bad += 1
            self.error(row)

    def finish(self) -> None:
        if self.collector:
            self.collector.finish()

    def view_of(self, answer: Answer | PassedOut) -> View[Any]:
        return _PASSED_OUT if isinstance(answer, PassedOut) else self.view

    @abstractmethod
    def answer(self, record: Record, answer: Answer | PassedOut, row: Row | None) -> None:
        """Print the answer for a deal. `row` is None unless the deal came from a whole file."""

    @abstractmethod
    def error(self, row: Row) -> None:
        """Print what is wrong with a row, where its answer would have been."""

    def error_data(self, row: Row) -> Data:
        return {"error": DataVoice(typed=self.typed).say(row.error or "")} | _place(row)


class JsonPrinter(Printer[Answer]):
    def answer(self, record: Record, answer: Answer | PassedOut, row: Row | None) -> None:
        data = self.view_of(answer).form.data(record, answer) | players_data(record) | _place(row)
        self._print(data, row.warnings if row else record.warnings)

    def error(self, row: Row) -> None:
        self._print(self.error_data(row), row.warnings)

    def _print(self, data: Data, warnings: Sequence[str]) -> None:
        if warnings:
            data["warnings"] = [*map(DataVoice(typed=self.typed).say, warnings)]
        sys.stdout.write(json_line(data))


@dataclass
class CsvPrinter(Printer[Answer]):
    others: Sequence[str] | None
    """The input file's columns that are passed through, or None if there is only one deal."""

    def __post_init__(self) -> None:
        place = [] if self.others is None else ["file_line", "error"]
        self.writer = CsvWriter([*self.view.form.columns, *place], self.others or ())

    def answer(self, record: Record, answer: Answer | PassedOut, row: Row | None) -> None:
        cells = self.view_of(answer).form.cells(record, answer)
        self.writer.write(cells | _place(row), row.extra if row else {})

    def error(self, row: Row) -> None:
        self.writer.write(self.error_data(row), row.extra)


@dataclass
class TextPrinter(Printer[Answer]):
    one_deal: bool

    def __post_init__(self) -> None:
        self.screen = _screen(self.pack)

    def answer(self, record: Record, answer: Answer | PassedOut, row: Row | None) -> None:
        view, screen = self.view_of(answer), self.screen.of(record)
        if row and self.view.brief and view.brief:
            screen.line(joined([_label(row), view.brief(record, answer)], ": "))
        elif row and (row.extra or not self.one_deal):
            screen.rule(_label(row))
            view.show(screen, record, answer)
            screen.show("")
        else:
            view.show(screen, record, answer)

    def error(self, row: Row) -> None:
        voice = self.screen.voice.about_file(self.typed)
        message = self.screen.with_voice(voice).text(msg("Error: {fault}", fault=row.error), "red")
        if self.view.brief or self.one_deal:
            self.screen.show(message)
        else:
            self.screen.rule(_label(row))
            self.screen.show(message, "")


@dataclass
class SummaryPrinter(Printer[Any]):
    """The printer for --summary, which counts each answer and prints the means at the end."""

    complain: Callable[[str], None]
    as_json: bool
    as_csv: bool
    summary: Summary = field(default_factory=Summary)

    def answer(self, record: Record, answer: Any, row: Row | None) -> None:
        if isinstance(answer, PassedOut):
            self.summary.passed_out += 1
        elif isinstance(answer, Ranking):
            assumed = [Assumed.SMALL_CARDS] if record.filled else []
            self.summary.add(record.rules, answer.choices[0].result, assumed, proved=answer.proved)
        else:
            self.summary.add(record.rules, answer.result, answer.assumptions.assumed)

    def error(self, row: Row) -> None:
        self.summary.bad += 1
        self.complain(row.error or "")

    def finish(self) -> None:
        data = summary_data(self.summary)
        if self.as_json:
            print_json(data)
        elif self.as_csv:
            CsvWriter(list(data)).write(data, {})
        else:
            _screen(self.pack).show(*summary_in_words(self.summary))


def _screen(pack: Pack) -> Screen:
    # Screen needs rich, which is slow to import, so JSON and CSV do without it.
    from calabresella.views.terminal.screen import Screen

    return Screen(pack)


def _place(row: Row | None) -> Data:
    if row is None:
        return {}
    return {"file_line": row.line} | ({"extra": dict(row.extra)} if row.extra else {})


def _label(row: Row) -> Message:
    return joined([msg("Line {line}", line=row.line), *filter(None, row.extra.values())], ", ")
