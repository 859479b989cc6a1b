"""What a page asks a player about a game that he enters from his own seat."""

import pytest

HAND = ["S3", "S2", "SA", "H3", "H2", "HA", "D2", "DA", "DK", "C3", "C2", "CA"]


@pytest.fixture
def form(ask):
    usual = {"topic": "card", "seat": "first", "soloist": "first", "hand": HAND}
    return lambda **entered: ask("form", **usual | entered)


@pytest.mark.parametrize(
    ("entered", "parts"),
    [
        ({"topic": "bid"}, ""),
        ({"call": "D3"}, "call give stock discard play"),
        ({"call": "D3", "from": "stock"}, "call stock discard play"),
        ({"call": "D3", "topic": "exchange"}, "call give put-out stock"),
        ({"call": "D3", "seat": "second"}, "call stock take play"),
        ({"call": "S3", "seat": "second"}, "call give stock take play"),
        ({"rules": "terziglio"}, "stock discard play"),
        ({"rules": "terziglio", "seat": "dealer"}, "play"),
        ({"rules": "terziglio", "contract": "solissimo"}, "play"),
        ({"rules": "foster", "contract": "solissimo"}, "call stock discard play"),
    ],
)
def test_a_player_is_asked_only_for_what_he_could_have_seen(form, entered, parts):
    assert list(form(**entered)["parts"]) == ["hand", *parts.split()]


def test_the_soloist_may_pick_only_legal_cards(form):
    parts = form(call="D3", give="CA", stock=["S4"])["parts"]
    assert parts["call"] == ["D3"]
    assert set(parts["discard"]) == {*HAND, "D3", "S4"} - {"CA"}
    assert set(parts["stock"]).isdisjoint(HAND)


def test_an_ally_knows_whether_he_answered_the_call(form):
    assert form(seat="second", call="S3", **{"from": "dealer"})["from"] == "second"
    assert form(seat="second", call="D3", **{"from": "second"})["from"] is None
