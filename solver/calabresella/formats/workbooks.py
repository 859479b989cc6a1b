"""Excel workbooks, whose worksheets are read as if each were saved as text."""

import csv
import io
import re
import zipfile
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import IO, Any
from warnings import catch_warnings

from calabresella.formats.sheet_headers import header_keys
from calabresella.game import InputError, UnreadableError
from calabresella.game.record_parser.raw_record import Line, Warnings
from calabresella.text import msg, plural, quoted

SIGNATURE = b"PK\x03\x04"
MOST_MEGABYTES = 50
"""The limit on a workbook's unpacked size. A small file can unpack to gigabytes of memory."""

_MOST_BYTES = MOST_MEGABYTES << 20
_TO_RECALCULATE = re.compile(rb"""fullCalcOnLoad=["'](1|true)|calcOnSave=["'](0|false)""")
_FORMULA = "{*}f"
_MOST_UNNAMED_COLUMNS = 100

Cells = dict[int, str]
"""The texts of a row's cells that are not empty, by their columns, counting from 1."""


def worksheets(file: IO[bytes], warnings: Warnings) -> Iterator[Iterator[Line]]:
    """The rows of each visible worksheet as lines of TSV, with its name set in `warnings`."""
    book, is_calculated = _opened(file.read(_MOST_BYTES + 1))
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            warnings.kept.append(
                msg("the worksheet {name} is hidden, and is passed over.", name=quoted(sheet.title))
            )
            continue
        warnings.worksheet = sheet.title if len(book.worksheets) > 1 else None
        with _refusing_damage():
            rows = _Worksheet(sheet, warnings, is_calculated=is_calculated).visible_rows()
        yield _lines(rows, _columns_to_read(rows, warnings))


def _opened(data: bytes) -> tuple[Any, bool]:
    """The workbook, and whether the values stored with its formulas were calculated."""
    import openpyxl

    with _refusing_damage():
        # zipfile reads no more of a member than the size that it declares.
        if (
            len(data) > _MOST_BYTES
            or sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > _MOST_BYTES
        ):
            raise UnreadableError(
                msg(
                    "the workbook unpacks to more than {most} MB: save it as CSV, "
                    "which may have any size.",
                    most=MOST_MEGABYTES,
                )
            )
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        # openpyxl reports fullCalcOnLoad as set even where the file does not have it.
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = [name for name in archive.namelist() if name.endswith("workbook.xml")]
        return book, not any(_TO_RECALCULATE.search(archive.read(name)) for name in parts)


class _Worksheet:
    """A worksheet as a spreadsheet shows it.

    This uses openpyxl's parser directly. Its worksheets either do not say what is hidden or
    merged, or make an object for every empty cell, and there may be billions of those.
    """

    def __init__(self, sheet: Any, warnings: Warnings, *, is_calculated: bool) -> None:
        from openpyxl.worksheet._reader import WorkSheetParser

        self._warnings, self._is_calculated = warnings, is_calculated
        self._formulas_until: dict[int, int] = {}
        """For each column, the last row that a formula fills. An array formula fills several."""
        self._has_warned = False
        book = sheet.parent
        parser: Any = WorkSheetParser(
            sheet._get_source(), sheet._shared_strings, True, book.epoch, book._date_formats
        )
        self._parser, self._parse_cell, parser.parse_cell = parser, parser.parse_cell, self._cell
        rows = (
            (row, {c: text for c, text in cells if text}) for row, cells in self._parser.parse()
        )
        self._rows = {row: cells for row, cells in rows if cells}
        if min(self._rows, default=1) < 1:
            raise ValueError("rows are numbered from 1")

    def visible_rows(self) -> dict[int, Cells]:
        """The rows that are not hidden, by number. A hidden column is kept only if it has a key."""
        from openpyxl.utils import get_column_letter

        self._fill_merged_cells()
        hidden = {
            column
            for style in self._parser.column_dimensions.values()
            if _is_hidden(style, "width")
            for column in range(int(style["min"]), min(int(style["max"]), 1 << 14) + 1)
        }
        visible, to_drop, dropped = {}, hidden, set[int]()
        for row, cells in self._rows.items():
            if _is_hidden(self._parser.row_dimensions.get(str(row), {}), "ht"):
                continue
            if hidden and (keys := header_keys([*cells.values()])):
                to_drop = hidden - {column for column, key in zip(cells, keys, strict=True) if key}
            for column in sorted((cells.keys() & to_drop) - dropped):
                dropped.add(column)
                name = get_column_letter(column)
                self._warnings.add(
                    row, msg("column {name} is hidden, and is passed over.", name=name)
                )
            visible[row] = {column: cells[column] for column in cells if column not in to_drop}
        if unseen := [row for row in self._rows if row not in visible]:
            passed_over = plural(
                "this row is hidden, and is passed over.",
                "{count} rows from this one on are hidden, and are passed over.",
                len(unseen),
            )
            self._warnings.add(unseen[0], passed_over)
        return visible

    def _cell(self, element: Any) -> tuple[int, str]:
        """A cell's column and text. A formula that has no value is given as =."""
        from openpyxl.worksheet.cell_range import CellRange

        cell = self._parse_cell(element)
        row, column, value = cell["row"], cell["column"], cell["value"]
        if (formula := element.find(_FORMULA)) is not None:
            self._formulas_until[column] = row
            if formula.get("t") == "array":
                filled = CellRange(formula.get("ref"))
                columns = range(filled.min_col, filled.max_col + 1)
                self._formulas_until |= dict.fromkeys(columns, filled.max_row)
        if row <= self._formulas_until.get(column, 0):
            # A library that writes formulas stores nothing as their value, or 0.
            is_empty = value is None and cell["data_type"] != "str"
            if is_empty or (not self._is_calculated and value in (None, 0, "0")):
                return column, "="
            if not self._is_calculated and not self._has_warned:
                self._has_warned = True
                stale = msg("formulas are read as they were saved, but are due to be recalculated.")
                self._warnings.add(row, stale)
        return column, _text(value)

    def _fill_merged_cells(self) -> None:
        """Copy a merged cell's value to every row that it spans, since only the top row has it."""
        numbers = sorted(self._rows)
        for span in self._parser.merged_cells.mergeCell if self._parser.merged_cells else ():
            if text := self._rows.get(span.min_row, {}).get(span.min_col):
                # A row with nothing of its own is only the lower part of a tall one.
                for row in numbers[bisect(numbers, span.min_row) : bisect(numbers, span.max_row)]:
                    self._rows[row].setdefault(span.min_col, text)


def _is_hidden(style: dict[str, str], size: str) -> bool:
    return style.get("hidden") in ("1", "true") or float(style.get(size, 1)) == 0


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):
        # Excel writes a carriage return as _x000D_.
        return re.sub("\r\n?", "\n", unescape(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _columns_to_read(rows: dict[int, Cells], warnings: Warnings) -> list[int]:
    """The columns that hold something, so that a stray cell far to the right costs no time.

    A header in `rows` is given a name for each of them that it lacks.
    """
    headers = [cells for cells in rows.values() if header_keys([*cells.values()])]
    named = set[int]().union(*headers)
    unnamed = sorted(set[int]().union(*rows.values()) - named)
    if dropped := set(unnamed[_MOST_UNNAMED_COLUMNS:]):
        first = next(row for row, cells in rows.items() if not dropped.isdisjoint(cells))
        warning = msg(
            "too many columns have no header: those from number {column} on are passed over.",
            column=min(dropped),
        )
        warnings.add(first, warning)
    columns = sorted(named.union(unnamed[:_MOST_UNNAMED_COLUMNS]))
    for cells in headers:
        cells |= {column: f"column {column}" for column in columns if column not in cells}
    return columns


def _lines(rows: dict[int, Cells], columns: list[int]) -> Iterator[Line]:
    """These columns of the rows as lines of TSV, with one empty line for each run of empty rows."""
    for row, cells in rows.items():
        if row > 1 and row - 1 not in rows:
            yield row - 1, ""
        texts = [
            cells.get(column, "") for column in columns[: bisect(columns, max(cells, default=0))]
        ]
        csv.writer(line := io.StringIO(), delimiter="\t").writerow(texts)
        yield row, line.getvalue().removesuffix("\r\n")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with catch_warnings(action="ignore"):  # openpyxl warns only of styles and extensions.
            yield
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in zipfile, zlib, XML or openpyxl itself.
        raise UnreadableError(
            msg("the file is no .xlsx workbook, or is damaged: save it as text or as CSV.")
        ) from None
