"""A game between a person, who plays one side, and perfect opponents."""

from dataclasses import dataclass, replace

from calabresella.analysis.solve import best_result
from calabresella.engine import Solver, card_results
from calabresella.game import Card, IllegalError, Position, Record, Side
from calabresella.game.errors import require
from calabresella.text import msg


@dataclass(frozen=True, slots=True)
class Match:
    """The game so far, and the side that the person plays: the soloist, or both allies."""

    record: Record
    side: Side

    def __post_init__(self) -> None:
        require(self.record, Record, "Record.parse(text) gives one")

    @property
    def position(self) -> Position:
        return self.record.position()

    @property
    def is_players_turn(self) -> bool:
        return self._plays_in(self.position)

    def play(self, card: Card) -> "Match":
        """Return the match after `card`, or raise IllegalError if it cannot be played."""
        self.position.play(card)
        return self._with((*self.record.play, card))

    def reply(self, solver: Solver | None = None) -> Card:
        """Return the opponents' card: of their best cards, the one of fewest points and rank."""
        position = self.position
        results = card_results(solver or Solver(), position)
        best = best_result(position, results).merit
        equals = [card for card, result in results.items() if result.merit == best]
        return min(equals, key=lambda card: (position.rules.points[card], -card.rank, card.suit))

    def undo(self) -> "Match":
        """Return the match as it was before the person's last card."""
        cards, start = self.record.play, self.record.start()
        for count in reversed(range(len(cards))):
            if self._plays_in(start.play(cards[:count])):
                return self._with(cards[:count])
        raise IllegalError(msg("there is nothing to undo: you have not played a card."))

    def from_trick(self, trick: int) -> "Match":
        """Return the match as it was before the first card of trick number `trick`."""
        reached = min(len(self.record.play) // 3 + 1, self.record.start().tricks_left)
        if not 1 <= trick <= reached:
            raise IllegalError(
                msg(
                    "the game cannot start at trick {trick}: choose 1 to {last}.",
                    trick=trick,
                    last=reached,
                )
            )
        return self._with(self.record.play[: 3 * (trick - 1)])

    def _plays_in(self, position: Position) -> bool:
        return position.to_play is not None and position.side(position.to_play) is self.side

    def _with(self, play: tuple[Card, ...]) -> "Match":
        return replace(self, record=replace(self.record, play=play))
