"""This build beside an earlier commit: python -m benchmarks.versus COMMIT

The two take the same work in turn, and it ends with status 1 if their answers differ. A shared
machine changes its speed, so long work is taken in pieces, and short work is run several times for
its best time. Run nothing else meanwhile.
"""

import json
import math
import platform
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

from benchmarks.versus import cases
from benchmarks.versus.builds import ROOT, Build, Run, build_of

Pieces = list[Callable[[], Run]]


class Row(NamedTuple):
    label: str
    slow: Pieces
    fast: Pieces
    rounds: int = 1


@dataclass(frozen=True)
class Bench:
    old: Build
    new: Build
    scale: float
    folder: Path

    def size(self, full: int) -> int:
        return math.ceil(full * self.scale)

    def exchanges(self, build: Build, jobs: int) -> Pieces:
        listed = cases.exchanges(self.size(30))
        pieces = (listed[at : at + 5] for at in range(0, len(listed), 5))
        return [partial(build.work, "exchange", piece, jobs=jobs) for piece in pieces]

    def both(self, label: str, rounds: int, name: str, given: Any, **options: Any) -> Row:
        old, new = (partial(build.work, name, given, **options) for build in (self.old, self.new))
        return Row(label, [old], [new], rounds)

    def against_the_commit(self) -> Iterator[Row]:
        deals = cases.played_deals(self.size(300))
        yield self.both(f"Value of {len(deals)} played deals", 3, "value", deals)
        count = self.size(cases.LAYOUTS)
        for trick, hands in ((1, 4), (5, 30)):
            label = f"Each card's result at trick {trick}, {count} layouts of each of {hands} hands"
            yield self.both(label, 1, "card_results", cases.layouts(hands, trick, count=count))
        endings = cases.endings(self.size(30_000))
        for form, words in (("deals", "`Deal` objects"), ("array", "an array")):
            label = f"`solve_many`, {len(endings):,} five-card endings from {words}"
            yield self.both(label, 1, "many", endings, jobs=1, form=form)
        yield self.file(self.size(100_000), "values only", "--value-only")
        yield self.file(self.size(5_000), "with cards and lines")
        label = f"Best exchange of {self.size(30)} listed deals"
        yield Row(label, self.exchanges(self.old, 1), self.exchanges(self.new, 1))
        for kind, full in (("play", 200), ("safety", 20), ("exchange", 20)):
            label = f"Making {self.size(full)} {kind} puzzles"
            yield self.both(label, 1, "puzzles", [], kind=kind, count=self.size(full))

    def file(self, count: int, words: str, *flags: str) -> Row:
        file = self.folder / f"{count}.txt"
        file.write_text("".join(f"{case['deal']}\n" for case in cases.endings(count)))

        def solve(build: Build) -> Run:
            run = build.command("solve", "--file", file, "--json", *flags)
            return run._replace(answers=list(map(json.loads, run.answers.splitlines())))

        label = f"{count:,} endings from a file to JSON on all cores, {words}"
        return Row(label, [partial(solve, self.old)], [partial(solve, self.new)])

    def two_cores(self) -> Iterator[Row]:
        def row(label: str, run: Callable[..., Run], rounds: int = 1) -> Row:
            return Row(label, [partial(run, jobs=1)], [partial(run, jobs=2)], rounds)

        work, book, count = self.new.work, self.folder / "book.jsonl", self.size(200)
        deals = cases.played_deals(self.size(600))
        endings = cases.endings(self.size(100_000))

        def generate(jobs: int) -> Run:
            options = ["--count", count, "--seed", 1, "--out", book, "--force", "--jobs", jobs]
            run = self.new.command("puzzle", "generate", *options)
            return run._replace(answers=book.read_bytes())

        def check(jobs: int) -> Run:
            if not book.exists():
                generate(2)
            return self.new.command("puzzle", "check", book, "--json", "--jobs", jobs)

        def check_shipped(jobs: int) -> Run:
            books = (ROOT / "puzzles" / f"{name}.jsonl" for name in ("britannica", "foster"))
            (both := self.folder / "shipped.jsonl").write_bytes(
                b"".join(map(Path.read_bytes, books))
            )
            return self.new.command("puzzle", "check", both, "--json", "--jobs", jobs)

        def copies(jobs: int) -> Run:
            with ThreadPoolExecutor(jobs) as threads:
                runs = list(threads.map(partial(work, "many", jobs=1), [deals] * 2))
            seconds = [run.seconds for run in runs]
            return runs[0]._replace(seconds=sum(seconds) if jobs == 1 else max(seconds))

        yield row("What the machine gives: two separate programs, in turn or at once", copies)
        label = f"Best exchange of {self.size(30)} listed deals"
        yield Row(label, self.exchanges(self.new, 1), self.exchanges(self.new, 2))
        yield row(f"`puzzle generate --count {count}`", generate)
        yield row("`puzzle check` of that book", check, 2)
        yield row("`puzzle check` of the `britannica` and `foster` books", check_shipped)
        yield row(f"`solve_many`, {len(deals)} played deals", partial(work, "many", deals), 2)
        label = f"`solve_many`, {len(endings):,} endings from an array"
        yield row(label, partial(work, "many", endings, form="array"), 3)

    def little_memory(self) -> Iterator[Row]:
        search = partial(self.new.work, "exchange", cases.exchanges(3)[2:], memory=1)
        for jobs in (16, 64):
            label = f"Best exchange in 1 MB, {jobs} jobs"
            yield Row(label, [partial(search, jobs=1)], [partial(search, jobs=jobs)], 3)


def times(row: Row, clock: str) -> str:
    best: list[tuple[float, ...]] = []
    for slow_piece, fast_piece in zip(row.slow, row.fast, strict=True):
        pairs = [(slow_piece(), fast_piece()) for _ in range(row.rounds)]
        if any(one.answers != other.answers for one, other in pairs):
            raise click.ClickException("the answers differ")
        sides = zip(*pairs, strict=True)
        best.append(tuple(min(getattr(run, clock) for run in runs) for runs in sides))
    slow, fast = map(math.fsum, zip(*best, strict=True))
    # A few pieces may outweigh all the others.
    usual = f" (median {median(starmap(truediv, best)):.2f})" if len(best) > 1 else ""
    return f"{slow:.2f} s | {fast:.2f} s | {slow / fast:.2f}{usual}"


def show(headings: str, rows: Iterator[Row], only: str, clock: str) -> list[bool]:
    """Prints a table, and tells which rows passed. A failure does not stop the others."""
    print(f"\n| {headings} | Times as fast |\n|---|---:|---:|---:|")
    passed = []
    for row in (row for row in rows if only in row.label):
        try:
            print(f"| {row.label} | {times(row, clock)} |", flush=True)
            passed.append(True)
        except Exception as error:
            passed.append(False)
            print(f"| {row.label} | | | failed |", flush=True)
            click.echo(f"{row.label}: {type(error).__name__}: {error}", err=True)
    return passed


@click.command()
@click.argument("commit")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Of the work.")
@click.option("--only", default="", help="Only the rows with these words.")
@click.option("--processor", is_flag=True, help="Processor time, for a machine that is busy.")
def main(commit: str, scale: float, only: str, processor: bool) -> None:
    """Print Markdown tables of this build's times beside those of COMMIT."""
    old, clock = build_of(commit), "processor" if processor else "seconds"
    print(f"{platform.platform()}, Python {platform.python_version()}")
    with TemporaryDirectory() as folder:
        bench = Bench(old, Build(Path(sys.executable)), scale, Path(folder))
        headings = f"Work, on one thread unless it says otherwise | {commit} | This build"
        tables = [
            (headings, bench.against_the_commit(), clock),
            ("Work | One job | Two jobs", bench.two_cores(), clock),
            ("Processor time | One job | Many jobs", bench.little_memory(), "processor"),
        ]
        passed = [ok for title, rows, clock in tables for ok in show(title, rows, only, clock)]
    if not passed:
        raise click.UsageError(f"no row has the words {only!r}.")
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
