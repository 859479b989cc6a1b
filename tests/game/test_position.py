import pytest
from hypothesis import given

from calabresella.game import FOSTER, Deal, IllegalError, Seat
from tests.strategies import named_rules, records

START = Deal.parse("A4.K.. 2.A7.. ..3.32").start(taken=10, discard_points=2)


def test_a_player_follows_suit_if_he_can():
    assert START.play("HK").legal_cards == ("HA", "H7")
    assert START.play("HK H7").legal_cards == ("D3", "C3", "C2")


def test_the_highest_card_of_the_suit_led_wins_and_leads():
    after = START.play("HK H7 D3")
    assert (after.to_play, after.taken) == (Seat.FIRST, 13)
    assert START.play("SA S2 D3").to_play is Seat.SECOND


def test_the_last_trick_brings_three_and_the_discard():
    tricks = list(START.tricks("S4 S2 C2 H7 D3 HK SA HA C3"))
    assert [(trick.winner, trick.points, trick.taken) for trick in tricks] == [
        ("second", 0, 10),
        ("first", 3, 13),
        ("first", 13, 26),
    ]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("D3", "trick 1.*first.*not hold ♦3"),
        ("HK S2", "trick 1.*second.*♠2.*follow hearts.*♥A ♥7"),
        ("S4 S2 C2 H7 D3 HK SA HA C3 C4", "♣4 cannot be played"),
    ],
)
def test_an_illegal_card_is_refused_by_name(cards, words):
    with pytest.raises(IllegalError, match=words):
        START.play(cards)


def test_interchangeable_cards_touch_and_count_the_same():
    deal = Deal.parse("32K74... .32AKQ.. 6.J765..")
    assert list(map(str, deal.start().interchangeable())) == [
        "3...",
        "2...",
        "K...",
        "7...",
        "4...",
    ]
    assert list(map(str, deal.start(rules=FOSTER).interchangeable())) == ["32K...", "7...", "4..."]


@given(records(tricks=[12], rules=named_rules, finished=True))
def test_the_tricks_of_a_game_share_out_35_points(record):
    tricks = list(record.start().tricks(record.play))
    assert sum(trick.points for trick in tricks) == 35
    won = sum(trick.points for trick in tricks if trick.winner is record.soloist)
    assert record.position().taken == won
    assert record.position().to_play is None
