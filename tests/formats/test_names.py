"""Players' names, which may look like seats or have strokes in them."""

from dataclasses import replace

import pytest

from calabresella.formats.deal_files import read_text
from calabresella.game import Account, AmbiguousError, InputError, Record, Seat, parse_hand
from calabresella.game.options import parse_players
from tests.formats.test_misreads import A, read


@pytest.mark.parametrize("key", ["solista", "di mano"])
@pytest.mark.parametrize(("name", "word"), [("Primo", "primo"), ("1", "1"), ("First", "First")])
def test_a_word_for_both_a_seat_and_another_player_is_refused(key, name, word):
    games, said = read(f"giocatori: Anna, Bice, {name}\n{A}\n{key}: {word}")
    assert games == ["error"]
    assert f"line 3: '{word}' is both" in said


def test_the_same_holds_for_an_option():
    with pytest.raises(AmbiguousError, match="primo"):
        Record.parse(A, players="Anna, Bice, Primo", soloist="primo")


OWN = "2A.2A74.AKQ6.KJ"
REST = "3J654.65.4.AQ65"


@pytest.mark.parametrize(
    "text",
    [
        f"giocatori: Anna, Bice, Primo\nprimo: {OWN}",
        f"Primo: {OWN}\ngiocatori: Anna, Bice, Primo",
        f"giocatori: Anna, Bice, Primo\nprimo {OWN}\nsecondo {REST}",
        f"giocatori: Anna, Bice, Primo\ndeal: primo: {OWN} secondo: {REST}",
        f"players: Anna, Bice, 1\n1: {OWN}",
        "giocatori: Secondo, Primo, Ugo\nprimo: A...\nsecondo: 2...\nmazziere: .4..",
        "Primo;Secondo;Mazziere;Giocatori\nA...;2...;.4..;Secondo, Primo, Ugo",
    ],
)
def test_a_hand_under_a_word_for_both_a_seat_and_another_player_is_refused(text):
    (row,) = read_text(text)
    assert row.record is None
    assert "both a seat and a player" in row.error


def test_a_labelled_hand_in_a_typed_deal_is_refused_too():
    with pytest.raises(AmbiguousError, match=r"'primo'.*first.*dealer"):
        Account.parse(f"primo: {OWN}", players="Anna, Bice, Primo")
    assert Account.parse(f"primo: {OWN}", players="Primo, Anna, Bice").hands[0] == parse_hand(OWN)


def test_hands_whose_labels_can_only_be_seats_are_read_with_a_warning():
    (row,) = read_text("giocatori: Anna, Bice, Primo\nprimo: A...\nsecondo: 2...\nmazziere: .4..")
    assert str(row.record.deal) == "A... 2... .4.."
    assert ["'primo'" in warning for warning in row.warnings] == [True]


@pytest.mark.parametrize("key", ["soloist", "leader", "from"])
@pytest.mark.parametrize("number", [0, 1])
def test_a_bare_number_is_no_seat(key, number):
    with pytest.raises(InputError, match=f"{key}.*dealer"):
        Record.parse(A, **{key: number})


def test_a_player_who_sits_in_the_seat_of_his_name_is_in_no_doubt():
    assert read(f"players: Anna, Secondo, Carlo\n{A}\nsoloist: secondo") == (["A second"], "")


def test_the_word_that_records_are_saved_with_is_the_seat_and_says_so():
    games, said = read(f"players: Second, Bice, Carlo\n{A}\nsoloist: second")
    assert games == ["A second"]
    assert "read as the seat" in said


@pytest.mark.parametrize(
    "players",
    [
        ("Dealer", "First", "Second"),
        ("Secondo", "Terzo", "Primo"),
        ("Anna/Maria", "Bice | Lia", "Carlo"),
        ("Rossi, Anna", "Bice e Lia", "Carlo - Ugo"),
    ],
)
@pytest.mark.parametrize("soloist", Seat)
def test_a_saved_game_reads_back_whatever_the_names(players, soloist):
    game = replace(Record.parse(A), players=players, soloist=soloist)
    (row,) = read_text(str(game))
    assert (row.record, row.warnings) == (game, ())
    assert Record.parse(str(game)) == game


def test_a_printed_game_reads_back_whatever_the_names():
    (row,) = read_text(
        "Regole britannica\nGiocatori: Secondo (Primo), Primo (Secondo), Terzo (Mazziere)\n\n"
        "Secondo (solista)    Primo    Terzo\n"
        "♠ A    ♠ 2    ♠ -\n♥ -    ♥ -    ♥ 4\n♦ -    ♦ -    ♦ -\n♣ -    ♣ -    ♣ -\n"
    )
    assert (str(row.record.deal), row.record.soloist) == ("A... 2... .4..", "first")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Anna/Maria, Bice/Lia, Carlo", ("Anna/Maria", "Bice/Lia", "Carlo")),
        ("Anna/Maria, Bice e Carlo", ("Anna/Maria", "Bice", "Carlo")),
        ("Anna/Maria / Bice / Carlo", ("Anna/Maria", "Bice", "Carlo")),
        ("Anna/Maria - Bice/Lia - Carlo", ("Anna/Maria", "Bice/Lia", "Carlo")),
        ("Anna/Maria Bice/Lia Carlo", None),
        ("Anna/Bice/Carlo", ("Anna", "Bice", "Carlo")),
        ("Re, Al / Po, Ugo / Bo, Ida", ("Re, Al", "Po, Ugo", "Bo, Ida")),
        ("Re, Al (dealer), Ugo (first), Ida (second)", ("Ugo", "Ida", "Re, Al")),
        ("Anna/Maria, Bice/Lia", None),
        ("Anna / Maria, Bice / Lia, Carlo", None),
    ],
)
def test_names_are_split_in_the_one_way_that_makes_three(text, names):
    if names:
        assert parse_players(text) == names
    else:
        with pytest.raises(InputError, match="Anna"):
            parse_players(text)
