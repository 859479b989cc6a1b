"""No test here pins a sampled figure or a close choice, since new weights change those."""

from itertools import combinations, permutations

import pytest

from calabresella.analysis.dealing import Place
from calabresella.bot.advice import advise
from calabresella.bot.advice_plans import own_plan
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

HAND, WEAK = parse_hand("2AKQJ765.4.A5.4"), "7654.7654.654.4"
KNOWN = {"second": "4.3AKQJ765.4.5", "dealer": "..2KQJ76.2KQJ7", "stock": "...3A6"}
DEALS = [
    Deal((HAND, parse_hand(KNOWN["second"]).plus(a), parse_hand(KNOWN["dealer"]).plus(b)))
    for a, b in permutations((Card.S3, Card.H2, Card.D3), 2)
]
QUICK = {"samples": 64, "jobs": 1, "memory": 8}
CAREFUL = {"samples": 1000, "jobs": 1, "memory": 8, "rules": TERZIGLIO}


def test_few_possible_deals_are_each_tried_once():
    advice = advise(HAND, Seat.FIRST, known=KNOWN, **QUICK)
    assert (advice.is_exact, advice.samples, advice.best.stderr) == (True, len(DEALS), 0)
    payments = [choice.payment for choice in advice.choices]
    assert payments == sorted(payments, reverse=True)
    assert advice.choices[-1].behind == pytest.approx(payments[0] - payments[-1])
    assert set(advice.high_cards) == {Card.S3, Card.H2, Card.D3}


@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER])
def test_every_plan_is_legal_wherever_the_called_card_lies(rules):
    advice = advise(HAND, Seat.FIRST, rules=rules, known=KNOWN, **QUICK)
    for plan in (each.move for each in advice.evaluation.estimates):
        for deal in DEALS:
            supplier = plan.call and deal.holder(plan.call)
            put_out = plan.put_out_if(Place(supplier or "stock"))
            discard = put_out.plus(*deal.stock[len(put_out) :])
            exchange = Exchange(discard, plan.call, supplier and plan.give)
            assert deal.start(exchange=exchange, rules=rules).soloist is Seat.FIRST


def test_his_own_choice_is_really_played():
    own = {"call": "none", "put_out": "S3 S2 H3 H2"}
    advice = advise("32A7.32A.QJ4.64", Seat.FIRST, **own, **QUICK | {"samples": 200})
    (mine,) = (choice for choice in advice.choices if choice.plan == own_plan(advice.question))
    assert (mine.plan.put_out, mine.is_worse) == (parse_hand(own["put_out"]), True)
    assert mine.behind > 5


def test_his_own_put_out_of_the_called_card_becomes_the_give_if_the_call_fails():
    advice = advise(HAND, Seat.FIRST, call="D3", give="H4", put_out="D3", **QUICK)
    (mine,) = (choice for choice in advice.choices if choice.plan == own_plan(advice.question))
    assert mine.plan.put_out_if(Place.STOCK) == (Card.H4,)


def test_once_the_stock_is_shown_every_take_is_compared():
    stock = parse_hand("H3 C7 D3 C6")
    advice = advise(HAND, Seat.FIRST, call="S3", give="H4", put_out="D5 C4", stock=stock, **QUICK)
    assert {choice.plan.take for choice in advice.choices} == set(combinations(stock, 2))
    assert advice.choices[-1].plan.take == (Card.C7, Card.C6)
    assert (advice.passing, advice.decision) == (None, "play")


@pytest.mark.parametrize(
    ("contract", "trade"),
    [("solo", {}), ("chiamo", {"call": "S3", "give": "C6"}), ("chiamo", {"call": "C3"})],
)
def test_in_terziglio_the_shown_stock_asks_for_a_discard(contract, trade):
    stock, game = parse_hand("H2 C3 CA C6"), {"rules": TERZIGLIO, "contract": Contract(contract)}
    own = {"stock": stock, "discard": "S2 SA SK C3"}
    advice = advise(HAND, Seat.FIRST, **own, **trade, **game, **QUICK | {"samples": 200})
    assert [choice.plan == own_plan(advice.question) for choice in advice.choices] == [
        False,
        False,
        False,
        True,
    ]
    deal = next(deal for deal in DEALS if deal.stock == stock)
    for plan in (choice.plan for choice in advice.choices):
        start = deal.start(exchange=Exchange(plan.discard, plan.call, plan.give), **game)
        assert set(plan.take) <= {*start.hands[0], plan.give}


@pytest.mark.parametrize("hand", ["2J74.AKQ.32.3K6", WEAK, "32AK.32A.32A.32"])
def test_the_reply_describes_the_game_that_gains_most(hand):
    advice = advise(hand, Seat.SECOND, rules=TERZIGLIO, **QUICK)
    gains = {game.question.bid: game.gain.value for game in advice.games}
    assert set(gains) == {Bid.CHIAMO, Bid.SOLO, Bid.SOLISSIMO}
    assert advice.question.bid is max(gains, key=gains.get)
    gains = {Bid.PASS: advice.passing.value} | gains
    assert advice.bid is max(gains, key=gains.get)
    assert (advice.decision == "pass") == (advice.bid is Bid.PASS)


def test_a_hopeless_solissimo_seldom_wins():
    advice = advise("5.32QJ76.54.QJ4", Seat.FIRST, contract=Contract.SOLISSIMO, **CAREFUL)
    assert (advice.bid, advice.best.win_rate < 0.08) == (Bid.PASS, True)


def test_the_dealer_with_no_entry_does_not_outbid_a_chiamo():
    advice = advise("32AKQJ76.54.54.", Seat.DEALER, auction=[Bid.CHIAMO, Bid.PASS], **CAREFUL)
    assert advice.bid is Bid.PASS


def test_passing_costs_nothing_only_to_the_last_of_three_to_pass():
    game = {"rules": TERZIGLIO, **QUICK}
    assert advise(WEAK, Seat.DEALER, **game).passing == (0, 0)
    assert advise(WEAK, Seat.FIRST, **game).passing.value < 0
    over_a_solo = advise(WEAK, Seat.DEALER, auction=[Bid.SOLO, Bid.PASS], **game)
    assert [each.question.contract for each in over_a_solo.games] == [Contract.SOLISSIMO]
    assert (over_a_solo.passing.value < 0, over_a_solo.bid) == (True, Bid.PASS)


def test_only_a_chiamo_before_the_dealer_gains_other_than_its_two_payments():
    def gains(seat):
        games = advise(WEAK, seat, rules=TERZIGLIO, **QUICK).games
        return [game.question.bid for game in games if game.gain.value != 2 * game.best.payment]

    assert (gains(Seat.FIRST), gains(Seat.DEALER)) == ([Bid.CHIAMO], [])


def test_a_contract_below_the_last_bid_is_refused():
    with pytest.raises(IllegalError, match="cannot say chiamo"):
        advise(HAND, Seat.SECOND, rules=TERZIGLIO, contract=Contract.CHIAMO, auction=[Bid.SOLO])


def test_a_hand_with_nothing_to_call_gets_a_put_out():
    plan = advise("32A.32A.32A.32A", Seat.SECOND, **QUICK).best.plan
    assert (plan.call, plan.give, bool(plan.put_out)) == (None, None, True)


def test_an_x_is_a_small_card_that_he_names_or_else_the_lowest_free_one():
    shown = {"put_out": "C7", "stock": "S4 H2 D5 C4"}
    question = advise("32Ax.3Kx.2QJ.xx", Seat.FIRST, **shown, **QUICK).question
    assert question.filled == parse_hand("S5 H4 C7 C5")
    with pytest.raises(IllegalError, match="one x too many"):
        advise("32xxxxx.3K.2QJ.", Seat.FIRST, **QUICK)


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO])
def test_the_seed_decides_the_advice_whatever_the_jobs(rules):
    def figures(seed, jobs):
        advice = advise(HAND, Seat.FIRST, rules=rules, samples=300, seed=seed, jobs=jobs, memory=8)
        return advice.choices, advice.gain, advice.passing

    assert figures(1, 1) == figures(1, 2) != figures(2, 1)


def test_when_there_is_no_time_there_is_still_advice():
    assert 2 <= advise(HAND, Seat.FIRST, seconds=1e-9, jobs=1, memory=8).samples < 100


def test_progress_rises_to_one():
    shares = []
    advise(HAND, Seat.FIRST, rules=TERZIGLIO, progress=shares.append, **QUICK)
    assert shares == sorted(shares)
    assert (shares[0] < 0.5, shares[-1]) == (True, 1)
