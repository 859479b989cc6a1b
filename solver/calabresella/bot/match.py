"""A match between a person and two bots, as a plain value with no input or output."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from calabresella.bot.bots import Bot, Strength, evaluate_hint
from calabresella.bot.estimates import Evaluation
from calabresella.engine import Solver
from calabresella.formats.matches import named_record
from calabresella.game import (
    BRITANNICA,
    Bid,
    Card,
    Deal,
    GameState,
    IllegalError,
    Move,
    Record,
    Rules,
    Seat,
)
from calabresella.game.errors import require
from calabresella.game.observation import Observation, Stage
from calabresella.game.rules import RULE_SETS
from calabresella.game.state import parse_move, play_out
from calabresella.text import msg

DAILY_DEALS = 5


class Retry(NamedTuple):
    """A second try at the finished deal of this `number`. It does not count in the score."""

    number: int
    state: GameState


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
    day: date | None = None
    """The date, if these are the deals of the day."""
    retry: Retry | None = None
    """While there is a second try, it is the game on the table, and the match waits."""

    def __post_init__(self) -> None:
        require(self.rules, Rules, "load_rules(name) gives them")
        object.__setattr__(self, "strength", Strength.parse(self.strength))
        object.__setattr__(self, "first_seat", Seat.parse(self.first_seat))
        if self.length is not None and self.length < 1:
            raise IllegalError(msg("a match has at least one deal."))
        if not self.played:
            object.__setattr__(self, "played", (self._dealt(1),))
        if self.retry:
            require(self.retry, Retry, "taken_back begins one")
            self.record(self.retry.number)  # It refuses a deal that is not finished.

    @staticmethod
    def daily(day: date, rules: Rules = BRITANNICA) -> BotMatch:
        """Return the deals of the day. They are the same for everyone, and so are the bots.

        House rules give way to the rule set that they are based on.
        """
        seed = int(day.strftime("%Y%m%d"))
        return BotMatch(RULE_SETS[rules.base], seed, Strength.CLUB, length=DAILY_DEALS, day=day)

    @property
    def number(self) -> int:
        """The number of the deal under way, counting from 1."""
        return len(self.played)

    @property
    def state(self) -> GameState:
        return self.retry.state if self.retry else self.played[-1]

    @property
    def finished(self) -> tuple[GameState, ...]:
        return self.played[:-1] if self.played[-1].to_act else self.played

    @property
    def seat(self) -> Seat:
        return self.seat_in(self.retry.number if self.retry else self.number)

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
        return not self.retry and len(self.finished) == self.length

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

    def record(self, number: int) -> Record:
        """Return the record of a finished deal, with the names of the person and the bots."""
        if not 1 <= number <= len(self.finished):
            raise IllegalError(msg("deal {number} is not finished.", number=number))
        return named_record(self.played[number - 1], self.seat_in(number))

    def expert_gain(self, number: int) -> int:
        """Return what the expert gains in a deal, from the person's seat against the same bots."""
        dealt = GameState(self.played[number - 1].deal, self.rules)
        return _expert_gain(dealt, self.seat_in(number), self.seed, self.strength)

    def taken_back(self, number: int, turn: int) -> BotMatch:
        """Begin a second try at a finished deal, keeping only the person's first `turn` moves."""
        self.record(number)  # It refuses a deal that is not finished.
        moves = moves_of(self.played[number - 1], self.seat_in(number))
        if not 0 <= turn < len(moves):
            raise IllegalError(msg("you made no such move in deal {number}.", number=number))
        return replace(self, retry=Retry(number, moves[turn][0]))

    def without_retry(self) -> BotMatch:
        return replace(self, retry=None)

    def after(self, move: Move | str) -> BotMatch:
        """The match after a move of whoever is to act, which may be given as text."""
        if isinstance(move, str) and not isinstance(move, Bid | Card):
            move = parse_move(move, self.observation)
        if self.retry:
            return replace(self, retry=Retry(self.retry.number, self.state.after(move)))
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
        if self.retry:
            return self.without_retry().next_deal()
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


def moves_of(game: GameState, seat: Seat) -> list[tuple[GameState, Move]]:
    """Return a seat's moves so far, each with the game as it stood before it."""
    before = accumulate(game.moves, GameState.after, initial=GameState(game.deal, game.rules))
    return [each for each in zip(before, game.moves, strict=False) if each[0].to_act is seat]


@lru_cache(4 * DAILY_DEALS)
def _expert_gain(dealt: GameState, seat: Seat, seed: int, strength: Strength) -> int:
    players = dict.fromkeys(Seat, Bot(seed, strength=strength)) | {seat: Bot(seed)}
    return play_out(dealt, players).payments[seat]
