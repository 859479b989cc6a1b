"""A learner's results in the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from calabresella.text import Message, joined, msg, plural
from calabresella.training.schedule import Outcome
from calabresella.training.trainer import Stats, Tally
from calabresella.views.blocks import Grid, Right
from calabresella.views.terminal.screen import Screen


def show_stats(screen: Screen, stats: Stats, path: Path) -> None:
    if not stats.total.tried:
        screen.line(msg("No results yet in {file}. To begin: calabresella puzzle train", file=path))
        return
    solved = plural(
        "You solved {solved} of {count} puzzle at the first try and without a hint.",
        "You solved {solved} of {count} puzzles at the first try and without a hint.",
        stats.total.tried,
        solved=stats.total.solved,
    )
    screen.show(joined([_level(stats), solved]), *_reviews(stats))
    if stats.due:
        screen.show(msg("A puzzle that is in no shipped book comes back only with its own file."))
    screen.show("", _table(msg("Level"), stats.levels.items()))
    if stats.themes:
        weakest_first = sorted(stats.themes.items(), key=lambda item: _rate(item[1]))
        screen.show("", _table(msg("Theme"), weakest_first))


def show_session(
    screen: Screen, outcomes: Sequence[Outcome], stats: Stats, *, ran_out: bool
) -> None:
    screen.show("")
    if ran_out:
        screen.show(msg("None of these puzzles is left to try. To play them anyway, add --again."))
    unaided = outcomes.count(Outcome.SOLVED)
    solved = msg("You solved {solved} of {tried} unaided.", solved=unaided, tried=len(outcomes))
    screen.show(joined([solved, _level(stats)]) if outcomes else _level(stats), *_reviews(stats))


def _level(stats: Stats) -> Message:
    return msg("You are at level {level}.", level=stats.level)


def _reviews(stats: Stats) -> Iterator[Message]:
    if stats.due:
        yield plural(
            "Due for another try: {count} puzzle.",
            "Due for another try: {count} puzzles.",
            stats.due,
        )
    elif stats.next_review:
        time = stats.next_review.astimezone()
        yield msg("The next missed puzzle comes back on {time:%d %B at %H:%M}.", time=time)


def _table(heading: str, tallies: Iterable[tuple[object, Tally]]) -> Grid:
    return Grid(
        [heading, Right(msg("Tried")), Right(msg("Solved")), Right(msg("Rate"))],
        [[joined([name]), str(t.tried), str(t.solved), f"{_rate(t):.0%}"] for name, t in tallies],
    )


def _rate(tally: Tally) -> float:
    return tally.solved / tally.tried
