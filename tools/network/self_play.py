"""Examples to learn from, made by the compiled network as it plays against itself."""

from dataclasses import replace
from random import Random

import numpy as np

from calabresella.engine import _player
from calabresella.engine.player import compiled_rules
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Points, Rules
from tools.network.model import SHARED_INPUTS, SUIT_INPUTS

EXAMPLE = np.dtype(
    [
        ("suit_inputs", "u1", (4, SUIT_INPUTS)),
        ("shared_inputs", "u1", SHARED_INPUTS),
        ("values", "f4", 4),
        ("moves", "i1", 4),
        ("places", "i1", (4, 10)),
        ("give", "i1"),
        ("stage", "i1"),
    ]
)
"""`Example` in src_cy/player/self_play.pxi."""

_MOST_IN_A_GAME = 100
_NOISES = (0.004, 0.004, 0.008, 0.008, 0.016, 0.04)
"""Some games are played carelessly, so that it learns to expect players unlike itself."""


def examples(player: _player.Player, seed: str, count: int) -> np.ndarray:
    """So many examples, each a row of bytes in the layout of `EXAMPLE`."""
    rng, rows = Random(seed), np.empty((count + _MOST_IN_A_GAME, _player.EXAMPLE_BYTES), "u1")
    made = 0
    while made < count:
        rules = _some_rules(rng)
        made += _player.self_play(
            player,
            compiled_rules(rules),
            seed=rng.getrandbits(64),
            noise=rng.choice(_NOISES),
            # People's records often leave out the auction, and sometimes the exchange.
            hides_auction=rng.random() < 0.2,
            skips_exchange=not rules.has_contracts and rng.random() < 0.03,
            examples=rows[made:].reshape(-1),
        )
    return rows[:count]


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
