"""Today's code repeats the stored results, and its fitted numbers are those that they give."""

import pytest

from benchmarks import advice, fit_guess, journal, real_table, study, study_figures
from benchmarks.bot import __main__ as bot
from calabresella.analysis.dealing import Place, random_deals
from calabresella.analysis.rule_of_thumb import rule_of_thumb
from calabresella.bot.advice import guess, halving
from calabresella.bot.advice.plan import Declaration
from calabresella.bot.advice.question import Question
from calabresella.bot.advice.real_table import FOR_A_MARGIN, FOR_A_STAKE
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, Seat


@pytest.mark.slow
def test_a_hand_of_the_benchmark_comes_out_as_recorded():
    assert advice.compare(Solver(1), 0) == journal.read(advice.JOURNAL)[0]


def test_the_rival_plan_is_the_rule_of_thumb_of_the_puzzles():
    for deal in random_deals(40, seed=2):
        question = Question(
            game=Declaration(Seat.FIRST, BRITANNICA, None), hand=deal.hand(Seat.FIRST)
        )
        plan, exchange = advice.plan_by_thumb(question), rule_of_thumb(deal, Seat.FIRST)
        step = plan.answered(Place(deal.holder(plan.call) or "stock"))
        put_out = deal.exchange_rules(Seat.FIRST, BRITANNICA.terms()).put_out(exchange)
        assert (plan.call, step.give, step.put_out) == (exchange.call, exchange.give, put_out)


def test_the_weights_of_the_guess_are_the_fitted_ones():
    rows = journal.read(fit_guess.JOURNAL)
    assert fit_guess.solve(Solver(1), 0) == rows[0]
    assert fit_guess.fit(rows) == pytest.approx(guess.WEIGHTS, abs=0.051)
    assert fit_guess.blend(rows) == pytest.approx((halving.SLOPE, halving.THUMB), abs=0.006)


def test_a_deal_of_the_study_comes_out_as_recorded():
    (deal,) = random_deals(1, seed=study.SEED)
    assert study.study_deal(Solver(1), deal) == journal.read(study.DEALS)[0]
    assert study.best_points(Solver(1), deal) == journal.read(study.BEST)[0]


def test_a_share_has_wilsons_interval():
    assert str(study_figures.share([True] * 8 + [False] * 2)) == "80% (49% to 94%)"
    assert str(study_figures.share([False] * 10)) == "0% (0% to 28%)"


@pytest.mark.parametrize(
    ("rules", "shipped"), [("britannica", FOR_A_MARGIN), ("terziglio", FOR_A_STAKE)]
)
def test_the_correction_for_a_real_table_is_the_fitted_one(rules, shipped):
    rows = journal.read(real_table.journal_of("fit", rules))
    assert len(rows) == real_table.GAMES["fit"][rules]
    assert real_table.fit(rows) == pytest.approx(shipped, abs=0.006)


@pytest.mark.slow
def test_a_game_of_the_bot_comes_out_as_recorded():
    recorded = journal.read(bot.FOLDER / "britannica-expert-plain.jsonl")[0]
    assert bot.game("britannica", "expert", "plain", Solver(1, 32), 0)["play"] == recorded["play"]
