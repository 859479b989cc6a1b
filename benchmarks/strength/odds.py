"""Whether the evaluator's odds come true at a table of three expert bots."""

from itertools import count
from random import Random
from typing import Any

from calabresella import TERZIGLIO, Bid, Bot, Deal, GameState, Rules, Seat, Solver, Stage
from calabresella.bot.evaluator import Effort, evaluate_moves

GAMES = ("britannica", "chiamo", "solo", "solissimo", "any solissimo")
"""The last is bid on any hand at all, so only its soloist knows what to expect."""

_EFFORT = Effort(samples=300, moves=2, solved=24, proof_nodes=100_000)


def one_game(game: str, name: str) -> dict[str, Any]:
    """Each seat's chance of winning at his first choice after the auction, and whether he won."""
    solver, state = Solver(1, 32), _after_auction(game, Random(name))
    expert, predicted = Bot(0, solver), {}
    asked = [state.soloist] if game == GAMES[-1] else list(Seat)
    while seat := state.to_act:
        seen = state.seen_by(seat)
        if seat in asked and seat not in predicted:
            predicted[seat] = evaluate_moves(seen, _EFFORT, seed=1, solver=solver).best.own_win_rate
        state = state.after(expert.choose(seen))
    return {
        "seats": [
            ("soloist" if seat is state.soloist else "allies", chance, state.payments[seat] > 0)
            for seat, chance in predicted.items()
        ]
    }


def _after_auction(game: str, rng: Random) -> GameState:
    """The first random deal in which the network bids this game. A solissimo is too rare to wait
    for with the expert's slower bids."""
    rules, club = Rules.named(game) if game == GAMES[0] else TERZIGLIO, Bot(strength="club")
    for _ in count():
        state = GameState(Deal.random(rng), rules)
        if game == GAMES[-1]:
            return state.after(Bid.SOLISSIMO).after(Bid.PASS).after(Bid.PASS)
        while state.stage is Stage.AUCTION and state.to_act:
            state = state.after(club.choose(state.seen_by(state.to_act)))
        if state.to_act and state.contract in (None, game):
            break
    return state
