from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from calabresella.bot.advice import advise_card
from calabresella.bot.bots import Bot, Strength, evaluate_hint
from calabresella.engine import OutOfTime, Solver, Stopped
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    PACK,
    TERZIGLIO,
    Bid,
    Card,
    Deal,
    GameState,
    Hand,
    IllegalError,
    Record,
    Seat,
    Suit,
    parse_hand,
)
from calabresella.game.observation import Observation, Stage
from calabresella.game.state import play_out
from tests.bot.games import GAMES, case, cut, finished, lookalike, seen_by

SOLVER = Solver(1, 8)


def assert_no_peeking(game, first_card):
    whole, changed = finished(game).record, 0
    for seat in Seat:
        records = (cut(whole, cards) for cards in range(first_card, 36))
        record = next(each for each in records if each.position().to_play is seat)
        twin = lookalike(record, seat, Random(0))
        changed += twin.deal != record.deal
        one, other = seen_by(record), seen_by(twin)
        assert one == other
        assert advise_card(one, samples=4, solver=SOLVER) == advise_card(other, samples=4)
        assert Bot(3, SOLVER).choose_card(one) == Bot(3).choose_card(other)
    assert changed == len(Seat)


@pytest.mark.parametrize("game", GAMES)
def test_unseen_cards_change_neither_the_advice_nor_the_bots_card(game):
    assert_no_peeking(game, 18)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_nor_do_they_in_the_first_trick(game):
    assert_no_peeking(game, 0)


def redealt(state, seen):
    """The same moves with every card that this seat has not seen dealt elsewhere."""
    known = {*seen.dealt, *(seen.stock or ()), seen.call}
    unseen = [card for card in PACK if card not in known]
    moved = dict(zip(unseen, Random(0).sample(unseen, len(unseen)), strict=True))
    hands = tuple(Hand(moved.get(card, card) for card in hand) for hand in state.deal.hands)
    return replace(state, deal=Deal(hands))


@pytest.mark.parametrize("game", GAMES)
def test_unseen_cards_change_neither_the_bots_bid_nor_its_exchange(game):
    record = replace(finished(game).record, call=None, give=None, discard=None, play=())
    steps = [GameState(record.deal, record.rules), GameState.from_record(record)]
    for state in steps:
        if state.position:
            break
        seen = state.seen_by(state.to_act)
        twin = redealt(state, seen)
        assert twin.deal != state.deal
        assert twin.seen_by(seen.seat) == seen
        move = Bot().choose(seen)
        assert Bot().choose(twin.seen_by(seen.seat)) == move
        if state.stage is not Stage.AUCTION:
            steps.append(state.after(move))
    stages = {"chiamo": "call give discard", "solo": "discard", "solissimo": ""}
    told = " ".join(step.stage for step in steps[1:-1])
    assert told == stages[game] if game in stages else told.endswith("put-out take")


def test_the_stock_is_not_seen_before_the_put_out_or_the_call():
    for game, stage in (("britannica", Stage.PUT_OUT), ("chiamo", Stage.CALL)):
        state = finished(game)
        step = GameState.from_record(
            replace(state.record, call=None, give=None, discard=None, play=())
        )
        for move in state.moves:
            if step.stage is stage:
                break
            step = step.after(move)
        assert (step.stage, step.seen_by(step.soloist).stock) == (stage, None)


@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER, TERZIGLIO], ids=lambda rules: rules.name)
def test_bots_play_a_whole_deal_that_can_be_replayed(rules):
    start = GameState(Deal.random(Random(2)), rules)
    bots = {seat: Bot(0, SOLVER, Strength.BEGINNER) for seat in Seat}
    state = play_out(start, bots | {Seat.DEALER: Bot(0, SOLVER, Strength.CLUB)})
    assert state.stage is Stage.OVER
    assert state.record.position().taken == state.result.points
    assert state.record.auction == state.auction
    assert sum(state.payments.values()) == 0
    assert reduce(GameState.after, state.moves, start) == state


def test_the_bots_stop_for_a_person():
    start = GameState(Deal.random(Random(2)), TERZIGLIO)
    state = play_out(start, {Seat.FIRST: Bot(), Seat.SECOND: Bot()})
    assert (state.stage, state.to_act) == (Stage.AUCTION, Seat.DEALER)
    with pytest.raises(IllegalError, match="not a move at this point"):
        state.after(PACK[0])


@pytest.mark.parametrize(
    ("hand", "rules", "bid"),
    [
        ("32AK.32A.32A.32", BRITANNICA, Bid.PLAY),
        ("J76.Q54.765.J64", BRITANNICA, Bid.PASS),
        ("32AK.32A.32A.32", TERZIGLIO, Bid.SOLISSIMO),
        ("J76.Q54.765.J64", TERZIGLIO, Bid.PASS),
    ],
)
@pytest.mark.parametrize("strength", ["beginner", "expert"])
def test_plain_bids(hand, rules, bid, strength):
    seen = Observation(seat=Seat.FIRST, dealt=parse_hand(hand), rules=rules)
    assert Bot(strength=strength).choose(seen) is bid


@pytest.mark.slow
@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO], ids=lambda rules: rules.name)
def test_a_seed_repeats_a_whole_game_on_any_solver(rules, strength):
    start = GameState(Deal.random(Random(2)), rules)
    one, other = (
        play_out(start, dict.fromkeys(Seat, Bot(5, solver, strength)))
        for solver in (SOLVER, Solver(2, 16))
    )
    assert one.result
    assert one == other


def test_the_only_chance_of_the_stake_comes_before_points():
    seen = seen_by(case("only-chance"))
    assert Bot().choose(seen).suit is Suit.SPADES
    assert evaluate_hint(seen).best.move.suit is Suit.SPADES


def test_the_only_safe_card_is_led():
    seen = seen_by(case("safe-card"))
    assert Bot().choose(seen) is evaluate_hint(seen).best.move is Card.HQ


def test_the_bot_does_not_give_away_an_ace():
    deal = Deal.parse("3A.32AK.2765.A4 Q5.Q6.3AQJ.3J75 2K74.J54.K4.2KQ")
    state = GameState(deal).after("play").after("D3")
    assert Bot().choose(state.seen_by(Seat.FIRST)) not in (Card.CA, Card.SA, Card.HA)


def test_a_long_suit_with_no_entry_is_no_solo():
    dealt, bids = parse_hand("32AKQJ76.54.54."), (Bid.CHIAMO, Bid.PASS)
    assert Bot().choose(Observation(seat=Seat.DEALER, dealt=dealt, rules=TERZIGLIO, bids=bids)) is (
        Bid.PASS
    )


def test_the_beginner_cashes_a_top_card_whatever_his_seed():
    deal = Deal.parse("3654.765.654.76 2AK.32AK.J7.J54 QJ7.QJ4.32AKQ.Q")
    seen = Record(deal=deal).seen_by(Seat.FIRST)
    assert {Bot(seed, strength="beginner").choose(seen) for seed in range(5)} == {Card.S3}


def test_a_hint_obeys_the_callers_stop_and_time_limit():
    seen, solver = seen_by(cut(finished("foster").record, 0)), Solver(1, 8)
    with pytest.raises(OutOfTime), solver.time_limit(-1):
        evaluate_hint(seen, solver)
    solver.stop()
    with pytest.raises(Stopped):
        evaluate_hint(seen, solver)
