from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from calabresella.bot import playing
from calabresella.bot.bot import Bot, Strength, play_out
from calabresella.bot.cards import advise_card
from calabresella.engine import OutOfTime, Solver, Stopped
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    PACK,
    TERZIGLIO,
    Bid,
    Deal,
    GameState,
    Hand,
    IllegalError,
    Seat,
    parse_hand,
)
from calabresella.game.observation import Observation, Stage
from tests.bot.games import GAMES, cut, finished, lookalike, seen_by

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
        ("2J74.AKQ.32.3K6", TERZIGLIO, Bid.CHIAMO),
        ("J76.Q54.765.J64", TERZIGLIO, Bid.PASS),
    ],
)
def test_plain_bids(hand, rules, bid):
    seen = Observation(seat=Seat.FIRST, dealt=parse_hand(hand), rules=rules)
    assert Bot().choose(seen) is bid


def test_a_costly_opening_lead_ends_at_the_same_round_whatever_the_solver(monkeypatch):
    seen, solved, rounds = seen_by(cut(finished("britannica").record, 0)), playing.solved, []

    def counted(layouts, weights, solver, cards):
        results = solved(layouts, weights, solver, cards)
        rounds.append(solver.nodes)
        return results

    monkeypatch.setattr(playing, "solved", counted)
    monkeypatch.setattr(playing, "_may_win", lambda *_: True)
    monkeypatch.setattr("calabresella.bot.bot._LEAD_NODES", 1)
    assert Bot(0, SOLVER).choose_card(seen) is Bot(0, Solver(2, 16)).choose_card(seen)
    one, other = rounds
    assert one == other > 0


def test_the_opening_lead_obeys_the_callers_stop_and_time_limit():
    seen, solver = seen_by(cut(finished("foster").record, 0)), Solver(1, 8)
    with pytest.raises(OutOfTime), solver.time_limit(-1):
        Bot(solver=solver).choose(seen)
    solver.stop()
    with pytest.raises(Stopped):
        Bot(solver=solver).choose(seen)
