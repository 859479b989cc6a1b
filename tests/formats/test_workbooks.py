"""A workbook is read as a spreadsheet would show it."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from calabresella.formats.deal_files import read_text
from calabresella.game import InputError
from tests.formats.test_misreads import A, B, read


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def saved(sheet, *changes):
    """The workbook's file, with pairs of old and new text changed in its XML."""
    sheet.parent.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as old, zipfile.ZipFile(changed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            text = old.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
            for before, after in changes:
                text = text.replace(before, after)
            new.writestr(name, text)
    return changed.getvalue()


@pytest.mark.parametrize("stored", ["", "0"])
def test_a_formula_that_was_never_calculated_is_refused(stored):
    sheet = sheet_of(["deal", "taken"], ["A... 2... .4..", "=10+4"], [B])
    games, said = read(saved(sheet, ("<v></v>", f"<v>{stored}</v>")))
    assert games == ["error", "B"]
    assert "line 2: the taken is a formula" in said


def test_a_calculated_formula_is_read_even_if_it_is_zero():
    sheet = sheet_of(["deal", "taken"], ["A... 2... .4..", "=4-4"])
    (row,) = read_text(saved(sheet, ("<v></v>", "<v>0</v>"), ('fullCalcOnLoad="1"', "")))
    assert (row.record.taken, row.warnings) == (0, ())


def test_a_value_that_is_due_to_be_recalculated_is_read_with_a_warning():
    games, said = read(
        saved(sheet_of(["deal", "soloist"], [A, "=1+1"]), ("<v></v>", "<v>2</v>")),
    )
    assert games == ["A second"]
    assert "recalculated" in said


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_worksheets_and_rows_are_passed_over_and_named(state):
    sheet = sheet_of(["deal"], [A], [B], [A])
    sheet.row_dimensions[3].hidden = True
    old = sheet.parent.create_sheet("Old")
    old.append([B])
    old.sheet_state = state
    games, said = read(saved(sheet))
    assert games == ["A", "A"]
    assert "line 3: this row is hidden" in said
    assert "'Old' is hidden" in said


def test_a_hidden_column_is_read_only_if_it_is_a_key():
    sheet = sheet_of(
        ["Club night", "555-0199"],
        ["deal", "Phone", "Dealer", "Soloist", "Table"],
        [A, "555-0100", "Anna", 2, 7],
    )
    sheet.column_dimensions.group("B", "D", hidden=True)
    (row,) = read_text(saved(sheet))
    assert (row.record.soloist, row.extra) == ("second", {"Table": "7"})
    said = " ".join(row.warnings)
    assert "column B is hidden" in said and "column C is hidden" in said
    assert "555" not in said and "column D" not in said


def test_a_workbook_whose_deals_are_all_hidden_says_so():
    sheet = sheet_of(["deal"], [A])
    sheet.row_dimensions[2].hidden = True
    with pytest.raises(InputError, match="hidden"):
        read(saved(sheet))


def test_a_cell_may_have_line_breaks_as_excel_writes_them():
    sheet = sheet_of(["deal", "play", "note"], [A.replace(" ", "~\n"), "D6 DK D7~S4", "a~\nb"])
    (row,) = read_text(saved(sheet, ("~", "_x000D_")))
    assert (str(row.record.deal), len(row.record.play), row.extra) == (A, 4, {"note": "a\nb"})


def test_the_empty_cells_of_a_worksheet_are_not_visited():
    sheet = sheet_of(["deal", "note"], [A, "x"])
    sheet["XFD1048575"].font = Font(bold=True)
    sheet["A1048576"] = B
    merged = '</sheetData><mergeCells><mergeCell ref="C3:XFC1048574"/></mergeCells>'
    # No spreadsheet has this many rows, and no test could count up to them.
    far = [("</sheetData>", merged), ('row r="1048576"', f'row r="{10**15}"')]
    assert [(row.line, str(row.record.deal)) for row in read_text(saved(sheet, *far))] == [
        (2, A),
        (10**15, B),
    ]
