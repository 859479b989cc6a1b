"""Reading and writing files of puzzles, the shipped books, and choosing among puzzles."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

from calabresella.formats.output import unwritable, write_whole
from calabresella.formats.text import LONGEST_LINE, cut_lines, open_text
from calabresella.game import BRITANNICA, InputError, Rules, UnreadableError
from calabresella.puzzles.model import Kind, Puzzle, Theme
from calabresella.puzzles.stored import from_book, from_json, to_json
from calabresella.text import Message, Remedy, msg, quoted, series

BOOKS = ("britannica", "foster", "terziglio")
SAFETY_BOOKS = tuple(f"{name}-safety" for name in BOOKS)
SEAT_BOOKS = tuple(f"{name}-seat" for name in BOOKS)

_OF_THE_PLAY = ("has_contracts", "soloist_leads", "points_to_win", "discard_to_soloist")
_OF_THE_EXCHANGE = ("calls", "stock_shown", "give_shown")
_SECONDS_TO_WAIT = 60
_SEE_THE_LIST = Remedy.use("puzzle list")
_TOO_LONG = msg("it is over 64 KiB, so reading stops there: write one puzzle a line.")
_MAKE_SOME = Remedy.use("puzzle generate")


@dataclass(frozen=True, slots=True)
class PuzzleLine:
    """A line of a puzzle file: its number, and its puzzle or the reason why it has none."""

    line: int
    content: Puzzle | InputError


def read_entries(path: Path | str, kind: Kind | None = None) -> Iterator[PuzzleLine]:
    """Reads a puzzle file a line at a time, so that a bad line does not stop the others.

    `path` may be the name of a shipped book. With `kind`, puzzles of other kinds are passed over.
    A file that does not begin with anything like a puzzle is refused.
    """
    is_book = str(path) in (*BOOKS, *SAFETY_BOOKS, *SEAT_BOOKS) and not Path(path).is_file()
    begun = has_kind = False
    with open_text(_book_path(str(path), kind) if is_book else path) as text:
        for number, raw in cut_lines(text):
            is_cut, line = len(raw) > LONGEST_LINE, raw.strip()
            if not is_cut and line[:1] in ("", "#"):
                continue
            content = UnreadableError(_TOO_LONG) if is_cut else _puzzle_or_fault(line)
            if isinstance(content, InputError) and not begun and (is_cut or line[:2] != '{"'):
                raise UnreadableError(content.message).within(line_of(path, number))
            begun = True
            if isinstance(content, InputError) or kind in (None, content.kind):
                has_kind = True
                yield PuzzleLine(number, content)
            if is_cut:
                break
    if not begun:
        raise UnreadableError(msg("{file} holds no puzzle.", file=path)).mended_by(_MAKE_SOME)
    if not has_kind:
        none = msg("{file} has no puzzle of the kind {kind}.", file=path, kind=kind)
        raise InputError(none).mended_by(Remedy.drop("kind"))


def line_of(path: Path | str, number: int) -> Message:
    return msg("{file}, line {line}", file=path, line=number)


def read_puzzles(path: Path | str) -> list[Puzzle]:
    """Returns all the puzzles of the file at `path`, which may also name a shipped book.

    Raises `InputError` for the first line that is not a puzzle.
    """
    puzzles = []
    for entry in read_entries(path):
        if isinstance(entry.content, InputError):
            raise entry.content.within(line_of(path, entry.line))
        puzzles.append(entry.content)
    return puzzles


def write_puzzles(path: Path | str, puzzles: Iterable[Puzzle], *, force: bool = False) -> None:
    """Writes `puzzles` to the file at `path`, one to a line.

    The file appears whole or not at all, and replaces another only with `force`.
    """
    write_whole(path, "".join(f"{to_json(puzzle)}\n" for puzzle in puzzles), force=force)


def add_puzzle(path: Path, puzzle: Puzzle) -> None:
    """Add a puzzle at the end of a file, whose other lines stay as they were written."""
    with _alone_with(path):
        kept = ""
        if path.is_file() and path.stat().st_size:
            if any(other.id == puzzle.id for other in read_puzzles(path)):
                raise InputError(
                    msg("{file} has this puzzle already, as {id}.", file=path, id=puzzle.id)
                )
            with open_text(path) as text:
                kept = text.read().rstrip() + "\n"
        write_whole(path, f"{kept}{to_json(puzzle)}\n", force=True)


def book(rules: Rules | str = BRITANNICA, kind: Kind | None = None) -> list[Puzzle]:
    """Returns the shipped play and exchange puzzles for `rules` or their name, or one `kind`."""
    kind = kind and Kind(kind)
    lines = _book_path(_book_name(rules), kind).read_text("utf-8").splitlines()
    return [puzzle for puzzle in map(from_book, lines) if kind in (None, puzzle.kind)]


def safety_book(rules: Rules | str = BRITANNICA) -> list[Puzzle]:
    """Returns the shipped safety puzzles for `rules` or their name."""
    return book(rules, Kind.SAFETY)


def from_fosters_books(ids: Collection[str]) -> list[Puzzle]:
    """Foster's puzzles with these ids. Terziglio once shared them, so its players have reviews."""
    puzzles = [*book("foster"), *safety_book("foster")] if ids else []
    return [puzzle for puzzle in puzzles if puzzle.id in ids]


def _book_name(rules: Rules | str) -> str:
    rules = Rules.named(rules) if isinstance(rules, str) else rules
    for name in (rules.base, *BOOKS):
        if _count(Rules.named(name)) == _count(rules):
            return name
    raise InputError(msg("no book is shipped for {rules}.", rules=rules.name)).mended_by(_MAKE_SOME)


def restated(puzzles: Sequence[Puzzle], rules: Rules) -> list[Puzzle]:
    """A book's puzzles shown under a learner's own `rules`, which count the points alike.

    The puzzles keep their ids, so that his results are those of the book, and they must not be
    stored. A puzzle that these rules would play differently is left as it was.
    """
    return [_restated(puzzle, rules) for puzzle in puzzles]


def select(
    puzzles: Iterable[Puzzle],
    *,
    themes: Collection[Theme] = (),
    levels: Collection[int] = (),
    ids: Collection[str] = (),
    kind: Kind | None = None,
) -> list[Puzzle]:
    """The puzzles with any of these main themes and levels. `ids` picks some, in its order."""
    if themes and kind is Kind.SAFETY:
        raise InputError(msg("safety puzzles have no themes.")).mended_by(Remedy.drop("theme"))
    by_id = {puzzle.id: puzzle for puzzle in puzzles}
    for name in ids:
        if name not in by_id:
            unknown = msg("no puzzle has the id {id}.", id=quoted(name))
            raise InputError(unknown).mended_by(_SEE_THE_LIST)
    chosen = [
        puzzle
        for puzzle in map(by_id.__getitem__, dict.fromkeys(ids or by_id))
        if kind in (None, puzzle.kind)
        if not themes or puzzle.main_theme in themes
        if not levels or puzzle.level in levels
    ]
    if not chosen and (kind or themes or levels):
        wanted = [msg("the kind {kind}", kind=kind)] if kind else []
        wanted += [msg("the theme {themes}", themes=series(themes, either=True))] if themes else []
        wanted += [msg("level {levels}", levels=series(levels, either=True))] if levels else []
        none = msg("none of the puzzles has {wanted}.", wanted=series(wanted))
        raise InputError(none).mended_by(_SEE_THE_LIST)
    return chosen


def _restated(puzzle: Puzzle, rules: Rules) -> Puzzle:
    own = puzzle.rules
    if own == rules or puzzle.kind is Kind.SEAT or _count(own) != _count(rules):
        return puzzle
    settings = _OF_THE_PLAY if puzzle.kind is Kind.PLAY else (*_OF_THE_PLAY, *_OF_THE_EXCHANGE)
    is_played_alike = all(getattr(own, name) == getattr(rules, name) for name in settings)
    return replace(puzzle, rules=rules) if is_played_alike else puzzle


@contextmanager
def _alone_with(path: Path) -> Iterator[None]:
    """Locks out other writers by a lock file, since writing replaces the puzzle file itself."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    try:
        with FileLock(target.parent / f".{target.name}.lock", timeout=_SECONDS_TO_WAIT):
            yield
    except Timeout:
        raise InputError(
            msg("cannot write {file}: another program has kept it for a minute.", file=path)
        ) from None
    except OSError as error:
        raise unwritable(path, error) from None


def _book_path(name: str, kind: Kind | None = None) -> Path:
    if kind in (Kind.SAFETY, Kind.SEAT) and name in BOOKS:
        name = f"{name}-{kind}"
    # A package with a compiled engine is never zipped, so its data are plain files.
    return Path(str(resources.files("calabresella.books") / f"{name}.jsonl"))


def _puzzle_or_fault(line: str) -> Puzzle | InputError:
    try:
        return from_json(line)
    except InputError as error:
        return error


def _count(rules: Rules) -> tuple[object, ...]:
    return rules.points, rules.last_trick, rules.discard_counts
