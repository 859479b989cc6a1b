"""What puzzles are wanted, and what each kind of puzzle provides for making and checking them."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from calabresella.engine import Solver
from calabresella.game import BRITANNICA, Contract, Rules, Side
from calabresella.puzzles.model import LEVELS, Kind, Puzzle, Theme
from calabresella.text import Message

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
