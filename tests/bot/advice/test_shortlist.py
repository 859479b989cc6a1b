from random import Random

import pytest

from calabresella.analysis.dealing import random_deals
from calabresella.bot.advice import shortlist
from calabresella.bot.advice.plan import Declaration
from calabresella.bot.advice.question import Question
from calabresella.game import BRITANNICA, Card, Exchange, Rank, Seat, parse_hand

GAME = Declaration(Seat.FIRST, BRITANNICA, None)


def plans_for(hand, **settled):
    return list(shortlist.plans(Question(game=GAME, hand=parse_hand(hand), **settled)))


@pytest.mark.parametrize(
    "hand", ["32A7.3K5.2QJ.64", "32AKQJ7654.76..", "3A.3K4.3Q5.3765", "32.32.32.32AKQJ"]
)
def test_every_plan_is_legal_whatever_the_answer_to_its_call(hand):
    plans = plans_for(hand)
    assert len(plans) == shortlist.SIZE
    for deal in random_deals(20, seed=1, first=hand):
        for plan in plans:
            answer = (deal.holder(plan.call) or "stock") if plan.call else None
            put_out = dict(plan.exceptions).get(answer, plan.put_out)
            left = Random(0).sample(deal.stock, 4 - len(put_out))
            give = None if answer == "stock" else plan.give
            deal.exchange_rules(Seat.FIRST, BRITANNICA.terms()).check(
                Exchange([*put_out, *left], plan.call, give)
            )


def test_with_four_threes_he_calls_a_two_and_with_all_the_twos_too_nothing():
    assert {plan.call.rank for plan in plans_for("3A.3K4.3Q5.3765") if plan.call} == {Rank.TWO}
    assert {plan.call for plan in plans_for("32.32.32.32AKQJ")} == {None}


def test_the_list_is_varied():
    plans = plans_for("2A7.2K5.2QJ.K64")
    assert len({plan.call for plan in plans}) >= 3
    assert len({plan.give for plan in plans}) >= 2
    assert len({len(plan.put_out) for plan in plans}) >= 2


def test_a_named_call_and_give_fix_that_part():
    plans = plans_for("32A7.3K5.2QJ.64", call=Card.C3, give=Card.SA)
    assert {(plan.call, plan.give) for plan in plans} == {(Card.C3, Card.SA)}


def test_the_favourite_joins_a_three_to_its_two_and_keeps_the_top_cards():
    favourite = plans_for("32A7.3K5.2AQ.64")[0]
    assert favourite.call is Card.D3
    assert all(card.rank > Rank.ACE for card in (favourite.give, *favourite.put_out))
