"""Results as CSV."""

import csv
import io
import os
import re
import shutil
import stat
import sys
import weakref
from collections.abc import Mapping, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any

from calabresella.views.voices import harmless_lines


class CsvWriter:
    """Writes a row for each deal to standard output: its other columns, then the results."""

    def __init__(self, columns: Sequence[str], others: Sequence[str] = ()) -> None:
        """`others` are the input's own columns, which are copied, as far as they are known yet."""
        self._columns, self._others = columns, list(others)
        self._late: list[str] | None = None
        # Players' names must reach a file or pipe whole, whatever the terminal can show.
        if isinstance(sys.stdout, io.TextIOWrapper):
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="replace")
        is_file = sys.stdout is sys.__stdout__ and stat.S_ISREG(os.fstat(1).st_mode)
        self._writer = csv.writer(_FileForExcel() if is_file else sys.stdout, lineterminator="\n")

    def write(self, cells: Mapping[str, Any], extra: Mapping[str, str]) -> None:
        new = [name for name in extra if name not in (*self._others, *(self._late or ()))]
        if self._late is None:
            self._others, self._late = self._others + new, []
            self._write_header(self._late)
        elif new:
            # The header is already written, so a second one follows, with the new columns last.
            self._late += new
            self._write_header(self._late)
        row = [*map(extra.get, self._others), *map(cells.get, self._columns)]
        self._writer.writerow(map(_cell, [*row, *map(extra.get, self._late)]))

    def _write_header(self, late: Sequence[str]) -> None:
        names = [*map(self._apart, self._others), *self._columns, *map(self._apart, late)]
        self._writer.writerow(map(_cell, names))

    def _apart(self, name: str) -> str:
        return f"{name} (input)" if name in self._columns else name


class _FileForExcel:
    """Standard output as a file, which is given a byte-order mark once it is no longer ASCII.

    Without the mark Excel garbles Nicolò. With it, Python's csv module takes the mark for part of
    the first column's name. So a pipe never has one, and nor has a file that does not need one.
    """

    def __init__(self) -> None:
        # Standard output cannot be read back, so the rows that must follow the mark are copied.
        self._copy = SpooledTemporaryFile(2**20, "w+", encoding="utf-8")  # noqa: SIM115
        weakref.finalize(self, self._copy.close)

    def write(self, row: str) -> None:
        if not self._copy.closed:
            if row.isascii():
                self._copy.write(row)
            else:
                self._add_mark()
        sys.stdout.write(row)

    def _add_mark(self) -> None:
        sys.stdout.flush()
        with self._copy as copy:
            # A file that holds anything else, as after >> or 2>&1, must not be rewritten.
            if os.fstat(1).st_size == copy.tell():
                sys.stdout.truncate(0)
                sys.stdout.seek(0)
                sys.stdout.write("\N{BYTE ORDER MARK}")
                copy.seek(0)
                shutil.copyfileobj(copy, sys.stdout)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case str():
            return _as_text(value)
        case Mapping():
            return " ".join(f"{key}={item}" for key, item in value.items())
        case list() | tuple():
            return " ".join(value)
    return str(value)


def _as_text(text: str) -> str:
    """Put an apostrophe before text such as =1+1, which a spreadsheet would run as a formula."""
    text = harmless_lines(text)
    is_number = re.fullmatch(r"[+-][0-9]+([.,][0-9]+)?", text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@")) and not is_number else text
