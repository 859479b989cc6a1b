"""Positions and puzzles that the tests of the puzzles share."""

import json
from functools import cache
from pathlib import Path
from random import Random

from calabresella.game import BRITANNICA, Deal, Seat
from calabresella.puzzles.files import BOOKS, book, read_puzzles
from calabresella.puzzles.making.own import make_puzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.stored import to_dict

FROZEN = Path(__file__).parents[1] / "releases" / "samples" / "0.1.0" / "puzzles"
SOLVER = small_solver()


def ending(hands, soloist="first", leader="first", play="", taken=0, discard=0, rules=BRITANNICA):
    start = Deal.parse(hands).start(
        Seat(soloist), rules=rules, leader=Seat(leader), taken=taken, discard_points=discard
    )
    return start.play(play.split())


DUCK = ending("..2A.A J..76. ..34.Q", play="D2 D7", taken=8, discard=1)
"""The dealer must duck with ♦4."""
LONG_SUIT = ending("..KQ6.2 2Q...AK ..AJ.Q7", taken=14, discard=1)
"""♦K or ♦Q makes 23, and the other cards 15."""
SQUEEZE = ending(".J.2Q. ...327 ..KJ.J", taken=14, discard=5)
"""♥J makes 25, and ♦2 makes 17."""


@cache
def made(position):
    return make_puzzle(position, solver=SOLVER)


@cache
def frozen():
    """The puzzles of the first release, by what each is an example of."""
    names = ("generated", "own", "house rules", "drill", "exchange")
    return dict(zip(names, read_puzzles(FROZEN / "puzzles.jsonl"), strict=True))


@cache
def shipped(name):
    return book(name)


def sample(count, keep=lambda puzzle: True):
    """The same shipped puzzles every time."""
    puzzles = [puzzle for name in BOOKS for puzzle in shipped(name) if keep(puzzle)]
    return Random(0).sample(puzzles, count)


def altered(puzzle, **changes):
    """A puzzle's line of JSON with other values for some keys. None takes a key out."""
    stored = to_dict(puzzle) | changes
    return json.dumps({key: value for key, value in stored.items() if value is not None})
