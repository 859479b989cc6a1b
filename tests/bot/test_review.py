import pytest

from calabresella.analysis.review import review
from calabresella.bot.blind_exchange import compare_exchange
from calabresella.bot.cards import advise_card
from calabresella.bot.review import HiddenVerdict, is_worse_blind, review_hidden
from calabresella.engine import Solver
from calabresella.game import TERZIGLIO, Card, Contract, Deal, Record, Seat, parse_cards, parse_hand
from tests.bot.games import GAMES, cut, finished, seen_by

SOLVER = Solver(1, 8)
STRONG = Deal.parse("32AKQ.32A.32.54 J76.KQJ.AKQ.32A 54.765.J76.KQJ7")


@pytest.mark.parametrize(
    ("is_worse", "cost", "verdict"),
    [(0, 0, "sound"), (1, 1, "error"), (1, 0, "lucky"), (0, 1, "unlucky")],
)
def test_verdicts(is_worse, cost, verdict):
    assert HiddenVerdict.of(is_worse=is_worse, cost=cost) == verdict


@pytest.mark.slow
def test_each_card_of_a_seat_is_judged_by_what_he_saw():
    record = finished("solissimo", 1).record
    seat = record.soloist.after()
    hidden = review_hidden(review(record, solver=SOLVER), samples=16, seats=[seat], solver=SOLVER)
    judged = [each for each in hidden.plays if each]
    assert [each.play.seat for each in judged] == [seat] * 12
    for each in judged:
        assert (each.verdict in ("error", "unlucky")) is each.play.is_mistake
        assert each.wise and set(each.wise) <= set(each.play.cards)
        assert each.verdict in ("sound", "unlucky") or each.play.card not in each.wise


@pytest.mark.parametrize(
    ("ace", "verdict"), [("CA", HiddenVerdict.ERROR), ("DA", HiddenVerdict.LUCKY)]
)
def test_an_ace_thrown_to_the_enemy_is_an_error_unless_it_was_lost_anyway(ace, verdict):
    record = Record(deal=STRONG, play=parse_cards(f"S3 S6 S4 S2 S7 S5 SA SJ C7 SK {ace}"))
    played = review(record, solver=SOLVER)
    last = review_hidden(played, samples=16, seats=[Seat.SECOND], solver=SOLVER).plays[-1]
    assert last.verdict is verdict
    assert ace not in last.wise
    assert last.behind > 1


@pytest.mark.parametrize(("discard", "is_worse"), [("32.32..", True), ("...654", False)])
def test_an_exchange_is_judged_without_the_other_hands(discard, is_worse):
    discard = parse_hand(discard).plus(*[Card.D4] * (not is_worse))
    record = Record(deal=STRONG, rules=TERZIGLIO, contract=Contract.SOLO, discard=discard)
    assert compare_exchange(seen_by(record), 14, None, 0, SOLVER).is_worse is is_worse


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in GAMES if game != "solissimo"])
def test_every_kind_of_exchange_is_judged(game):
    record = cut(finished(game).record, 0)
    hidden = review_hidden(review(record, seconds=0.5, solver=SOLVER), samples=4, solver=SOLVER)
    assert hidden.exchange.verdict in ("sound", "unlucky")
    assert hidden.exchange.behind >= 0


def test_only_a_clearly_worse_answer_is_against_the_odds():
    record = Record(deal=STRONG, play=parse_cards("S3 S6 S4 S2 S7 S5 SA SJ C7 SK"))
    best = advise_card(seen_by(record), samples=20, solver=SOLVER).best.card
    assert is_worse_blind(record, [Card.DA], solver=SOLVER)
    assert not is_worse_blind(record, [Card.DA, best], solver=SOLVER)
