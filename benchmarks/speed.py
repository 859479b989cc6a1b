"""The engine beside the yardstick and DDS: make bench-peers

Each solver gets the same deals in turn, on one thread and with an empty table unless a row says
otherwise. It stops with status 1 if any two values differ. Run nothing else meanwhile.
"""

import json
import math
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, geometric_mean
from tempfile import TemporaryDirectory

import click

from benchmarks.peers import Solved, Yardstick, dds_tricks, listed, played
from calabresella.analysis.exchange import ExchangeProgress, best_exchange
from calabresella.analysis.solve import solve
from calabresella.engine import DEFAULT_MEMORY, Solver
from calabresella.game import BRITANNICA, FOSTER, Deal, Position, Rules, Seat
from tools.trick_rules import TRICK_RULES

PROGRAM = [sys.executable, "-m", "calabresella"]
HARD_DEAL = "3AKJ764.2K5..A6 2Q.3AQJ76.4.3K7 5..32AKQJ7.2QJ5"

Case = tuple[Deal, Seat, int | None]
"""A deal, its soloist, and its value if that is listed."""


def random_cases(name: str, count: int) -> list[Case]:
    rng = Random(f"speed {name}")
    return [(Deal.random(rng), rng.choice(list(Seat)), None) for _ in range(count)]


def timed(solver: Solver, work: Callable[..., int], *arguments: object) -> Solved:
    solver.clear()
    nodes, began = solver.nodes, time.perf_counter()
    value = work(*arguments)
    return Solved(value, time.perf_counter() - began, solver.nodes - nodes)


def agree(subject: object, *values: int | None) -> None:
    if len(set(values) - {None}) != 1:
        raise click.ClickException(f"the values {values} differ for {subject}")


def mean_time(runs: Sequence[Solved]) -> float:
    return fmean(one.seconds for one in runs)


def show(label: str, runs: Sequence[Solved]) -> None:
    nodes, seconds = fmean(one.nodes for one in runs), [one.seconds for one in runs]
    print(
        f"  {label:<14} mean {1e3 * fmean(seconds):8.2f} ms, geometric "
        f"{1e3 * geometric_mean(seconds):7.2f} ms, worst {1e3 * max(seconds):8.1f} ms, "
        f"{nodes:11,.0f} nodes, {1e9 * fmean(seconds) / nodes:4.0f} ns a node"
    )


def conclude(text: str) -> None:
    print(f"  => {text}", flush=True)


def values(cases: Sequence[Case], rules: Rules) -> tuple[float, float]:
    """Return the engine's and the yardstick's mean times for a deal."""
    solver, yardstick = Solver(jobs=1), Yardstick()
    ours, theirs, whole = [], [], []
    for deal, soloist, value in cases:
        position = deal.start(soloist, rules=rules)
        theirs.append(yardstick.solve(position))
        ours.append(timed(solver, solver.value, position))
        whole.append(timed(solver, lambda start: solve(start, solver=solver).points, position))
        agree(deal, value, theirs[-1].value, ours[-1].value, whole[-1].value)
    show("yardstick", theirs)
    show("value", ours)
    show("cards and line", whole)
    ratios = [slow.seconds / fast.seconds for slow, fast in zip(theirs, ours, strict=True)]
    conclude(
        f"{mean_time(theirs) / mean_time(ours):.0f} times faster than the yardstick in total, "
        f"{geometric_mean(ratios):.0f} times by the geometric mean"
    )
    conclude(f"cards and line take {mean_time(whole) / mean_time(ours):.2f} times the value's time")
    return mean_time(ours), mean_time(theirs)


def tricks(count: int) -> None:
    solver, rules = Solver(jobs=1), TRICK_RULES
    positions = [deal.start(seat, rules=rules) for deal, seat, _ in random_cases("tricks", count)]
    theirs: list[Solved] = []
    ours: list[Solved] = []
    for start in range(0, count, 100):
        batch: list[Position] = positions[start : start + 100]
        theirs += dds_tricks(batch)
        ours += [timed(solver, solver.value, position) for position in batch]
    for position, one, other in zip(positions, ours, theirs, strict=True):
        agree(position, one.value, 3 * other.value)
    show("DDS (by trick)", theirs)
    show("value", ours)
    conclude(f"{mean_time(theirs) / mean_time(ours):.2f} times as fast as DDS")


def exchange(solver: Solver, case: Case, rules: Rules) -> tuple[Solved, Solved]:
    """Time the search for the best exchange, and the wait for its first report."""
    reports: list[Solved] = []

    def search() -> int:
        began = time.perf_counter()

        def hear(progress: ExchangeProgress) -> None:
            reports.append(Solved(progress.best.points, time.perf_counter() - began, 0))

        return best_exchange(*case[:2], rules=rules, progress=hear, solver=solver).points

    return timed(solver, search), reports[0]


def exchanges(cases: Sequence[Case], rules: Rules, one_solve: float, yardstick: float) -> None:
    alone, pair = Solver(jobs=1), Solver(jobs=2)
    single, double, first = [], [], []
    for case in cases:
        whole, shown = exchange(alone, case, rules)
        single.append(whole)
        first.append(shown)
        double.append(exchange(pair, case, rules)[0])
        agree(case[0], case[2], whole.value, double[-1].value)
    show("one thread", single)
    show("two threads", double)
    worst = max(one.seconds for one in single)
    conclude(
        f"mean {mean_time(single) / yardstick:.2f} and worst {worst / yardstick:.2f} times "
        "the yardstick's mean for one deal"
    )
    conclude(f"two threads are {mean_time(single) / mean_time(double):.2f} times faster")
    gap = fmean(whole.value - shown.value for whole, shown in zip(single, first, strict=True))
    conclude(
        f"the first choice shown is {gap:.2f} points below the best, after the time of "
        f"{mean_time(first) / one_solve:.0f} solves"
    )


def commands(cases: Sequence[Case], yardstick: float) -> None:
    """Time commands as a user runs them, including Python's start and the output."""
    with TemporaryDirectory() as folder:
        deals, puzzles = Path(folder, "deals.txt"), Path(folder, "puzzles.jsonl")
        deals.write_text("".join(f"deal: {deal}\nsoloist: {seat}\n" for deal, seat, _ in cases))
        rows, seconds = run("solve", "--value-only", "--jobs", "1", "--json", "--file", deals)
        for (deal, _, value), row in zip(cases, rows.splitlines(), strict=True):
            agree(deal, value, json.loads(row)["points"])
        conclude(
            f"solve --file is {yardstick * len(cases) / seconds:.0f} times the yardstick's speed"
        )
        _, seconds = run("puzzle", "generate", "--count", "100", "--seed", "1", "--out", puzzles)
        conclude(f"100 puzzles take {seconds:.1f} s, or {seconds / yardstick:.1f} yardstick deals")


def run(*arguments: str | Path) -> tuple[bytes, float]:
    began = time.perf_counter()
    printed = subprocess.run([*PROGRAM, *arguments], check=True, capture_output=True).stdout
    return printed, time.perf_counter() - began


def peak_megabytes(*arguments: str | Path) -> float:
    command = [*PROGRAM, *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command} failed")
    return usage.ru_maxrss / math.pow(1024, 2 if sys.platform == "darwin" else 1)


def memory(counts: Sequence[int]) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "deals.txt")
        for count in counts:
            file.write_text("".join(f"{case[0]}\n" for case in random_cases("memory", count)))
            peak = peak_megabytes("solve", "--value-only", "--json", "--file", file)
            yield f"{count:,} deals on all cores: {peak:.0f} MB"
    for table in (DEFAULT_MEMORY, 32):
        peak = peak_megabytes("exchange", HARD_DEAL, "--soloist", "second", "--memory", str(table))
        yield f"a hard exchange on all cores, with --memory {table}: {peak:.0f} MB"


@click.command()
@click.option("--quick", is_flag=True, help="Few deals, for a rough figure within a minute or so.")
def main(quick: bool) -> None:
    deals, others, swaps = (10, 5, 3) if quick else (100, 50, 30)
    print(f"{platform.platform()}, Python {platform.python_version()}")
    # A child process starts with its parent's peak memory, so memory is measured first.
    peaks = list(memory([100, 300 if quick else 10_000]))
    print(f"Values of {others} played deals")
    values([(Deal(p.hands), p.soloist, None) for p in played("speed", others)], BRITANNICA)
    print(f"Trick count of {10 * deals:,} random deals")
    tricks(10 * deals)
    sets = {
        "listed": (BRITANNICA, listed("deals"), deals, listed("exchanges"), swaps),
        "fresh": (BRITANNICA, random_cases("a", 50), others, random_cases("b", 30), swaps // 2),
        "foster": (FOSTER, random_cases("c", 50), others, random_cases("d", 30), swaps // 2),
    }
    for name, (rules, to_solve, solves, to_exchange, searches) in sets.items():
        print(f"Values of {solves} {name} deals")
        cases = list(islice(to_solve, solves))
        times = values(cases, rules)
        if name == "listed":
            commands(cases, times[1])
        print(f"Best exchange of {searches} {name} deals")
        exchanges(list(islice(to_exchange, searches)), rules, *times)
    print(f"Peak memory, with the default table of {DEFAULT_MEMORY} MB")
    for peak in peaks:
        conclude(peak)


if __name__ == "__main__":
    main()
