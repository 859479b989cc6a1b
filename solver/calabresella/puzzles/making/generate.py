"""New puzzles from random deals: the same for a seed, on any number of cores."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import count
from random import Random
from typing import Any, Protocol, cast

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import OutOfTime, Solver
from calabresella.game import (
    BRITANNICA,
    Contract,
    IllegalError,
    Position,
    Rank,
    Rules,
    Seat,
    Side,
    Suit,
)
from calabresella.puzzles.model import LEVELS, Kind, Puzzle, Theme
from calabresella.text import Message, Remedy, msg

TRICKS = range(3, 13)
USUAL_TRICKS = range(3, 10)


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted:
    """The constraints on the puzzles to be generated. An empty tuple allows anything."""

    rules: Rules = BRITANNICA
    contract: Contract | None = None
    kind: Kind = Kind.PLAY
    side: Side | None = None
    themes: tuple[Theme, ...] = ()
    levels: tuple[int, ...] = ()
    tricks: range = USUAL_TRICKS

    def allows(self, puzzle: Puzzle) -> bool:
        has_theme = not self.themes or puzzle.main_theme in self.themes
        return has_theme and puzzle.level in (self.levels or LEVELS)

    def allows_side(self, side: Side) -> bool:
        return self.side in (None, side) and any(side in one.sides for one in self.themes or Theme)


class Maker(Protocol):
    """The module `making` in the folder of a kind of puzzle."""

    GRADING: int
    """The version of its lines, themes and levels. Only puzzles of this one are held to them."""
    WORDING: int
    """The version of its explanations."""
    DEALS_AT_A_TIME: int
    """How many deals make a job for a worker."""

    def conflicts(self, wanted: Wanted) -> Iterator[Message]:
        """The reasons why no puzzle of this kind can be what is wanted, the plainest first."""

    def puzzle_in_deal(self, wanted: Wanted, rng: Random, solver: Solver) -> Puzzle | None:
        """Deals with `rng`, and returns a puzzle that `wanted` allows if the deal has one."""

    def faults(self, puzzle: Any, solver: Solver) -> Iterator[str]:
        """Proves a stored puzzle again, and yields what is wrong with it."""

    def worked_again(self, puzzle: Any, solver: Solver) -> Puzzle | None:
        """A book's puzzle as this release would make it, with its id, or None if it would not."""


def maker_of(kind: Kind) -> Maker:
    return cast(Maker, import_module(f"calabresella.puzzles.{kind.value}.making"))


def generate_puzzles(
    count: int,
    *,
    seed: int = 0,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    kind: Kind | None = None,
    side: Side | None = None,
    themes: Iterable[Theme] = (),
    levels: Iterable[int] = (),
    tricks: range | None = None,
    seconds: float | None = None,
    unlike: Iterable[Puzzle] = (),
    workers: Workers | None = None,
) -> Generator[Puzzle, None, None]:
    """Yields `count` new puzzles from random deals, or fewer if `seconds` run out.

    One `seed` gives the same puzzles with any `workers`. They are for `side` under `rules` and
    `contract`, have any of the main `themes`, `levels` and numbers of `tricks`, and resemble none
    of the puzzles in `unlike`. The `kind` is by default that of the themes, or else play.
    Constraints that no puzzle can meet raise `IllegalError`.
    """
    themes = tuple(map(Theme.parse, themes))
    wanted = Wanted(
        rules=rules,
        contract=rules.contract_for(contract) if contract else None,
        kind=Kind(kind or (themes[0].kind if themes else Kind.PLAY)),
        side=Side(side) if side else None,
        themes=themes,
        levels=tuple(levels),
        tricks=USUAL_TRICKS if tricks is None else tricks,
    )
    for conflict in _conflicts(wanted, tricks_given=tricks is not None):
        raise IllegalError(conflict)
    return _search(wanted, count, seed, seconds, set(map(likeness, unlike)), workers or Workers())


def likeness(puzzle: Puzzle) -> object:
    """A key that is equal for puzzles that differ only in suits, seats or small cards."""
    if puzzle.kind is Kind.SEAT:
        return puzzle.id
    position = puzzle.position
    suits = sorted(_suit_pattern(position, suit) for suit in Suit)
    return (position.soloist.place - position.leader.place) % len(Seat), tuple(suits)


def _suit_pattern(position: Position, suit: Suit) -> tuple[tuple[int, int], ...]:
    """The holder and points of each honour from the top, and how many small cards each hand has."""
    places = [*(position.hand(position.leader.after(n)) for n in range(len(Seat))), position.trick]
    cards = sorted((card, n) for n, held in enumerate(places) for card in held if card.suit is suit)
    pattern = [(place, position.rules.points[card]) for card, place in cards]
    # The top card counts as an honour, however small it is.
    honours = max(sum(card.rank < Rank.SEVEN for card, _ in cards), 1)
    return (*pattern[:honours], *sorted(pattern[honours:]))


def _search(
    wanted: Wanted,
    number: int,
    seed: int,
    seconds: float | None,
    seen: set[object],
    workers: Workers,
) -> Generator[Puzzle, None, None]:
    if number < 1:
        return
    deadline = None if seconds is None else time.monotonic() + seconds
    size = maker_of(wanted.kind).DEALS_AT_A_TIME
    # Another machine's clock cannot be compared with ours, so remote workers get no deadline.
    work = partial(_puzzles_in_deals, wanted, seed, None if workers.scheduler else deadline)
    with closing(
        workers.map_in_processes(work, (range(n, n + size) for n in count(0, size)))
    ) as batches:
        for batch in batches:
            for puzzle in batch:
                if likeness(puzzle) not in seen:
                    seen.add(likeness(puzzle))
                    yield puzzle
                    number -= 1
                    if not number:
                        return
            if deadline is not None and time.monotonic() >= deadline:
                return


def _puzzles_in_deals(
    wanted: Wanted, seed: int, deadline: float | None, solver: Solver, numbers: range
) -> list[Puzzle]:
    found, maker = [], maker_of(wanted.kind)
    seconds = None if deadline is None else deadline - time.monotonic()
    with suppress(OutOfTime), solver.time_limit(seconds):
        for number in numbers:
            if puzzle := maker.puzzle_in_deal(wanted, Random(f"{seed}/{number}"), solver):
                found.append(puzzle)
    return found


def _conflicts(wanted: Wanted, *, tricks_given: bool) -> Iterator[Message]:
    """The reasons why no puzzle can meet these constraints, the plainest first."""
    for unknown in set(wanted.levels).difference(LEVELS):
        yield msg("there is no level {level}: levels go from 1 to 5.", level=unknown)
    for theme in wanted.themes:
        yield from _theme_conflicts(wanted, theme)
    if wanted.kind is Kind.EXCHANGE and tricks_given:
        yield msg("an exchange puzzle always has 12 tricks.").mended_by(Remedy.drop("tricks"))
    if not wanted.tricks or wanted.tricks[0] not in TRICKS or wanted.tricks[-1] not in TRICKS:
        yield msg("a puzzle has 3 to 12 tricks.").mended_by(Remedy.change("tricks"))
    yield from maker_of(wanted.kind).conflicts(wanted)


def _theme_conflicts(wanted: Wanted, theme: Theme) -> Iterator[Message]:
    if {theme.kind, wanted.kind} == {Kind.PLAY, Kind.EXCHANGE}:
        yield (
            msg("{theme} is a theme of the play, but these are exchange puzzles.", theme=theme)
            if theme.kind is Kind.PLAY
            else msg("{theme} is a theme of the exchange, but these are play puzzles.", theme=theme)
        ).mended_by(Remedy.add("kind", theme.kind.value), Remedy.change("theme"))
    if wanted.side and wanted.side not in theme.sides:
        fault = msg("{theme} is a theme for the {side}.", theme=theme, side=wanted.side.other)
        yield fault.mended_by(Remedy.drop("side"))
