"""Brings the shipped books up to date: python -m tools.make_books [BOOK ...]

Each puzzle of a book is worked out again and keeps its id. One that can no longer be explained well
is dropped, and new ones are found from fixed seeds until the quotas hold. A run that is stopped
goes on from build/books. A book of safety puzzles is made afresh from its seed.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from calabresella.analysis.batches.workers import Workers
from calabresella.bot.review import Judge
from calabresella.engine import Solver
from calabresella.game import Deal, Record, Rules
from calabresella.puzzles.files import BOOKS, SAFETY_BOOKS, read_puzzles, write_puzzles
from calabresella.puzzles.making.compose import GRADING
from calabresella.puzzles.making.generate import generate_puzzles
from calabresella.puzzles.making.wanted import maker_of
from calabresella.puzzles.model import LEVELS, Kind, PlayPuzzle, Puzzle, Theme
from calabresella.puzzles.proving.prover import small_solver

ROOT = Path(__file__).parent.parent
DRAFTS = ROOT / "build" / "books"

EACH_THEME = {Kind.PLAY: 14, Kind.EXCHANGE: 10}
EACH_LEVEL = 64
COMMONEST = 3
LONGEST_STEP = 4
SEEDS_PER_BOOK = 1000
SAFETY_PUZZLES = 64
FIRST_SAFETY_SEED = 9000


def marked(puzzle: Puzzle, solver: Solver) -> Puzzle:
    """With the mark of an answer that is the worse play from its own seat."""
    if not isinstance(puzzle, PlayPuzzle) or not (origin := puzzle.origin):
        return puzzle
    exchange = origin.exchange
    record = Record(
        deal=origin.deal,
        rules=puzzle.rules,
        soloist=puzzle.soloist,
        call=exchange.call or "none",
        give=exchange.give,
        discard=exchange.discard,
        play=origin.play,
    )
    seen = record.seen_by(record.position().seat_in_turn)
    is_against = all(Judge(solver).move(seen, card).is_worse for card in puzzle.answers)
    return replace(puzzle, against_the_odds=is_against)


def next_step(puzzles: list[Puzzle]) -> tuple[int, dict[str, Any]] | None:
    """How many puzzles to look for next, and of what kind."""
    levels = Counter(puzzle.level for puzzle in puzzles)
    if short := _short_themes(puzzles, Kind.PLAY):
        return min(*short.values(), LONGEST_STEP), {"themes": list(short)}
    if short := _short_themes(puzzles, Kind.EXCHANGE):
        return 1, {"themes": list(short)}
    if short := Counter(dict.fromkeys(LEVELS, EACH_LEVEL)) - levels:
        # The hardest are too rare to choose among.
        themes = [] if list(short) == [LEVELS[-1]] else _rarer_themes(puzzles)
        wanted = {"levels": list(short), "themes": themes}
        return min(*short.values(), LONGEST_STEP), wanted
    return None


def _short_themes(puzzles: list[Puzzle], kind: Kind) -> Counter:
    wanted = Counter({theme: EACH_THEME[kind] for theme in Theme if theme.kind is kind})
    return wanted - _tags(puzzles)


def _rarer_themes(puzzles: list[Puzzle]) -> list[Theme]:
    """Left to chance, the longer puzzles would nearly all be exits."""
    commonest = _tags(puzzles).most_common()[COMMONEST:]
    return [theme for theme, _ in commonest if theme.kind is Kind.PLAY]


def _tags(puzzles: list[Puzzle]) -> Counter:
    return Counter(theme for puzzle in puzzles for theme in puzzle.themes)


def _dealt(puzzle: Puzzle) -> Deal:
    return puzzle.origin.deal if isinstance(puzzle, PlayPuzzle) and puzzle.origin else puzzle.deal


def make_book(name: str) -> None:
    book, draft = ROOT / "puzzles" / f"{name}.jsonl", DRAFTS / f"{name}.jsonl"
    rules, solver, workers = Rules.named(name), small_solver(), Workers(jobs=1)
    if draft.exists():
        puzzles = read_puzzles(draft)
    else:
        puzzles = [
            again
            for one in read_puzzles(book)
            if (again := maker_of(one.kind).worked_again(one, solver))
        ]
    # Each step has a seed of its own, and so has each book of each grading.
    seed = SEEDS_PER_BOOK * (len(BOOKS) * (GRADING - 1) + BOOKS.index(name)) + len(puzzles)
    while step := next_step(puzzles):
        write_puzzles(draft, puzzles, force=True)
        count, wanted = step
        print(
            f"{name}: {len(puzzles)} puzzles, looking for",
            *wanted["themes"] or wanted["levels"],
            flush=True,
        )
        found = generate_puzzles(
            count, seed=seed, rules=rules, unlike=puzzles, workers=workers, **wanted
        )
        deals = set(map(_dealt, puzzles))
        puzzles += [puzzle for puzzle in found if _dealt(puzzle) not in deals]
        seed += count
    puzzles.sort(key=lambda puzzle: (puzzle.level, puzzle.id))
    write_puzzles(book, [marked(puzzle, solver) for puzzle in puzzles], force=True)
    draft.unlink(missing_ok=True)


def make_safety_book(name: str) -> None:
    place = SAFETY_BOOKS.index(name)
    seed, rules = FIRST_SAFETY_SEED + place, Rules.named(BOOKS[place])
    found = generate_puzzles(SAFETY_PUZZLES, seed=seed, rules=rules, kind=Kind.SAFETY)
    puzzles = sorted(found, key=lambda puzzle: (puzzle.level, puzzle.id))
    write_puzzles(ROOT / "puzzles" / f"{name}.jsonl", puzzles, force=True)


if __name__ == "__main__":
    DRAFTS.mkdir(parents=True, exist_ok=True)
    for book in sys.argv[1:] or (*BOOKS, *SAFETY_BOOKS):
        (make_safety_book if book in SAFETY_BOOKS else make_book)(book)
