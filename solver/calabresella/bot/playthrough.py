"""`GameState` for the callers that tell by `record` whether the play has begun."""

from calabresella.game import GameState, Move, Record
from calabresella.game.state import parse_move

__all__ = ["Move", "Playthrough", "parse_move"]


class Playthrough(GameState):
    @property
    def record(self) -> Record | None:  # type: ignore[override]
        """None until the play begins, as is the position."""
        return super().record if self.position else None
