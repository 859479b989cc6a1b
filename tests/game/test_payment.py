from dataclasses import replace

import pytest
from hypothesis import given

from calabresella.game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Contract,
    Deal,
    IllegalError,
    Points,
    Result,
    Rules,
    Seat,
    UnreadableError,
    payments,
    whole_points,
)
from tests.strategies import records
from tools.trick_rules import TRICK_RULES


@pytest.mark.parametrize(
    ("rules", "contract", "points", "paid"),
    [
        (BRITANNICA, None, 21, 7),
        (BRITANNICA, None, 17, -1),
        (BRITANNICA, None, 35, 35),
        (FOSTER, None, 34, 33),
        (FOSTER, None, 35, 70),
        (FOSTER, None, 0, -70),
        (TERZIGLIO, Contract.CHIAMO, 18, 1),
        (TERZIGLIO, Contract.SOLO, 17, -2),
        (TERZIGLIO, Contract.SOLISSIMO, 35, 4),
        (replace(TERZIGLIO, stakes=(3, 5, 8)), Contract.SOLO, 20, 5),
    ],
)
def test_what_each_ally_pays(rules, contract, points, paid):
    assert rules.terms(contract).payment(points, 35) == paid


def test_cappotto_doubles_the_stake_either_way():
    assert TERZIGLIO.terms(Contract.SOLO).payment(35, 35, cappotto=True) == 4
    assert TERZIGLIO.terms(Contract.SOLO).payment(0, 35, cappotto=True) == -4


def test_an_ending_has_a_payment_only_if_the_score_is_known():
    ending = Deal.parse("A... 2... .4..")
    assert ending.start().result(6).payment is None
    assert ending.start(taken=12).result(18).payment == 1


@given(records(finished=True))
def test_payments_sum_to_zero(record):
    end = record.position()
    from_each_ally = end.result(end.taken).payment or 0
    gains = payments(record.soloist, from_each_ally)
    assert sum(gains.values()) == 0
    assert all(gains[seat] == -from_each_ally for seat in Seat if seat is not record.soloist)


def test_whole_points_round_down():
    assert [whole_points(thirds) for thirds in (17, 18, 35)] == [5, 6, 11]


def test_the_rule_sets_and_their_totals():
    assert [Rules.named(name).total for name in ("Britannica", "foster", "terziglio")] == [35] * 3
    assert TRICK_RULES.total == 40
    with pytest.raises(UnreadableError, match="britannica, foster or terziglio"):
        Rules.named("skat")
    with pytest.raises(IllegalError, match="0 to 9"):
        Points.by_rank([10] * 10)


@pytest.mark.parametrize("name", ["dividete", "Scegliete"])
def test_contracts_in_which_the_allies_exchange_are_refused_by_name(name):
    with pytest.raises(IllegalError, match=name.lower()):
        Contract.parse(name)


def test_a_cappotto_ranks_beyond_the_same_points_without_one():
    assert Result(35, 4, cappotto=True).merit > Result(35, 2).merit
    assert Result(0, -4, cappotto=True).merit < Result(0, -2).merit
