"""The other ways in which people write a deal, a play and what goes with them."""

import pytest

from calabresella.game import (
    TERZIGLIO,
    AmbiguousError,
    Deal,
    InputError,
    Pack,
    Record,
    parse_cards,
    parse_hand,
)

DEAL = "275.AJ76.A64.QJ AK4.K54.KQJ5.76 QJ6.2Q.327.3AK4"
DIAGRAM = """Britannica rules

First        Second (soloist)    Dealer       Discard
♠ 2 7 5      ♠ A K 4             ♠ Q J 6      ♠ 3
♥ A J 7 6    ♥ K 5 4             ♥ 2 Q        ♥ 3
♦ A 6 4      ♦ K Q J 5           ♦ 3 2 7      ♦ -
♣ Q J        ♣ 7 6               ♣ 3 A K 4    ♣ 2 5

Trick   First   Second   Dealer  Won by  Pts    Score
    1  >♦6      ♦K?      ♦7      second    1   1 :  0
    2   ♠5     >♠4       ♠J      dealer    1   1 :  1
    3   ♣J              >♣K
"""


@pytest.mark.parametrize(
    "text",
    [
        "S32A7 H3K5 C64",
        "s 3 2 a 7 h 3k5 d - c 64",
        "S32A7H3K5C64",
        "S32A7.H3K5.D-.C64",
        "C:64.H:3K5..S:32A7",
        "32A7♠ 3K5♥ 64♣",
        "spades 32A7 hearts 3K5 diamonds - clubs 64",
        "Spade: 3 2 A 7, Coppe: 3 R 5, Bastoni: 6 4",
        "picche 3 2 A 7 cuori 3 K 5 fiori 6 4",
        "tre, due, asso e sette di spade, 3 di coppe, re di coppe, 5 di cuori, 6 e 4 di bastoni",
        "three, two, ace and 7 of spades, 3 king 5 of hearts, six of clubs, 4C",
    ],
)
def test_a_hand_with_letters_or_words(text):
    assert str(parse_hand(text)) == "32A7.3K5..64"


def test_cards_in_words_keep_their_order():
    text = "asso di coppe, donna di cuori, fante d'oro 10 di bastoni, 2 di spade"
    assert parse_cards(text) == ("HA", "HQ", "DJ", "CK", "S2")
    assert parse_cards("re denari, sei coppe") == ("DK", "H6")


@pytest.mark.parametrize(
    "text",
    [
        "dealer:QJ6.2Q.327.3AK4 first:275.AJ76.A64.QJ second:AK4.K54.KQJ5.76",
        "Mazziere = QJ6.2Q.327.3AK4, primo: ♠275 ♥AJ76 ♦A64 ♣QJ / secondo AK4.K54.KQJ5.76",
        f"{DEAL} stock: S3 H3 C2 C5",
        "♠275 ♥AJ76 ♦A64 ♣QJ\n♠AK4 ♥K54 ♦KQJ5 ♣76\n♠QJ6 ♥2Q ♦327 ♣3AK4",
        "♠275 ♥AJ76 ♦A64 ♣QJ ♠AK4 ♥K54 ♦KQJ5 ♣76 ♠QJ6 ♥2Q ♦327 ♣3AK4",
    ],
)
def test_a_deal_by_seat_or_by_line(text):
    assert Record.parse(text).deal == Deal.parse(text) == Deal.parse(DEAL)


@pytest.mark.parametrize(
    "text", ["first: A... first: 2... dealer: .4..", "A... dealer: 2... second: .4.."]
)
def test_seats_that_leave_a_doubt_are_refused(text):
    with pytest.raises(AmbiguousError):
        Record.parse(text)


def test_a_printed_game_reads_back():
    expected = Record.parse(str(DEAL), soloist="second", play="D6 DK D7 S4 SJ S5 CK CJ")
    assert Record.parse(DIAGRAM) == expected


@pytest.mark.parametrize(
    "play",
    [
        ">♦6 ♦K? ♦7 >♠4?? ♠J! ♠5",
        ">♦6 ♦K ♦7 / ♠5 >♠4 ♠J",
        "1. D6 DK D7 2. S4 SJ S5",
        "D6 DK D7 - S4 SJ S5",
        "D6-DK-D7 S4-SJ-S5",
        "D6 - DK - D7 - S4 - SJ - S5",
    ],
)
def test_a_play_with_marks(play):
    assert " ".join(Record.parse(DEAL, play=play).play) == "D6 DK D7 S4 SJ S5"


@pytest.mark.parametrize("play", ["D6 - D7", "D6,-,D7", "- DK", "D6 DK D7 - SJ S5", "D6 ? D7"])
def test_a_card_left_out_of_the_play_is_refused(play):
    with pytest.raises(InputError, match=r"dash|not a card"):
        Record.parse(DEAL, play=play)


def test_dc_among_cards_with_their_rank_first_is_read_as_before_with_a_warning():
    record = Record.parse("DC / RD / 4B", Pack.ITALIAN)
    assert str(record.deal) == "..Q. ..K. ...4"
    assert "Cavallo di denari" in record.warnings[0]
    assert not Record.parse("DC / DR / B4", Pack.ITALIAN).warnings
    assert Record.parse("..C. ..R. ...4", Pack.ITALIAN, play="DC RD").warnings


def test_the_donna_of_an_italian_suit_is_in_doubt():
    assert "fante" in Record.parse(".Q.. .K.. ...4", play="donna di coppe").warnings[0]
    assert not Record.parse(".Q.. .K.. ...4", play="donna di cuori").warnings


def test_more_points_than_a_discard_can_hold_get_a_warning():
    assert "0 to 11" in Record.parse("A... 2... .4..", discard_points=20).warnings[0]
    assert not Record.parse("A... 2... .4..", discard_points=11).warnings


def test_fewer_points_than_a_discard_can_hold_get_a_warning():
    # Only ♠3 ♠K ♠Q ♠J and three small clubs are gone, so any four of them have a point.
    ending = "2A7654.32AKQ.. .J7654.32AKQJ. ..7654.32AKQJ7"
    assert "1 to 5" in Record.parse(ending, discard_points=0).warnings[0]
    assert not Record.parse(ending, discard_points=1).warnings
    assert not Record.parse(ending).warnings


def test_italian_words_for_seats_contracts_and_packs():
    record = Record.parse(DEAL, rules=TERZIGLIO, soloist="Mazziere", contract="chiedo")
    assert (record.soloist, record.contract) == ("dealer", "chiamo")
    assert Pack.parse("Napoletane") is Pack.ITALIAN


@pytest.mark.parametrize(
    ("rules", "auction", "soloist", "contract"),
    [
        ("foster", "pass, play", "second", None),
        ("foster", "first: pass, second: plays, dealer: pass", "second", None),
        ("terziglio", "chiedo passo solo", "dealer", "solo"),
        ("terziglio", "solissimo", "first", "solissimo"),
    ],
)
def test_the_auction_makes_the_soloist_and_the_contract(rules, auction, soloist, contract):
    record = Record.parse(DEAL, rules=rules, auction=auction)
    assert (record.soloist, record.contract) == (soloist, contract)
    assert (
        Record.parse(str(record)) == record == Record.parse(str(DEAL), rules=rules, auction=auction)
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"auction": "play play"}, "the auction is over"),
        ({"auction": "pass pass"}, "before dealer has spoken"),
        ({"auction": "pass solo"}, "a bid of terziglio"),
        ({"auction": "second play"}, "out of turn"),
        ({"auction": "pass double"}, "not a bid"),
        ({"auction": "pass play", "soloist": "first"}, "gives second, not first"),
        ({"auction": "all pass", "play": "D6"}, "all three passed"),
        ({"players": "Anna, Bice"}, "three different names"),
    ],
)
def test_an_impossible_auction_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        Record.parse(DEAL, **options)


def test_a_passed_out_deal_has_no_play():
    record = Record.parse(DEAL, auction="passo passo passo")
    assert Record.parse(str(record)).is_passed_out
    with pytest.raises(InputError, match="all three passed"):
        record.start()


@pytest.mark.parametrize(
    "players", ["Anna, Bice Rossi, Carlo", "dealer: Carlo; first: Anna; second: Bice Rossi"]
)
def test_players_have_their_seats_and_may_stand_for_them(players):
    record = Record.parse(DEAL, players=players, soloist="bice rossi")
    assert (record.players, record.soloist) == (("Anna", "Bice Rossi", "Carlo"), "second")
    assert Record.parse(str(record)) == record


@pytest.mark.parametrize("text", ["12", "12,00", "1.20E+01", "\uff11\uff12"])
def test_points_as_a_spreadsheet_writes_them(text):
    assert Record.parse("A... 2... .4..", taken=text).taken == 12
