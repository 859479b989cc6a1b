"""What is known of where a game's cards went."""

from dataclasses import dataclass, field
from typing import Literal

from calabresella.game.cards import Card
from calabresella.game.hand import Hand
from calabresella.game.rules import BRITANNICA, HAND_SIZE, Rules
from calabresella.game.seats import Seat
from calabresella.game.terms import Contract, Terms


@dataclass(frozen=True, slots=True)
class Blanks:
    """How a game with x for some small cards was written."""

    in_hands: Hand
    """The small cards whose holder was not named."""
    in_play: Hand
    """The cards that were chosen for each x of the play."""
    has_all_hands: bool
    has_stock: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Known:
    """Nothing here is inferred. What is None was left unsaid, or written as ?."""

    hands: tuple[Hand | None, Hand | None, Hand | None]
    """As dealt."""
    stock: Hand | None = None
    rules: Rules = BRITANNICA
    contract: Contract | None = None
    soloist: Seat = Seat.FIRST
    call: Card | Literal["none"] | None = None
    holder: Seat | Literal["stock"] | None = None
    """Where the called card was."""
    give: Card | None = None
    take: Hand | None = None
    discard: Hand | None = None
    play: tuple[Card, ...] = ()
    leader: Seat | None = None
    taken: int | None = None
    discard_points: int | None = None
    unknown: frozenset[str] = frozenset()
    """The keys that were written as ?."""
    blanks: Blanks | None = field(default=None, compare=False, repr=False)

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def called(self) -> Card | None:
        return self.call if isinstance(self.call, Card) else None

    @property
    def tricks(self) -> int:
        """Twelve, or fewer in an ending."""
        if lengths := [len(hand) for hand in self.hands if hand]:
            return max(lengths)
        is_ending = (self.leader, self.taken, self.discard_points) != (None, None, None)
        return min(-(-len(self.play) // len(Seat)) or 1, HAND_SIZE) if is_ending else HAND_SIZE

    @property
    def opening_leader(self) -> Seat:
        if self.tricks < HAND_SIZE:
            return self.leader or Seat.FIRST
        return self.rules.opening_leader(self.soloist, self.contract)
