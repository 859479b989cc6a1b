"""Text in columns. Rich's own table takes longer to load and draw than a deal takes to solve."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text


class Table:
    """Rows of cells with `gap` spaces between them. The columns in `right` align to the right.

    With `headings`, they are the first row, and a line of the character `rule` runs below them.
    """

    def __init__(
        self, gap: int, headings: Sequence[Text] = (), right: Collection[int] = (), rule: str = ""
    ) -> None:
        self._gap, self._right, self._rule = gap, right, rule
        self._rows = [(list(headings), "bold")] if headings else []

    def add_row(self, *cells: str | Text, style: str = "") -> None:
        self._rows.append(([Text.assemble(cell) for cell in cells], style))

    @property
    def width(self) -> int:
        """How wide the table is if no cell is folded."""
        return self._total(self._widths())

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        widths = self._widths()
        while self._total(widths) > options.max_width and max(widths) > 1:
            widths[widths.index(max(widths))] -= 1
        for number, (cells, style) in enumerate(self._rows):
            folded = [
                [cell] if cell.cell_len <= width else cell.wrap(console, width, overflow="fold")
                for cell, width in zip(cells, widths, strict=False)
            ]
            for line in zip_longest(*folded, fillvalue=Text()):
                text = Text.assemble(*self._spaced(line, widths))
                text.stylize_before(style)
                yield from text.render(console, end="\n")
            if self._rule and not number:
                yield Segment(self._rule * self._total(widths) + "\n", console.get_style("dim"))

    def _spaced(self, cells: Sequence[Text], widths: Sequence[int]) -> Iterator[str | Text]:
        for column, cell in enumerate(cells):
            room = " " * (widths[column] - cell.cell_len)
            yield " " * self._gap if column else ""
            yield from (room, cell) if column in self._right else (cell, room)

    def _widths(self) -> list[int]:
        columns = zip_longest(*(cells for cells, _ in self._rows), fillvalue=Text())
        return [max(cell.cell_len for cell in column) for column in columns]

    def _total(self, widths: Sequence[int]) -> int:
        return sum(widths) + self._gap * (len(widths) - 1)
