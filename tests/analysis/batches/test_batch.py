from random import Random

import numpy as np
import pytest

from calabresella.analysis.batches.batch import solve_many
from calabresella.analysis.solve import solve
from calabresella.engine import Solver
from calabresella.game import PACK, TERZIGLIO, Contract, Deal, Hand, InputError
from calabresella.game.seats import SEATS
from tests.pages import ENDING, QUICK_DEAL

DEALS = [
    "32.A65.32A4.2A7 AQJ.2KQ7.765.J4 765.3J.KQJ.3K65",
    Deal.parse(".2A7.3KQJ7.2AQJ AKJ6.Q64.64.654 32Q754.3J5.A5.K"),
    Deal.parse("4... .3.. .A..").start(taken=12),
    "A... 2... .4..",
]


@pytest.mark.parametrize("jobs", [1, 3])
def test_many_deals_give_arrays_in_order(jobs):
    results = solve_many(iter(DEALS), ["first", "second", "first", "2"], jobs=jobs)
    assert results.points.tolist() == [15, 0, 20, 6]
    np.testing.assert_array_equal(results.payments, [-5, -35, 5, np.nan])


def test_the_best_exchange_can_be_made_first():
    deal = "32A5.2AJ7.76.24 J7.Q5.3K5.3AK65 K64.K64.2AQJ.QJ"
    assert solve_many([deal], exchange=True).points.tolist() == [35]


def test_cappotto_is_reported():
    deal = "32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7"
    results = solve_many([deal], rules=TERZIGLIO, contract=Contract.SOLISSIMO)
    assert (results.payments.tolist(), results.cappotto.tolist()) == ([8], [True])


def test_no_deals_give_empty_arrays():
    assert solve_many([]).points.shape == (0,)


@pytest.mark.parametrize(
    ("deals", "soloist", "words"),
    [
        ([DEALS[3], "A... A... 2..."], "first", "index 1: first and second each have ♠A"),
        (DEALS[2:], ["first"], "soloist takes one value for each deal, not 1"),
        (DEALS[3:], ["first", "second"], "soloist takes one value for each deal, not 2"),
        (DEALS[3], "first", "a list of deals"),
        (DEALS[1], "first", "a list of deals"),
        (DEALS[2], "first", "a list of deals"),
    ],
)
def test_bad_input_is_refused_by_name(deals, soloist, words):
    with pytest.raises(InputError, match=words):
        solve_many(deals, soloist)


def as_array(deals):
    holders = np.full((len(deals), len(PACK)), -1, np.int8)
    for row, deal in zip(holders, deals, strict=True):
        for seat, hand in enumerate(deal.hands):
            row[[card.order for card in hand]] = seat
    return holders


def endings(count):
    draws = (Random(seed).sample(PACK, 3 * (1 + seed % 4)) for seed in range(count))
    return [Deal((Hand(cards[::3]), Hand(cards[1::3]), Hand(cards[2::3]))) for cards in draws]


def assert_are_solutions(results, positions):
    solver = Solver(1, 8)
    solutions = [solve(position, solver=solver) for position in positions]
    assert results.points.tolist() == [one.points for one in solutions]
    assert results.cappotto.tolist() == [one.result.cappotto for one in solutions]
    payments = np.array([one.payment for one in solutions], float)
    np.testing.assert_array_equal(results.payments, payments)
    if results.cards is not None:
        cards = [
            [one.cards[c].points if c in one.cards else np.nan for c in PACK] for one in solutions
        ]
        np.testing.assert_array_equal(results.cards, cards)


@pytest.mark.parametrize("form", [list, as_array])
@pytest.mark.parametrize("cards", [False, True])
def test_endings_with_their_own_seats_and_scores(form, cards, monkeypatch):
    monkeypatch.setattr("calabresella.analysis.batches.batch._ROWS_AT_ONCE", 170)
    monkeypatch.setattr("calabresella.analysis.batches.batch._OBJECTS_AT_ONCE", 170)
    deals, rng = endings(200), np.random.default_rng(1)
    soloist, leader, taken = rng.integers(3, size=(3, len(deals)))
    score = {"rules": TERZIGLIO, "discard_points": 1}
    seats = {"soloist_index": soloist, "leader_index": leader}
    results = solve_many(form(deals), taken=taken * 4, cards=cards, **seats, **score)
    positions = [
        deal.start(SEATS[soloist[n]], leader=SEATS[leader[n]], taken=4 * int(taken[n]), **score)
        for n, deal in enumerate(deals)
    ]
    assert_are_solutions(results, positions)


@pytest.mark.parametrize("form", [list, as_array])
@pytest.mark.parametrize("name", ["soloist", "leader"])
@pytest.mark.parametrize(
    "seats", [0, 1, 2.0, True, np.int8(1), [1, 2], ["first", 2], np.array([1, 2]), range(1, 3)]
)
def test_a_bare_number_is_no_seat(form, name, seats):
    with pytest.raises(InputError, match=f"{name}_index"):
        solve_many(form(endings(2)), **{name: seats})


@pytest.mark.parametrize("name", ["soloist", "leader"])
@pytest.mark.parametrize("number", [0, 1])
def test_one_deal_takes_no_number_as_a_seat_either(name, number):
    with pytest.raises(TypeError, match="Seat"):
        Deal.parse(DEALS[3]).start(**{name: number})


def test_an_index_counts_from_0_and_text_from_1():
    def points(**seats):
        return solve_many([DEALS[0]] * 3, **seats).points.tolist()

    by_name = points(soloist=["first", "second", "dealer"])
    assert len(set(by_name)) == 3
    assert points(soloist_index=[0, 1, 2]) == points(soloist=np.array(["1", "2", "3"])) == by_name


def test_positions_and_scores_that_only_some_deals_have():
    deals = endings(8)
    positions = [deal.start(taken=taken) for deal, taken in zip(deals, [None, 3] * 4, strict=True)]
    assert_are_solutions(solve_many(deals, taken=[None, 3] * 4, cards=True), positions)
    assert_are_solutions(solve_many(positions, cards=True), positions)


@pytest.mark.parametrize("cards", [False, True])
def test_an_array_may_mix_full_deals_and_endings(cards):
    lopsided = Deal.parse("32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7")
    deals, seats = [lopsided, DEALS[1], lopsided, *endings(3)], ["first", "2", "dealer"] * 2
    results = solve_many(as_array(deals), seats, rules=TERZIGLIO, cards=cards)
    starts = [deal.start(seat, rules=TERZIGLIO) for deal, seat in zip(deals, seats, strict=True)]
    assert_are_solutions(results, starts)
    assert results.cappotto[0]


def test_an_array_can_be_exchanged_or_empty():
    deal = Deal.parse("32A5.2AJ7.76.24 J7.Q5.3K5.3AK65 K64.K64.2AQJ.QJ")
    assert solve_many(as_array([deal]), exchange=True).points.tolist() == [35]
    assert solve_many(as_array([]), cards=True).cards.shape == (0, 40)


def test_the_columns_are_ready_for_a_data_frame():
    columns = solve_many(["A... 2... .4.."], "2", cards=True).columns()
    assert list(columns)[:4] == ["points", "payment", "cappotto", "S3"]
    assert (columns["SA"].tolist(), {len(column) for column in columns.values()}) == ([6], {1})


class Frame:
    """As a data frame does, it gives the names of its columns when it is looped over."""

    def __init__(self, rows):
        self.rows = rows

    def __array__(self, dtype=None, copy=None):
        return self.rows

    def __iter__(self):
        return iter(PACK)


@pytest.mark.parametrize("form", [Frame, np.ma.array, lambda rows: rows.view(np.matrix)])
def test_whatever_converts_to_an_array_is_solved_as_one(form):
    holders = as_array(endings(4))
    expected = solve_many(holders, "second").points.tolist()
    assert solve_many(form(holders), soloist_index=np.array(1)).points.tolist() == expected


def changed(row, card, holder):
    holders = as_array(endings(4))
    holders[row, card] = holder
    return holders


@pytest.mark.parametrize(
    ("deals", "options", "words"),
    [
        (np.zeros((2, 36), int), {}, "40 whole numbers"),
        (np.zeros((2, 40)), {}, "float64"),
        (changed(2, 0, 3), {}, "index 2: ♠3 is held by 3"),
        (changed(3, slice(0, 20), 1), {}, "index 3: .* cards"),
        (changed(1, slice(None), -1), {}, "index 1: .*0 cards"),
        (as_array(endings(4)), {"soloist_index": np.arange(4)}, "index 3: 3 is not a seat"),
        (as_array(endings(4)), {"leader_index": -1}, "-1 is not a seat"),
        (DEALS[:1], {"soloist": "first", "soloist_index": 1}, "not both"),
        (DEALS[:2], {"soloist_index": {0: 1, 1: 1}}, "not a dict"),
        (DEALS[:2], {"soloist": {"first", "dealer"}}, "not a set"),
        (dict.fromkeys(DEALS), {}, "not a dict"),
        (DEALS[:1], {"soloist_index": "1"}, '"1" is text'),
        (DEALS[:1], {"soloist_index": b"\x01"}, "b'.*not a whole"),
        (DEALS[:1], {"soloist": [None]}, "index 0: .*not None"),
        (as_array(endings(4)), {"taken": np.array([1, np.nan, 3, 4])}, "index 1: nan is not"),
        (as_array(endings(4)), {"leader": ["first", "x"]}, "index 1: .x. is not a seat"),
        (DEALS[:1], {"contract": "zzz"}, "not a contract"),
        (as_array(endings(4)), {"taken": [1, 2]}, "taken takes one value for each deal, not 2"),
        (as_array(endings(4)), {"taken": [0, 0, 0, 34]}, "index 3: 34 taken"),
        (as_array(endings(4)), {"taken": 1.5}, "1.5 is not a whole number"),
        (as_array(DEALS[1:2]), {"leader_index": 1}, "only an ending"),
        ([None], {}, "None is not a deal"),
        (DEALS[2:3], {"taken": 3}, "leader and points"),
    ],
)
def test_bad_arrays_and_settings_are_refused_by_name(deals, options, words):
    with pytest.raises(InputError, match=words):
        solve_many(deals, **options)


@pytest.mark.parametrize(
    ("deals", "options", "assumed"),
    [
        ([ENDING], {"taken": 9}, ("discard_points",)),
        ([ENDING], {"taken": 9, "discard_points": 0}, ()),
        ([ENDING] * 2, {"discard_points": [1, None]}, ("discard_points",)),
        ([QUICK_DEAL], {}, ("no_exchange",)),
        ([QUICK_DEAL], {"exchange": True}, ()),
        ([QUICK_DEAL], {"rules": TERZIGLIO, "contract": Contract.SOLISSIMO}, ()),
        ([QUICK_DEAL, ENDING], {"cards": True}, ("discard_points", "no_exchange")),
        ([Deal.parse(QUICK_DEAL).start()], {}, ()),
    ],
)
def test_the_results_say_what_they_assume(deals, options, assumed):
    assert solve_many(deals, **options).assumed == assumed
