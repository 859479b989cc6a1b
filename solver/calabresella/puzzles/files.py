"""Files of puzzles, the shipped books, and choosing among them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from calabresella.formats.output import write_whole
from calabresella.formats.text import LongLineError, numbered_lines, open_text
from calabresella.game import BRITANNICA, InputError, Rules, UnreadableError
from calabresella.puzzles.model import Puzzle, Theme
from calabresella.puzzles.stored import from_json, to_json

BOOKS = ("britannica", "foster")


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of a puzzle file."""

    line: int
    content: Puzzle | InputError


def read_entries(path: Path | str) -> Iterator[Entry]:
    """Each line as it is read, so that a bad one does not stop the others.

    `path` may be the name of a shipped book. A file that does not begin with anything like a
    puzzle is refused.
    """
    is_book = str(path) in BOOKS and not Path(path).is_file()
    with open_text(_book_path(str(path)) if is_book else path) as text:
        lines = ((number, line.strip()) for number, line in numbered_lines(text))
        begun = False
        try:
            for number, line in lines:
                if not line or line.startswith("#"):
                    continue
                content = _puzzle_or_fault(line)
                if not begun and isinstance(content, InputError) and not line.startswith('{"'):
                    raise UnreadableError(f"{path}, line {number}: {content}")
                begun = True
                yield Entry(number, content)
        except LongLineError as error:
            fault = "it is over 64 KiB, so reading stops there: write one puzzle a line."
            if not begun:
                raise UnreadableError(f"{path}, line {error.line}: {fault}") from None
            yield Entry(error.line, UnreadableError(fault))
    if not begun:
        raise UnreadableError(f"{path} holds no puzzle: make some with `puzzle generate`.")


def read_puzzles(path: Path | str) -> list[Puzzle]:
    """All the puzzles of a file. The first bad line is refused."""
    puzzles = []
    for entry in read_entries(path):
        if isinstance(entry.content, InputError):
            raise type(entry.content)(f"{path}, line {entry.line}: {entry.content}")
        puzzles.append(entry.content)
    return puzzles


def write_puzzles(path: Path | str, puzzles: Iterable[Puzzle], *, force: bool = False) -> None:
    """The file appears whole or not at all, and replaces another only with `force`."""
    write_whole(path, "".join(f"{to_json(puzzle)}\n" for puzzle in puzzles), force=force)


def add_puzzle(path: Path, puzzle: Puzzle) -> None:
    """Add a puzzle at the end of a file, whose other lines stay as they were written."""
    kept = ""
    if path.is_file() and path.stat().st_size:
        if any(other.id == puzzle.id for other in read_puzzles(path)):
            raise InputError(f"{path} has this puzzle already, as {puzzle.id}.")
        with open_text(path) as text:
            kept = text.read().rstrip() + "\n"
    write_whole(path, f"{kept}{to_json(puzzle)}\n", force=True)


def book(rules: Rules | str = BRITANNICA) -> list[Puzzle]:
    """The shipped puzzles for a count. Terziglio counts as Foster does."""
    rules = Rules.named(rules) if isinstance(rules, str) else rules
    for name in BOOKS:
        if _count(Rules.named(name)) == _count(rules):
            return read_puzzles(_book_path(name))
    raise InputError(
        f"no book is shipped for {rules.name}: make one with `puzzle generate --rules`."
    )


def select(
    puzzles: Iterable[Puzzle],
    *,
    themes: Collection[Theme] = (),
    levels: Collection[int] = (),
    ids: Collection[str] = (),
) -> list[Puzzle]:
    """Those with any of the themes, at any of the levels. With `ids`, those alone and in order."""
    by_id = {puzzle.id: puzzle for puzzle in puzzles}
    for name in ids:
        if name not in by_id:
            raise InputError(f"no puzzle has the id {name[:40]!r}: `puzzle list` shows the ids.")
    chosen = [
        puzzle
        for puzzle in map(by_id.__getitem__, dict.fromkeys(ids or by_id))
        if not themes or set(themes) & set(puzzle.themes)
        if not levels or puzzle.level in levels
    ]
    if not chosen:
        wanted = [f"the theme {theme}" for theme in themes], [f"level {n}" for n in levels]
        said = " and ".join(" or ".join(part) for part in wanted if part)
        raise InputError(f"none of the puzzles has {said}: `puzzle list` shows what they have.")
    return chosen


def _book_path(name: str) -> Path:
    # A package with a compiled engine is never zipped, so its data are plain files.
    return Path(str(resources.files("calabresella.books") / f"{name}.jsonl"))


def _puzzle_or_fault(line: str) -> Puzzle | InputError:
    try:
        return from_json(line)
    except InputError as error:
        return error


def _count(rules: Rules) -> tuple[object, ...]:
    return rules.points, rules.last_trick, rules.discard_counts
