"""Most tests fix nearly all the unseen cards, in a deal of long suits that is quick to solve."""

from dataclasses import replace
from itertools import combinations, permutations
from statistics import fmean

import pytest

from calabresella.analysis.exchange import best_exchange
from calabresella.analysis.solve import evaluate
from calabresella.bot.advice import advise, halving, shortlist
from calabresella.bot.advice.real_table import at_a_real_table
from calabresella.bot.advice.trial import Trial
from calabresella.engine import Solver
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Bid,
    Card,
    Contract,
    Deal,
    Exchange,
    IllegalError,
    Seat,
    parse_hand,
)

HAND = parse_hand("2AKQJ765.4.A5.4")
KNOWN = {"second": "4.3AKQJ765.4.5", "dealer": "..2KQJ76.2KQJ7", "stock": "...3A6"}
UNSEEN = Card.S3, Card.H2, Card.D3
SMALL = {"known": KNOWN, "samples": 6, "jobs": 1, "memory": 8}
SOLVER = Solver(1, 8)

DEALS = [
    Deal((HAND, parse_hand(KNOWN["second"]).plus(a), parse_hand(KNOWN["dealer"]).plus(b)))
    for a, b in permutations(UNSEEN, 2)
]
# Twelve cards are unseen here, which is too many deals to try them all.
LOOSE = {"known": {"second": ".3AKQJ765..", "dealer": "..2KQJ76.2K"}, "jobs": 1, "memory": 8}


def paid(deal, call, give, put_out, rules=BRITANNICA):
    """The payment after the best take, found the slow way."""
    give = give if call and deal.holder(call) else None
    left = combinations(deal.stock, 4 - len(put_out))
    starts = (
        deal.start(exchange=Exchange(put_out + cards, call, give), rules=rules) for cards in left
    )
    return max(evaluate(start, solver=SOLVER).payment for start in starts)


def put_out_in(deal, plan):
    answer = (deal.holder(plan.call) or "stock") if plan.call else None
    return dict(plan.exceptions).get(answer, plan.put_out)


def payments(plan, rules=BRITANNICA):
    return [paid(deal, plan.call, plan.give, put_out_in(deal, plan), rules) for deal in DEALS]


@pytest.fixture(scope="module")
def exact():
    return advise(HAND, Seat.FIRST, **SMALL)


def test_the_estimates_of_a_small_case_are_its_exact_means(exact):
    assert (exact.is_exact, exact.samples) == (True, len(DEALS))
    for choice in exact.choices:
        each = payments(choice.plan)
        assert choice.payment == fmean(each)
        assert choice.win_rate == fmean(payment > 0 for payment in each)
        assert choice.stderr == 0
        assert choice.behind == pytest.approx(exact.best.payment - choice.payment)
        assert choice.is_worse == (choice.behind > 0)
    means = [choice.payment for choice in exact.choices]
    assert means == sorted(means, reverse=True)


@pytest.mark.parametrize("rules", [FOSTER, replace(BRITANNICA, discard_counts=False)])
def test_the_best_take_is_the_one_that_pays_most(rules):
    own = {"call": "D3", "give": "H4", "put_out": "D5 C4"}
    advice = advise(HAND, Seat.FIRST, rules=rules, **own, **SMALL)
    (mine,) = (choice for choice in advice.choices if choice.is_own)
    assert mine.payment == fmean(payments(mine.plan, rules))


def test_the_put_out_does_not_see_the_stock():
    advice = advise(HAND, Seat.FIRST, call="none", **SMALL)
    put_outs = [plan.put_out for plan in shortlist.plans(advice.question)]
    table = [{deal: paid(deal, None, None, cards) for deal in DEALS} for cards in put_outs]

    def best_mean(deals):
        return max(fmean(row[deal] for deal in deals) for row in table)

    blind = best_mean(DEALS)
    peeping = fmean(best_mean([d for d in DEALS if d.stock == deal.stock]) for deal in DEALS)
    assert advice.best.payment == blind < peeping


def test_the_put_out_may_follow_the_answer_to_the_call():
    advice = advise(HAND, Seat.FIRST, call="D3", give="H4", **SMALL)
    plan = advice.best.plan
    assert plan.exceptions
    for cards in {put_out_in(deal, plan) for deal in DEALS}:
        fixed = replace(plan, put_out=cards, exceptions=())
        legal = Card.H4 not in cards and Card.D3 not in cards
        assert not legal or fmean(payments(fixed)) < advice.best.payment


def test_his_own_put_out_of_the_called_card_becomes_the_give_if_the_call_fails():
    advice = advise(HAND, Seat.FIRST, call="D3", give="H4", put_out="D3", **SMALL)
    (mine,) = (choice for choice in advice.choices if choice.is_own)
    assert dict(mine.plan.exceptions) == {"stock": (Card.H4,)}
    assert mine.payment == fmean(payments(mine.plan)) < advice.best.payment
    assert mine.is_worse


def test_once_the_stock_is_shown_each_take_is_one_choice_for_all_deals():
    stock = parse_hand("H2 C3 CA C6")
    advice = advise(HAND, Seat.FIRST, call="S3", give="H4", put_out="D5 C4", stock=stock, **SMALL)
    deals = [deal for deal in DEALS if deal.stock == stock]
    assert {choice.plan.take for choice in advice.choices} == set(combinations(stock, 2))
    for choice in advice.choices:
        exchange = Exchange(["D5 C4", *stock.without(*choice.plan.take)], "S3", "H4")
        starts = (deal.start(exchange=exchange) for deal in deals)
        assert choice.payment == fmean(evaluate(start, solver=SOLVER).payment for start in starts)


@pytest.mark.parametrize(
    ("contract", "call"), [("solissimo", None), ("solo", None), ("chiamo", Card.S3)]
)
def test_terziglio_pays_the_stake_after_the_best_discard(contract, call):
    game = {"rules": TERZIGLIO, "contract": Contract(contract)}
    advice = advise(HAND, Seat.FIRST, call=call, give=call and "H4", **game, **SMALL)

    def best(deal):
        trade = {"call": call, "give": "H4"} if call and deal.holder(call) else {"call": "none"}
        return best_exchange(deal, solver=SOLVER, **game, **trade).payment

    assert [choice.payment for choice in advice.choices] == [fmean(map(best, DEALS))]


def test_in_terziglio_the_shown_stock_asks_for_one_give_and_discard():
    stock, game = parse_hand("H2 C3 CA C6"), {"rules": TERZIGLIO, "contract": Contract.CHIAMO}
    own = {"call": "S3", "give": "C6", "discard": "S2 SA C3 H2"}
    advice = advise(HAND, Seat.FIRST, stock=stock, **own, **game, **SMALL)
    assert [choice.is_own for choice in advice.choices] == [False, False, False, True]
    for choice in advice.choices:
        plan = choice.plan
        exchange = Exchange(plan.put_out + stock.without(*plan.take), plan.call, plan.give)
        starts = (deal.start(exchange=exchange, **game) for deal in DEALS if deal.stock == stock)
        assert choice.payment == fmean(evaluate(start, solver=SOLVER).payment for start in starts)


@pytest.fixture
def tried(monkeypatch):
    """The plans and deals of each trial, in order."""
    trials, run = {}, Trial.run

    def watched(trial, round_, budget):
        run(trial, round_, budget)
        deals = trial._samples.starting_at(0)
        trials[trial] = {next(deals) for _ in range(trial.size)}

    monkeypatch.setattr(Trial, "run", watched)
    return trials


def test_the_figures_come_from_deals_that_had_no_part_in_the_choice(tried):
    advice = advise(HAND, Seat.FIRST, samples=4, **LOOSE)
    *racing, fresh = tried.values()
    assert racing
    assert len(fresh) == advice.samples == 4
    assert fresh.isdisjoint(set().union(*racing))
    assert advice.compared > halving.FINALISTS >= len(advice.choices)
    assert not advice.is_clear
    assert not any(choice.is_worse for choice in advice.choices)


def test_the_seed_decides_the_advice_whatever_the_jobs():
    def choices(seed, jobs):
        return advise(
            HAND, Seat.FIRST, samples=3, seed=seed, jobs=jobs, known=LOOSE["known"]
        ).choices

    assert choices(1, 1) == choices(1, 3) != choices(2, 1)


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO])
def test_when_there_is_no_time_two_deals_are_still_solved(rules):
    advice = advise(HAND, Seat.FIRST, rules=rules, seconds=1e-9, **LOOSE)
    assert (advice.samples, advice.is_exact, advice.is_clear) == (2, False, False)


def test_progress_rises_to_one():
    shares = []
    advise(HAND, Seat.FIRST, progress=shares.append, **SMALL)
    assert shares == sorted(shares)
    assert shares[0] < 0.5
    assert shares[-1] == pytest.approx(1)


def test_the_real_table_is_the_correction_of_each_deals_own_value():
    advice = advise(HAND, Seat.FIRST, rules=TERZIGLIO, contract=Contract.SOLISSIMO, **SMALL)
    starts = [deal.start(rules=TERZIGLIO, contract=Contract.SOLISSIMO) for deal in DEALS]
    outlooks = [at_a_real_table(start, SOLVER.value(start)) for start in starts]
    assert advice.best.real_payment == pytest.approx(fmean(each.payment for each in outlooks))
    assert advice.best.real_win_rate == pytest.approx(fmean(each.win_rate for each in outlooks))


def test_with_no_contract_named_all_are_compared_and_the_choices_stay_those_of_solo():
    advice = advise(HAND, Seat.FIRST, rules=TERZIGLIO, **SMALL)
    solo = advise(HAND, Seat.FIRST, rules=TERZIGLIO, contract=Contract.SOLO, **SMALL)
    assert (advice.choices, advice.decision, solo.others) == (solo.choices, solo.decision, ())
    games = {game.question.game.contract: game for game in advice.games}
    assert set(games) == set(Contract)
    assert games[Contract.CHIAMO].best.plan.call in {Card.S3, Card.H3, Card.D3, Card.C3}
    gains = {Bid(contract): 2 * game.best.real_payment for contract, game in games.items()}
    gains[Bid.PASS] = advice.passing.value
    assert advice.bid is max(gains, key=gains.get)


def test_passing_costs_nothing_only_to_the_last_of_three_to_pass():
    weak, quick = "7654.7654.654.4", {"rules": TERZIGLIO, "samples": 6, "jobs": 1, "memory": 8}
    game = {"contract": Contract.SOLISSIMO, **quick}
    assert advise(weak, Seat.DEALER, **game).passing == (0, 0)
    assert advise(weak, Seat.FIRST, **game).passing.value < 0
    over_a_solo = advise(weak, Seat.DEALER, auction=[Bid.SOLO, Bid.PASS], **quick)
    assert [each.question.game.contract for each in over_a_solo.games] == [Contract.SOLISSIMO]
    assert (over_a_solo.passing.value < 0, over_a_solo.bid) == (True, Bid.PASS)


def test_a_contract_below_the_last_bid_is_refused():
    with pytest.raises(IllegalError, match="cannot say chiamo"):
        advise(HAND, Seat.SECOND, rules=TERZIGLIO, contract=Contract.CHIAMO, auction=[Bid.SOLO])
