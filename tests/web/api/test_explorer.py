"""The explorer's state: typed deals, the exchange, and the tree of lines."""

import pytest

from calabresella.game import Deal, Pack
from calabresella.web.api.entry import typed_deal
from tests.pages import ENDING, QUICK_DEAL

HANDS = Deal.parse("3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ").hands
FORMS = {
    "dotted": [str(hand) for hand in HANDS],
    "listed": [" ".join(hand) for hand in HANDS],
    "signs": [" ".join(map("".join, zip("♠♥♦♣", str(h).split("."), strict=True))) for h in HANDS],
}
GAME = {"deal": QUICK_DEAL, "discard": "S4 HK H4 D5", "play": "S7 H7 S6 D2 D7 D6"}


@pytest.fixture
def explore(ask):
    return lambda address, **change: ask("explore", address=address, **change)


@pytest.mark.parametrize("hands", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}\n{}",
        "{} / {} / {}",
        "first: {}\nsecond: {}\ndealer: {}",
        "dealer: {2} second: {1} first: {0}",
        "primo: {}\nsecondo: {}\nmazziere: {}",
    ],
)
def test_no_card_of_a_half_typed_deal_is_drawn_in_the_wrong_hand(hands, form):
    text = form.format(*hands)
    for length in range(len(text) + 1):
        drawn, _ = typed_deal(text[:length], Pack.FRENCH)
        for own, hand in zip(drawn, HANDS, strict=False):
            assert {*own} <= {*hand}, text[:length]
        typed = [hand for hand, words in zip(HANDS, hands, strict=True) if words in text[:length]]
        assert {*typed} <= {*drawn}, text[:length]


def test_a_typed_deal_is_kept_in_a_form_that_both_packs_read_alike(explore):
    state = explore({"step": "deal", "deal": "C2 / C3 / C4"})
    assert state["address"]["deal"] == "...2 ...3 ...4"
    assert explore({"step": "deal", "deal": "3.A.. ..x."})["hands"]["second"] == ["D4"]
    assert "Italian" in explore({"step": "deal", "deal": "3B"})["fault"]


def test_an_address_is_kept_as_far_as_it_is_good(explore):
    spelt = explore({"step": "deal", "deal": ENDING, "soloist": "2", "rules": "Foster"})["address"]
    assert (spelt["soloist"], spelt["rules"]) == ("second", "foster")
    state = explore(GAME | {"play": "S7 H7 C3 S3", "lines": "{"})
    assert (state["address"]["play"], state["address"]["discard"]) == ("S7 H7", GAME["discard"])
    assert "must follow spades" in explore(GAME | {"play": "S7 H7 C3"})["warning"]
    assert explore({"deal": "3A7", "step": "review"})["step"] == "deal"
    assert explore({"deal": ENDING, "step": "exchange"})["step"] == "play"


def test_an_exchange_is_made_a_step_at_a_time(explore):
    told = {"deal": QUICK_DEAL, "step": "exchange", "call": "D3"}
    called = explore(told)
    assert (called["calls"], called["must_give"]) == (["D3", "C3"], True)
    assert called["pickable"] == called["board"]["start"]["hands"]["first"]
    given = explore(told | {"give": "S7", "discard": "S4"})
    assert {"D3", "S4"} <= set(given["pickable"])
    assert "S7" in given["board"]["start"]["hands"]["second"]
    assert "play" not in given["steps"]
    assert "stock itself" in explore(told | {"give": "S7", "discard": "S4 H4 D5 D4"})["fault"]
    chiamo = explore(told | {"rules": "terziglio", "contract": "chiamo", "give": "S4"})["board"]
    assert (chiamo["stock"], chiamo["start"]["hands"]["second"][0]) == (["H4", "D5", "D4"], "S4")


def test_another_card_starts_a_line_and_can_keep_the_cards_that_followed(explore):
    tried = explore(GAME, keys={"play": "S7 HQ"})
    assert [(line["path"], line["cards"]) for line in tried["lines"]] == [([0], 6), ([0, 1], 2)]
    assert tried["repair"] == "S7 HQ S6 D2 D7 D6"
    back = explore(tried["address"], keys={"play": "S7 H7"})["address"]
    assert (back["play"], back["at"]) == (GAME["play"], "2")
    assert "lines" not in explore(tried["address"], delete=True)["address"]


def test_an_edit_keeps_what_is_still_legal_and_undoing_it_finds_the_game_again(explore):
    def edited(address, **keys):
        draft = explore(address, keys={"step": "deal"})["address"]
        return explore(draft | keys, keys={"step": "play"})["address"]

    assert edited(GAME, rules="foster")["play"] == GAME["play"]
    other = edited(GAME, soloist="second")
    assert other.keys().isdisjoint(["play", "discard"])
    assert edited(other, soloist="first").items() >= GAME.items()
