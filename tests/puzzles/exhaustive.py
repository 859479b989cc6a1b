"""A claim proved by exhaustive.c, from plain data. It imports nothing of the package."""

import os
import shlex
import subprocess
from ctypes import CDLL, Structure, byref, c_int, c_uint64
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

PACK = [suit + rank for suit in "SHDC" for rank in "32AKQJ7654"]


class Claim(Structure):
    _fields_ = (
        ("points", c_int * 40),
        *((name, c_int) for name in ("soloist", "prize", "target", "for_soloist", "last_trick")),
        ("takes", c_uint64),
        ("wins", c_uint64),
    )


@cache
def search():
    with TemporaryDirectory() as folder:
        built, source = Path(folder, "exhaustive.so"), Path(__file__).with_suffix(".c")
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        return CDLL(str(built)).is_true


def bits(cards):
    return sum(1 << PACK.index(card) for card in set(cards) if card)


def is_true(claim, *, hands, soloist, leader, table, taken, prize, points):
    """`claim` is its JSON. Seats are 0, 1 and 2, and a card is two letters, such as "DA"."""
    events, held = claim["any_of"], list(map(bits, hands))
    for turn, card in enumerate(table):
        held[(leader + turn) % 3] |= bits([card])
    asked = Claim(
        points=tuple(points.get(card, 0) for card in PACK),
        soloist=soloist,
        prize=prize,
        target=claim["target"],
        for_soloist=claim["side"] == "soloist",
        last_trick=any(event.get("last_trick") for event in events),
        takes=bits(event.get("takes") for event in events),
        wins=bits(event.get("wins") for event in events),
    )
    cards, left = [*map(PACK.index, (*table, *claim["after"]))], sum(points.values()) + prize
    played = (c_int * len(cards))(*cards)
    verdict = search()(byref(asked), (c_uint64 * 3)(*held), leader, taken, left, played, len(cards))
    assert verdict >= 0, "the claim's cards cannot be played"
    return bool(verdict)


def plain(position):
    """A position as the arguments of `is_true`."""
    cards = [card for hand in (*position.hands, position.trick) for card in hand]
    return {
        "hands": [[card.value for card in hand] for hand in position.hands],
        "soloist": position.soloist.place,
        "leader": position.leader.place,
        "table": [card.value for card in position.trick],
        "taken": position.taken,
        "prize": position.prize,
        "points": {card.value: position.rules.points[card] for card in cards},
    }
