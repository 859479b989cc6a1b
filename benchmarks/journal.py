"""Long runs that can be stopped and resumed: one line of JSON for each finished item."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import click

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import Solver

Item = TypeVar("Item")
Row = dict[str, Any]

RESULTS = Path(__file__).parent / "results"


def journal_options(default: Path) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """--journal, --seconds and --jobs."""
    path = click.Path(dir_okay=False, path_type=Path)
    journal = click.option("--journal", "path", type=path, default=default, help="The results.")
    seconds = click.option("--seconds", type=float, help="Start no more items after this long.")
    jobs = click.option("--jobs", type=click.IntRange(1), help="Threads. Default: all cores.")
    return lambda command: journal(seconds(jobs(command)))


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in _whole_lines(path).splitlines()]


def resume(
    path: Path,
    work: Callable[[Solver, Item], Row],
    items: Sequence[Item],
    workers: Workers,
    seconds: float | None = None,
) -> list[Row]:
    """The rows for `items` so far, after doing those that the journal lacks, in order."""
    began, rows = monotonic(), read(path)

    def work_if_in_time(solver: Solver, item: Item) -> Row | None:
        late = seconds is not None and monotonic() - began > seconds
        return None if late else work(solver, item)

    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        path.open("a", encoding="utf-8", newline="") as journal,
        closing(workers.map(work_if_in_time, items[len(rows) :])) as answers,
    ):
        journal.truncate(len(_whole_lines(path)))
        while (row := next(answers, None)) is not None:
            print(json.dumps(row, separators=(",", ":")), file=journal, flush=True)
            rows.append(row)
    if len(rows) < len(items):
        click.echo(f"{len(rows)} of {len(items)} are done: run again to go on.", err=True)
    return rows[: len(items)]


def _whole_lines(path: Path) -> bytes:
    # A run that was killed may have left half a line.
    data = path.read_bytes() if path.exists() else b""
    return data[: data.rfind(b"\n") + 1]
