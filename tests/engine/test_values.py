"""The search against the exhaustive oracle and the yardstick."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings

from benchmarks.peers import Yardstick, listed
from benchmarks.soak import random_ending, random_rules
from calabresella.analysis.solve import evaluate, solve
from calabresella.engine import Solver, best_line
from calabresella.engine.query import query_for
from calabresella.engine.threads import Worker
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    PACK,
    TERZIGLIO,
    Card,
    Deal,
    Hand,
    Points,
    Seat,
    Suit,
)
from tests import oracle
from tests.strategies import records


@pytest.fixture(scope="module")
def yardstick():
    return Yardstick()


def points_by_card(rng):
    most = rng.choice([1, 3, 9])
    return replace(BRITANNICA, points=Points(tuple(rng.randint(0, most) for _ in PACK)))


def some_rules(rng):
    return rng.choice([BRITANNICA, FOSTER, points_by_card(rng), points_by_card(rng)])


@settings(max_examples=60)
@given(records(tricks=range(1, 4)))
def test_every_card_has_the_oracles_value(solver, record):
    position = record.start().play(record.play[:2])
    assert solver.card_values(position) == oracle.card_values(position)


def test_four_tricks_have_the_oracles_values(solver):
    rng = Random(4)
    for _ in range(8):
        position = random_ending(rng, some_rules(rng), 4)
        assert solver.card_values(position) == oracle.card_values(position)


@pytest.mark.parametrize(
    "tricks, endings",
    [pytest.param(5, 400, marks=pytest.mark.slow), (5, 80), (7, 40), (8, 15), (9, 4)],
)
def test_every_card_has_the_yardsticks_value(solver, yardstick, tricks, endings):
    rng = Random(tricks)
    for _ in range(endings):
        position = random_ending(rng, rng.choice([BRITANNICA, FOSTER, random_rules(rng)]), tricks)
        expected = {c: yardstick.solve(position.play(c)).value for c in position.legal_cards}
        assert solver.card_values(position) == expected


def test_full_deals_have_their_listed_values(solver):
    for deal, soloist, value in islice(listed("deals"), 30):
        assert solver.value(deal.start(soloist)) == value


def test_a_bound_holds_on_its_side_of_any_target(build):
    rng, worker = Random(1), Worker(1 << 20, lambda: None)
    for _ in range(150):
        position = random_ending(rng, some_rules(rng), 6)
        value, query = Solver(1, 1).value(position), query_for(position, cappotto=False)
        for target in rng.choices(range(-1, query.most + 3), k=8):
            bound = worker.bound(query, target)
            assert target <= bound <= value or value <= bound < target


def test_entries_hold_when_the_points_of_the_same_cards_change(solver):
    rng = Random(2)
    for _ in range(25):
        position = random_ending(rng, points_by_card(rng), 7)
        for _ in range(12):
            points = position.rules.points.changed({rng.choice(PACK): rng.randrange(4)})
            rules = replace(position.rules, points=points, last_trick=rng.randrange(9))
            position = replace(position, rules=rules)
            assert solver.value(position) == Solver(1, 1).value(position)


def test_a_used_table_a_tiny_table_and_two_threads_change_nothing(solver):
    rng, tiny, pair = Random(3), Worker(1 << 13, lambda: None), Solver(jobs=2, memory=8)
    for _ in range(12):
        position = random_ending(rng, some_rules(rng), 10)
        fresh = solve(position, solver=Solver(1, 16))
        assert solve(position, solver=solver) == fresh
        assert solve(position, solver=pair) == fresh
        assert tiny.merit(query_for(position, cappotto=False)) == fresh.points


def test_renaming_suits_changes_nothing(solver):
    rng = Random(5)
    for _ in range(10):
        deal, suits = Deal.random(rng), rng.sample(list(Suit), 4)
        renamed = {card: Card.of(suits[card.suit], card.rank) for card in PACK}
        other = Deal(tuple(Hand(map(renamed.get, hand)) for hand in deal.hands))
        values = solver.card_values(deal.start(Seat.DEALER))
        assert solver.card_values(other.start(Seat.DEALER)) == {
            renamed[card]: value for card, value in values.items()
        }


@settings(max_examples=25)
@given(records())
def test_playing_out_the_best_line_gives_the_value(solver, record):
    position = record.start().play(record.play)
    solution = solve(position, solver=solver)
    end = position.play(solution.line)
    assert end.is_over
    assert end.taken == solution.points
    assert evaluate(position, solver=solver) == evaluate(end, solver=solver) == solution.result
    assert best_line(solver, position) == solution.line


def test_every_card_of_the_line_keeps_the_value(solver):
    position = Deal.random(Random(6)).start(Seat.SECOND)
    solution = solve(position, solver=solver)
    for card in solution.line:
        position = position.play(card)
        assert solver.value(position) == solution.points


def test_the_best_line_takes_every_trick_where_that_pays(solver):
    # Any lead keeps all the points, but the four of spades gives away a trick of none.
    deal = Deal.parse("32AKQJ64.3.32.3 7.2AKQJ.AKQJ.2A 5.7654.765.KQJ7")
    solution = solve(deal.start(rules=TERZIGLIO), solver=solver)
    assert solution.result.cappotto
    assert deal.start(rules=TERZIGLIO).play(solution.line).soloist_tricks == 12
    assert not solution.cards[Card.S4].cappotto


def test_the_richest_rules_and_discard_fit_in_the_table(solver, yardstick):
    rules = replace(BRITANNICA, points=Points.by_rank([9] * 9 + [8]), last_trick=99)
    rng = Random(8)
    for _ in range(30):
        position = replace(random_ending(rng, rules, 5), discard_points=rng.randrange(150, 220))
        assert solver.value(position) == yardstick.solve(position).value
