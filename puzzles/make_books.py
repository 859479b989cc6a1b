"""Makes the shipped books again: python puzzles/make_books.py [britannica] [foster]

The result depends only on the seeds here. A run that is stopped goes on from build/books.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from calabresella.game import Rules
from calabresella.puzzles.files import BOOKS, read_puzzles, write_puzzles
from calabresella.puzzles.generate import generate_puzzles
from calabresella.puzzles.model import LEVELS, Kind, Puzzle, Theme

HERE = Path(__file__).parent
DRAFTS = HERE.parent / "build" / "books"

RARE = (Theme.SECOND_HAND_HIGH, Theme.BURY, Theme.SHAPE, Theme.RIGHT_CALL)
EACH_THEME = {theme: 10 if theme in RARE else 16 for theme in Theme}
EACH_LEVEL = 64
LONGEST_STEP = 8
SEEDS_PER_BOOK = 1000


def next_step(puzzles: list[Puzzle]) -> tuple[int, dict[str, Any]] | None:
    """How many puzzles to look for next, and of what kind: scarce themes first, then levels."""
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    for kind in Kind:
        lacking = {one: EACH_THEME[one] - themes[one] for one in Theme if one.kind is kind}
        if short := {theme: number for theme, number in lacking.items() if number > 0}:
            return min(short.values()), {"themes": list(short)}
    levels = Counter(puzzle.level for puzzle in puzzles)
    if short := {
        level: EACH_LEVEL - levels[level] for level in LEVELS if levels[level] < EACH_LEVEL
    }:
        return min(short.values()), {"levels": list(short)}
    return None


def make_book(name: str) -> None:
    draft = DRAFTS / f"{name}.jsonl"
    puzzles = read_puzzles(draft) if draft.exists() else []
    while step := next_step(puzzles):
        count, wanted = step
        # Each step has a seed of its own, so no deal is used twice.
        seed = SEEDS_PER_BOOK * BOOKS.index(name) + len(puzzles)
        puzzles += generate_puzzles(
            min(count, LONGEST_STEP), seed=seed, rules=Rules.named(name), unlike=puzzles, **wanted
        )
        write_puzzles(draft, puzzles, force=True)
        print(f"{name}: {len(puzzles)} puzzles", flush=True)
    puzzles.sort(key=lambda puzzle: (puzzle.level, puzzle.id))
    write_puzzles(HERE / f"{name}.jsonl", puzzles, force=True)
    draft.unlink()


if __name__ == "__main__":
    DRAFTS.mkdir(parents=True, exist_ok=True)
    for book in sys.argv[1:] or BOOKS:
        make_book(book)
