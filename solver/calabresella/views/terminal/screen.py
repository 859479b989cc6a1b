"""The terminal: prose with coloured cards, plain tables and progress bars."""

import copy
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import TYPE_CHECKING, Self

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from calabresella.game import Card, Pack, Record, Suit
from calabresella.views.blocks import Block, Caution, Grid, Heading, Note, Right, Verdict
from calabresella.views.voices import TerminalVoice, harmless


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


if TYPE_CHECKING:
    from calabresella.views.terminal.progress import ProgressBar

WIDEST = 88
_MOST_ROWS_IN_COLOUR = 200
_STYLES = {Heading: "bold", Note: "dim", Caution: "yellow"}
_COLOURS = {
    Pack.FRENCH: ("default", "red", "red", "default"),
    Pack.ITALIAN: ("blue", "red", "yellow", "green"),
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Screen:
    """A writer to standard output or standard error. It never reads text as rich's markup."""

    def __init__(self, pack: Pack = Pack.FRENCH, *, stderr: bool = False) -> None:
        self.voice = TerminalVoice.of(sys.stderr if stderr else sys.stdout, pack)
        self.console = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
        self.width = min(self.console.width, WIDEST)

    def of(self, record: Record) -> Self:
        """Return a copy of the screen that uses a record's players' names and its pack."""
        return self.with_voice(self.voice.of_game(record))

    def naming(self, players: Sequence[str] | None) -> Self:
        """Return a copy of the screen that calls each seat by its player's name."""
        return self.with_voice(self.voice.naming(players))

    def with_voice(self, voice: TerminalVoice) -> Self:
        screen = copy.copy(self)
        screen.voice = voice
        return screen

    def show(self, *parts: Block | RenderableType) -> None:
        """Print each part on lines of its own. A message is put into words; "" is an empty line."""
        options = self.console.options.update_width(self.width)
        segments = []
        for part in parts:
            for line in self.console.render_lines(self.draw(part), options, pad=False):
                segments += [*_without_padding(line), Segment.line()]
        # The old Windows console has no escape codes, so only rich can write styles to it.
        self.console.print(Segments(segments), crop=False)

    def line(self, text: str) -> None:
        """Print one plain line that is never folded, for output that has one line for each deal."""
        self.console.file.write(harmless(self.voice.say(text)) + "\n")

    def rule(self, text: str) -> None:
        """Print a heading with a horizontal rule across the screen."""
        heading = self.quote(f"── {self.voice.say(text)} ", "bold")
        rest = self.quote("─" * (self.width - heading.cell_len), "dim")
        self.show(heading + rest)

    def text(self, message: str, style: str = "") -> Text:
        """Return a message in words, with its cards in colour."""
        text = Text(style=style)
        for words, thing in self.voice.pieces(message):
            text.append(words, self.colour(thing.suit) if isinstance(thing, Card) else None)
        return text

    def verdict(self, message: str) -> Text:
        """Return a result in bold. If it is wider than the screen, each sentence gets a line."""
        text = self.text(message, "bold")
        if len(text) <= self.width:
            return text
        return Text("\n").join(text.split(". ", include_separator=True))

    def quote(self, users_text: str, style: str = "") -> Text:
        """Return a user's title, name or note as he wrote it, without control characters."""
        return Text(harmless(self.voice.say(users_text)), style)

    def colour(self, suit: Suit) -> str:
        return _COLOURS[self.voice.pack][suit]

    def grid(self, gap: int) -> Table:
        """Return an empty table that has no headings."""
        return Table(gap)

    def table(self, *headings: str | Right) -> Table:
        """Return an empty table with these headings. Fill it with figures or what `text` gives."""
        titles = [self.text(title) for title in Grid(headings, ()).titles]
        right = [column for column, heading in enumerate(headings) if isinstance(heading, Right)]
        return Table(2, titles, right, self.voice.verbatim("─"))

    def draw(self, part: Block | RenderableType) -> RenderableType:
        """Return a block as rich draws it. What rich can draw already is returned as it is."""
        match part:
            case str():
                return self.text(part)
            case Verdict(message):
                return self.verdict(message)
            case Heading() | Note() | Caution():
                return self.text(part.text, _STYLES[type(part)])
            case Grid():
                return self._draw_grid(part)
        return part

    def progress_bar(self, title: str) -> "ProgressBar":
        from calabresella.views.terminal.progress import ProgressBar

        return ProgressBar(self.console, self.text, title)

    def _draw_grid(self, grid: Grid) -> Table:
        table = self.table(*grid.headings)
        for at, row in enumerate(grid.rows):
            table.add_row(*map(self.text, row), style="bold" if at in grid.bold else "")
        if grid.optional and table.width > self.width:
            return self._draw_grid(grid.narrowed())
        return table

    def show_long_table(self, grid: Grid) -> None:
        """Print a table of any length. Colours would take minutes for every choice of a chiamo."""
        if len(grid.rows) <= _MOST_ROWS_IN_COLOUR:
            self.show(grid)
            return
        lines = [[*map(self.voice.say, row)] for row in (grid.titles, *grid.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pattern = "  ".join(
            f"{{:{'>' if isinstance(heading, Right) else '<'}{width}}}"
            for heading, width in zip(grid.headings, widths, strict=True)
        )
        for line in lines:
            self.console.file.write(pattern.format(*line).rstrip() + "\n")


def _without_padding(line: list[Segment]) -> list[Segment]:
    while line and not line[-1].text.strip():
        line.pop()
    return [*line[:-1], *(Segment(last.text.rstrip(), last.style) for last in line[-1:])]


@contextmanager
def progress_bar(title: str, pack: Pack = Pack.FRENCH) -> Iterator[Callable[..., None]]:
    """Show a bar on standard error, if that is a terminal. The block gets `ProgressBar.move`."""
    if sys.stderr.isatty():
        with Screen(pack, stderr=True).progress_bar(title) as bar:
            yield bar.move
    else:
        yield lambda done, note="": None
