"""What is written down of a game: its rules, auction, exchange and play, and any hands."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from calabresella.game.auction import Auction
from calabresella.game.cards import Card, Hand
from calabresella.game.contracts import Contract, Terms
from calabresella.game.notation.cards import Pack
from calabresella.game.options import Players
from calabresella.game.rules import BRITANNICA, HAND_SIZE, Rules
from calabresella.game.seats import Seat
from calabresella.text import Message


@dataclass(frozen=True, slots=True)
class Blanks:
    """Where a game was written with x for a small card, so that other cards can be tried there."""

    in_hands: Hand
    """The small cards whose holder was not named."""
    in_play: Hand
    """The cards that were chosen for each x of the play."""
    has_all_hands: bool
    has_stock: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class GameDetails:
    """What an `Account` and a `Record` both say, apart from the hands. None means "not said"."""

    rules: Rules = BRITANNICA
    contract: Contract | None = None
    soloist: Seat = Seat.FIRST
    call: Card | Literal["none"] | None = None
    give: Card | None = None
    discard: Hand | None = None
    play: tuple[Card, ...] = ()
    leader: Seat | None = None
    taken: int | None = None
    discard_points: int | None = None
    auction: Auction | None = None
    players: Players | None = None
    """The names of the players who sit first, second and dealer."""
    pack: Pack = field(default=Pack.FRENCH, compare=False)
    """The pack, French or Italian, whose letters the game was written in."""
    filled: Hand = field(default=Hand(), compare=False)
    """The small cards that were chosen where the text had an x."""
    blanks: Blanks | None = field(default=None, compare=False, repr=False)
    guessed: tuple[Seat, ...] = field(default=(), compare=False)
    """The seats whose last cards are a guess, because the game was thrown in."""
    warnings: tuple[Message, ...] = field(default=(), compare=False)
    """Notes on text whose writer may have meant something else than what was read."""

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def called(self) -> Card | None:
        return self.call if isinstance(self.call, Card) else None

    def _details(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(GameDetails)}


@dataclass(frozen=True, slots=True, kw_only=True)
class WrittenGame(GameDetails):
    """The facts of an `Account`, from which its unknown hands and small cards are worked out."""

    hands: tuple[Hand | None, Hand | None, Hand | None]
    """The hands as they were dealt, with None for one that is not known."""
    stock: Hand | None = None
    supplier: Seat | Literal["stock"] | None = None
    """The ally who handed over the called card, or "stock" if the card lay there."""
    take: Hand | None = None
    unknown: frozenset[str] = frozenset()
    """The keys, such as "discard", whose value was written as a question mark."""
    may_guess: bool = False
    """Whether to guess who held the last cards of a game that was thrown in, and not refuse it."""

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
