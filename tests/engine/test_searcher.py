"""The compiled module refuses what it cannot take, and stops when told."""

import signal
import subprocess
import sys
import threading
from array import array
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import OutOfTime, Solver, Stopped, _search
from calabresella.engine.query import query_for
from calabresella.engine.threads import fitted, searcher_type
from calabresella.game import Deal, InputError, Seat

POINTS = bytes([2, 0, 3, 1, 1, 1, 0, 0, 0, 0] * 4)
ENDING = {
    "points": POINTS,
    "hands": (0b001001, 0b010010, 0b100100),
    "leader": 0,
    "played": b"",
    "prize": 3,
    "target": 4,
}
# Without a table to speak of, this deal takes many millions of nodes.
HARD = Deal.parse("3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ").start(Seat.SECOND)


def searcher(watch=lambda: None, size=1 << 16, weights=None):
    weights = weights or fitted("points")
    return searcher_type()(size, weights, weights, fitted("estimate"), watch)


def search_hard(one, **options):
    query = query_for(HARD, cappotto=False)
    target = Solver(1).value(HARD)
    return one.bound(query.points, query.hands, query.leader, b"", query.prize, target, **options)


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"points": POINTS[1:]}, "40 cards"),
        ({"points": bytes([10] * 40)}, "from 0 to 9"),
        ({"points": bytes([1, 200] * 20)}, "from 0 to 9"),
        ({"hands": (0b11, 0b110, 0b11000)}, "two places"),
        ({"hands": (1, 2, 1 << 10)}, "ten ranks"),
        ({"hands": (0b11, 0b100, 0b1000)}, "different numbers"),
        ({"hands": (0x3FF | 7 << 48, 0x3FF << 16 | 56 << 48, 0x3FF << 32 | 448 << 48)}, "at most"),
        ({"leader": 3}, "leader"),
        ({"leader": -1}, "leader"),
        ({"played": b"\x06\x07\x08"}, "two cards"),
        ({"played": b"\xff"}, "ten ranks"),
        ({"played": b"\x00"}, "two places"),
        ({"hands": (1, 2, 12), "played": b"\x05\x10"}, "follow suit"),
        ({"prize": -1}, "last trick"),
        ({"prize": 1001}, "last trick"),
        ({"spare": (2, 0, 0, 0)}, "leave the soloist one"),
        ({"spare": (-1, 1, 0, 0)}, "leave the soloist one"),
        ({"spare": (1, 0, 0, 0)}, "different numbers"),
    ],
)
def test_a_bad_question_is_refused_and_harms_nothing(build, change, cause):
    one = searcher()
    for ask in (one.bound, one.features):
        with pytest.raises(ValueError, match=cause):
            ask(**ENDING | change)
    assert one.bound(**ENDING) == searcher().bound(**ENDING)


@pytest.mark.parametrize(
    "change", [{"points": None}, {"played": None}, {"hands": (1, 2)}, {"hands": (-1, 2, 4)}]
)
def test_arguments_of_the_wrong_kind_are_refused(build, change):
    with pytest.raises((TypeError, ValueError, OverflowError)):
        searcher().bound(**ENDING | change)


@settings(max_examples=400)
@given(
    owners=st.lists(st.sampled_from([0, 1, 2, 3, 3]), min_size=42, max_size=42),
    tricks=st.integers(0, 6),
    leader=st.integers(-1, 3),
    played=st.binary(max_size=2) | st.just(b""),
    prize=st.integers(-1, 12) | st.integers(990, 1010),
    target=st.integers(-(2**31), 2**31 - 1) | st.integers(0, 40),
    spare=st.tuples(*[st.sampled_from([0, 0, 0, 1, 2])] * 4),
)
def test_any_question_gets_a_bound_or_a_refusal(build, owners, tricks, spare, **question):
    cards = [[n + 6 * (n // 10) for n in range(42) if owners[n] == seat] for seat in range(3)]
    sizes = (tricks + sum(spare), tricks, tricks)
    hands = tuple(sum(1 << n % 64 for n in cards[seat][: sizes[seat]]) for seat in range(3))
    with suppress(ValueError):
        bound = searcher().bound(POINTS, hands, spare=spare, **question)
        assert 0 <= bound <= 32 + question["prize"]


def test_a_table_or_weights_of_the_wrong_size_are_refused(build):
    for size in (-1, 0, _search.LEAST_TABLE - 1, _search.MOST_TABLE + 1):
        with pytest.raises(ValueError, match="a table has"):
            searcher(size=size)
    with pytest.raises(ValueError, match="weights"):
        searcher(weights=array("h", [1]))


def test_wild_weights_change_no_answer(build):
    rng, wild = Random(1), array("h")
    wild.frombytes(rng.randbytes(2 * len(fitted("points"))))
    one, solver = searcher(size=1 << 22, weights=wild), Solver(1)
    for _ in range(20):
        position = Deal.random(rng).start()
        for _ in range(12):
            position = position.play(rng.choice(position.legal_cards))
        query, value = query_for(position, cappotto=False), solver.value(position) - position.taken
        question = (query.points, query.hands, query.leader, b"", query.prize)
        assert one.bound(*question, value) == value == one.bound(*question, value + 1)


def test_a_search_over_its_budget_gives_nothing_and_spoils_nothing(build):
    one = searcher(size=1 << 24)
    assert search_hard(one, budget=500) is None
    assert search_hard(one) == Solver(1).value(HARD)


def test_a_searcher_cannot_be_entered_twice(build):
    one = searcher(lambda: one.clear(), _search.LEAST_TABLE)
    with pytest.raises(RuntimeError, match="already searching"):
        search_hard(one)
    one.clear()


def test_other_threads_run_during_a_search(build):
    searching, stop = threading.Event(), threading.Event()

    def watch():
        searching.set()
        if stop.is_set():
            raise Stopped

    threading.Thread(target=lambda: searching.wait() and stop.set()).start()
    with pytest.raises(Stopped):
        search_hard(searcher(watch, _search.LEAST_TABLE))


def test_a_solver_stops_when_told_or_when_time_is_up(solver):
    with solver.time_limit(-1), pytest.raises(OutOfTime):
        solver.card_values(HARD)
    assert solver.reaches(HARD, 1)
    solver.stop()
    with pytest.raises(Stopped):
        solver.value(HARD)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_a_signal_handler_ends_the_search(build):
    program = (
        "import signal\n"
        "from tests.engine.test_searcher import _search, search_hard, searcher\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\n"
        "one = searcher(lambda: signal.setitimer(signal.ITIMER_REAL, 1e-4), _search.LEAST_TABLE)\n"
        "search_hard(one)"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in ended.stderr


@pytest.mark.parametrize(
    "options",
    [{"jobs": jobs} for jobs in (0, 5000, "2")]
    + [{"memory": memory} for memory in (0, 0.5, None, "2", float("nan"), float("inf"))],
)
@pytest.mark.parametrize("owner", [Solver, Workers])
def test_impossible_sizes_are_refused(owner, options):
    with pytest.raises(InputError, match=f"{next(iter(options))} cannot be"):
        owner(**options)
