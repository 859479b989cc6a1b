"""Running a command on the deal that was typed, or on every deal of a file."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from typing import Any, Generic, Protocol, TypeVar

import click

from calabresella.cli import declare
from calabresella.cli.options import (
    Command,
    Described,
    jobs_option,
    json_option,
    memory_option,
    scheduler_option,
    together,
)
from calabresella.cli.program import SOME_DEALS_BAD, print_error, print_warning
from calabresella.cli.summary import SummaryPrinter
from calabresella.engine import Solver
from calabresella.game import IllegalError, InputError, Record
from calabresella.text import Remedy, msg, plural
from calabresella.views.debrief import PassedOut
from calabresella.views.printers import CsvPrinter, JsonPrinter, Printer, TextPrinter, View

Answer = TypeVar("Answer")
Collected = TypeVar("Collected", contravariant=True)

file_option = declare.option(
    "--file",
    type=click.Path(readable=False),
    metavar="FILE",
    help=msg("Read records, one deal a line, CSV, TSV or a workbook. - is standard input."),
)
game_option = declare.option(
    "--game",
    type=click.IntRange(1),
    metavar="N",
    help=msg("Take only the Nth game of the file, counting from 1."),
)
summary_option = declare.option(
    "--summary",
    is_flag=True,
    help=msg("For a file: print only the means and the soloist's share of wins."),
)


@dataclass(frozen=True, slots=True)
class Analysis(Generic[Answer]):
    """What a command does with each deal."""

    analyse: Callable[..., Answer | PassedOut]
    """Called with a record and `solver`, and with `progress` if there is a `title`."""
    view: View[Answer]
    title: str | None = None
    """What the progress bar says."""
    together: Callable[[Sequence[Record], Solver], Sequence[Answer]] | None = None
    """The same answers for many short endings in one call into the engine."""


class Collector(Protocol[Collected]):
    """Gathers something from the answers, and writes it when all are in."""

    def add(self, answer: Collected) -> None: ...

    def finish(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Run:
    """Where the deals come from, what solves them, and in what form the answers go out."""

    file: str | None
    game: int | None
    as_json: bool
    as_csv: bool
    jobs: int | None
    memory: int
    scheduler: str | None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise InputError(msg("--json and --csv cannot be used together: choose one."))
        if self.scheduler is not None and self.file is None:
            raise InputError(msg("--scheduler shares out the deals of a file: add --file."))
        if self.scheduler is not None and self.game is not None:
            raise InputError(msg("--scheduler shares out many deals: drop it, or drop --game."))

    def each(
        self,
        described: Described,
        analysis: Analysis[Answer],
        collector: Collector[Answer] | None = None,
    ) -> None:
        """Analyse and print every deal. Ends with status 1 if a file has bad ones."""
        _refuse_mixtures(described, self.file, self.game)
        if self.file is None or self.game is not None:
            answers = self._one_deal(described, analysis)
        else:
            printer = self._printer(described, analysis.view, self.file)
            answers = self._deals_of(self.file, described, analysis, printer)
        _go_through(answers, described, collector)

    def summary(self, described: Described, analysis: Analysis[Any]) -> None:
        """The same, but only the means are printed."""
        _refuse_mixtures(described, self.file, self.game)
        if self.file is None or self.game is not None:
            raise InputError(msg("--summary is for all the deals of a file: give --file alone."))
        printer = SummaryPrinter(analysis.view, described, as_json=self.as_json, as_csv=self.as_csv)
        _go_through(self._deals_of(self.file, described, analysis, printer), described, printer)

    def _printer(
        self, described: Described, view: View[Answer], file: str | None
    ) -> Printer[Answer]:
        if self.as_json:
            return JsonPrinter(view, described.typed)
        from calabresella.cli.file_progress import columns_ahead, has_one_deal

        if self.as_csv:
            return CsvPrinter(view, described.typed, None if file is None else columns_ahead(file))
        one_deal = file is None or has_one_deal(file)
        return TextPrinter(view, described.typed, described.pack, one_deal=one_deal)

    def _one_deal(
        self, described: Described, analysis: Analysis[Answer]
    ) -> Generator[Answer | PassedOut | None, None, None]:
        record = _chosen(described, self.file, self.game)
        solver = Solver(self.jobs, self.memory)
        if analysis.title and sys.stderr.isatty():
            from calabresella.views.terminal.screen import progress_bar

            with progress_bar(analysis.title, described.pack) as update:
                answer = analysis.analyse(record, solver=solver, progress=update)
        else:
            answer = analysis.analyse(record, solver=solver)
        self._printer(described, analysis.view, None).answer(record, answer)
        yield answer

    def _deals_of(
        self, file: str, described: Described, analysis: Analysis[Answer], printer: Printer[Answer]
    ) -> Generator[Answer | PassedOut | None, None, None]:
        """Each answer once it is printed, or None for a bad deal."""
        from calabresella.analysis.batches.bundles import analyse_rows
        from calabresella.analysis.batches.workers import Workers
        from calabresella.cli.file_progress import can_be_read_twice, file_progress, has_one_deal
        from calabresella.formats.deal_files import read_deals

        rows, deals = read_deals(file, described.pack, **described.as_typed), 0
        workers, analyse = Workers(self.jobs, self.memory, self.scheduler), analysis.analyse
        with file_progress(file, analysis.title or msg("Solving"), described.pack) as progress:
            if progress.bar and analysis.title and not self.scheduler and has_one_deal(file):
                analyse = functools.partial(analyse, progress=progress.bar.update)
            runs = analyse_rows(
                analyse, rows, workers, bundled=can_be_read_twice(file), together=analysis.together
            )
            with closing(runs):
                for run in filter(None, runs):
                    deals += len(run)
                    with progress.reached(run[-1][0].line, deals):
                        for row, answer in run:
                            for warning in row.warnings:
                                print_warning(warning, described.pack, described.typed)
                            printer.row(row, answer)
                        sys.stdout.flush()
                    yield from (answer for _, answer in run)


def run_options(command: Command) -> Command:
    """--file, --game, --json, --csv, --jobs, --memory and --scheduler, as one `run`."""

    @functools.wraps(command)
    def gather(**options: Any) -> Any:
        run = Run(**{field.name: options.pop(field.name) for field in fields(Run)})
        return command(run=run, **options)

    csv = declare.option("--csv", "as_csv", is_flag=True, help=msg("Print CSV, a row a deal."))
    source = together(file_option, game_option)
    return together(source, json_option, csv, jobs_option, memory_option, scheduler_option)(gather)


def one_record(described: Described, file: str | None, game: int | None = None) -> Record:
    """A game that was played: the one that was typed, or one of a file. Its warnings are shown."""
    _refuse_mixtures(described, file, game)
    record = _chosen(described, file, game)
    if record.is_passed_out:
        fault = msg("this deal was passed out, so it has no soloist and no play.")
        another = [Remedy.change("game")] if game else []
        raise IllegalError(fault).mended_by(*another, Remedy.use("table"))
    return record


def _chosen(described: Described, file: str | None, game: int | None) -> Record:
    if file is None:
        record = described.record()
    else:
        from calabresella.formats.deal_files import read_game

        record = read_game(file, described.pack, game, **described.as_typed)
    for warning in record.warnings:
        print_warning(warning, described.pack, None if file is None else described.typed)
    return record


def _go_through(
    answers: Generator[Answer | PassedOut | None, None, None],
    described: Described,
    collector: Collector[Answer] | None,
) -> None:
    deals = bad = 0
    with closing(answers):
        for answer in answers:
            deals, bad = deals + 1, bad + (answer is None)
            if collector and answer is not None and not isinstance(answer, PassedOut):
                collector.add(answer)
    if collector:
        collector.finish()
    if bad:
        fault = plural(
            "{bad} of {count} deal could not be used.",
            "{bad} of {count} deals could not be used.",
            deals,
            bad=bad,
        )
        print_error(fault, described.pack)
        click.get_current_context().exit(SOME_DEALS_BAD)


def _refuse_mixtures(described: Described, file: str | None, game: int | None) -> None:
    if described.deal and file is not None:
        raise InputError(msg("a deal and --file cannot be used together: give one or the other."))
    if game is not None and file is None:
        raise InputError(msg("--game chooses a game of a file: add --file."))
