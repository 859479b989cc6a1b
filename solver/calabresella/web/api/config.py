"""The options with which the local server or the static site's worker was started."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from calabresella.engine import DEFAULT_MEMORY
from calabresella.game import BRITANNICA, InputError, Pack, Rules
from calabresella.game.rules import RULE_SETS
from calabresella.puzzles.files import book, restated
from calabresella.puzzles.model import Kind, Puzzle
from calabresella.training.progress import Progress


@dataclass(frozen=True, slots=True)
class Config:
    """The puzzles, progress and defaults that all requests share. No request can name a file."""

    progress: Progress
    puzzles: Sequence[Puzzle] | None = None
    """The puzzles to train on. With None, those of the shipped books for `rules`."""
    rules: Rules = BRITANNICA
    pack: Pack = Pack.FRENCH
    jobs: int | None = None
    memory: int = DEFAULT_MEMORY
    given: Mapping[str, str] = field(default_factory=dict)
    """The `rules`, `pack` and `lang` that the user asked for. The browser chooses the others."""
    first_rules: Rules | None = None
    """The rules that the server was started with, if a page has chosen others."""

    def under(self, name: str | None) -> "Config":
        """Return these options with the rules that a page has chosen."""
        return replace(self, rules=self.rules_named(name), first_rules=self.rules)

    @property
    def offered(self) -> dict[str, Rules]:
        """The rule sets that the menus offer, by name, with the default first."""
        first = self.first_rules or self.rules
        own = {first.name: first}
        return own | RULE_SETS | own

    def book(self, kind: Kind | None = None) -> list[Puzzle]:
        """Return the safety or the seat puzzles, or with None those that have open cards.

        Each is a book of its own, which the static site downloads when it is first read.
        """
        if self.puzzles is None:
            return usual_puzzles(self.rules, kind)
        kinds = [kind] if kind else [Kind.PLAY, Kind.EXCHANGE]
        return [puzzle for puzzle in self.puzzles if puzzle.kind in kinds]

    def rules_named(self, name: str | None) -> Rules:
        """Return the rules of this name, or the default for None.

        A name is never used as a path.
        """
        return self.rules if name is None else self.offered.get(name) or Rules.named(name)


@cache
def usual_puzzles(rules: Rules, kind: Kind | None = None) -> list[Puzzle]:
    """Return the shipped puzzles for the rules, or for their base game if house rules have none."""
    try:
        return restated(book(rules, kind), rules)
    except InputError:
        return book(rules.base, kind)
