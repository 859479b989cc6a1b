"""This build beside an earlier commit: python -m benchmarks.versus COMMIT

The two take the same fresh deals in turn, and it ends with status 1 if their answers differ. A
shared machine changes its speed, so long work is taken in pieces, and short work is run several
times for its best time. Run nothing else meanwhile.
"""

import json
import math
import platform
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, starmap
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

from benchmarks.peers import dds_tricks, played
from benchmarks.versus import cases
from benchmarks.versus.builds import ROOT, Build, Run, build_of, this_build
from calabresella.game import TERZIGLIO, Contract, Deal, Seat

Piece = Callable[[], Run]
_CHART = "with best play after each card"
"""These words of a review come just after its cards and their mistakes."""


class Row(NamedTuple):
    label: str
    pieces: list[tuple[Piece, Piece]]
    """Each piece of the work, done in the way that should be slower and then in the faster one."""
    rounds: int = 1


def figures(data: Any) -> Any:
    """The numbers of an answer in JSON. Its cards may differ, where two choices are equal."""
    if isinstance(data, dict):
        return {key: kept for key, value in data.items() if (kept := figures(value)) != []}
    if isinstance(data, list):
        return [kept for value in data if (kept := figures(value)) != []]
    return data if isinstance(data, int) else []


def as_json(build: Build, *arguments: object) -> Run:
    run = build.command(*arguments, "--json")
    return run._replace(answers=figures(json.loads(run.answers)))


def as_text(build: Build, *arguments: object) -> Run:
    """Time a command's text. Its wording may differ, so the answers come from its JSON."""
    return build.command(*arguments)._replace(answers=as_json(build, *arguments).answers)


def cards_of_review(build: Build, file: Path) -> Run:
    """Time a review until its cards are printed. The answers are its tricks and its mistakes."""
    run = build.command_until(_CHART, "review", "--file", file)
    return run._replace(answers=[row.split() for row in run.answers if re.match(r" {3,}\d", row)])


@dataclass(frozen=True)
class Bench:
    old: Build
    new: Build
    seed: str
    scale: float
    folder: Path

    def size(self, full: int) -> int:
        return math.ceil(full * self.scale)

    def both(self, run: Callable[..., Run], *given: Any, **options: Any) -> tuple[Piece, Piece]:
        return partial(run, self.old, *given, **options), partial(run, self.new, *given, **options)

    def against_the_commit(self) -> Iterator[Row]:
        deals = cases.played_deals(f"{self.seed} solve", self.size(8))
        pieces = [self.both(as_text, "solve", d["deal"], "--soloist", d["soloist"]) for d in deals]
        yield Row(f"`solve` as a whole process, on each of {len(deals)} deals", pieces, 2)
        deals = cases.played_deals(f"{self.seed} value", self.size(300))
        label = f"The value of {len(deals)} deals, in the engine"
        yield Row(label, [self.both(Build.work, "value", deals)], 3)
        yield self.searches("exchange --best", 12)
        yield self.searches("exchange --rules terziglio --contract chiamo", 4)
        yield self.searches("table --rules terziglio", 4)
        files = [self.folder / f"game-{number}.txt" for number in range(self.size(4))]
        for file in files:
            game = cases.game(f"{self.seed} {file.name}", TERZIGLIO, Contract.CHIAMO)
            file.write_text(cases.record_text(game))
        label = f"The cards of a chiamo's `review` on the screen, in {len(files)} games"
        yield Row(label, [self.both(cards_of_review, file) for file in files])
        for kind, full in (("play", 200), ("safety", 20), ("exchange", 20)):
            making = self.both(Build.work, "puzzles", [], kind=kind, count=self.size(full))
            yield Row(f"Making {self.size(full)} {kind} puzzles", [making])

    def searches(self, command: str, count: int) -> Row:
        pieces = []
        for case in cases.dealt(f"{self.seed} {command}", self.size(count)):
            soloist = [] if command.startswith("table") else ["--soloist", case["soloist"]]
            pieces.append(self.both(as_json, *command.split(), case["deal"], *soloist))
        return Row(f"`{command}` as a whole process, on each of {len(pieces)} deals", pieces)

    def against_dds(self) -> Iterator[Row]:
        # A file of bare deals has one soloist, so these are the deals that first would play.
        by_first = (one for one in played(self.seed, sys.maxsize) if one.soloist is Seat.FIRST)
        starts, file = list(islice(by_first, self.size(4000))), self.folder / "deals.txt"
        file.write_text("".join(f"{Deal(start.hands)}\n" for start in starts))

        def dds() -> Run:
            solved = dds_tricks(starts)
            seconds = math.fsum(one.seconds for one in solved)
            return Run(seconds, seconds, [3 * one.value for one in solved])

        def ours() -> Run:
            rules = ROOT / "examples" / "tricks.toml"
            options = ["--file", file, "--rules", rules, "--value-only", "--jobs", 1]
            run = self.new.command("solve", *options)
            return run._replace(answers=[*map(int, re.findall(rb"takes (\d+)", run.answers))])

        yield Row(f"The trick count of {len(starts):,} deals through `solve`", [(dds, ours)], 2)

    def two_cores(self) -> Iterator[Row]:
        for hands in ("strong", "weak"):
            deals = cases.dealt(f"{self.seed} {hands}", self.size(16), weak=hands == "weak")
            fours = (deals[at : at + 4] for at in range(0, len(deals), 4))
            searches = (partial(self.new.work, "exchange", four) for four in fours)
            pieces = [(partial(search, jobs=1), partial(search, jobs=2)) for search in searches]
            yield Row(f"The search of `exchange --best`, on {len(deals)} {hands} hands", [*pieces])


def times(row: Row, clock: str) -> str:
    best: list[tuple[float, ...]] = []
    for slow_piece, fast_piece in row.pieces:
        pairs = [(slow_piece(), fast_piece()) for _ in range(row.rounds)]
        if any(not one.answers or one.answers != other.answers for one, other in pairs):
            raise click.ClickException("the answers differ, or there are none")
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
@click.option("--seed", default=lambda: secrets.token_hex(3), help="Default: a new one.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Of the work.")
@click.option("--only", default="", help="Only the rows with these words.")
@click.option("--processor", is_flag=True, help="Processor time, for a machine that is busy.")
def main(commit: str, seed: str, scale: float, only: str, processor: bool) -> None:
    """Print Markdown tables of this build's times beside those of COMMIT."""
    old, clock = build_of(commit), "processor" if processor else "seconds"
    print(f"{platform.platform()}, Python {platform.python_version()}, seed {seed}")
    with TemporaryDirectory() as folder:
        bench = Bench(old, this_build(), seed, scale, Path(folder))
        tables = [
            (f"Work | {commit} | This build", bench.against_the_commit(), clock),
            ("On one thread | DDS | This build", bench.against_dds(), clock),
            ("In this build | One core | Two cores", bench.two_cores(), "seconds"),
        ]
        passed = [ok for title, rows, clock in tables for ok in show(title, rows, only, clock)]
    if not passed:
        raise click.UsageError(f"no row has the words {only!r}.")
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
