"""The soloist's exchange against the bot's, each step on deals that fit what he had then seen."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from calabresella.bot.bot import Bot
from calabresella.bot.results import LEAST_SAMPLES, Mean
from calabresella.engine import Solver, result
from calabresella.game import NO_CALL, PACK, Card, Deal, GameState, Hand, Move, Record, Seat
from calabresella.game.observation import Observation, Stage
from calabresella.game.rules import HAND_SIZE

_LEAST_PAYMENT, _LEAST_OF_STAKE = 1.0, 0.1
"""An exchange that is behind by less is as good as the other."""
_ERRORS = 2.5
"""More standard errors than for a card, since the worst of three steps is reported."""


class ExchangeSteps(NamedTuple):
    call: Card | None
    give: Card | None
    put_out: Hand
    take: Hand | None


@dataclass(frozen=True, slots=True)
class Comparison:
    gap: Mean
    """How much more the wise exchange pays than his."""
    wise: ExchangeSteps
    is_worse: bool


def compare_exchange(
    seen: Observation, samples: int, seconds: float | None, seed: int, solver: Solver
) -> Comparison:
    """The step at which the bot, taking over from him, gains most. `seen` is the soloist's."""
    judge = _Judge(seen, Bot(seed, solver), solver)
    # In a chiamo "no call" stands for some card of the stock, so that call cannot be judged.
    is_untold = seen.terms.must_call and not seen.call
    skipped = (Stage.GIVE, Stage.CALL) if is_untold else (Stage.GIVE,)
    stages = [stage for stage in judge.own if stage not in skipped]
    least = _LEAST_OF_STAKE * seen.rules.stake(seen.contract) if seen.contract else _LEAST_PAYMENT
    best = Comparison(Mean(0.0, 0.0), judge.steps(judge.own), is_worse=False)
    for stage in stages:
        deadline = time.monotonic() + (seconds or math.inf) / len(stages)
        gaps: list[float] = []
        for gap in judge.gaps(stage, Random(seed)):
            gaps.append(gap)
            if len(gaps) >= samples or (len(gaps) > 1 and time.monotonic() > deadline):
                break
        mean = Mean.of(gaps, [1] * len(gaps)) if gaps else Mean(0.0, 0.0)
        is_worse = mean.exceeds(least, _ERRORS) and len(gaps) >= LEAST_SAMPLES
        if (is_worse, mean.value) > (best.is_worse, best.gap.value):
            best = Comparison(mean, judge.wise(stage), is_worse)
    return best


class _Judge:
    def __init__(self, seen: Observation, bot: Bot, solver: Solver) -> None:
        self._seen, self._bot, self._solver = seen, bot, solver
        self._chosen: dict[Observation, Move] = {}
        self.own: dict[Stage, Move] = {}
        """His moves, in order."""
        if calls := seen.terms.callable_cards(seen.dealt):
            in_stock = (card for card in seen.stock or () if card in calls)
            unanswered = next(in_stock, None) if seen.terms.must_call else None
            self.own[Stage.CALL] = seen.call or unanswered or NO_CALL
        if seen.give:
            self.own[Stage.GIVE] = seen.give
        if seen.put_out and seen.take:
            self.own |= {Stage.PUT_OUT: seen.put_out, Stage.TAKE: seen.take}
        elif seen.discard:
            self.own[Stage.DISCARD] = seen.discard

    def gaps(self, stage: Stage, rng: Random) -> Iterator[float]:
        """What the bot's choice at this stage gains on his, deal after deal. None if they agree.

        The give is judged with the put-out or the discard. The bot makes the later moves of both.
        """
        before, through = self._own_until(stage)
        while True:
            deal = self._deal(stage, rng)
            his, bots = self._finished(deal, through), self._finished(deal, before)
            if all(self._moves(bots).get(each) == move for each, move in through.items()):
                return
            yield self._payment(bots) - self._payment(his)

    def wise(self, stage: Stage) -> ExchangeSteps:
        """The bot's moves at this stage. What follows another call depends on the answer."""
        state = self._finished(self._deal(stage, Random(0)), self._own_until(stage)[0])
        if stage is Stage.CALL:
            return ExchangeSteps(state.call, None, Hand(), None)
        return self.steps(self._moves(state), with_take=stage is Stage.TAKE)

    def steps(self, moves: dict[Stage, Move], *, with_take: bool = False) -> ExchangeSteps:
        call, give = moves.get(Stage.CALL), moves.get(Stage.GIVE)
        out, take = moves.get(Stage.PUT_OUT, moves.get(Stage.DISCARD)), moves.get(Stage.TAKE)
        return ExchangeSteps(
            call if isinstance(call, Card) else None,
            give if isinstance(give, Card) else None,
            out if isinstance(out, Hand) else Hand(),
            take if with_take and isinstance(take, Hand) else None,
        )

    def _own_until(self, stage: Stage) -> tuple[dict[Stage, Move], dict[Stage, Move]]:
        """His moves before this stage, and up to its end."""
        moves = list(self.own.items())
        through = dict(moves[: list(self.own).index(stage) + 1])
        judged = (stage,) if stage is Stage.TAKE else (stage, Stage.GIVE)
        return {each: move for each, move in through.items() if each not in judged}, through

    def _deal(self, stage: Stage, rng: Random) -> Deal:
        """One that fits what he had seen at this stage."""
        seen = self._seen
        fixed: dict[Seat | None, list[Card]] = {None: [], **{seat: [] for seat in Seat}}
        fixed[seen.seat] += seen.dealt
        if stage in (Stage.TAKE, Stage.DISCARD):
            fixed[None] += seen.stock or ()
        if stage is not Stage.CALL and seen.call and seen.call not in fixed[seen.supplier]:
            fixed[seen.supplier].append(seen.call)
        rest = [card for card in PACK if all(card not in cards for cards in fixed.values())]
        rng.shuffle(rest)
        first, second, dealer = (
            Hand(fixed[seat] + [rest.pop() for _ in range(HAND_SIZE - len(fixed[seat]))])
            for seat in Seat
        )
        return Deal((first, second, dealer))

    def _finished(self, deal: Deal, moves: dict[Stage, Move]) -> GameState:
        """The exchange with these moves, and the bot's for the rest."""
        state = self._begun(deal)
        while state.position is None:
            state = state.after(moves.get(state.stage) or self._choose(state))
        return state

    def _begun(self, deal: Deal) -> GameState:
        seen = self._seen
        record = Record(deal=deal, rules=seen.rules, contract=seen.contract, soloist=seen.seat)
        return GameState.from_record(record)

    def _choose(self, state: GameState) -> Move:
        seen = state.seen_by(state.soloist)
        if seen not in self._chosen:
            self._chosen[seen] = self._bot.choose(seen)
        return self._chosen[seen]

    def _moves(self, state: GameState) -> dict[Stage, Move]:
        step, moves = self._begun(state.deal), {}
        for move in state.moves:
            moves[step.stage], step = move, step.after(move)
        return moves

    def _payment(self, state: GameState) -> int:
        assert state.position
        return result(self._solver, state.position).payment or 0
