import json
from dataclasses import replace
from datetime import date

import pytest

from calabresella.bot.bots import Bot, Strength, evaluate_hint
from calabresella.bot.match import BotMatch
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Card,
    GameState,
    IllegalError,
    InputError,
    Record,
    Seat,
)
from calabresella.text import Message
from calabresella.views import match as told
from calabresella.views.data.match import match_text, parse_match
from calabresella.views.hints import hint_in_words

HOUSE = replace(FOSTER, name="club.toml", last_trick=0, soloist_leads=True)


def steps(rules, seed=0, length=3):
    """Every state of a match in which a beginner takes the person's seat too."""
    match = BotMatch(rules, seed, Strength.BEGINNER, length=length)
    while not match.is_over:
        yield match
        if match.is_deal_over:
            match = match.next_deal()
        elif match.is_players_turn:
            match = match.after(Bot(strength=Strength.BEGINNER).choose(match.observation))
        else:
            match = match.after(match.reply())
    yield match


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO, HOUSE])
def test_a_match_is_read_back_as_it_was_at_any_point(rules):
    states = list(steps(rules, length=2))
    for match in [*states[:9], *states[::-11]]:
        assert parse_match(match_text(match)) == match


def test_the_deal_passes_to_the_left_and_the_score_follows_the_players():
    *_, match = steps(BRITANNICA)
    seats = [Seat.FIRST, Seat.DEALER, Seat.SECOND]
    assert list(map(match.seat_in, (1, 2, 3))) == seats
    assert len({state.deal for state in match.finished}) == 3
    for player, score in enumerate(match.score):
        deals = zip(match.finished, seats, strict=True)
        assert score == sum(state.payments[seat.after(player)] for state, seat in deals)
    assert any(match.score)
    with pytest.raises(IllegalError, match="over"):
        match.next_deal()


def cards_in(value):
    if isinstance(value, Message):
        return cards_in(list(value.values.values()))
    if isinstance(value, list | tuple):
        return set().union(*map(cards_in, value))
    return {value} if isinstance(value, Card) else set()


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO])
def test_the_words_name_no_card_that_he_has_not_seen(rules):
    states, named = list(steps(rules, seed=1, length=6)), set()
    for before, after in zip(states, states[1:], strict=False):  # noqa: RUF007
        if before.number == after.number:
            state, seat = after.played[-1], after.seat
            seen = {
                *state.deal.hand(seat),
                state.call,
                *state.play,
            }
            if state.contract in (None, "chiamo") or seat is state.soloist:
                seen |= set(state.deal.stock)
            if state.call and state.deal.holder(state.call) is seat:
                seen.add(state.give)
            said = told.happened(before.observation, after.observation)
            named |= (cards := cards_in([*said, *told.recap(after.observation)]))
            assert cards <= seen
    assert len(named) == 40


DEAL = "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"match": 2}, "newer format"),
        ({"seed": "x"}, "seed"),
        ({"strength": None}, "strength"),
        ({"house_rules": []}, "house_rules"),
        ({"length": 0}, "at least one deal"),
        ({"deals": []}, "deals"),
        ({"deals": [{"deal": DEAL, "moves": ["S3"]}]}, "Deal 1: .*not a move"),
        ({"deals": [{"deal": DEAL, "moves": ["boh"]}]}, "boh"),
        ({"deals": [{"deal": DEAL, "moves": []}] * 2}, "deal 1 is not finished"),
        ({"deals": [{"deal": DEAL, "moves": ["pass"] * 3}] * 2, "length": 1}, "is over"),
    ],
)
def test_a_damaged_match_is_refused_with_the_place_of_the_damage(damage, words):
    with pytest.raises(InputError, match=f"match.*{words}"):
        parse_match(json.dumps(json.loads(match_text(BotMatch())) | damage))


def test_a_second_try_is_saved_and_leaves_the_score_alone():
    *_, match = steps(BRITANNICA, length=1)
    tried = match.taken_back(1, 0)
    assert (tried.state.moves, tried.is_over) == ((), False)
    while not tried.is_deal_over:
        tried = tried.after(tried.state.legal_moves[-1])
        assert parse_match(match_text(tried)) == tried
    assert tried.state.payments != match.state.payments
    assert (tried.score, tried.without_retry()) == (match.score, match)
    with pytest.raises(IllegalError, match="not finished"):
        BotMatch().taken_back(1, 0)


def test_a_match_that_was_read_before_plays_only_its_new_deal_again(monkeypatch):
    *_, earlier, match = steps(BRITANNICA, seed=5)
    parse_match(match_text(earlier))
    after, deals = GameState.after, set()
    monkeypatch.setattr(
        GameState, "after", lambda game, move: deals.add(game.deal) or after(game, move)
    )
    assert parse_match(match_text(match)) == match
    assert deals == {match.state.deal}


def test_the_deals_of_the_day_depend_on_the_date_alone():
    today = BotMatch.daily(date(2027, 1, 2), HOUSE)
    assert (today.rules, today.length, parse_match(match_text(today))) == (FOSTER, 5, today)
    assert str(today.state.deal) == "32QJ.K54.2.3AQ6 A4.32J7.AKQ.275 765.Q.3J764.KJ4"
    assert BotMatch.daily(date(2027, 1, 3)).state.deal != today.state.deal


@pytest.mark.slow
def test_a_player_who_does_as_the_expert_does_ties_with_him():
    match = BotMatch.daily(date(2027, 1, 2))
    while not match.is_deal_over:
        expert = Bot(match.seed).choose
        match = match.after(expert(match.observation) if match.is_players_turn else match.reply())
    gain = f"{match.score[0]:+}"
    assert told.score_grid(match).rows[-1] == ["Total", gain, gain]
    assert told.shared_line(match).count(gain) == 3


def test_a_hint_gives_its_reason_and_its_odds():
    record = Record.parse("32AKQ.32A.32.54 J76.KQJ.AKQ.32A 54.765.J76.KQJ7", play="C4 C3")
    hint = hint_in_words(evaluate_hint(record.seen_by(Seat.DEALER)))
    assert "partner is winning" in hint
    assert "%" in hint
