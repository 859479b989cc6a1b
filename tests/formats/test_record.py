import re
from dataclasses import replace

import pytest
from hypothesis import given

from calabresella.formats.deal_files import read_account, read_text
from calabresella.game import IllegalError, InputError
from calabresella.game.options import OPTIONS, parse_options
from calabresella.game.record import Record
from tests.strategies import records


def test_the_lowest_small_cards_are_filled_in():
    record = Record.parse("Ax... Kx... .xx..", **parse_options({"play": "S4 S5"}))
    assert (str(record.deal), record.filled) == ("A4... K5... .54..", ("S5", "S4", "H5", "H4"))


def test_the_play_shows_which_small_cards_they_were():
    record = Record.parse("Ax... Kx... .xx..", **parse_options({"play": "S7 S4 H6"}))
    assert str(record.deal) == "A7... K4... .64.."


@given(records(finished=True))
def test_a_finished_game_can_be_replayed_with_every_small_card_forgotten(record):
    if record.call and record.call[1] in "7654":
        record = Record(deal=record.deal)
    options = {key: getattr(record, key) for key in ("rules", *OPTIONS)}
    remembered = Record.parse(re.sub("[7654]", "x", str(record.deal)), **options)
    assert remembered.position().taken == record.position().taken
    assert replace(remembered, deal=record.deal) == record


@pytest.mark.parametrize("key", ["call", "give"])
def test_half_an_exchange_is_refused(key):
    deal = "3AJ7.2K.AK7.QJ6 2K4.654.32J5.2A Q5.AQJ7.Q.3K754"
    with pytest.raises(IllegalError, match="needs the discard"):
        Record.parse(deal, **parse_options({key: "D3"})).start()


def test_an_account_is_read_from_a_file_that_is_open_already(tmp_path):
    (tmp_path / "game").write_text("dealer: 2A.2A74.AKQ6.KJ")
    with (tmp_path / "game").open("rb") as file:
        assert str(read_account("-", opened=file).hands[2]) == "2A.2A74.AKQ6.KJ"


def test_only_parse_reads_text():
    with pytest.raises(TypeError, match="parse"):
        replace(Record.parse("A... 2... .4.."), play="SA")


@given(records())
def test_parse_reads_what_str_writes(record):
    assert Record.parse(str(record)) == record


def test_parse_reads_a_record_as_a_file_does():
    text = "soloist: #2\n2...\nA...\n.4..\nplay:\n#1 S2 SA H4"
    (row,) = read_text(text)
    assert Record.parse(text) == row.record
    assert (row.record.soloist, len(row.record.play)) == ("second", 3)


@pytest.mark.parametrize("more", ["deal: K... 2... .4..", "soloist: north", "hello"])
def test_parse_refuses_by_its_line_what_is_not_one_record(more):
    with pytest.raises(InputError, match="line 2"):
        Record.parse(f"deal: A... 2... .4..\n{more}")
