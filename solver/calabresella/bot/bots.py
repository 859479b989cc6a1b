"""The three bots and the hint. Each sees only what its own seat has seen."""

from enum import StrEnum
from functools import cached_property
from random import Random

from calabresella.analysis import policies, rule_of_thumb
from calabresella.bot import efforts
from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Evaluation
from calabresella.bot.evaluator import evaluate_moves, likely_moves, require_turn
from calabresella.engine import Layouts, NetworkView, Solver
from calabresella.game import (
    NO_CALL,
    Bid,
    Card,
    Hand,
    IllegalError,
    Move,
    Observation,
    Stage,
    UnreadableError,
)
from calabresella.game.errors import require
from calabresella.game.rules import STOCK_SIZE
from calabresella.text import Message, in_any_language, msg, msg_in, quoted

_MEMORY = 32
_BEGINNER_BIDS = {Bid.SOLISSIMO: 36, Bid.SOLO: 26, Bid.CHIAMO: 19, Bid.PLAY: 19, Bid.PASS: 0}
"""The beginner makes the first legal bid here whose `rule_of_thumb.strength` his hand has."""


class Strength(StrEnum):
    BEGINNER = "beginner"
    """The beginner counts his high cards, exchanges by the rule of thumb and grabs tricks."""
    CLUB = "club"
    """The club player makes the network's first choice, and does not look ahead."""
    EXPERT = "expert"
    """The expert tries the network's best moves in many layouts, with the evaluator."""

    @staticmethod
    def parse(text: str) -> "Strength":
        """Return the strength that has this value, or this name in any language."""
        require(text, str, "give a Strength, or its name")
        typed = text.strip().lower()
        for strength in Strength:
            if typed == strength or typed in in_any_language(strength.in_words("")):
                return strength
        raise UnreadableError(
            msg("{text} is not a strength: choose beginner, club or expert.", text=quoted(text))
        )

    def in_words(self, form: str) -> Message:
        return {
            Strength.BEGINNER: msg_in("strength", "beginner"),
            Strength.CLUB: msg_in("strength", "club player"),
            Strength.EXPERT: msg_in("strength", "expert"),
        }[self]


class Bot:
    """A player of some `strength`, whose searches run on `solver`.

    Its work is fixed and not timed, so a `seed` and an observation always give the same move.
    """

    def __init__(
        self, seed: int = 0, solver: Solver | None = None, strength: Strength = Strength.EXPERT
    ) -> None:
        if solver is not None:
            require(solver, Solver, "name a strength as Bot(strength=...)")
        self.seed, self.strength, self._given = seed, Strength.parse(strength), solver

    def choose(self, observation: Observation) -> Move:
        """Return one of the observation's `legal_moves`, at any stage. It must be his turn."""
        require_turn(observation)
        if self.strength is Strength.BEGINNER:
            return _beginners_move(observation, self.seed)
        view = NetworkView(observation)
        if self.strength is Strength.CLUB:
            return next(iter(likely_moves(view, 1)))
        effort = efforts.EXPERT.at(observation)
        if move := obvious_move(view, effort):
            return move
        return evaluate_moves(observation, effort, seed=self.seed, solver=self._solver).best.move

    def choose_card(self, observation: Observation) -> Card:
        """Return the card that it plays. The play must have begun."""
        require_card_turn(observation)
        return Card(str(self.choose(observation)))

    @cached_property
    def _solver(self) -> Solver:
        return self._given or Solver(1, _MEMORY)


def require_card_turn(seen: Observation) -> None:
    require_turn(seen)
    if seen.stage is not Stage.PLAY:
        raise IllegalError(msg("the play has not begun, so there is no card to choose."))


def evaluate_hint(seen: Observation, solver: Solver | None = None) -> Evaluation[Move]:
    """Return the evaluation whose best move is the hint, at any stage.

    It depends on the observation alone and takes no seed, so that the review can find the same
    hint again and never blames a player who followed it.
    """
    return evaluate_moves(seen, efforts.HINT.at(seen), solver=solver or Solver(1, _MEMORY))


def obvious_move(view: NetworkView, effort: Effort) -> Move | None:
    """Return the network's best move, unless another is within the effort's margin of it."""
    (best, _), *others = likely_moves(view, 2).items()
    return None if any(behind <= effort.margin for _, behind in others) else best


def _beginners_move(seen: Observation, seed: int) -> Move:
    match seen.stage:
        case Stage.AUCTION:
            count, legal = rule_of_thumb.strength(seen.hand), seen.legal_moves
            return next(
                bid for bid, need in _BEGINNER_BIDS.items() if bid in legal and count >= need
            )
        case Stage.CALL:
            return rule_of_thumb.choose_call(seen.dealt, seen.terms) or NO_CALL
        case Stage.GIVE if seen.call:
            return rule_of_thumb.choose_give(seen.exchange_rules.gives, seen.call)
        case Stage.PUT_OUT:
            return rule_of_thumb.choose_put_out(seen.hand)
        case Stage.TAKE if seen.stock and seen.put_out:
            return rule_of_thumb.choose_take(seen.hand, seen.stock, len(seen.put_out))
        case Stage.DISCARD:
            return Hand(rule_of_thumb.least_useful(seen.hand, STOCK_SIZE))
    if len(seen.legal_cards) == 1:
        return seen.legal_cards[0]
    # The beginner's policy needs every hand, so he guesses a layout and plays as if it were real.
    layouts, rng = Layouts(seen), Random(f"{seed} {seen.dealt} {len(seen.play)}")
    return policies.beginner(layouts.position(layouts.uniform(rng)))
