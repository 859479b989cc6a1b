from dataclasses import replace
from statistics import mean, stdev

import pytest

from calabresella.bot.bots import Bot
from calabresella.bot.duplicate import duplicate
from calabresella.game import BRITANNICA, TERZIGLIO, Deal, GameState, InputError, Record, Seat
from calabresella.game.state import play_out
from tests.bot.games import cut, finished

CLUB, BEGINNER = Bot(strength="club"), Bot(strength="beginner")
DEALS = [Deal.random(seed) for seed in range(6)]


def records(count):
    return [finished("britannica", seed).record for seed in range(count)]


def test_a_player_is_level_with_himself_in_every_deal():
    assert duplicate(CLUB, CLUB, DEALS, TERZIGLIO) == (0, 0)
    assert duplicate(CLUB, CLUB, records(2)) == (0, 0)


def test_whole_games_compare_the_lone_players_gain_as_his_seat_goes_round():
    def gain(deal, seat, lone, other):
        players = dict.fromkeys(Seat, other) | {seat: lone}
        return play_out(GameState(deal, TERZIGLIO), players).payments[seat]

    seated = zip(DEALS, [*Seat, *Seat], strict=True)
    gaps = [gain(*each, CLUB, BEGINNER) - gain(*each, BEGINNER, CLUB) for each in seated]
    found = duplicate(CLUB, BEGINNER, iter(DEALS), TERZIGLIO)
    assert any(gaps)
    assert found == pytest.approx((mean(gaps), stdev(gaps) / 6**0.5))
    assert duplicate(BEGINNER, CLUB, DEALS, TERZIGLIO) == (-found.margin, found.stderr)


def test_records_compare_the_soloists_points_from_the_first_lead():
    def points(record, lone, other):
        players = dict.fromkeys(Seat, other) | {record.soloist: lone}
        return play_out(GameState.from_record(cut(record, 0)), players).result.points

    gaps = [points(each, CLUB, BEGINNER) - points(each, BEGINNER, CLUB) for each in records(4)]
    assert any(gaps)
    assert duplicate(CLUB, BEGINNER, records(4)).margin == pytest.approx(mean(gaps))


def test_the_club_player_beats_the_beginner():
    margin, stderr = duplicate(CLUB, BEGINNER, records(30))
    assert margin > 2 * stderr


@pytest.mark.parametrize(
    ("deals", "rules", "words"),
    [
        (lambda: DEALS[:1], None, "2 deals"),
        (lambda: [DEALS[0], *records(1)], None, "only deals"),
        (lambda: [*records(1), DEALS[0]], None, "only deals"),
        (lambda: [Record(deal=deal) for deal in DEALS], None, "no exchange"),
        (lambda: records(2), replace(BRITANNICA, last_trick=0), "own rules"),
    ],
)
def test_what_cannot_be_compared_is_refused(deals, rules, words):
    with pytest.raises(InputError, match=words):
        duplicate(CLUB, BEGINNER, deals(), rules)


def test_something_that_is_no_player_is_named():
    with pytest.raises(TypeError, match="choose"):
        duplicate(Bot(strength="club"), None, [Deal.random(1), Deal.random(2)])
