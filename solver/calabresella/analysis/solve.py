"""The value of a position, of each legal card, and a best line."""

from collections.abc import Mapping
from dataclasses import dataclass

from calabresella import engine
from calabresella.drawn import Drawn
from calabresella.engine import Solver
from calabresella.game import Card, Hand, Position, Result


@dataclass(frozen=True, slots=True, repr=False)
class Solution(Drawn):
    """A position's result with best play, the result of each legal card, and a best line."""

    position: Position
    result: Result
    cards: Mapping[Card, Result]
    """The result after each legal card."""
    line: tuple[Card, ...]
    """Best play from the position to the last card."""

    @property
    def points(self) -> int:
        return self.result.points

    @property
    def payment(self) -> int | None:
        return self.result.payment

    @property
    def best_cards(self) -> Hand:
        return Hand(card for card, result in self.cards.items() if result == self.result)

    def __repr__(self) -> str:
        best = " ".join(self.best_cards) or "none"
        return f"<Solution points={self.points} payment={self.payment}, best cards: {best}>"


def solve(position: Position, *, solver: Solver | None = None) -> Solution:
    """Return a Solution: the result of `position`, that of each legal card, and a best line."""
    return Solution(position, *engine.best_play(solver or Solver(), position))


def evaluate(position: Position, *, solver: Solver | None = None) -> Result:
    """Return the result of `position` with best play. This is quicker than `solve`."""
    return engine.result(solver or Solver(1), position)


def best_result(position: Position, cards: Mapping[Card, Result]) -> Result:
    """Of the results after each legal card, return the best for the player whose turn it is."""
    choose = max if position.to_play is position.soloist else min
    return choose(cards.values(), key=lambda result: result.merit)
