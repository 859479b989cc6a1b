"""A match between a person and two bots, as a plain value with no input or output."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from calabresella.bot.bots import Bot, Strength, evaluate_hint
from calabresella.bot.estimates import Evaluation
from calabresella.engine import Solver
from calabresella.game import (
    BRITANNICA,
    Bid,
    Card,
    Deal,
    GameState,
    IllegalError,
    Move,
    Rules,
    Seat,
)
from calabresella.game.errors import require
from calabresella.game.observation import Observation, Stage
from calabresella.game.state import parse_move
from calabresella.text import msg


@dataclass(frozen=True, slots=True, repr=False)
class BotMatch:
    """A person against two bots of some `strength`. The `seed` gives the deals and their moves."""

    rules: Rules = BRITANNICA
    seed: int = 0
    strength: Strength = Strength.EXPERT
    first_seat: Seat = Seat.FIRST
    """The person's seat in the first deal."""
    length: int | None = None
    """The number of deals in the match. With None the match has no end."""
    played: tuple[GameState, ...] = ()
    """The deals so far. Only the last may be unfinished."""

    def __post_init__(self) -> None:
        require(self.rules, Rules, "load_rules(name) gives them")
        object.__setattr__(self, "strength", Strength.parse(self.strength))
        object.__setattr__(self, "first_seat", Seat.parse(self.first_seat))
        if self.length is not None and self.length < 1:
            raise IllegalError(msg("a match has at least one deal."))
        if not self.played:
            object.__setattr__(self, "played", (self._dealt(1),))

    @property
    def number(self) -> int:
        """The number of the deal under way, counting from 1."""
        return len(self.played)

    @property
    def state(self) -> GameState:
        return self.played[-1]

    @property
    def finished(self) -> tuple[GameState, ...]:
        return self.played if self.is_deal_over else self.played[:-1]

    @property
    def seat(self) -> Seat:
        return self.seat_in(self.number)

    @property
    def observation(self) -> Observation:
        """All that the person may be shown until the deal is over."""
        return self.state.seen_by(self.seat)

    @property
    def is_players_turn(self) -> bool:
        return self.state.to_act is self.seat

    @property
    def is_deal_over(self) -> bool:
        return self.state.stage is Stage.OVER

    @property
    def is_over(self) -> bool:
        return self.is_deal_over and self.number == self.length

    @property
    def score(self) -> tuple[int, ...]:
        """What the person and the two bots have gained, in order of play."""
        return tuple(map(sum, zip(*map(self.gains_in, range(1, self.number + 1)), strict=True)))

    def seat_in(self, number: int) -> Seat:
        return self.first_seat.after(1 - number)

    def gains_in(self, number: int) -> tuple[int, ...]:
        """What the person and the two bots gained in one deal, in order of play."""
        paid, seat = self.played[number - 1].payments, self.seat_in(number)
        return tuple(paid[seat.after(turns)] for turns in range(len(Seat)))

    def after(self, move: Move | str) -> BotMatch:
        """The match after a move of whoever is to act, which may be given as text."""
        if isinstance(move, str) and not isinstance(move, Bid | Card):
            move = parse_move(move, self.observation)
        return replace(self, played=(*self.played[:-1], self.state.after(move)))

    def reply(self, solver: Solver | None = None) -> Move:
        """The move of the bot whose turn it is, from what that bot has seen."""
        seat = self.state.to_act
        if seat is None or seat is self.seat:
            raise IllegalError(msg("it is not a bot's turn."))
        return Bot(self.seed, solver, self.strength).choose(self.state.seen_by(seat))

    def evaluation(self, solver: Solver | None = None) -> Evaluation[Move]:
        """Return the person's sensible moves with their figures. The best of them is the hint."""
        if not self.is_players_turn:
            raise IllegalError(msg("it is not your turn."))
        return evaluate_hint(self.observation, solver)

    def hint(self, solver: Solver | None = None) -> Move:
        """Return the move that the terminal and the page recommend to the person."""
        return self.evaluation(solver).best.move

    def next_deal(self) -> BotMatch:
        if self.is_over:
            raise IllegalError(msg("the match is over."))
        if not self.is_deal_over:
            raise IllegalError(msg("deal {number} is not finished.", number=self.number))
        return replace(self, played=(*self.played, self._dealt(self.number + 1)))

    def __repr__(self) -> str:
        return (
            f"<BotMatch against {self.strength} bots, {self.rules.name}, deal {self.number}: "
            f"{self.state.stage}, score={self.score}>"
        )

    def _dealt(self, number: int) -> GameState:
        return GameState(Deal.random(Random(f"match {self.seed} {number}")), self.rules)
