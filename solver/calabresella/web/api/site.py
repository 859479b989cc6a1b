"""What is settled before the first question."""

from dataclasses import dataclass

from calabresella.engine import DEFAULT_MEMORY
from calabresella.game import BRITANNICA, InputError, Pack, Rules
from calabresella.game.rules import RULE_SETS
from calabresella.puzzles.files import book, restated, safety_book
from calabresella.puzzles.model import Kind, Puzzle
from calabresella.training.schedule import Training


@dataclass(frozen=True, slots=True)
class Site:
    """No request can name a file."""

    training: Training
    rules: Rules = BRITANNICA
    pack: Pack = Pack.FRENCH
    jobs: int | None = None
    memory: int = DEFAULT_MEMORY
    language: str | None = None
    """None leaves it to the browser."""

    @property
    def offered(self) -> dict[str, Rules]:
        """The rules to choose from, the default first."""
        own = {self.rules.name: self.rules}
        return own | RULE_SETS | own

    @property
    def shelves(self) -> dict[str, list[Puzzle]]:
        """The puzzles with open cards, and the safety puzzles, as far as there are any."""
        shelves: dict[str, list[Puzzle]] = {"open": [], Kind.SAFETY: []}
        for puzzle in self.training.puzzles:
            shelves[Kind.SAFETY if puzzle.kind is Kind.SAFETY else "open"].append(puzzle)
        return {kind: puzzles for kind, puzzles in shelves.items() if puzzles}

    def rules_named(self, name: str | None) -> Rules:
        """A name is only ever looked up, never opened as a file."""
        return self.rules if name is None else self.offered.get(name) or Rules.named(name)


def usual_puzzles(rules: Rules) -> list[Puzzle]:
    """House rules that have no book of their own can still be explored."""
    try:
        return restated([*book(rules), *safety_book(rules)], rules)
    except InputError:
        return [*book(rules.base), *safety_book(rules.base)]
