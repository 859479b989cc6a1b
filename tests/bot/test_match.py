import json
from dataclasses import replace

import pytest

from calabresella.bot.bots import Bot, Strength
from calabresella.bot.match import BotMatch
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Card, IllegalError, InputError, Seat
from calabresella.text import Message
from calabresella.views import match as told
from calabresella.views.data.match import match_text, parse_match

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
        ({"deals": [{"deal": DEAL, "moves": ["S3"]}]}, "Deal 1: .*not a bid"),
        ({"deals": [{"deal": DEAL, "moves": ["boh"]}]}, "boh"),
        ({"deals": [{"deal": DEAL, "moves": []}] * 2}, "deal 1 is not finished"),
        ({"deals": [{"deal": DEAL, "moves": ["pass"] * 3}] * 2, "length": 1}, "is over"),
    ],
)
def test_a_damaged_match_is_refused_with_the_place_of_the_damage(damage, words):
    with pytest.raises(InputError, match=f"match.*{words}"):
        parse_match(json.dumps(json.loads(match_text(BotMatch())) | damage))
