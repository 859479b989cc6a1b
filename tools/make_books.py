"""Brings the shipped books up to date: python -m tools.make_books [BOOK ...] [--kind KIND]

Each puzzle of a book is worked out again and keeps its id. One that can no longer be explained well
is dropped, and new ones are found from fixed seeds until the quotas hold. A run that is stopped
goes on from build/books.
"""

import argparse
import sys
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from calabresella.analysis.batches.workers import Workers
from calabresella.bot.review import Judge
from calabresella.engine import Solver
from calabresella.game import Record, Rules
from calabresella.puzzles.files import BOOKS, SAFETY_BOOKS, SEAT_BOOKS, read_puzzles, write_puzzles
from calabresella.puzzles.making.generate import generate_puzzles, maker_of
from calabresella.puzzles.model import LEVELS, Kind, PlayPuzzle, Puzzle, Theme
from calabresella.puzzles.proving.prover import small_solver
from tools.seat_books import make_seat_book

ROOT = Path(__file__).parent.parent
DRAFTS = ROOT / "build" / "books"
EASY = (1, 2)
ALL_BOOKS = (*BOOKS, *SAFETY_BOOKS, *SEAT_BOOKS)


@dataclass(frozen=True)
class Quota:
    """What a book needs of one kind of puzzle."""

    total: int
    themes: Sequence[Theme] = ()
    of_theme: range = range(1000)
    easy_of_theme: int = 0
    at_level: range = range(1000)

    def shortage(self, tags: Counter[object]) -> Counter[object]:
        least: Counter[object] = Counter(dict.fromkeys(LEVELS, self.at_level.start))
        for theme in self.themes:
            least.update({theme: self.of_theme.start, (theme, EASY): self.easy_of_theme})
        return least - tags

    def has_room(self, tags: Counter[object], puzzle: Puzzle) -> bool:
        has_enough = tags[puzzle.main_theme] >= self.of_theme.stop
        return not has_enough and tags[puzzle.level] < self.at_level.stop


def _themes(kind: Kind) -> list[Theme]:
    return [theme for theme in Theme if theme.kind is kind]


QUOTAS = {
    Kind.PLAY: Quota(960, _themes(Kind.PLAY), range(20, 120), 3, range(90, 280)),
    Kind.EXCHANGE: Quota(60, _themes(Kind.EXCHANGE), range(15, 25), 2),
    Kind.SAFETY: Quota(64),
}


def _tags(puzzle: Puzzle) -> list[object]:
    theme = puzzle.main_theme
    return [puzzle.kind, puzzle.level, theme, *([(theme, EASY)] if puzzle.level in EASY else [])]


def _dealt(puzzle: Puzzle) -> object:
    origin = puzzle.origin if isinstance(puzzle, PlayPuzzle) else None
    return origin.deal if origin else puzzle.deal


def marked(puzzle: Puzzle, solver: Solver) -> Puzzle:
    """With the mark of an answer that is the worse play from its own seat."""
    if puzzle.kind is not Kind.PLAY or not isinstance(puzzle, PlayPuzzle) or not puzzle.origin:
        return puzzle
    position, exchange = puzzle.position, puzzle.origin.exchange
    record = Record(
        deal=puzzle.origin.deal,
        rules=puzzle.rules,
        contract=puzzle.contract,
        soloist=puzzle.soloist,
        call=exchange.call or ("none" if position.terms.may_call else None),
        give=exchange.give,
        discard=exchange.discard if position.terms.exchanges else None,
        play=puzzle.origin.play,
    )
    seen = record.seen_by(position.seat_in_turn)
    is_against = all(Judge(solver).move(seen, card).is_worse for card in puzzle.answers)
    return replace(puzzle, against_the_odds=is_against)


def _narrowed(short: Counter[object]) -> dict[str, Any]:
    """The filters for `generate_puzzles` that still let through all that is short."""
    if not short or any(tag in LEVELS for tag in short):
        return {}
    themes = [tag[0] if isinstance(tag, tuple) else tag for tag in short]
    levels = EASY if all(isinstance(tag, tuple) for tag in short) else ()
    return {"themes": sorted(set(themes)), "levels": levels}


def fill(name: str, kind: Kind, puzzles: list[Puzzle], seconds: float) -> bool:
    """Adds puzzles of a kind to a book's, and returns whether its quota was met in time."""
    quota, solver, deadline = QUOTAS[kind], small_solver(), time.monotonic() + seconds
    tags = Counter(tag for puzzle in puzzles if puzzle.kind is kind for tag in _tags(puzzle))
    deals, step = set(map(_dealt, puzzles)), 0
    while (short := quota.shortage(tags)) or tags[kind] < quota.total:
        write_puzzles(DRAFTS / f"{name}.jsonl", puzzles, force=True)
        lacks = (f"easy {tag[0]}" if isinstance(tag, tuple) else str(tag) for tag in short)
        print(f"{name}: {tags[kind]} {kind} puzzles, short of:", ", ".join(lacks), flush=True)
        if (left := deadline - time.monotonic()) <= 0:
            return False
        filters, step = _narrowed(short), step + 1
        found = generate_puzzles(
            quota.total,
            seed=zlib.crc32(f"{name} {kind} {len(puzzles)} {step}".encode()),
            rules=Rules.named(name.partition("-")[0]),
            kind=kind,
            seconds=left,
            unlike=[puzzle for puzzle in puzzles if puzzle.kind is kind],
            workers=Workers(jobs=1),
            **filters,
        )
        with closing(found):
            for puzzle in found:
                is_short = any(tag in short for tag in _tags(puzzle))
                fits = tags[kind] < quota.total and quota.has_room(tags, puzzle)
                if _dealt(puzzle) in deals or not (is_short or fits):
                    continue
                puzzle = marked(puzzle, solver)
                # The worse play at a real table is taken only where such puzzles are scarce.
                if is_short or not puzzle.against_the_odds:
                    puzzles.append(puzzle)
                    deals.add(_dealt(puzzle))
                    tags.update(_tags(puzzle))
                    short = quota.shortage(tags)
                    if _narrowed(short) != filters or (tags[kind] >= quota.total and not short):
                        break
    return True


def make_book(name: str, only: Kind | None, seconds: float) -> bool:
    """Makes a book again, or only its puzzles of one kind. Returns whether the quotas hold."""
    if name in SEAT_BOOKS:
        if only in (None, Kind.SEAT):
            make_seat_book(name)
        return True
    book, draft = ROOT / "puzzles" / f"{name}.jsonl", DRAFTS / f"{name}.jsonl"
    own = [Kind.PLAY, Kind.EXCHANGE] if name in BOOKS else [Kind.SAFETY]
    kinds, solver = [kind for kind in own if only in (None, kind)], small_solver()
    if draft.exists():
        puzzles = read_puzzles(draft)
    else:
        stored = {p.id: p for p in (read_puzzles(book) if book.exists() else [])}.values()
        again = (maker_of(p.kind).worked_again(p, solver) if p.kind in kinds else p for p in stored)
        puzzles = list(filter(None, again))
    are_met = [fill(name, kind, puzzles, seconds) for kind in kinds]
    write_puzzles(book, sorted(puzzles, key=lambda puzzle: (puzzle.level, puzzle.id)), force=True)
    draft.unlink(missing_ok=True)
    return all(are_met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", default=ALL_BOOKS, help=", ".join(ALL_BOOKS))
    parser.add_argument("--kind", type=Kind, help="Leave the other kinds as they are.")
    parser.add_argument("--seconds", type=float, default=600, help="For each kind in a book.")
    given = parser.parse_args()
    DRAFTS.mkdir(parents=True, exist_ok=True)
    if short := [name for name in given.books if not make_book(name, given.kind, given.seconds)]:
        sys.exit(f"Out of time, and short of the quotas: {', '.join(short)}. Run this again.")


if __name__ == "__main__":
    main()
