"""Examples to learn from, made by the compiled network as it plays against itself."""

from dataclasses import replace
from random import Random

import numpy as np

from calabresella.engine import Solver, _player
from calabresella.engine._search import EXACT
from calabresella.engine.player import compiled_rules, move_numbers
from calabresella.engine.query import bits
from calabresella.engine.solver import pool_of
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    NO_CALL,
    TERZIGLIO,
    Bid,
    Deal,
    Move,
    Points,
    Rules,
    Seat,
)
from tools.network.model import SHARED_INPUTS, SUIT_INPUTS
from tools.played_deals import likely_soloist, rule_of_thumb

EXAMPLE = np.dtype(
    [
        ("suit_inputs", "u1", (4, SUIT_INPUTS)),
        ("shared_inputs", "u1", SHARED_INPUTS),
        ("values", "f4", 6),
        ("moves", "i1", 6),
        ("places", "i1", (4, 10)),
        ("give", "i1"),
        ("side", "i1"),
        ("weight", "f4"),
        ("query", "i8", 15),
    ]
)
"""`Example` in src_cy/player/self_play.pxi."""

MOVES, UNSEEN_CARDS = range(2)
"""`Lesson` in src_cy/player/self_play.pxi."""

_MOST_IN_A_GAME = 50


def examples(player: _player.Player, seed: str, count: int, lesson: int) -> np.ndarray:
    """That many examples, each a row of bytes."""
    rng, rows = Random(seed), np.empty((count + _MOST_IN_A_GAME, _player.EXAMPLE_BYTES), "u1")
    made, solver = 0, Solver(1, 8)
    while made < count:
        rules, deal = _some_rules(rng), Deal.random(rng)
        # It must read players unlike itself, so each game has a style, and some an exchange by
        # the rule of thumb.
        by_thumb = rng.random() < (0.4 if lesson == UNSEEN_CARDS else 0.2)
        style = {
            "noise": rng.choice([0.002, 0.002, 0.004, 0.004, 0.008, 0.025]),
            "habit": rng.choice([0, 0, 1, 2]),
            "any_of_equals": rng.choice([0, 0, 0, 0.5]),
        }
        # One deal in a hundred is worth a solissimo, which is too few to learn from.
        seeks_solissimo = rules.has_contracts and not by_thumb and rng.random() < 0.2
        # The rule of thumb plays any contract on the best hand, so its bids would mislead too.
        without_bids = (1 if rules.has_contracts else 0.6) if by_thumb else 0.1
        size = _player.self_play(
            player,
            compiled_rules(rules),
            [*map(bits, deal.hands)],
            move_numbers(_opening(deal, rules, rng) if by_thumb else []),
            seed=rng.getrandbits(64),
            style=style,
            lesson=lesson,
            # People's records often leave out the auction, and sometimes the exchange.
            hides_auction=rng.random() < without_bids,
            skips_exchange=not (by_thumb or rules.has_contracts) and rng.random() < 0.04,
            seeks_solissimo=seeks_solissimo,
            examples=rows[made:].reshape(-1),
        )
        if lesson == MOVES:
            _teach(rows[made : made + size].view(EXAMPLE)[:, 0], rules, solver)
        made += size
    return rows[:count]


def _opening(deal: Deal, rules: Rules, rng: Random) -> list[Move]:
    """The auction and the exchange, a card at a time, if the strongest hand plays by thumb."""
    soloist, contract = likely_soloist(deal), rng.choice(rules.contracts[:2])
    terms = rules.terms(contract)
    made = rule_of_thumb(deal, soloist, terms)
    bids = [Bid.to_play(contract) if seat is soloist else Bid.PASS for seat in Seat]
    moves: list[Move] = [*(bids if contract else bids[: soloist.place + 1])]
    moves += filter(None, [made.call, made.give])
    if not terms.is_blind:
        return [*moves, *made.discard]
    put_out = made.discard.without(*deal.stock)
    ending = [NO_CALL] if len(put_out) < len(deal.stock) else []
    return [*moves, *put_out, *ending, *deal.stock.without(*made.discard)]


def _teach(game: np.ndarray, rules: Rules, solver: Solver) -> None:
    """Adds the solver's values to the examples that have a query, in the units of `value_for`."""
    (asked,) = game["query"][:, -1].nonzero()
    if not len(asked):
        return
    queries, merits = game["query"][asked].reshape(-1), np.empty((len(asked), 40), "i2")
    searcher = pool_of(solver).workers[0].searcher
    searcher.solve(bytes(rules.points.by_card), queries, EXACT, True, merits.reshape(-1))
    moves = game["moves"][asked]
    points = np.take_along_axis(merits, (moves >> 4) * 10 + (moves & 15) % 10, 1)
    values = 2 * np.where(moves >= 0, points, 0) / rules.total - 1
    if rules.has_contracts:
        # Open cards put the line between winning and losing only roughly where a real table does.
        values = 0.5 * values + 0.25 * np.tanh(6 * values)
    game["values"][asked] += values * game["side"][asked, None]


def _some_rules(rng: Random) -> Rules:
    """Mostly a rule set as it stands, and one time in eight with some house rules."""
    rules = rng.choices([BRITANNICA, FOSTER, TERZIGLIO], [40, 10, 50])[0]
    if rng.random() > 0.12:
        return rules
    odd_points = Points.by_rank([*(rng.choice([0, 0, 1, 1, 2, 3]) for _ in range(9)), 1])
    counts = [Points.by_rank([1] * 10), BRITANNICA.points, FOSTER.points, odd_points]
    changes = [
        {"points": rng.choice(counts)},
        {"last_trick": rng.randrange(7)},
        rng.choice([{"discard_counts": False}, {"discard_to_soloist": True}]),
        {"soloist_leads": True},
        {"give_shown": True},
    ]
    if rules.has_contracts:
        changes += {"cappotto_is": "points"}, {"stock_shown": True}, {"calls": "highest"}
    for change in changes:
        rules = replace(rules, **change) if rng.random() < 0.3 else rules
    return rules
