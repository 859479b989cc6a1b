"""The natural cards, and the exchange by rule of thumb."""

from random import Random

import pytest

from calabresella.analysis.policies import beginner, careful_player
from calabresella.game import BRITANNICA, TERZIGLIO, Contract, Deal, Seat
from tools.played_deals import likely_soloist, rule_of_thumb


@pytest.mark.parametrize(
    ("hands", "play", "beginners", "careful_players"),
    [
        ("3.2.4. 4.4.3. 5.5.2.", "", "S3", "S3"),
        ("K7.4.. 3.3.3. 2.2.2.", "", "S7", "S7"),
        ("7.4.. 6.5.. AJ...", "S7 S6", "SJ", "SA"),
        ("27... 3.5.. A4...", "S7 S3", "S4", "SA"),
        ("7.4.. 36... A4...", "S7", "S3", "S3"),
        ("7.4.. K6... A4...", "S7", "S6", "S6"),
        ("3.4.. .2Q.. A4...", "S3", "HQ", "HQ"),
    ],
    ids=["cash", "long suit", "bank", "smear", "master", "second hand low", "keep a two"],
)
def test_the_natural_cards(hands, play, beginners, careful_players):
    position = Deal.parse(hands).start().play(play)
    assert (beginner(position), careful_player(position)) == (beginners, careful_players)


@pytest.mark.parametrize("contract", [None, *Contract])
def test_the_rule_of_thumb_is_always_legal(contract):
    rng, rules = Random(0), TERZIGLIO if contract else BRITANNICA
    for deal in (Deal.random(rng) for _ in range(50)):
        for seat in Seat:
            exchange = rule_of_thumb(deal, seat, rules.terms(contract))
            hands = deal.start(seat, exchange, rules=rules, contract=contract).hands
            assert list(map(len, hands)) == [12, 12, 12]


def test_the_strongest_hand_plays_and_calls_in_its_best_suit():
    deal = Deal.parse("KQJ.KQJ.KQJ.KQJ 2A765.32A.32.32 3.765.A765.A765")
    assert likely_soloist(deal) is Seat.SECOND
    assert rule_of_thumb(deal, Seat.SECOND).call == "S3"
