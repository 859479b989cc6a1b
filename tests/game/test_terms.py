import pytest

from calabresella.game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Card,
    Deal,
    IllegalError,
    Seat,
    Sight,
    parse_hand,
)
from calabresella.game.house_rules import rules_from_dict

DEAL = Deal.parse("AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ")  # The stock has 3 points.


def terziglio(**settings):
    return rules_from_dict({"base": "terziglio", **settings})


@pytest.mark.parametrize(
    ("terms", "calls", "exchanges", "is_blind", "sight"),
    [
        (BRITANNICA.terms(), 2, True, True, Sight.EVERYONE),
        (FOSTER.terms(), 2, True, True, Sight.EVERYONE),
        (TERZIGLIO.terms("chiamo"), 28, True, False, Sight.EVERYONE),
        (TERZIGLIO.terms(), 0, True, False, Sight.SOLOIST),
        (TERZIGLIO.terms("solissimo"), 0, False, False, Sight.NOBODY),
        (terziglio(stock_shown=True).terms("solo"), 0, True, False, Sight.EVERYONE),
        (terziglio(stock_shown=True).terms("solissimo"), 0, False, False, Sight.NOBODY),
    ],
)
def test_who_calls_exchanges_and_sees(terms, calls, exchanges, is_blind, sight):
    assert len(terms.callable_cards(parse_hand("2J74.AKQ.32.3K6"))) == calls
    assert (terms.exchanges, terms.is_blind, terms.stock_seen_by) == (exchanges, is_blind, sight)


@pytest.mark.parametrize(
    ("terms", "points", "cappotto", "paid"),
    [
        (BRITANNICA.terms(), 35, False, 35),
        (FOSTER.terms(), 20, False, 5),
        (FOSTER.terms(), 0, False, -70),
        (rules_from_dict({"base": "foster", "cappotto": 3}).terms(), 35, False, 105),
        (TERZIGLIO.terms("chiamo"), 17, False, -1),
        (TERZIGLIO.terms("solo"), 18, False, 2),
        (TERZIGLIO.terms("solissimo"), 35, True, 8),
        (terziglio(points_to_win=21).terms(), 20, False, -2),
        (terziglio(points_to_win=21).terms(), 21, False, 2),
        (terziglio(points_to_win=5, discard_to_soloist=True).terms(), 6, True, -4),
        (terziglio(cappotto=3).terms(), 0, True, -6),
    ],
)
def test_payment(terms, points, cappotto, paid):
    assert terms.payment(points, 35, cappotto=cappotto) == paid


def test_the_points_to_win_are_a_positions_target():
    assert DEAL.start(rules=terziglio(points_to_win=21)).target == 21


def test_the_discard_may_be_the_soloists_from_the_start():
    start = DEAL.start(rules=rules_from_dict({"discard_to_soloist": True}))
    assert (start.taken, start.prize, start.points_left) == (3, 3, 32)
    assert (start.with_discard(7).taken, start.with_discard(7).prize) == (7, 3)
    assert (DEAL.start().with_discard(7).taken, DEAL.start().with_discard(7).prize) == (0, 10)


def test_an_endings_points_taken_then_include_the_discard():
    ending, rules = Deal.parse("A... 2... .4.."), rules_from_dict({"discard_to_soloist": True})
    assert ending.start(rules=rules, taken=29, discard_points=4).taken == 29
    with pytest.raises(IllegalError, match="include the discard's 4"):
        ending.start(rules=rules, taken=3, discard_points=4)


def test_a_rare_setting_is_named_only_when_it_is_set():
    assert terziglio(cappotto=2, stock_shown=False).as_settings() == TERZIGLIO.as_settings()
    rules = terziglio(cappotto=3, points_to_win=19, discard_to_soloist=True, stock_shown=True)
    assert len(rules.rare_settings()) == 4
    assert rules_from_dict(rules.as_settings()) == rules


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"points_to_win": 20}, "means nothing in britannica"),
        ({"base": "terziglio", "points_to_win": 36}, "from 1 to 35"),
        ({"base": "foster", "cappotto": 0}, "from 1 to"),
        ({"discard_to_soloist": True, "discard_counts": False}, "keep one"),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused(settings, words):
    with pytest.raises(IllegalError, match=words):
        rules_from_dict(settings)


@pytest.mark.parametrize(
    ("call", "holder", "words"),
    [
        (Card.S3, "stock", "only from first or dealer"),
        (Card.H3, Seat.DEALER, "only from the stock"),
        (Card.S3, Seat.SECOND, "from second"),
    ],
)
def test_the_called_card_must_have_been_where_it_is_said(call, holder, words):
    with pytest.raises(IllegalError, match=words):
        DEAL.exchange_rules(Seat.SECOND, FOSTER.terms()).check_supplier(call, holder)
