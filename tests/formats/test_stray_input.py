"""One stray byte, cell or line must not change what the rest of a file means."""

import io

import pytest
from openpyxl import Workbook

from calabresella.formats.deal_files import read_text
from calabresella.formats.workbooks import worksheets
from calabresella.game import InputError, Record
from calabresella.game.record_parser.raw_record import Warnings

E = "..KQ6.2 2Q...AK ..AJ.Q7"


def workbook(rows, strays=()):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for row, column in strays:
        book.active.cell(row, column, 0)
    book.save(data)
    return data.getvalue()


def warnings_of(text):
    return " ".join(warning for row in read_text(text) for warning in row.warnings)


@pytest.mark.parametrize("name", ["Anna 5€", "a → b", "✓", "Forlì", "Nicolò “N”"])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_32"])
def test_unicode_is_never_read_as_windows_1252(name, encoding):
    (row,) = read_text(f"name,deal\n{name},{E}\n".encode(encoding))
    assert row.extra == {"name": name}


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_stray_byte_does_not_overrule_a_mark(end):
    (row,) = read_text(f"\ufeffdeal,città\n{E},Forl".encode() + b"\xec" + end)
    assert (str(row.record.deal), row.extra) == (E, {"città": "Forlì"})


@pytest.mark.parametrize("column", [3, 9, 16384])
def test_a_cell_beyond_the_header_is_passed_through(column):
    (row,) = read_text(workbook([["deal", "taken"], [E, 14]], [(2, column)]))
    assert (row.record.taken, row.extra) == (14, {f"column {column}": "0"})


@pytest.mark.parametrize("step", [0, 1])
def test_cells_far_to_the_right_do_not_make_long_lines(step):
    strays = [(row, 16384 - step * row) for row in range(2, 500)]
    warnings, data = Warnings(), workbook([["deal", "taken"], [E, 14]], strays)
    (lines,) = [[*lines] for lines in worksheets(io.BytesIO(data), warnings)]
    assert max(line.count("\t") for _, line in lines) < 200
    assert len(warnings.kept) == step


@pytest.mark.parametrize(
    "data",
    [workbook([["deal", '="taken"'], [E, 14]]), f"deal,#REF!\n{E},14", f"deal,=B1\n{E},14"],
    ids=["workbook", "failed", "csv"],
)
def test_a_formula_for_a_header_is_refused(data):
    with pytest.raises(InputError, match=r"line 1: .*formula"):
        list(read_text(data))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"{E}\nplay: C2 CK C7\n#T2 DK SQ DA", "#T2 DK"),
        (f"{E}\nplay: C2 CK C7 #presa2 DK SQ DA", "#presa2 DK"),
        (f"deal,play\n{E},C2 CK C7 #T2 DK SQ DA", "#T2 DK"),
        (f"deal,play\n{E},C2 CK C7\n#T2 DK SQ DA", "line 3"),
        (f"#1 {E}\n##3 {E}\n#2 {E}", "##3"),
        (f"#A1 {E}\n{E}", "#A1"),
        (f"Tavolo #A solista: secondo\n{E}", "solista: secondo"),
    ],
)
def test_what_a_number_sign_hides_is_named(text, named):
    assert named in warnings_of(text)


def test_an_ordinary_comment_with_cards_gets_no_warning():
    assert not warnings_of(f"{E}\nplay: C2 CK C7 # DK SQ DA\n#T2 was slow")


@pytest.mark.parametrize(
    ("text", "line"),
    [(f"*Punti presi:* 14\n{E}", 1), (f"{E}\n*Punti presi:* 14", 2), (f"Martedì\n{E}", 1)],
)
def test_a_stray_line_beside_a_typed_deal_is_named(text, line):
    with pytest.raises(InputError, match=f"line {line}"):
        Record.parse(text)
