"""A game as one player knows it."""

import re
from dataclasses import replace
from random import Random

import pytest

from calabresella.game import (
    BRITANNICA,
    PACK,
    TERZIGLIO,
    Account,
    AmbiguousError,
    Deal,
    Hand,
    IllegalError,
    InputError,
    Record,
    Seat,
)

GAMES = [(BRITANNICA, None), *((TERZIGLIO, contract) for contract in TERZIGLIO.contracts)]
HAND = "3J654.65.4.AQ65"
PLAY = (
    "C3 CQ CJ HJ H6 H2 CK C4 C2 D3 DA D5 CA SA C7 DJ DK D4 H4 HK H5 D2 C6 D6 D7 S3 DQ S2 SK S5 "
    "H7 SQ SJ HA S7 S6"
)
OWN = {"soloist": "second", "stock": "H3 HQ DJ C2", "call": "D3", "give": "D4", "play": PLAY}


def random_game(seed):
    rng = Random(seed)
    rules, contract = GAMES[seed % len(GAMES)]
    soloist, deal = rng.choice([*Seat]), Deal.random(rng)
    record = Record(deal=deal, rules=rules, contract=contract, soloist=soloist)
    allowed = record.exchange_rules
    if allowed.terms.exchanges:
        call = rng.choice([None, *allowed.calls])
        give = call and rng.choice(allowed.gives)
        discard = Hand(rng.sample(allowed.pool(call, give), 4))
        record = replace(record, call=call, give=give, discard=discard)
    position, play = record.start(), []
    while not position.is_over:
        play.append(rng.choice(position.legal_cards))
        position = position.play(play[-1])
    return replace(record, play=tuple(play))


def told_by(game, seat, **options):
    known = {"rules": game.rules, "contract": game.contract, "soloist": game.soloist}
    return Record.parse(
        f"{seat}: {game.deal.hand(seat)}", **{**known, "play": game.play, **options}
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_soloists_hand_the_stock_and_the_play_settle_the_deal(seed):
    game = random_game(seed)
    exchange = {"call": game.call, "give": game.give, "discard": game.discard}
    told = told_by(game, game.soloist, stock=game.deal.stock, **exchange)
    assert (told, told.warnings) == (game, ())
    inferred = told_by(game, game.soloist, stock=game.deal.stock)
    assert (inferred.deal, inferred.start()) == (game.deal, game.start())
    assert bool(inferred.warnings) == bool(game.call)


@pytest.mark.parametrize("seed", range(16))
def test_an_allys_hand_and_the_play_settle_the_first_lead(seed):
    game = random_game(seed)
    for ally in (game.soloist.after(1), game.soloist.after(2)):
        for more in ({}, {"call": game.call}, {"call": game.call, "stock": game.deal.stock}):
            told = told_by(game, ally, **more)
            assert told.start() == game.start()
            assert not told.exchange_known or told.deal == game.deal
            assert Record.parse(str(told)) == told


@pytest.mark.parametrize("seed", range(12))
def test_an_allys_record_tells_what_he_saw(seed):
    game = random_game(seed)
    ally = game.soloist.after(1)
    seen = game.seen_by(ally)
    said = {key: getattr(seen, key) for key in ("call", "give", "stock", "take")}
    told = told_by(game, ally, supplier=seen.supplier, **said)
    assert told.seen_by(ally) == seen


@pytest.mark.parametrize("seed", range(40))
def test_a_wrong_card_in_the_hand_is_never_passed_over(seed):
    game, rng = random_game(seed), Random(seed)
    seat = rng.choice([*Seat])
    hand = game.deal.hand(seat)
    wrong = hand.without(rng.choice(hand)).plus(rng.choice(Hand(PACK).without(*hand)))
    try:
        told = told_by(game, seat) and Record.parse(
            f"{seat}: {wrong}",
            **{key: getattr(game, key) for key in ("rules", "contract", "soloist", "play")},
        )
    except InputError:
        return
    assert told.warnings or told.start() == game.start()


@pytest.mark.parametrize("seed", range(12))
def test_x_works_in_the_play_as_in_a_hand(seed):
    game = random_game(seed)
    play = re.sub("[7654]", "x", " ".join(game.play))
    said = {key: getattr(game, key) for key in ("rules", "contract", "soloist", "call", "give")}
    told = Record.parse(str(game.deal), discard=game.discard, play=play, **said)
    assert told.position().is_over
    assert re.sub("[7654]", "x", " ".join(told.play)) == play


def test_a_bare_x_follows_suit_and_is_shown():
    record = Record.parse("A4... Kx... .xx..", play="Sx x Hx")
    assert (record.play, record.filled) == (("S4", "S5", "H4"), ("S5", "S4", "H5", "H4"))


def test_x_in_the_play_of_a_hand_that_is_not_given():
    record = Record.parse(f"? {HAND} ?", **OWN | {"play": PLAY.replace("D6", "Dx")})
    assert str(record.deal) == "KQ7.KJ.3275.374 3J654.65.4.AQ65 2A.2A74.AKQ6.KJ"


def test_an_incomplete_play_names_the_cards_unplaced():
    with pytest.raises(AmbiguousError, match=r"16 cards are still unplaced \(♠2 ♠A"):
        Record.parse(f"? {HAND} ?", discard="H3 HQ C5 S4", **OWN | {"play": PLAY[:35]})


def test_the_last_card_need_not_be_written():
    record = Record.parse(f"? {HAND} ?", discard="H3 HQ C5 S4", **OWN | {"play": PLAY[:-3]})
    assert record.position().legal_cards == ("S6",)


def test_two_hands_and_the_stock_leave_the_third():
    record = Record.parse(f"KQ7.KJ.3275.374 {HAND} ? .3Q.J.2")
    assert str(record.deal.hand(Seat.DEALER)) == "2A.2A74.AKQ6.KJ"


def test_an_ending_is_settled_by_its_play():
    assert str(Record.parse("A... ? ?", play="SA S2 H4").deal) == "A... 2... .4.."


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"play": PLAY.replace("HJ", "C3")}, "trick 2: ♣3 is played a second time"),
        ({"soloist": "first"}, "cannot hold"),
        ({"stock": "H3 HQ DJ"}, "the stock has 3 cards"),
        ({"from": "dealer"}, "cannot hold|cannot have come from"),
        ({"take": "H3 DJ"}, "cannot hold|cannot have taken|do not"),
    ],
)
def test_what_does_not_fit_is_refused(change, words):
    with pytest.raises(IllegalError, match=words):
        Record.parse(f"? {HAND} ?", **OWN | change)


def test_an_account_needs_no_whole_deal():
    account = Account.parse(
        "dealer: 2A.2A74.AKQ6.KJ\nsoloist: 2\ncall: D3\nfrom: first\ngive: ?\n"
        "stock: H3 HQ DJ C2\ntake: DJ C2\ndiscard: ?\nplay: none"
    )
    assert (account.hands[0], account.supplier, account.give, account.play) == (
        None,
        "first",
        None,
        (),
    )
    assert account.seen_by(Seat.DEALER).take == ("DJ", "C2")
