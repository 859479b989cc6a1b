import pytest

from calabresella.game import (
    TERZIGLIO,
    Account,
    Card,
    Contract,
    Deal,
    Exchange,
    IllegalError,
    Record,
    Seat,
    parse_cards,
    parse_hand,
)

DEAL = Deal.parse("32AKQ.32A.32.54 J76.KQJ.AKQ.32A 54.765.J76.KQJ7")
EXCHANGE = Exchange("C5 D4 D5 C6", call="C3", give="C4")
KNOWN = {
    "soloist": Seat.FIRST,
    "call": Card.C3,
    "supplier": Seat.SECOND,
    "give": Card.C4,
    "stock": DEAL.stock,
    "take": parse_hand(".4.."),
    "discard": EXCHANGE.discard,
}


def told(seat, **changes):
    return Account.parse(f"{seat}: {DEAL.hand(seat)}", **KNOWN | changes).seen_by(seat)


@pytest.mark.parametrize("seat", Seat)
def test_what_a_seat_tells_equals_what_he_saw_of_the_whole_game(seat):
    seen = Record(deal=DEAL, call=Card.C3, give=Card.C4, discard=EXCHANGE.discard).seen_by(seat)
    assert told(seat) == seen
    assert seen.hand == DEAL.start(Seat.FIRST, EXCHANGE).hand(seat)
    assert (seen.give is None) is (seat is Seat.DEALER)
    assert (seen.discard is None) is (seen.put_out is None) is (seat is not Seat.FIRST)


def test_an_ally_need_not_say_who_answered():
    assert told(Seat.DEALER, supplier=None) == told(Seat.DEALER)


@pytest.mark.parametrize(
    ("contract", "seers"),
    [(Contract.CHIAMO, list(Seat)), (Contract.SOLO, [Seat.FIRST]), (Contract.SOLISSIMO, [])],
)
def test_who_sees_the_stock(contract, seers):
    game = {"soloist": Seat.FIRST, "rules": TERZIGLIO, "contract": contract}
    assert [seat for seat in Seat if Record(deal=DEAL, **game).seen_by(seat).stock] == seers


@pytest.mark.parametrize(
    ("seat", "changes", "fault"),
    [
        (Seat.FIRST, {"supplier": None}, "who handed over ♣3"),
        (Seat.FIRST, {"supplier": Seat.FIRST}, "♣3.*from first.*only from second"),
        (Seat.FIRST, {"supplier": "stock"}, "♣3.*from the stock.*only from second"),
        (Seat.DEALER, {"supplier": "stock"}, "♣3.*from the stock.*only from second"),
        (Seat.FIRST, {"discard": None}, "knows his discard"),
        (Seat.FIRST, {"take": parse_hand("..4.")}, "he took ♥4"),
        (Seat.FIRST, {"call": Card.S3}, "he holds it"),
        (Seat.SECOND, {"give": None}, "got a card for ♣3"),
        (Seat.SECOND, {"give": Card.H4}, "did not hold ♥4"),
        (Seat.SECOND, {"call": Card.C2}, "cannot have called ♣2"),
        (Seat.DEALER, {"supplier": Seat.DEALER}, "♣3.*from dealer.*only from second"),
        (Seat.DEALER, {"stock": None}, "has seen the stock"),
        (Seat.DEALER, {"stock": parse_hand("4.4.54.")}, "both in the stock and"),
        (Seat.DEALER, {"take": None}, "what the soloist took"),
        (Seat.DEALER, {"take": parse_hand("3...")}, "all from the stock"),
        (Seat.DEALER, {"play": parse_cards("D4")}, "first.*cannot hold ♦4"),
        (Seat.DEALER, {"play": parse_cards("S3 S6 C7")}, "dealer played ♣7 but must follow"),
        (Seat.DEALER, {"play": parse_cards("S3 CA S4 S2 S6")}, "second played ♣A but must follow"),
        (Seat.DEALER, {"play": [Card.S3, Card.S3]}, "♠3"),
    ],
)
def test_what_cannot_have_been_seen_is_refused(seat, changes, fault):
    with pytest.raises(IllegalError, match=fault):
        told(seat, **changes)


def test_an_ending_is_refused():
    with pytest.raises(IllegalError, match="an ending does not tell"):
        Record.parse("A... 2... 3...").seen_by(Seat.FIRST)
