from dataclasses import replace

import pytest
from hypothesis import given, settings

from calabresella.analysis.exchange import best_exchange
from calabresella.analysis.review import review
from calabresella.engine import Solver
from calabresella.game import TERZIGLIO, IllegalError, Seat, Side
from calabresella.game.options import parse_options
from calabresella.game.record import Record
from tests import oracle
from tests.pages import CAPPOTTO
from tests.strategies import named_rules, records

EXCHANGED = {"soloist": "second", "call": "S3", "give": "S4", "discard": "C6 S7 C4 D4"}
DEAL = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"


@pytest.fixture(scope="module")
def solver():
    return Solver(1, 16)


def ending(**texts):
    texts = {"taken": "14", "discard_points": "1"} | texts
    return Record.parse("..KQ6.2 2Q...AK ..AJ.Q7", **parse_options(texts))


def gap_explained(reviewed):
    soloist = reviewed.start.soloist
    return sum(cost if seat is soloist else -cost for seat, cost in reviewed.costs.items())


@given(records(tricks=range(1, 8), finished=True))
def test_the_costs_account_for_the_gap_between_the_value_and_the_result(solver, record):
    reviewed = review(record, solver=solver)
    assert reviewed.is_finished
    assert solver.value(record.start()) - record.position().taken == gap_explained(reviewed)


@settings(max_examples=2)
@given(records(tricks=[12], rules=named_rules, finished=True).filter(lambda game: game.discard))
def test_in_a_whole_game_the_exchange_is_part_of_the_gap(solver, record):
    reviewed = review(record, seconds=0.2, solver=solver)
    assert reviewed.exchange.best.points - record.position().taken == gap_explained(reviewed)
    assert 0 <= reviewed.exchange.call_cost <= reviewed.exchange.cost


@settings(max_examples=40)
@given(records(tricks=range(1, 4)))
def test_each_card_is_measured_as_exhaustive_search_measures_it(solver, record):
    for play in review(record, solver=solver).plays:
        values = oracle.card_values(play.position)
        best = (max if play.side is Side.SOLOIST else min)(values.values())
        assert (play.points, play.cost) == (values[play.card], abs(best - values[play.card]))
        assert set(play.best) == {card for card in values if values[card] == best}


def test_the_card_that_lost_the_game_is_the_last_to_change_the_winner(solver):
    lost = review(ending(play="C2 CK C7"), solver=solver)
    assert (lost.decisive.card, lost.decisive.best) == ("C2", ("DK", "DQ"))
    given_back = review(ending(play="D6 S2 DA"), solver=solver)
    assert [play.card for play in given_back.mistakes] == ["D6", "DA"]
    assert given_back.decisive.card == "DA"


def test_no_card_is_decisive_without_a_mistake_or_without_the_score(solver):
    assert review(ending(play="DK"), solver=solver).decisive is None
    assert review(replace(ending(play="C2"), taken=None), solver=solver).decisive is None


def test_the_exchange_is_measured_against_the_best_over_all_calls(solver):
    record = Record.parse(DEAL, **parse_options(EXCHANGED))
    exchange = review(record, solver=solver).exchange
    same_call = best_exchange(record.deal, Seat.SECOND, call="S3", solver=solver)
    assert (exchange.made.points, exchange.cost, exchange.proved) == (21, 4, True)
    assert exchange.call_cost == 25 - same_call.points


def test_a_card_that_only_loses_the_cappotto_is_a_mistake(solver):
    texts = {"contract": "solissimo", "play": "S4"}
    (play,) = review(Record.parse(CAPPOTTO, rules=TERZIGLIO, **parse_options(texts))).plays
    assert (play.is_mistake, play.cost) == (True, 0)
    assert (play.before.payment, play.after.cappotto) == (8, False)


def test_an_illegal_card_is_refused():
    with pytest.raises(IllegalError, match="must follow"):
        review(ending(play="C2 S2"))
