from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.formats.deal_files import read_deals
from calabresella.formats.settings import load_rules
from calabresella.game import FOSTER, Deal, InputError, Pack, Record, Seat
from tests.strategies import records

FROZEN = Path(__file__).parent / "format_1"
A, B = "..KQ6.2 2Q...AK ..AJ.Q7", "A... 2... .4.."
GAMES = [
    Record(
        deal=Deal.parse(A), soloist=Seat.SECOND, discard_points=1, play=("C2", "CK", "C7", "DK")
    ),
    Record(deal=Deal.parse(B)),
]
RECORDS = f"deal: {A}\nsoloist: second\ndiscard-points: 1\nplay: C2 CK C7 DK\n\ndeal: {B}\n"
SHEET = f"Name,Deal,Soloist,Discard points,Play\nNiccolò,{A},second,1,C2 CK C7 DK\nGesù,{B},,,\n"
SAVINGS = {
    "plain": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n \n,,,\n").encode(),
    "a title": lambda text: (
        "Deal, 25.12.2025\nPlace: the club\nA.C.R. Bari ♠ ♥\n" + text
    ).encode(),
    "comments": lambda text: text.replace("\n", " # so\n# Name, Deal\n").encode(),
    "comments with commas": lambda text: text.replace("DK\n", "DK # so, so\n").encode(),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "spaces": lambda text: text.replace(",", " , ").replace(":", " : ").encode(),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "an ellipsis": lambda text: text.replace("...", "…").encode(),
    "no last line ending": lambda text: text.rstrip().encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content, *pack, **options):
        path = tmp_path / "deals.txt"
        path.write_bytes(
            content if isinstance(content, bytes) else content.encode(errors="replace")
        )
        return list(read_deals(path, *pack, **options))

    return read


@pytest.mark.parametrize("text", [RECORDS, SHEET], ids=["records", "sheet"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same_games(read, text, saving):
    assert [row.error or row.record for row in read(SAVINGS[saving](text))] == GAMES


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\nsoloist: 2\ndiscard_points = 1\nplay: C2 CK C7\nplay: DK\n{B}",
        f'{A}\n--soloist: 2\nplay:\n  C2, CK, C7,\n  DK\ndiscard points: 1.0\n"{B}",,',
        "first: ♦KQ6 ♣2\nsecond: S:2Q C:AK\ndealer: DA DJ CQ C7\nsoloist: second\n"
        "discard-points: 1\nplay: C2 CK C7 DK\n♠A / ♠2 / ♥4",
        "first;second;dealer;soloist;discard-points;play;play\n"
        '..KQ6.2;2Q...AK;..AJ.Q7;2;1;"C2,CK\nC7";DK\nA...;2...;.4..',
        "♦KQ6♣2 ♠2Q♣AK ♦AJ♣Q7\nsoloist: 2\ndiscard-points: 1\nplay: C2,CK,C7 DK\n♠A | ♠2 | ♥4",
        f"deal,soloist,call,discard-points,play\n{A},2,-,1,C2 CK C7 DK\n{B},\u2013,-,-,-",
        f"pack,deal,soloist,discard-points,play\nitalian,{A},2,1,2B RB 7B RD\n,{B}",
    ],
)
def test_other_ways_to_write_the_same_games(read, text):
    assert [row.error or row.record for row in read(text)] == GAMES


@pytest.mark.parametrize(
    "more",
    [
        "DK SQ DA / CQ D6 CA / S2 DJ DQ",
        "DK SQ DA | CQ D6 CA |\nS2 DJ DQ",
        "DK-SQ-DA\n♣Q♦6♣A\n♤2 ♢J ♢Q",
    ],
)
def test_the_play_goes_on_in_any_way_that_it_can_be_typed(read, more):
    (row,) = read(f"deal: {A}\nplay: C2 CK C7\n{more}")
    assert " ".join(row.record.play) == "C2 CK C7 DK SQ DA CQ D6 CA S2 DJ DQ"


def test_a_row_is_struck_out_whatever_its_deal_starts_with(read):
    rows = read(f"deal,name\n#2... A... .4..,Anna\n#{B},Bice\n{B},Carlo")
    assert [row.extra["name"] for row in rows] == ["Carlo"]


def test_a_comment_in_a_sheet_may_start_with_a_number(read):
    rows = read(f"name,deal\n#2nd evening, late\n#TODO!\n#12,{B}")
    assert [row.extra["name"] for row in rows] == ["#12"]


@pytest.mark.parametrize("failure", ["#NAME?", "#NOME?", "#REF!", "#N/A"])
def test_a_deal_that_the_spreadsheet_took_for_a_formula_is_no_comment(read, failure):
    spoilt, good = read(f"deal,name\n{failure},Anna\n{B},Bice")
    assert spoilt.error.startswith(f"line 2: the spreadsheet has put {failure} for the deal")
    assert good.record == GAMES[1]


def test_joined_sheets_each_follow_their_own_header(read):
    rows = read(f"deal,soloist,leader\n{B},2,3\nleader,deal,soloist\n3,{B},2\n" * 2)
    assert [(row.record.soloist, row.record.leader) for row in rows] == [("second", "dealer")] * 4


def test_a_row_whose_cells_are_seats_is_no_header(read):
    (row,) = read(f"deal,soloist,leader,winner\n{B},first,second,dealer")
    assert row.record.leader == "second"


def test_other_columns_are_passed_through_by_their_header_as_typed(read):
    text = f'#,Deal,Dealer,Note,Note\n#1,{B},"Gigi" Rossi,"a, b",Table #2\n'
    assert read(text)[0].extra == {
        "#": "#1",
        "Dealer": "Gigi Rossi",
        "Note": "a, b",
        "Note (2)": "Table #2",
    }


def test_options_fill_in_what_a_record_leaves_out(read):
    rows = read(RECORDS, soloist=Seat.DEALER, rules=FOSTER)
    assert [(row.record.soloist, row.record.rules) for row in rows] == [
        ("second", FOSTER),
        ("dealer", FOSTER),
    ]


def test_a_records_rule_file_is_found_beside_it(read, tmp_path):
    (tmp_path / "club.toml").write_text("last_trick = 1")
    assert read(f"{B}\nrules: club.toml")[0].record.rules.last_trick == 1


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ("A... 2... .44..", "line 2: ♥4 appears 2 times"),
        ("hello", "line 2: 'hello' is neither a deal nor"),
        (f"dael: {B}", "line 2: unknown key 'dael': did you mean deal"),
        (f"{B}\npaly: SA S2 H4", "line 3: unknown key 'paly': did you mean play"),
        (f"deal: {B}\nSA S2 H4", "line 3: 'SA S2 H4' is not a deal"),
        (f"{B}\nsolist: second", "line 3: unknown key 'solist': did you mean soloist"),
        (f"{B}\nsoloist second", "line 3: 'soloist second' needs a colon"),
        (f"{B}\nsoloist: 1\nsoloist: 2", "line 4: soloist is given twice"),
        (f"{B}\nsoloist: north", "line 3: 'north' is not a seat"),
        (f"{B}\nplay: SA\n  S2 Z4", "line 3: 'Z4' is not a card"),
        (f"{B}\ntaken: 1.5", "line 3: taken must be a whole number"),
        (f"{B}\nformat: 2", "line 3: this release reads format 1"),
        (f"{B}\nhouse-rules: [", "line 3: house-rules must be a JSON object"),
        ("first: A...\ndealer: 2...", "line 2: second's hand is missing"),
        (f"Anna,{B},second", "line 2: 'Anna,A... 2... .4..,second' has other cells"),
        ("deal:\nsoloist: 2", "line 2: the deal is missing"),
        pytest.param("x" * 200_000, "line 2: the line is too long", id="long"),
    ],
)
def test_a_bad_record_costs_only_its_own_row(read, bad, error):
    before, spoilt, after = read(f"{B}\n{bad}\n{B}\n")
    assert before.record == after.record == GAMES[1]
    assert (spoilt.line, spoilt.record) == (2, None)
    assert spoilt.error.startswith(error)


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (f'"Anna,{B}', "never closed"),
        (f"Rossi, Anna,{B}", "3 cells"),
        ("Total,", "deal is missing"),
    ],
)
def test_a_bad_row_of_a_sheet_costs_only_itself(read, bad, error):
    before, spoilt, after = read(f'name,deal\nx,{B}\n{bad}\n"y",{B}\n')
    assert before.record == after.record == GAMES[1]
    assert (spoilt.line, after.line) == (3, 4)
    assert error in spoilt.error


@pytest.mark.parametrize(
    "line",
    [
        "32.A65.32A4.2A7 AQJ.2KQ7.765.J4",
        "32.A65.32A4 AQJ.2KQ7.765 765.3J.KQJ",
        "3Z.A65.32A4.2A7 AQJ.2KQ7.7G5.J4 765.3J.KQJ.3K6S",
        "32A6532A42A7 AQJ2KQ7765J4 7653JKQJ3K65",
        "32,A65,32A4,2A7 AQJ,2KQ7,765,J4 765,3J,KQJ,3K65",
        "32-A65-32A4-2A7 AQJ-2KQ7-765-J4 765-3J-KQJ-3K65",
        "32 A65 32A4 2A7 / AQJ 2KQ7 765 J4 / 765 3J KQJ 3K65",
        "♠32 ♥A65 ♦32A4 ♣2A7",
        "S3 SA / S2 SK / H4",
        f"Anna;{A};second",
    ],
)
def test_what_was_meant_as_data_is_never_taken_for_a_title(read, line):
    spoilt, good = read(f"{line}\n{B}")
    assert (spoilt.line, spoilt.record, good.record) == (1, None, GAMES[1])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no deal"),
        ("Thursday\n# nothing yet\n", "no deal"),
        ("name,deal\n", "no deal"),
        ("name,deal\nAnna,\nBice,\n", "no deal"),
        ("soloist: second\nplay: S3\n", "no deal"),
        (f"deal,soloist,Soloist\n{B},1,2", "two columns are called soloist"),
        (b"PK\x03\x04", "save it as text or as CSV"),
        (f"format: 2\n{B}", "upgrade"),
        pytest.param("x" * 200_000, "line 1: the line is too long", id="long"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_whole(read, content, words):
    with pytest.raises(InputError, match=words):
        read(content)


def test_a_record_of_the_first_format_still_opens():
    (row,) = read_deals(FROZEN / "record.txt", Pack.ITALIAN)
    assert row.record.rules == load_rules("club.toml", FROZEN)
    assert (row.record.contract, row.record.call, row.record.give) == ("chiamo", "S3", "S4")
    assert (row.record.position().to_play, row.record.position().taken) == ("dealer", 2)


@given(st.lists(records(), min_size=1, max_size=2), st.sampled_from(Pack))
def test_writing_records_and_reading_them_back_changes_nothing(read, games, pack):
    assert [row.record for row in read("".join(map(str, games)), pack)] == games


PIECES = st.sampled_from([*RECORDS.split(), *SHEET.split(","), A, B, "rules:", *'\n\n\n,;"#:\0'])


@settings(max_examples=300)
@given(st.lists(PIECES | st.text(max_size=3), max_size=14).map("".join) | st.binary(max_size=40))
def test_any_file_gives_rows_or_a_clear_error(read, content):
    try:
        rows = read(content)
    except InputError as error:
        assert "deals.txt" in str(error)
    else:
        assert rows
        assert all(row.record or row.error.startswith("line ") for row in rows)
