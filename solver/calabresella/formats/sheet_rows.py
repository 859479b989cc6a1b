"""The rows of a spreadsheet, with the keys of a record as their column headers."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from calabresella.formats.sheet_headers import Header, cells_of
from calabresella.game.notation.keys import HAND_KEYS, KEYS, seat_words, without_comment
from calabresella.game.record_parser.key_lines import (
    comment_with_cards,
    content_and_remark,
    failed_formula,
    read_number_signs,
    warn_of_remark,
)
from calabresella.game.record_parser.line_kinds import (
    FAILED_FORMULA,
    keyed,
    looks_like_deal,
    looks_like_setting,
)
from calabresella.game.record_parser.raw_record import (
    LONGEST_LINE,
    TOO_LONG,
    Line,
    RawRecord,
    Warnings,
)
from calabresella.text import msg

_MOST_LINES_IN_A_ROW = 100
_DITTOS = ('"', '""', "''", "“", "”", "〃", "»", "ditto", "idem")
_NUMBERED = re.compile(r"#\s*\d*\s*")


def raw_rows(header: Header, lines: Iterable[Line], warnings: Warnings) -> Iterator[RawRecord]:
    """A record for each row that is not empty, a comment or another header."""
    return _Rows(header, lines, warnings).read()


def is_row(header: Header, line: str) -> bool:
    """Whether the line could be one of that header's rows."""
    has_cells = header.delimiter in line and line.replace(header.delimiter, "").strip()
    is_remark = _is_comment(header, line) and not looks_like_deal(line.replace("#", " "))
    return bool(has_cells or line.count('"') % 2) and not is_remark


class _Rows:
    def __init__(self, header: Header, lines: Iterable[Line], warnings: Warnings) -> None:
        self._rest, self._warnings = iter(lines), warnings
        self._ahead: deque[Line] = deque()
        self._warned: set[str] = set()
        self._follow(header)

    def read(self) -> Iterator[RawRecord]:
        while first := self._next_line():
            number, line = first
            if len(line) > LONGEST_LINE:
                yield self._record(number, []).refuse(number, TOO_LONG)
            elif _is_comment(self._header, line):
                if looks_like_deal(line.replace("#", " ")):
                    struck = msg("this row has a deal, but is passed over: # starts a comment.")
                    self._warnings.add(number, struck)
                elif re.match(r'[ "]*# ?\d', line) or content_and_remark(line)[1]:
                    warn_of_remark(number, line, self._warnings)
            elif (cells := self._cells(line)) is None:
                unclosed = msg('a quotation mark (") is never closed.')
                yield self._record(number, []).refuse(number, unclosed)
            elif not any(cell.strip() for cell in cells):
                continue
            elif later := self._header.followed_by(number, cells):
                self._follow(later)
            else:
                yield self._record(number, cells)

    def _follow(self, header: Header) -> None:
        self._header = header
        self._above: dict[int, str] = {}
        self._named = {column for column, name in enumerate(header.names) if name}
        self._has_deal_and_seats = {*HAND_KEYS} <= {*header.keys}
        for column, warning in header.near_misses():
            self._warn(header.line, column, warning)

    def _warn(self, line: int, column: int, warning: str) -> None:
        if self._header.label(column) not in self._warned:
            self._warned.add(self._header.label(column))
            self._warnings.add(line, warning)

    def _next_line(self) -> Line | None:
        return self._ahead.popleft() if self._ahead else next(self._rest, None)

    def _cells(self, line: str) -> list[str] | None:
        """Split a row, which may span lines, into cells. Return None if a quote is left open."""
        delimiter = self._header.delimiter
        if dittoed := _with_dittos(self._header, line):
            return dittoed
        used: list[Line] = []

        def row_lines() -> Iterator[str]:
            yield line + "\n"
            while len(used) < _MOST_LINES_IN_A_ROW and (more := self._next_line()):
                used.append(more)
                yield more[1] + "\n"

        with suppress(csv.Error):
            rows = csv.reader(row_lines(), strict=True, delimiter=delimiter, skipinitialspace=True)
            cells = next(rows)
            if not used or not _swallows_rows(self._header, cells):
                return cells
        self._ahead.extendleft(reversed(used))
        return None if used or line.count('"') % 2 else cells_of(line, delimiter)

    def _record(self, number: int, cells: list[str]) -> RawRecord:
        header, raw = self._header, RawRecord(number, is_row=True)
        _check_width(header, raw, cells)
        # A stray cell far to the right gives the header thousands of columns with no name.
        filled = {column: cell.strip() for column, cell in enumerate(cells[: len(header.names)])}
        for column in sorted(self._named.union(filled)):
            name, key, cell = header.names[column], header.keys[column], filled.get(column, "")
            if key:
                self._read_key(raw, column, key, cell)
            elif doubt := header.doubt_about(column, cell):
                self._warn(number, column, doubt)
            if header.is_passed_through(column) and (name or cell):
                raw.extra[header.label(column)] = cell
        _check_setting(raw, header.delimiter.join(cells))
        return raw

    def _read_key(self, raw: RawRecord, column: int, key: str, cell: str) -> None:
        if cell.lower() in _DITTOS:
            if column not in self._above:
                raw.refuse(raw.line, msg("the ditto mark for the {key} has no row above.", key=key))
            cell = self._above.get(column, "")
        self._above[column] = cell
        if (
            key in HAND_KEYS
            and self._has_deal_and_seats
            and self._header.is_passed_through(column)
            and not looks_like_deal(cell)
        ):
            return  # When other columns hold the cards, this one has a number or a name.
        if key in HAND_KEYS and cell:
            raw.labels += seat_words(f"{self._header.names[column]} {cell}")
        if failed := FAILED_FORMULA.match(cell + self._header.delimiter):
            raw.refuse(raw.line, failed_formula(failed[0], key))
        elif cell.startswith("="):
            uncalculated = msg(
                "the {key} is a formula with no value: open the file in a spreadsheet, "
                "recalculate it and save it.",
                key=key,
            )
            raw.refuse(raw.line, uncalculated)
        elif re.match(r"#[^\s\d]", cell):
            raw.add(key, cell, raw.line)  # This may be a formula's error, not a comment.
        else:
            text, remark = read_number_signs(without_comment(re.sub(r"^# ?(?=\d+$)", "", cell)))
            warn_of_remark(raw.line, remark or comment_with_cards(cell), self._warnings)
            raw.add(key, text.removeprefix("'"), raw.line)


def _is_comment(header: Header, line: str) -> bool:
    text = line.lstrip(' "')
    if not text.startswith("#") or FAILED_FORMULA.match(text):
        return False
    first, *others = [cell.strip() for cell in cells_of(line, header.delimiter)]
    if header.keys[0] is not None:
        return True
    if [first, *others] == [*header.names]:
        return False
    # A row may start with its number, as in #12 or # 12.
    is_numbered = text[1:2].isdigit() or _NUMBERED.fullmatch(first)
    return not (is_numbered and any(map(looks_like_deal, others)))


def _with_dittos(header: Header, line: str) -> list[str] | None:
    """The cells of a row in which a lone " means "as above", and opens no quotation."""
    if '"' not in line:
        return None
    mark = re.escape(header.delimiter)
    marked = re.sub(rf'(?<![^{mark}]) *" *(?![^{mark}])', '""""', line)
    if marked == line or marked.count('"') % 2:
        return None
    width, cells = len(header.names), cells_of(marked, header.delimiter)
    is_quotation = line.count('"') % 2 == 0 and len(cells_of(line, header.delimiter)) == width
    return None if is_quotation and len(cells) != width else cells


def _swallows_rows(header: Header, cells: list[str]) -> bool:
    """Whether a cell of several lines is really rows, between two stray quotation marks."""
    return any(
        "\n" in cell and header.delimiter in cell and key not in (*HAND_KEYS, "play")
        and any(looks_like_deal(part) for part in re.split(f"[\n{header.delimiter}]", cell))
        for key, cell in zip(header.keys, cells, strict=False)
    )  # fmt: skip


def _check_width(header: Header, raw: RawRecord, cells: list[str]) -> None:
    last, *beyond = cells[len(header.names) - 1 :] or [""]
    # A comment after the last cell may have delimiters in it.
    if any(cell.strip() for cell in beyond) and not (header.keys[-1] and "#" in last):
        raw.refuse(
            raw.line,
            msg(
                "the row has {cells} cells but the header has {columns}: "
                "put quotation marks around a cell that contains {delimiter}.",
                cells=len(cells),
                columns=len(header.names),
                delimiter=repr(header.delimiter),
            ),
        )


def _check_setting(raw: RawRecord, line: str) -> None:
    if (
        raw.lacks_deal
        and looks_like_setting(text := content_and_remark(line)[0])
        and keyed(text)[0] in KEYS
    ):
        raw.refuse(
            raw.line,
            msg("a setting among the rows is not read: give it a column, or move it to the top."),
        )
