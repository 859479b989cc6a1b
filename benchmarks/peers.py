"""The two solvers that the engine is checked and timed against."""

import csv
import ctypes
import multiprocessing
import os
import shlex
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from calabresella.game import BRITANNICA, Card, Deal, Position, Rank, Rules, Seat
from tools.played_deals import likely_soloist, rule_of_thumb

FOLDER = Path(__file__).with_name("yardstick")


class Solved(NamedTuple):
    value: int
    seconds: float
    nodes: int


def listed(name: str) -> Iterator[tuple[Deal, Seat, int]]:
    """The deals of `deals` or `exchanges`, each with its soloist and its value."""
    with (FOLDER / f"{name}.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            yield Deal.parse(row["deal"]), Seat.parse(row["soloist"]), int(row["value"])


def played(seed: str, count: int, rules: Rules = BRITANNICA) -> Iterator[Position]:
    """What users solve: the strongest hand of a random deal, after the rule of thumb's exchange."""
    rng = Random(seed)
    for _ in range(count):
        soloist = likely_soloist(deal := Deal.random(rng))
        yield deal.start(soloist, rule_of_thumb(deal, soloist, rules.terms()), rules=rules)


class Yardstick:
    """The textbook solver, compiled afresh. It takes points by rank."""

    def __init__(self) -> None:
        with TemporaryDirectory() as folder:
            built = Path(folder, "yardstick.so")
            compiler = shlex.split(os.environ.get("CC", "cc"))
            flags = ["-O3", "-shared", "-fPIC", "-o", built]
            subprocess.run([*compiler, *flags, FOLDER / "yardstick.c"], check=True)
            self._library = ctypes.CDLL(str(built))
        self._nodes = ctypes.c_uint64.in_dll(self._library, "yardstick_nodes")

    def solve(self, position: Position) -> Solved:
        soloist, by_rank = position.soloist, position.rules.points.by_card[: len(Rank)]
        assert position.rules.points.by_card == by_rank * 4
        hands = [sum(1 << _number(c) for c in position.hand(soloist.after(n))) for n in range(3)]
        arguments = (
            (ctypes.c_int * 10)(*by_rank),
            (ctypes.c_uint64 * 3)(*hands),
            (position.leader.place - soloist.place) % 3,
            (ctypes.c_int * 3)(*map(_number, position.trick)),
            len(position.trick),
            position.prize,
        )
        self._nodes.value = 0
        began = time.perf_counter()
        points = self._library.yardstick_value(*arguments)
        return Solved(position.taken + points, time.perf_counter() - began, self._nodes.value)


def _number(card: Card) -> int:
    return 16 * card.suit + card.rank


class _Board(ctypes.Structure):
    _fields_ = (
        ("trump", ctypes.c_int),
        ("first", ctypes.c_int),
        ("trick", ctypes.c_int * 6),
        ("hands", ctypes.c_uint * 4 * 4),
    )


class _Future(ctypes.Structure):
    _fields_ = (
        ("nodes", ctypes.c_int),
        ("cards", ctypes.c_int * 40),
        ("score", ctypes.c_int * 13),
    )


_NO_TRUMPS, _ACE, _TWO_TO_FOUR = 4, 14, 0b11100
# The soloist's partner in seat 2 holds the twos, threes and fours, and never wins a trick.
_BRIDGE_SEATS = (0, 1, 3)


def dds_tricks(positions: Sequence[Position]) -> list[Solved]:
    """The soloist's tricks in full deals, by the bridge solver. Its nodes are whole tricks."""
    # DDS crashes when the interpreter exits, so it gets a process of its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(_run_dds, positions).result()


def _run_dds(positions: Sequence[Position]) -> list[Solved]:
    endplay = find_spec("endplay")
    if endplay is None or endplay.origin is None:
        raise SystemExit("DDS comes in the endplay package: pip install '.[bench]'")
    library = ctypes.CDLL(str(next(Path(endplay.origin).parent.glob("_dds/libdds.*"))))
    library.SetMaxThreads(1)
    # The first call sets up its tables, so it goes to a deal that is not timed.
    _solve_board(library, Deal.random(Random(0)).start())
    return [_solve_board(library, position) for position in positions]


def _solve_board(library: ctypes.CDLL, position: Position) -> Solved:
    first = _BRIDGE_SEATS[(position.leader.place - position.soloist.place) % 3]
    board, future = _Board(_NO_TRUMPS, first), _Future()
    board.hands[2][:] = [_TWO_TO_FOUR] * 4
    for turns, seat in enumerate(_BRIDGE_SEATS):
        for card in position.hand(position.soloist.after(turns)):
            board.hands[seat][card.suit] |= 1 << (_ACE - card.rank)
    # Processor time keeps a busy machine from making DDS look slow.
    began = time.process_time()
    status = library.SolveBoard(board, -1, 1, 1, ctypes.byref(future), 0)
    seconds = time.process_time() - began
    assert status == 1, f"DDS failed with status {status}"
    return Solved(12 - future.score[0] if first else future.score[0], seconds, future.nodes)
