from random import Random

import pytest

from calabresella.game import PACK, TERZIGLIO, Contract, Deal, IllegalError, InputError, Seat

HANDS = "3AJ7.2K.AK7.QJ6 2K4.654.32J5.2A Q5.AQJ7.Q.3K754"


def test_the_stock_is_the_four_missing_cards():
    assert Deal.parse(HANDS).stock == ("S6", "H3", "D6", "D4")
    assert Deal.parse(HANDS + " 6.3.64.") == Deal.parse(HANDS)


def test_a_random_deal_uses_the_whole_pack_and_follows_its_seed():
    deal = Deal.random(Random(1))
    assert sorted(card for hand in (*deal.hands, deal.stock) for card in hand) == list(PACK)
    assert deal == Deal.random(Random(1)) != Deal.random(Random(2))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A... 2...", "3 hands"),
        ("A... A... 2...", "first and second each have ♠A"),
        ("AK... 2... 34...", "second has 1 card, not 2"),
        (HANDS.replace(".2A ", ".2 ")[:-1], "second.* 11 .*dealer.* 11 .*12"),
        ("... ... ...", "first has 0 cards"),
        (HANDS + " 3.3.64.", "stock.*♠3.*no hand, ♠6"),
        (HANDS + " 6.3.6.", "stock.*♠6 ♥3 ♦6:.*4 cards"),
        (HANDS + " 6...", "stock.*♠6:.*4 cards"),
        ("A... 2... 3... .32AK..", "an ending has no stock"),
    ],
)
def test_a_bad_deal_is_refused_by_name(text, words):
    with pytest.raises(InputError, match=words):
        Deal.parse(text)


def test_first_leads_whoever_is_soloist_and_the_stock_is_the_discard():
    start = Deal.parse(HANDS).start(Seat.DEALER)
    assert (start.to_play, start.discard_points, start.points_left) == (Seat.FIRST, 2, 35)


@pytest.mark.parametrize("option", [{"taken": 0}, {"leader": Seat.FIRST}, {"discard_points": 1}])
def test_an_endings_options_are_refused_on_a_full_deal(option):
    with pytest.raises(IllegalError, match="only an ending"):
        Deal.parse(HANDS).start(**option)


def test_an_endings_points_are_checked_against_the_total():
    ending = Deal.parse("A... 2... .4..")
    assert ending.start(taken=29).points_left == 6
    with pytest.raises(IllegalError, match="36 points"):
        ending.start(taken=30)


def test_contracts_belong_to_terziglio():
    assert Deal.parse(HANDS).start(rules=TERZIGLIO).contract is Contract.SOLO
    with pytest.raises(IllegalError, match="belongs to terziglio"):
        Deal.parse(HANDS).start(contract=Contract.SOLO)
