"""A player who sees only his own seat."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from random import Random

from calabresella.analysis import rule_of_thumb
from calabresella.bot import bidding, exchanging, playing
from calabresella.bot.cards import require_turn
from calabresella.bot.habits import card_odds
from calabresella.bot.playing import Effort
from calabresella.engine import Solver, solver_beside
from calabresella.game import Bid, Card, GameState, Hand, IllegalError, Move, Seat, UnreadableError
from calabresella.game.errors import require
from calabresella.game.observation import Observation, Stage
from calabresella.game.rules import STOCK_SIZE
from calabresella.text import Message, in_any_language, msg, msg_in

_MEMORY = 32
_LEAD_NODES = 6_000_000
"""About a second's search. Few opening leads need as much, and they are the slowest cards."""


class Strength(StrEnum):
    BEGINNER = "beginner"
    """Exchanges by the rule of thumb, and plays by habit without looking ahead."""
    CLUB = "club"
    """Looks ahead in a few layouts."""
    EXPERT = "expert"

    @staticmethod
    def parse(text: str) -> "Strength":
        """By its value, or by its name in any language."""
        require(text, str, "give a Strength, or its name")
        typed = text.strip().lower()
        for strength in Strength:
            if typed == strength or typed in in_any_language(strength.in_words("")):
                return strength
        raise UnreadableError(
            msg("{text} is not a strength: choose beginner, club or expert.", text=repr(text[:40]))
        )

    def in_words(self, form: str) -> Message:
        return {
            Strength.BEGINNER: msg_in("strength", "beginner"),
            Strength.CLUB: msg_in("strength", "club player"),
            Strength.EXPERT: msg_in("strength", "expert"),
        }[self]


EFFORTS = {
    Strength.CLUB: Effort((6,) * 11 + (4, 4), habit=0.3),
    Strength.EXPERT: Effort((100,) * 9 + (80, 60, 40, 27)),
}


class Bot:
    """Its work is fixed, not timed: a seed and an observation always give the same move."""

    def __init__(
        self, seed: int = 0, solver: Solver | None = None, strength: Strength = Strength.EXPERT
    ) -> None:
        if solver is not None:
            require(solver, Solver, "name a strength as Bot(strength=...)")
        self.seed, self.strength, self._given = seed, Strength.parse(strength), solver

    def choose(self, observation: Observation) -> Move:
        """Its move at any stage."""
        require(observation, Observation, "record.seen_by(seat) gives one")
        if observation.stage in (Stage.PLAY, Stage.OVER):
            return self.choose_card(observation)
        if observation.stage is Stage.AUCTION:
            return self.choose_bid(observation)
        if observation.to_act is not observation.seat:
            raise IllegalError(
                msg("only the soloist exchanges, and {seat} is an ally.", seat=observation.seat)
            )
        if self.strength is Strength.BEGINNER:
            return _by_thumb(observation)
        return self._exchange(observation)

    def choose_bid(self, observation: Observation) -> Bid:
        require(observation, Observation, "record.seen_by(seat) gives one")
        if observation.stage is not Stage.AUCTION or observation.to_act is not observation.seat:
            raise IllegalError(msg("it is not the turn of {seat} to bid.", seat=observation.seat))
        return bidding.choose_bid(observation)

    def choose_card(self, observation: Observation) -> Card:
        require_turn(observation)
        if len(observation.legal_cards) == 1:
            return observation.legal_cards[0]
        if self.strength is Strength.BEGINNER or playing.makes_no_difference(observation):
            odds = card_odds(observation)
            return max(odds, key=lambda card: (odds[card], card.rank))
        effort, rng = EFFORTS[self.strength], self._rng(observation)
        if observation.play:
            return playing.choose_card(observation, effort, rng, self._solver)
        # Only a new solver with one thread counts the same nodes in every run.
        return playing.choose_card(
            observation, effort, rng, solver_beside(self._solver, _MEMORY), _LEAD_NODES
        )

    def _exchange(self, seen: Observation) -> Move:
        match seen.stage:
            case Stage.CALL:
                return exchanging.choose_call(seen)
            case Stage.GIVE:
                return exchanging.choose_give(seen)
            case Stage.PUT_OUT:
                return exchanging.choose_put_out(seen, self._rng(seen))
            case Stage.TAKE:
                return exchanging.choose_take(seen)
        return exchanging.choose_discard(seen)

    def _rng(self, seen: Observation) -> Random:
        return Random(f"{self.seed} {seen.dealt} {len(seen.play)}")

    @cached_property
    def _solver(self) -> Solver:
        return self._given or Solver(1, _MEMORY)


def play_out(state: GameState, bots: Mapping[Seat, Bot] | Bot) -> GameState:
    """The game once it is over, or has come to a seat that has no bot."""
    seated = dict.fromkeys(Seat, bots) if isinstance(bots, Bot) else bots
    while (seat := state.to_act) and seat in seated:
        state = state.after(seated[seat].choose(state.seen_by(seat)))
    return state


def _by_thumb(seen: Observation) -> Move:
    match seen.stage:
        case Stage.CALL:
            return rule_of_thumb.choose_call(seen.dealt, seen.terms) or "none"
        case Stage.GIVE if seen.call:
            return rule_of_thumb.choose_give(seen.exchange_rules.gives, seen.call)
        case Stage.PUT_OUT:
            return rule_of_thumb.choose_put_out(seen.hand)
        case Stage.TAKE if seen.stock and seen.put_out:
            return rule_of_thumb.choose_take(seen.hand, seen.stock, len(seen.put_out))
    return Hand(rule_of_thumb.least_useful(seen.hand, STOCK_SIZE))
