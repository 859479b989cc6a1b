"""The rules on which clubs differ, from the rule file to the exact answers and the bot."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.analysis.exchange import best_exchange, rank_exchanges
from calabresella.analysis.solve import evaluate
from calabresella.bot.bots import Bot
from calabresella.engine import PLACES, Layouts, Solver, card_results, cards_at
from calabresella.game import (
    TERZIGLIO,
    Account,
    Card,
    Contract,
    Deal,
    Exchange,
    GameState,
    IllegalError,
    InputError,
    Rank,
    Record,
    Result,
    Seat,
    Side,
    parse_hand,
)
from calabresella.game.house_rules import rules_from_dict
from tests.game.test_state import random_game
from tests.strategies import club_rules

# The stock is ♥4 ♦6 ♦5 ♣4. Long suits make each solve quick.
DEAL = Deal.parse("3AKJ764.2K5..A6 2Q.3AQJ76.4.3K7 5..32AKQJ7.2QJ5")
# First holds all four threes, and the stock is ♥2 ♦6 ♦5 ♣4.
THREES = Deal.parse("3AKJ764.3K5.3.3 2Q.AQJ764.4.AK7 5..2AKQJ7.2QJ65")
# First must lose a club, but in a trick without points.
STRONG = Deal.parse("32A.32A.32A.324 KQJ.KQJ.KQJ.765 7654.7654.7654.")
# Some of first's discards take every point, and others do not.
MIDDLING = Deal.parse("32AKQJ7.32A.3.3 65.KQJ76.2AK.2A 4.54.QJ76.KQJ76")
SOLVER = Solver(1, 32)


def club(**settings):
    return rules_from_dict({"base": "terziglio", **settings})


HIGHEST, BY_POINTS = club(calls="highest"), club(cappotto_is="points")


def chiamo(deal, rules, *moves):
    state = GameState(deal, rules)
    for move in ("chiamo", "pass", "pass", *moves):
        state = state.after(move)
    return state


@given(club_rules())
def test_they_survive_a_rule_file(rules):
    assert rules_from_dict(rules.as_settings(), rules.name) == rules


def test_the_defaults_are_not_stored():
    spelled_out = club(
        give_shown=False, cappotto_is="tricks", calls="Any", opening_lead={"solo": "first"}
    )
    assert spelled_out.as_settings() == TERZIGLIO.as_settings()
    assert club(opening_lead=dict.fromkeys(Contract, "soloist")) == club(opening_lead="soloist")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"calls": "three"}, '"any" or "highest"'),
        ({"cappotto_is": 35}, "cappotto_is.*not 35"),
        ({"opening_lead": {"solo": "dealer"}}, "opening_lead.solo"),
        ({"opening_lead": {"solo": True}}, "opening_lead.solo"),
        ({"opening_lead": {"dividete": "first"}}, "not supported"),
        ({"opening_lead": {"chiamo": "first", "chiedo": "soloist"}}, "twice"),
        ({"base": "foster", "opening_lead": {"solo": "soloist"}}, "needs base"),
        ({"base": "foster", "calls": "highest"}, "needs base"),
        ({"base": "foster", "cappotto_is": "points"}, "needs base"),
    ],
)
def test_a_bad_setting_is_refused(settings, words):
    with pytest.raises(InputError, match=words):
        club(**settings)


@pytest.mark.parametrize("contract", Contract)
def test_the_soloist_leads_only_in_the_contracts_named(contract):
    rules = club(opening_lead={"solissimo": "soloist"})
    leader = Seat.DEALER if contract is Contract.SOLISSIMO else Seat.FIRST
    record = Record(deal=DEAL, rules=rules, soloist=Seat.DEALER, contract=contract)
    assert record.start().leader is record.seen_by(Seat.SECOND).to_act is leader


def test_one_players_account_is_read_with_the_contracts_own_leader():
    rules = club(opening_lead={"solissimo": "soloist"})
    state = GameState(DEAL, rules).after("pass").after("pass").after("solissimo")
    while state.to_act:
        state = state.after(state.legal_moves[0])
    told = {"rules": rules, "auction": "pass pass solissimo", "play": " ".join(state.play)}
    assert Record.parse(f"{DEAL.hand(Seat.FIRST)} ? ?", **told).deal == DEAL


@pytest.mark.parametrize("is_shown", [False, True])
def test_the_third_player_sees_a_give_that_is_shown(is_shown):
    state = chiamo(DEAL, club(give_shown=is_shown), "H3", "C6", DEAL.stock)
    seen = state.seen_by(Seat.DEALER)
    assert seen.give == (Card.C6 if is_shown else None)
    assert seen.hand == DEAL.hand(Seat.DEALER)
    assert (seen.whereabouts[Card.C6] == {Seat.SECOND}) is is_shown


def test_he_calls_the_highest_rank_that_he_lacks():
    assert chiamo(DEAL, HIGHEST).legal_moves == ("H3", "D3", "C3")
    assert chiamo(THREES, HIGHEST).legal_moves == ("S2", "H2", "D2", "C2")
    calls = HIGHEST.terms(Contract.CHIAMO).callable_cards
    assert calls(parse_hand("32A7.32.32.3276")) == ("HA", "DA", "CA")
    with pytest.raises(IllegalError, match="may call ♥3 ♦3 ♣3"):
        chiamo(DEAL, HIGHEST, "S2")


def test_a_call_of_a_two_shows_the_threes():
    moves = ("S2", "S4", THREES.stock)
    seen, unruled = (
        chiamo(THREES, each, *moves).seen_by("dealer") for each in (HIGHEST, TERZIGLIO)
    )
    assert seen.implied == parse_hand("3.3.3.3")
    assert not unruled.implied
    layouts, rng = Layouts(seen), Random(0)
    # Second can hold only what he was given: one card of the threes and the stock.
    his = {*seen.implied, *THREES.stock}
    assert {len(his & {*cards_at(layouts.uniform(rng), Seat.SECOND)}) for _ in range(200)} == {0, 1}


def test_an_ally_who_holds_a_three_knows_that_no_two_was_called():
    told = {"soloist": "first", "contract": "chiamo", "call": Card.S2, "stock": DEAL.stock}
    with pytest.raises(IllegalError, match="cannot have called"):
        Account.parse(f"? ? {DEAL.hand(Seat.DEALER)}", rules=HIGHEST, **told).seen_by("dealer")


def test_no_call_needs_a_card_in_the_stock_that_he_may_call():
    question = {"rules": HIGHEST, "contract": Contract.CHIAMO, "solver": SOLVER}
    assert set(rank_exchanges(DEAL, **question).calls) == {"H3", "D3", "C3"}
    assert set(rank_exchanges(THREES, **question).calls) == {None, "S2", "D2", "C2"}
    with pytest.raises(IllegalError, match="must call"):
        best_exchange(DEAL, call="none", **question)
    with pytest.raises(IllegalError, match="must call"):
        DEAL.start(Seat.FIRST, Exchange(DEAL.stock), rules=HIGHEST, contract=Contract.CHIAMO)


@settings(max_examples=60, deadline=None)
@given(club_rules(), st.randoms(use_true_random=True))
def test_what_a_seat_infers_is_true(rules, rng):
    states = [state for state in random_game(rules, rng) if state.position][:-1]
    for state in rng.sample(states, min(len(states), 2)):
        truth = dict(zip(PLACES, [*state.position.hands, state.record.discarded], strict=True))
        for seat in Seat:
            layouts = Layouts(state.seen_by(seat))
            assert all(place in layouts.possible[card] for place in PLACES for card in truth[place])


def payment_by_minimax(position):
    """Straight from the written rule: the stake, doubled for all the thirds or none."""
    if position.is_over:
        stake = 2 if position.taken >= 18 else -2
        return stake * (2 if position.taken in (0, 35) else 1)
    choose = max if position.side(position.to_play) is Side.SOLOIST else min
    return choose(payment_by_minimax(position.play(card)) for card in position.legal_cards)


def test_a_cappotto_by_points_agrees_with_plain_minimax():
    rng, paid = Random(3), set()
    for _ in range(120):
        position = Deal.random(rng).start(rules=BY_POINTS)
        while position.tricks_left > 3:
            position = position.play(rng.choice(position.legal_cards))
        # One side has every third so far, though both have won tricks.
        position = replace(position, taken=rng.choice([0, 35 - position.points_left]))
        expected = {card: payment_by_minimax(position.play(card)) for card in position.legal_cards}
        results = card_results(SOLVER, position)
        assert {card: result.payment for card, result in results.items()} == expected
        assert all(result.cappotto == (abs(result.payment) == 4) for result in results.values())
        paid.update(expected.values())
    assert paid == {-4, -2, 2, 4}


def test_all_the_points_without_all_the_tricks_double_only_by_points():
    results = [evaluate(STRONG.start(rules=each), solver=SOLVER) for each in (TERZIGLIO, BY_POINTS)]
    assert results == [Result(35, 2, cappotto=False), Result(35, 4, cappotto=True)]


@pytest.mark.parametrize("more", [{}, {"discard_counts": False}, {"discard_to_soloist": True}])
def test_the_best_discard_by_points_agrees_with_trying_each(more):
    rules, deal = club(cappotto_is="points", **more), MIDDLING
    results = [
        evaluate(deal.start(Seat.FIRST, Exchange(discard), rules=rules), solver=SOLVER)
        for discard in combinations(deal.hand(Seat.FIRST).plus(*deal.stock), 4)
    ]
    best = best_exchange(deal, rules=rules, solver=SOLVER)
    assert (best.payment, best.points) == max((each.payment, each.points) for each in results)
    assert {2, 4} <= {each.payment for each in results}


@pytest.mark.parametrize("seed", range(3))
def test_the_bot_plays_by_them(seed):
    rules = club(
        calls="highest", give_shown=True, cappotto_is="points", opening_lead={"chiamo": "soloist"}
    )
    state = GameState(Deal.random(Random(seed)), rules).after("pass").after("chiamo").after("pass")
    bot = Bot(seed, SOLVER, "club")
    while state.to_act:
        state = state.after(bot.choose(state.seen_by(state.to_act)))
    assert state.call.rank is Rank.THREE
    assert state.seen_by(Seat.FIRST).plays[0][0] is Seat.SECOND
