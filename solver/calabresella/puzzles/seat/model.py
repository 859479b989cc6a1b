"""A puzzle from one seat: what a player has seen, and what the evaluator made of his moves."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, NoReturn

from calabresella.game import IllegalError, Move, Observation, Stage
from calabresella.puzzles.model import Kind, Puzzle, Theme
from calabresella.text import Word, msg, msg_in


class Decision(Word):
    BID = msg_in("decision", "bid")
    CALL = msg_in("decision", "call")
    DISCARD = msg_in("decision", "discard")
    """A discard or a put-out, and in a player's own deck a give or a take too."""
    LEAD = msg_in("decision", "lead")
    """The opening lead."""
    CARD = msg_in("decision", "card")

    @staticmethod
    def at(seen: Observation) -> "Decision":
        if seen.stage is Stage.PLAY:
            return Decision.CARD if seen.play else Decision.LEAD
        named = {Stage.AUCTION: Decision.BID, Stage.CALL: Decision.CALL}
        return named.get(seen.stage, Decision.DISCARD)


class Odds(NamedTuple):
    """How often a move wins, how far it is behind the best in gain, and the error of that gap."""

    win_rate: float
    behind: float
    stderr: float


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class SeatPuzzle(Puzzle):
    """A puzzle that asks for one move. All that is known of its game is in `seen`."""

    kind: ClassVar[Kind] = Kind.SEAT
    seen: Observation
    odds: dict[Move, Odds] = field(hash=False)
    """The moves that were compared, best first."""
    samples: int
    answers: tuple[Move, ...]
    """The best move, and then those that cannot be told apart from it."""
    tempting: Move
    is_own: bool = False
    """Whether it comes from the learner's own game, in which he made the tempting move."""
    deal: None = None  # type: ignore[assignment]
    soloist: None = None  # type: ignore[assignment]
    target: None = None  # type: ignore[assignment]
    line: tuple[()] = ()
    themes: tuple[Theme, ...] = ()

    @property
    def position(self) -> NoReturn:
        raise IllegalError(msg("a puzzle from one seat has no position: only one hand is known."))

    @property
    def decision(self) -> Decision:
        return Decision.at(self.seen)

    @property
    def is_listed(self) -> bool:
        """Whether it offers a short list of moves, as a call or a discard may have too many."""
        return self.decision in (Decision.CALL, Decision.DISCARD)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves to offer, in an order that does not tell the answer."""
        return tuple(m for m in self.seen.legal_moves if m in self.odds or not self.is_listed)

    def __repr__(self) -> str:
        return f"<SeatPuzzle {self.id}, level {self.level}, {self.decision}: {self.seen.hand}>"
