from dataclasses import replace
from random import Random
from statistics import fmean, stdev
from types import SimpleNamespace

import pytest

from calabresella.bot.advice import Advice, Plan
from calabresella.bot.advice.estimates import estimates
from calabresella.bot.advice.means import Series, common_slope
from calabresella.bot.advice.real_table import Outlook, at_a_real_table
from calabresella.bot.advice.scores import Score
from calabresella.bot.results import Mean
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Bid, Card, Deal, Hand

PLANS = [Plan(put_out=Hand([card])) for card in (Card.S4, Card.H4, Card.D4)]


def advice_from(*columns):
    scores = ([Score(paid, 0, Outlook(paid + 8, 1)) for paid in column] for column in columns)
    solved = dict(zip(PLANS, scores, strict=False))
    size = len(columns[0])
    choices = estimates(
        SimpleNamespace(solved=solved, guessed=dict.fromkeys(PLANS, ()), size=size, is_exact=False),
        PLANS[0],
    )
    return Advice(question=None, choices=choices, samples=size, is_exact=False, compared=3)


def test_mean_standard_error_and_chance_of_winning():
    best = advice_from([-3, 1, 1, 5]).best
    assert (best.payment, best.win_rate) == (1, 0.75)
    assert best.stderr == pytest.approx((32 / 3 / 4) ** 0.5)


def test_plans_are_told_apart_by_their_differences_deal_for_deal():
    always_two_less, best, as_far_but_erratic = [-21, 19] * 10, [-19, 21] * 10, [19, -21] * 10
    choices = {c.plan: c for c in advice_from(always_two_less, best, as_far_but_erratic).choices}
    assert [choices[plan].behind for plan in PLANS] == [2, 0, 2]
    assert [choices[plan].is_worse for plan in PLANS] == [True, False, False]
    assert [choices[plan].is_own for plan in PLANS] == [True, False, False]


@pytest.mark.parametrize(
    ("payments", "decision", "clear"),
    [
        ([3, 5] * 10, "play", True),
        ([3, 5] * 2, "play", False),
        ([-9, 11] * 10, "play", False),
        ([-1, 1] * 10, "pass", False),
        ([-3, -5] * 10, "pass", True),
    ],
)
def test_he_plays_only_for_a_gain(payments, decision, clear):
    advice = advice_from(payments)
    assert (advice.decision, advice.is_clear) == (decision, clear)


@pytest.mark.parametrize(("passing", "bid"), [(0, Bid.PASS), (-5, Bid.PLAY)])
def test_he_plays_at_a_loss_if_passing_costs_more(passing, bid):
    question = SimpleNamespace(game=SimpleNamespace(bid=Bid.PLAY))
    advice = replace(advice_from([-9, -11] * 10), question=question, passing=Mean(passing, 0))
    assert (advice.gain.value, advice.bid, advice.decision) == (-4, bid, "pass")


def test_the_control_variate_lowers_the_error_without_bias_and_states_it_truly():
    rng, means = Random(1), []
    for _ in range(400):
        guesses = [rng.gauss(5, 2) for _ in range(300)]
        series = Series([3 * guess + rng.gauss(0, 3) for guess in guesses[:30]], guesses)
        means.append((series.mean(), series.mean(common_slope([series]))))
    plain, helped = zip(*means, strict=True)
    spread = stdev(mean.value for mean in helped)
    assert fmean(mean.value for mean in helped) == pytest.approx(15, abs=3 * spread / 20)
    assert fmean(mean.stderr for mean in helped) == pytest.approx(spread, rel=0.15)
    assert spread < 0.6 * stdev(mean.value for mean in plain)


@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER, TERZIGLIO, BRITANNICA.counting_tricks()])
def test_a_real_table_pays_more_for_more_value_and_within_what_the_rules_allow(rules):
    start = Deal.random(Random(0)).start(rules=rules)
    paid = [at_a_real_table(start, value).payment for value in range(start.total + 1)]
    most = start.result(start.total, cappotto=True).payment
    assert paid == sorted(set(paid))
    assert -most < paid[0] < 0 < paid[start.target - 1] < paid[-1] < most
