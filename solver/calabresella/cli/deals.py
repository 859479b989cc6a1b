"""Running a command on the deal that was typed, or on every deal of a file."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

import click

from calabresella.cli import options
from calabresella.cli.help import option
from calabresella.cli.options import Described
from calabresella.cli.program import SOME_DEALS_BAD, print_error, print_warning
from calabresella.engine import Solver
from calabresella.formats.text import STANDARD_INPUT, exists
from calabresella.game import IllegalError, InputError, Pack, Record
from calabresella.text import Remedy, msg, plural
from calabresella.views.answers import PassedOut
from calabresella.views.data.common import Form, print_json
from calabresella.views.printers import DataPrinter, TextPrinter
from calabresella.views.voices import DataVoice

if TYPE_CHECKING:
    from calabresella.formats.deal_files import Row
    from calabresella.views.terminal.screen import Screen

Answer = TypeVar("Answer")


class Collector(Protocol):
    """An object that gathers something from each answer, and writes it out at the end."""

    def add(self, answer: Any) -> None: ...

    def finish(self) -> None: ...


class Analysis(NamedTuple, Generic[Answer]):
    """What a command does with each deal."""

    analyse: Callable[..., Answer | PassedOut]
    """This function takes a record and `solver`, and also `progress` if there is a `title`."""
    form: Form[Answer]
    show: Callable[[Screen, Record, Answer], None]
    title: str | None = None
    """The progress bar's title, or None if one deal is too quick to need a bar."""
    together: Callable[[Sequence[Record], Solver], Sequence[Answer]] | None = None
    """A faster `analyse`, which sends many short endings to the engine in one call."""
    brief: Callable[[Record, Answer], str] | None = None
    """This function gives the answer in one line, which replaces `show` for a file of deals."""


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

    @property
    def has_one_deal(self) -> bool:
        """Whether one deal is known to be all, and is to be solved on this machine."""
        if self.file is None or self.game is not None:
            return True
        return self.scheduler is None and _has_one_deal(self.file)

    def each(self, described: Described, analysis: Analysis[Any], *collectors: Collector) -> None:
        """Analyse every deal, and print its answer."""
        _refuse_mixtures(described, self.file, self.game)
        file = self.file if self.game is None else None
        printer = self._printer(described, analysis, file)

        def report(record: Record, answer: object, row: Row | None) -> None:
            printer.answer(record, answer, row)
            for collector in () if isinstance(answer, PassedOut) else collectors:
                collector.add(answer)

        deals = bad = 0
        if file is None:
            record = _read_record(described, self.file, self.game)
            report(record, self._one_deal(record, described.pack, analysis), None)
        else:
            deals, bad = self._every_deal(file, described, analysis, report, printer.error)
        for collector in collectors:
            collector.finish()
        _exit_if_bad(deals, bad)

    def summarise(self, described: Described, analysis: Analysis[Any]) -> None:
        """Analyse every deal of the file, and print only the means."""
        from calabresella.views.data.csv_writer import CsvWriter
        from calabresella.views.summary import Summary

        _refuse_mixtures(described, self.file, self.game)
        if self.file is None or self.game is not None:
            raise InputError(msg("--summary is for all the deals of a file: give --file alone."))
        summary = Summary()
        deals, bad = self._every_deal(
            self.file,
            described,
            analysis,
            on_answer=lambda record, answer, _: summary.add(record, answer),
            on_error=lambda row: print_error(row.error or "", described.pack, described.typed),
        )
        data = summary.data(errors=bad)
        if self.as_json:
            print_json(data)
        elif self.as_csv:
            CsvWriter(list(data)).write(data, {})
        else:
            _screen(described.pack).show(*summary.sentences())
        _exit_if_bad(deals, bad)

    def _printer(
        self, described: Described, analysis: Analysis[Any], file: str | None
    ) -> DataPrinter | TextPrinter:
        voice, form = DataVoice(typed=described.typed), analysis.form
        if self.as_json:
            return DataPrinter(form, voice)
        if self.as_csv:
            from calabresella.views.data.csv_writer import CsvWriter

            place, others = (["file_line", "error"], _other_columns(file)) if file else ([], [])
            return DataPrinter(form, voice, CsvWriter([*form.columns, *place], others))
        screen, one_deal = _screen(described.pack), file is None or _has_one_deal(file)
        return TextPrinter(analysis.show, analysis.brief, screen, described.typed, one_deal)

    def _one_deal(self, record: Record, pack: Pack, analysis: Analysis[Any]) -> object:
        solver = Solver(self.jobs, self.memory)
        if not (analysis.title and sys.stderr.isatty()):
            return analysis.analyse(record, solver=solver)
        with _screen(pack, stderr=True).progress_bar(analysis.title) as bar:
            return analysis.analyse(record, solver=solver, progress=bar.move)

    def _every_deal(
        self,
        file: str,
        described: Described,
        analysis: Analysis[Any],
        on_answer: Callable[[Record, Any, Row], None],
        on_error: Callable[[Row], None],
    ) -> tuple[int, int]:
        """Pass on each answer or bad row in order. Return the number of deals, and of bad ones."""
        from calabresella.analysis.batches.batch import analyse_rows
        from calabresella.analysis.batches.workers import Workers
        from calabresella.formats.deal_files import read_deals

        rows = read_deals(file, described.pack, **described.as_typed)
        workers, analyse = Workers(self.jobs, self.memory, self.scheduler), analysis.analyse
        bar = lines = None
        # A progress bar would overwrite the deals that someone is typing.
        is_typed = file == STANDARD_INPUT and sys.stdin and sys.stdin.isatty()
        if sys.stderr.isatty() and not is_typed:
            screen, lines = _screen(described.pack, stderr=True), _count_lines(file)
            bar = screen.progress_bar(analysis.title or msg("Solving"))
            if analysis.title and self.has_one_deal:
                analyse = partial(analyse, progress=bar.move)
        bundles = analyse_rows(
            analyse, rows, workers, bundled=_can_be_read_twice(file), together=analysis.together
        )
        deals = bad = 0
        with bar or nullcontext(), closing(bundles):
            for bundle in filter(None, bundles):
                deals += len(bundle)
                if bar:
                    note = plural("{count} deal done", "{count} deals done", deals)
                    bar.move(min(bundle[-1][0].line / lines, 1) if lines else None, note)
                with bar.hidden() if bar and sys.stdout.isatty() else nullcontext():
                    for row, answer in bundle:
                        for warning in row.warnings:
                            print_warning(warning, described.pack, described.typed)
                        if row.record:
                            on_answer(row.record, answer, row)
                        else:
                            bad += 1
                            on_error(row)
                    sys.stdout.flush()
        return deals, bad


run_options = options.gathered(
    "run",
    Run,
    options.file_option,
    options.game_option,
    options.json_option,
    option("--csv", "as_csv", is_flag=True, help=msg("Print CSV, a row a deal.")),
    options.jobs_option,
    options.memory_option,
    options.scheduler_option,
)
summary_option = option(
    "--summary",
    is_flag=True,
    help=msg("For a file: print only the means and the soloist's share of wins."),
)


def one_record(described: Described, file: str | None, game: int | None = None) -> Record:
    """Read the game that was typed, or one game of a file. A passed-out deal is refused."""
    _refuse_mixtures(described, file, game)
    record = _read_record(described, file, game)
    if record.is_passed_out:
        fault = msg("this deal was passed out, so it has no soloist and no play.")
        another = [Remedy.change("game")] if game else []
        raise IllegalError(fault).mended_by(*another, Remedy.use("table"))
    return record


def _read_record(described: Described, file: str | None, game: int | None) -> Record:
    if file is None:
        record = described.record()
    else:
        from calabresella.formats.deal_files import read_game

        record = read_game(file, described.pack, game, **described.as_typed)
    for warning in record.warnings:
        print_warning(warning, described.pack, None if file is None else described.typed)
    return record


def _refuse_mixtures(described: Described, file: str | None, game: int | None) -> None:
    if described.deal and file is not None:
        raise InputError(msg("a deal and --file cannot be used together: give one or the other."))
    if game is not None and file is None:
        raise InputError(msg("--game chooses a game of a file: add --file."))


def _exit_if_bad(deals: int, bad: int) -> None:
    if bad:
        fault = plural(
            "{bad} of {count} deal could not be used.",
            "{bad} of {count} deals could not be used.",
            deals,
            bad=bad,
        )
        print_error(fault, Pack.FRENCH)
        click.get_current_context().exit(SOME_DEALS_BAD)


def _screen(pack: Pack, *, stderr: bool = False) -> Screen:
    # Screen needs rich, which is slow to import, so JSON and CSV do without it.
    from calabresella.views.terminal.screen import Screen

    return Screen(pack, stderr=stderr)


def _has_one_deal(file: str) -> bool:
    from calabresella.formats.deal_files import read_deals

    return _can_be_read_twice(file) and len(list(islice(read_deals(file), 2))) == 1


def _other_columns(file: str) -> list[str]:
    """Look ahead for a sheet's columns that are not about the deal, which CSV passes through."""
    from calabresella.formats.deal_files import other_columns

    return other_columns(file) if _can_be_read_twice(file) else []


def _count_lines(file: str) -> int | None:
    if not _can_be_read_twice(file):
        return None
    with Path(file).open("rb") as data:
        return sum(block.count(b"\n") for block in iter(lambda: data.read(1 << 20), b""))


def _can_be_read_twice(file: str) -> bool:
    # On some systems a second opening of /dev/stdin shares its read position with the first.
    is_stream = file == STANDARD_INPUT or file.startswith("/dev/")
    return not is_stream and exists(Path(file)) and Path(file).is_file()
