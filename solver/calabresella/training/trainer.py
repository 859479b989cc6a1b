"""Which puzzle comes next, and how the learner is doing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

from calabresella.game import Side
from calabresella.game.errors import require
from calabresella.puzzles.files import from_fosters_books
from calabresella.puzzles.model import LEVELS, PlayPuzzle, Puzzle, Theme
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.training.progress import RECENT, FirstTry, Mark, Outcome, Progress

_STEPS_PER_LEVEL = 3
_AS_SOLOIST = 5
"""A new learner's first few puzzles are the soloist's, since one hand is easier to play than two,
and have answers that would be right at a real table too."""
_LESSON = 20
"""A file of at most this many puzzles is taken to be a lesson that a teacher has arranged."""
_TWICE = 2
_STEPS = {Outcome.SOLVED: 1, Outcome.HINTED: 0, Outcome.MISSED: -2}
_from_fosters_books = lru_cache(1)(from_fosters_books)


def _clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Training:
    """Chooses a learner's next puzzle from `puzzles`, and stores his results in `progress`."""

    puzzles: Sequence[Puzzle]
    progress: Progress
    clock: Callable[[], datetime] = _clock
    in_order: bool = False
    """Whether to offer every puzzle in turn, even those that the learner has tried."""
    with_deck: bool = False
    """Whether to offer the puzzles from his own errors too, before any other new ones."""

    def __post_init__(self) -> None:
        require(self.progress, Progress, "Progress(path) gives one")
        for puzzle in self.puzzles:
            require(puzzle, Puzzle, "book() and read_puzzles(path) give lists of them")

    def on_offer(self) -> list[Puzzle]:
        """All the puzzles that may be set. The deck is read afresh, as a match may add to it."""
        if not self.with_deck:
            return [*self.puzzles]
        offered = [*self.puzzles, *self.progress.deck()]
        if any(puzzle.rules.has_contracts for puzzle in self.puzzles):
            # Terziglio once shared Foster's books, and the puzzles missed there still come back.
            others = frozenset(self.progress.reviews()) - {one.id for one in offered}
            offered += _from_fosters_books(others)
        return offered

    def named(self, name: str) -> Puzzle | None:
        return next((puzzle for puzzle in self.on_offer() if puzzle.id == name), None)

    def is_due(self, puzzle: Puzzle) -> bool:
        """Whether a try at this puzzle now would be its review. Ask before recording the try."""
        due = self.progress.reviews().get(puzzle.id)
        return due is not None and due <= self.clock()

    def next_puzzle(self, skip: Collection[str] = ()) -> Puzzle | None:
        """A missed puzzle that has fallen due, or else a new one near the learner's level.

        No theme leads three times in ten while another is on offer. `skip` holds the ids that he
        has passed over, in order. None if nothing is new and nothing is due.
        """
        offered = {puzzle.id: puzzle for puzzle in self.on_offer() if puzzle.id not in skip}
        if self.in_order:
            return next(iter(offered.values()), None)
        now, tries, lately = self.clock(), self.progress.first_tries(), self._lately(skip)
        reviews = self.progress.reviews().items()
        due = [offered[name] for name, time in reviews if time <= now and name in offered]
        seen = {*(one.puzzle for one in tries), *self.progress.marked(Mark.EXAMPLE)}
        level = learner_level(tries)
        is_new = len(tries) < _AS_SOLOIST and len(self.puzzles) > _LESSON

        def unsuitability(puzzle: Puzzle) -> tuple[int, ...]:
            is_too_soon = is_new and (puzzle.side is not Side.SOLOIST or puzzle.against_the_odds)
            if isinstance(puzzle, SeatPuzzle) and puzzle.is_own:
                return ()  # An empty tuple sorts first.
            return is_too_soon, abs(puzzle.level - level), lately[puzzle.themes[:1]]

        new = [one for one in offered.values() if one.id not in seen]
        if self._is_own_lesson:
            return next(iter([*due, *new]), None)
        new.sort(key=unsuitability)
        return min([*due, *new], key=lambda one: lately[one.themes[:1]] >= _TWICE, default=None)

    def record(self, puzzle: Puzzle, outcome: Outcome) -> bool:
        """Stores the outcome of a try at `puzzle`, and returns whether it was the first try."""
        return self.progress.record(puzzle, outcome, self.clock())

    def note_hint(self, puzzle: Puzzle) -> None:
        """Stores that a hint was given. Call this first, so that quitting cannot hide the hint."""
        self.progress.mark(Mark.HINT, puzzle.id)

    def was_hinted(self, puzzle: Puzzle) -> bool:
        """Whether the learner has had a hint since his last try at this puzzle ended."""
        return puzzle.id in self.progress.marked(Mark.HINT)

    def leave(self, puzzle: Puzzle) -> None:
        """Ends a try that was skipped. It counts only after a hint, and then comes back soon."""
        if self.was_hinted(puzzle):
            self.progress.record(puzzle, Outcome.HINTED, self.clock(), skipped=True)

    @property
    def _is_own_lesson(self) -> bool:
        """Whether the puzzles are a few hand-made ones or drills, whose order is deliberate."""
        own = (isinstance(one, PlayPuzzle) and one.origin is None for one in self.puzzles)
        return len(self.puzzles) <= _LESSON and all(own)

    def _lately(self, skip: Collection[str]) -> Counter[tuple[str, ...]]:
        """How often each leading theme has come up in the learner's latest tries and skips."""
        skipped = list(skip)[-RECENT:]
        passed_over = [puzzle.themes for puzzle in self.puzzles if puzzle.id in skipped]
        return Counter(themes[:1] for themes in (*self.progress.recent_themes(), *passed_over))


@dataclass(frozen=True, slots=True)
class Tally:
    tried: int
    solved: int
    """How many puzzles were solved at the first try, and without a hint."""


@dataclass(frozen=True, slots=True)
class Stats:
    """A summary of a learner's results. The defaults are those of one who has not begun."""

    level: int = LEVELS[0]
    total: Tally = Tally(0, 0)
    themes: Mapping[Theme, Tally] = field(default_factory=dict)
    levels: Mapping[int, Tally] = field(default_factory=dict)
    due: int = 0
    """How many missed puzzles are waiting now."""
    next_review: datetime | None = None


def stats(
    progress: Progress, now: datetime | None = None, *, among: Iterable[Puzzle] | None = None
) -> Stats:
    """Returns the learner's level, his first tries by theme and level, and the reviews due `now`.

    With `among`, only those puzzles can be due: one that has left its book cannot come back.
    """
    tries, waiting, now = progress.first_tries(), progress.reviews(), now or _clock()
    names = waiting.keys() if among is None else waiting.keys() & {one.id for one in among}
    reviews = [waiting[name] for name in names]
    themes = {theme: _tally(one for one in tries if theme in one.themes) for theme in Theme}
    levels = {level: _tally(one for one in tries if one.level == level) for level in LEVELS}
    return Stats(
        level=learner_level(tries),
        total=_tally(tries),
        themes={theme: tally for theme, tally in themes.items() if tally.tried},
        levels={level: tally for level, tally in levels.items() if tally.tried},
        due=sum(due <= now for due in reviews),
        next_review=min(reviews, default=None),
    )


def learner_level(tries: Iterable[FirstTry]) -> int:
    """The learner's level, by a staircase of one step up for a solve and two down for a miss.

    That settles where he solves two in three. An easier puzzle cannot raise his level, and a harder
    one cannot lower it.
    """
    steps, top = 0, len(LEVELS) * _STEPS_PER_LEVEL - 1
    for one in tries:
        step, level = _STEPS[one.outcome], LEVELS[steps // _STEPS_PER_LEVEL]
        if step * (one.level - level) >= 0:
            steps = min(max(steps + step, 0), top)
    return LEVELS[steps // _STEPS_PER_LEVEL]


def _tally(tries: Iterable[FirstTry]) -> Tally:
    outcomes = [one.outcome for one in tries]
    return Tally(len(outcomes), outcomes.count(Outcome.SOLVED))
