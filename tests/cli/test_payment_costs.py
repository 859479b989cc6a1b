"""Mistakes by what they cost in payment, which the points do not always tell."""

import json
import re

import pytest

DEAL = "74.3J5.KQ74.Q74 3AKQ.2A64.26.3A J6.KQ7.35.2KJ65"
MOST_POINTS = ["--call", "C3", "--give", "D4", "--discard", "S2 S7 S5 S4"]
SOLISSIMO = [
    *("32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7", "--rules", "terziglio"),
    *("--contract", "solissimo", "--play", "C6 C5 C7"),
]


@pytest.fixture
def no_discard(tmp_path):
    (tmp_path / "club.toml").write_text('base = "foster"\ndiscard_counts = false')
    return ["--rules", tmp_path / "club.toml"]


def test_an_exchange_with_more_points_and_less_pay_costs_no_points(run, no_discard):
    exchange = json.loads(run("review", DEAL, *MOST_POINTS, *no_discard, "--json").stdout)[
        "exchange"
    ]
    assert (exchange["points"], exchange["best"]["points"]) == (10, 8)
    assert (exchange["cost"], exchange["call_cost"], exchange["payment_cost"]) == (0, 0, 1)
    printed = " ".join(run("review", DEAL, *MOST_POINTS, *no_discard).stdout.split())
    assert "House rules club.toml" in printed
    assert re.search(r"no points.* -13 to -14", printed)


@pytest.mark.slow
def test_par_goes_by_the_best_paid_exchanges(run, no_discard):
    table = json.loads(run("table", DEAL, *no_discard, "--json").stdout)
    assert table["seats"]["first"]["payment"] == -13
    soloist = table["par"]["soloist"]
    assert table["par"]["payments"][soloist] == 2 * table["seats"][soloist]["payment"] > 0


def test_a_lost_cappotto_is_told_by_its_payment(run):
    review = json.loads(run("review", *SOLISSIMO, "--json").stdout)
    assert (review["plays"][0]["payment_cost"], review["payment_costs"]["first"]) == (4, 4)
    printed = " ".join(run("review", *SOLISSIMO, "--explain", "0").stdout.split())
    assert "+8 → +4" in printed
    assert re.search(r"♣6 in trick 1[^.]*cappotto.* \+8 to \+4", printed)
