import csv
import json

import openpyxl
import pytest

from tests.cli.advise.conftest import PLAYED, STRONG, WEAK, WHOLE
from tests.terminal import assert_refused


def replies(result):
    return [*map(json.loads, result.stdout.splitlines())]


def test_each_hand_of_a_file_gets_its_own_advice_and_a_bad_one_stops_no_other(advise, advise_file):
    done = advise_file(f"Thursday\n{STRONG}\n\n32A.K\n{WEAK}  # poor\n{STRONG} {WEAK} {WEAK}\n")
    strong, short, weak, whole = replies(done)
    assert [each["file_line"] for each in replies(done)] == [2, 4, 5, 6]
    assert weak == json.loads(advise("--samples 2 --json", WEAK).stdout) | {"file_line": 5}
    assert (strong["bid"], "line 4" in short["error"]) == ("play", True)
    assert "one hand" in whole["error"]
    assert (done.exit_code, "2 of 4 hands" in done.stderr, "title" in done.stderr) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("mark", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_sheet_has_its_own_options_and_passes_other_columns_through(advise_file, mark, encoding):
    rows = f"Name,Hand,Seat,Auction\r\nNicolò,{STRONG},dealer,pass solo\r\n,,,\r\nBo,{WEAK},,\r\n"
    sheet = "rules: terziglio\r\n" + rows.replace(",", mark)
    done = advise_file(sheet, "--seat first --csv", encoding)
    one, other = csv.DictReader(done.stdout.splitlines())
    assert (one["Name"], one["seat"], one["contract"]) == ("Nicolò", "dealer", "solissimo")
    assert (other["hand"], other["seat"], other["file_line"]) == (WEAK, "first", "5")
    assert (done.exit_code, done.stderr) == (0, "")


def test_a_workbook_of_hands_is_read(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Hand", "Seat"], [STRONG, 2]):
        book.active.append(row)
    book.save(tmp_path / "hands.xlsx")
    (advice,) = replies(run("advise", "--file", tmp_path / "hands.xlsx", "--samples", 2, "--json"))
    assert (advice["seat"], advice["hand"][0]) == ("second", "S3")


def test_a_file_of_hands_has_a_line_of_text_for_each(advise_file):
    lines = advise_file(f"{STRONG}\n{WEAK}\n", "--seat first").stdout.splitlines()
    assert (len(lines), STRONG in lines[0], "Play." in lines[0]) == (2, True, True)


def test_a_deal_in_a_diagram_or_on_three_lines_is_a_record(run, advise_file):
    deal = "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"
    diagram = run("solve", deal, "--value-only").stdout.split("\n\n")[1]
    for text in (diagram, deal.replace(" ", "\n")):
        (advice,) = replies(advise_file(text))
        assert len(advice["cards"]) == 12


@pytest.mark.parametrize(
    "hand", ["♠32AKQJ7 ♥32A ♦3 ♣4", "S3 S2 SA SK SQ SJ S7 H3 H2 HA D3 C4", f"hand: {STRONG}"]
)
def test_a_file_may_write_its_hands_in_any_notation(advise_file, hand):
    one, other = replies(advise_file(f"{hand}\n{STRONG}\n"))
    assert one["hand"] == other["hand"]


def test_hands_need_a_seat(run, advise_file):
    assert_refused(advise_file(STRONG, ""), "--seat")
    assert_refused(run("advise", STRONG), "--seat")


def test_standard_input_may_have_hands_or_a_record(run):
    options = "advise", "--file", "-", "--seat", "dealer", "--samples", 2, "--json"
    assert len(replies(run(*options, input=f"{STRONG}\n{WEAK}\n"))) == 2
    assert replies(run(*options, input=WHOLE + PLAYED))[0]["cards"][0]["card"] == "SQ"
