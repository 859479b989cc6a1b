"""What a page asks a player about a game that he enters from his own seat."""

import pytest

from calabresella.game import Seat
from tests.pages import played_game

HAND = "S3 S2 SA H3 H2 HA D2 DA DK C3 C2 CA"


@pytest.fixture
def entry(ask):
    return lambda told, **change: ask("entry", address={"hand": HAND} | told, **change)


@pytest.mark.parametrize(
    ("told", "parts"),
    [
        ({"about": "bid"}, ""),
        ({"call": "D3", "from": "second"}, "call from give stock discard play"),
        ({"call": "D3", "from": "stock"}, "call from stock discard play"),
        ({"call": "D3", "from": "dealer", "about": "exchange"}, "call from give put-out stock"),
        ({"call": "D3", "seat": "second"}, "call from stock take play"),
        ({"call": "S3", "seat": "2"}, "call give stock take play"),
        ({"rules": "Terziglio"}, "stock discard play"),
        ({"rules": "terziglio", "seat": "dealer"}, "play"),
        ({"rules": "terziglio", "contract": "solissimo"}, "play"),
        ({"rules": "foster", "contract": "solissimo"}, "call stock discard play"),
        (
            {"rules": "terziglio", "contract": "chiamo", "call": "S4", "from": "second"},
            "call from stock give discard play",
        ),
    ],
)
def test_a_player_is_asked_only_for_what_he_could_have_seen(entry, told, parts):
    assert list(entry(told)["parts"]) == ["hand", *parts.split()]


def test_the_soloist_may_pick_only_legal_cards(entry):
    told = {"call": "D3", "from": "second", "give": "CA", "stock": "S4"}
    assert entry(told | {"part": "call"})["offered"] == ["D3", "none"]
    assert {*entry(told | {"part": "discard"})["offered"]} == {*HAND.split(), "D3", "S4"} - {"CA"}
    assert {*entry(told)["offered"]}.isdisjoint([*HAND.split(), "D3"])


def test_a_call_that_is_corrected_asks_again_who_answered_it(entry):
    told = {"seat": "second", "call": "D3", "from": "dealer", "part": "call"}
    state = entry(told, pick="S4")
    assert (state["part"], state["offered"]) == ("from", ["dealer", "stock"])


@pytest.mark.parametrize("change", [{"typed": "7654.7654.7654."}, {"typed": ""}, {"pick": "S3"}])
def test_another_hand_forgets_the_last_deals_exchange(entry, change):
    told = {"about": "exchange", "call": "none", "put-out": "CA", "stock": "SK SQ SJ HK"}
    assert entry(told)["address"].items() >= told.items()
    assert entry(told | {"part": "hand"}, **change)["address"].keys() & told.keys() == {"about"}


def test_a_slip_in_the_hand_is_corrected_without_losing_the_play(ask):
    game = played_game()
    hand, play = game.deal.hand(Seat.DEALER), " ".join(game.play[:12])
    slipped = " ".join(hand.without(game.play[4]).plus(game.deal.stock[0]))
    state = ask(
        "entry", address={"rules": "terziglio", "seat": "dealer", "hand": slipped, "play": play}
    )
    assert (len(state["moves"]), state["pending"]) == (4, [*game.play[4:12]])
    state = ask("entry", address=state["address"], keys={"part": "hand"}, pick=game.deal.stock[0])
    state = ask("entry", address=state["address"], pick=game.play[4])
    assert (len(state["moves"]), state["address"]["play"]) == (12, play)


@pytest.mark.parametrize(
    ("text", "cards", "is_faulty"),
    [("3A..K.", "S3 SA DK", False), ("3A.4", "S3 SA H4", False), ("3Z...", "S3", True)],
)
def test_ones_own_hand_is_read_as_it_is_typed(entry, text, cards, is_faulty):
    state = entry({}, typed=text)
    assert (state["address"]["hand"], bool(state["fault"])) == (cards, is_faulty)
