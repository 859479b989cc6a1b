"""A result's sentences and tables, described once and drawn by each medium.

A view returns a list of blocks. `Screen.show` prints them in the terminal, and `blocks_data` turns
them into the JSON that static/blocks.js draws on a page. A message by itself is a paragraph, and
"" is an empty line, which a page leaves out.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    text: str


class Verdict(NamedTuple):
    """The sentence that answers the user's question, which stands out from the others."""

    text: str


class Note(NamedTuple):
    """Small print, such as a method or the meaning of a column."""

    text: str


class Caution(NamedTuple):
    """A sentence that limits a result, such as one which says that the result is not proved."""

    text: str


class Right(NamedTuple):
    """The heading of a column that is aligned to the right."""

    heading: str


class Grid(NamedTuple):
    """A table whose headings and cells are messages."""

    headings: Sequence[str | Right]
    rows: Sequence[Sequence[str]]
    bold: Collection[int] = ()
    """The rows that stand out, counted from 0."""
    optional: Collection[int] = ()
    """The columns that a page leaves out, as does a terminal that is too narrow for them."""

    @property
    def titles(self) -> list[str]:
        return [each.heading if isinstance(each, Right) else each for each in self.headings]

    def labelled(self, heading: str, labels: Iterable[str]) -> "Grid":
        """Return the table with a new first column, which has a label for each row."""
        rows = [[label, *row] for label, row in zip(labels, self.rows, strict=True)]
        return Grid([heading, *self.headings], rows, self.bold, [at + 1 for at in self.optional])

    def narrowed(self) -> "Grid":
        """Return the table without its optional columns."""
        kept = [column for column in range(len(self.headings)) if column not in self.optional]
        rows = [[row[column] for column in kept] for row in self.rows]
        return Grid([self.headings[column] for column in kept], rows, self.bold)


Block = str | Heading | Verdict | Note | Caution | Grid


def blocks_data(blocks: Iterable[Block]) -> list[dict[str, object]]:
    """Return the blocks as a page's script takes them, with their messages not yet in words."""
    return [_block_data(block) for block in blocks if block]


def _block_data(block: Block) -> dict[str, object]:
    if isinstance(block, str):
        return {"kind": "paragraph", "text": block}
    if not isinstance(block, Grid):
        return {"kind": type(block).__name__.lower(), "text": block.text}
    grid = block.narrowed()
    return {
        "kind": "grid",
        "headings": grid.titles,
        "right": [isinstance(heading, Right) for heading in grid.headings],
        "rows": grid.rows,
        "bold": list(grid.bold),
    }
