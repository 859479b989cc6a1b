"""`--summary`: the answers for a file are counted, and only their means are printed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from calabresella.analysis.exchange import Ranking
from calabresella.analysis.summary import Summary
from calabresella.cli.options import Described
from calabresella.cli.program import print_error
from calabresella.game import Record
from calabresella.game.record import Assumed
from calabresella.views.data.common import print_json
from calabresella.views.data.csv_writer import CsvWriter
from calabresella.views.data.summary import summary_data
from calabresella.views.debrief import PassedOut
from calabresella.views.printers import Printer, View
from calabresella.views.terminal.summary import summary_in_words

if TYPE_CHECKING:
    from calabresella.formats.deal_files import Row


class SummaryPrinter(Printer[Any]):
    """It is the run's collector too, so that it prints when all answers are in."""

    def __init__(self, view: View[Any], described: Described, *, as_json: bool, as_csv: bool):
        super().__init__(view, described.typed)
        self.pack, self.as_json, self.as_csv = described.pack, as_json, as_csv
        self.summary = Summary()

    def answer(self, record: Record, answer: Any, row: Row | None = None) -> None:
        if isinstance(answer, PassedOut):
            self.summary.passed_out += 1
        elif isinstance(answer, Ranking):
            assumed = [Assumed.SMALL_CARDS] if record.filled else []
            self.summary.add(record.rules, answer.choices[0].result, assumed, proved=answer.proved)
        else:
            self.summary.add(record.rules, answer.result, answer.assumptions.assumed)

    def error(self, row: Row) -> None:
        self.summary.bad += 1
        print_error(row.error or "", self.pack, self.typed)

    def add(self, answer: object) -> None:
        """It has been counted already, with its record."""

    def finish(self) -> None:
        data = summary_data(self.summary)
        if self.as_json:
            print_json(data)
        elif self.as_csv:
            CsvWriter(list(data)).write(data, {})
        else:
            from calabresella.views.terminal.screen import Screen

            Screen(self.pack).show(*summary_in_words(self.summary))
