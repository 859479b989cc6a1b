"""Many positions in one call, against the oracle, the yardstick and one call for each card."""

from array import array
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.peers import Yardstick
from benchmarks.soak import random_ending, random_rules
from calabresella import engine
from calabresella.engine import OutOfTime, Solver, _search
from calabresella.engine.query import query_for
from calabresella.engine.threads import Worker
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Deal, Hand, Seat
from tests import oracle

ENDING = Deal.parse("3A.K.2. 2K.3..4 Q.2Q.3.").start()
LOPSIDED = Deal.parse("32AKQJ64.3.32.3 7.2AKQJ.AKQJ.2A 5.7654.765.KQJ7")


def endings(seed, count, tricks):
    rng = Random(seed)
    rules = [BRITANNICA, FOSTER, random_rules(rng)]
    return [random_ending(rng, rules[n // 7 % 3], rng.choice(tricks)) for n in range(count)]


def card_points(solver, positions, cards=None):
    found = engine.each_card_results(solver, positions, cards)
    return [{card: result.points for card, result in one.items()} for one in found]


def test_every_card_has_the_oracles_value(solver):
    positions = endings(1, 40, [1, 2, 3])
    assert card_points(solver, positions) == list(map(oracle.card_values, positions))


@pytest.mark.parametrize("jobs", [1, 3])
def test_values_are_the_yardsticks(build, jobs):
    positions, solver, yardstick = endings(2, 80, [4, 6, 7]), Solver(jobs, 16), Yardstick()
    values = [yardstick.solve(position).value for position in positions]
    assert engine.values(solver, positions) == values


@pytest.mark.parametrize(
    "rules",
    [
        TERZIGLIO,
        FOSTER,
        replace(TERZIGLIO, discard_counts=False, points_to_win=35),
        replace(TERZIGLIO, discard_to_soloist=True, points_to_win=1),
        replace(TERZIGLIO, discard_counts=False),
    ],
)
def test_many_at_once_have_the_results_of_one_at_a_time_all_through_a_game(solver, rules):
    rng, positions = Random(3), []
    for deal, seat in [
        (LOPSIDED, Seat.FIRST),
        (LOPSIDED, Seat.DEALER),
        (Deal.random(rng), "2"),
        (Deal.random(rng), "1"),
    ]:
        position = deal.start(seat, rules=rules)
        for card in engine.best_line(solver, position):
            positions.append(position := position.play(card))
    exact = [{c: engine.result(solver, p.play(c)) for c in p.legal_cards} for p in positions]
    assert engine.each_card_results(solver, positions) == exact
    results = [engine.result(solver, position) for position in positions]
    assert engine.results(solver, positions) == results
    if rules.has_contracts:
        assert {-4, 4} <= {result.payment for result in results}


def test_layouts_of_one_hand_and_some_of_its_cards(solver):
    rng = Random(4)
    position = Deal.random(rng).start()
    while position.tricks_left > 7 or position.leader is not Seat.FIRST:
        position = position.play(engine.best_line(solver, position)[:3])
    own, hidden = position.hands[0], [*position.hands[1], *position.hands[2]]
    shuffles = [rng.sample(hidden, len(hidden)) for _ in range(20)]
    batch = [
        replace(position, hands=(own, Hand(s[::2]), Hand(s[1::2]))).with_discard(n % 3)
        for n, s in enumerate(shuffles)
    ]
    assert card_points(solver, batch, own[1:]) == [
        {card: Solver(1, 1).value(one.play(card)) for card in own[1:]} for one in batch
    ]


def test_no_positions_and_no_time(solver):
    assert engine.values(solver, []) == engine.each_card_results(solver, []) == []
    deals = [Deal.random(Random(seed)).start() for seed in range(20)] * 500
    with solver.time_limit(0.2), pytest.raises(OutOfTime):
        engine.values(solver, deals)


@settings(max_examples=300)
@given(
    changes=st.dictionaries(
        st.integers(0, _search.QUERY_WORDS - 1),
        st.integers(-3, 70) | st.integers(-(2**63), 2**63 - 1),
        max_size=3,
    ),
    ask=st.integers(-1, 3),
    by_card=st.booleans(),
)
def test_any_numbers_get_merits_or_a_refusal(build, changes, ask, by_card):
    query = query_for(ENDING, cappotto=False)
    words = array("q", (changes.get(n, word) for n, word in enumerate(query.packed(5))))
    searcher = Worker(1 << 16, lambda: None).searcher
    with suppress(ValueError):
        searcher.solve(query.points, words, ask, by_card, array("h", [0] * 40**by_card))
    with suppress(ValueError):
        searcher.refute(query.points, words, 100)
    with pytest.raises(ValueError, match="room"):
        searcher.solve(query.points, array("q", query.packed(5)), 0, by_card, array("h", [0, 0]))
