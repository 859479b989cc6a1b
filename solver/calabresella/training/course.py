"""The course for someone who has never played, with no input or output.

First come the lessons, and then a chapter for each theme. Puzzles are chosen by theme and level,
so a learner keeps his place when the book changes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from calabresella.game import BRITANNICA, Rules, Side, UnreadableError
from calabresella.puzzles.model import Puzzle, Theme
from calabresella.text import Message, joined, msg
from calabresella.training.exercise import Step
from calabresella.training.ideas import IDEAS
from calabresella.training.lessons import lessons
from calabresella.training.progress import Mark, Progress

PUZZLES_IN_A_CHAPTER = 3


@dataclass(frozen=True, kw_only=True)
class Example(Step):
    """A puzzle to be shown with its solution."""

    puzzle: Puzzle


@dataclass(frozen=True, kw_only=True)
class Practice(Step):
    """A puzzle to be tried, which counts as in training."""

    puzzle: Puzzle


@dataclass(frozen=True, slots=True)
class Chapter:
    name: str
    title: Message
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Course:
    """All that it remembers is in `progress`."""

    puzzles: Sequence[Puzzle]
    progress: Progress
    rules: Rules = BRITANNICA

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        return chapters(self.puzzles, self.rules)

    @property
    def steps(self) -> list[Step]:
        return [step for chapter in self.chapters for step in chapter.steps]

    def step(self, name: str) -> Step:
        """The step with this name, or the first of the chapter with this name or number."""
        named = {step.name: step for step in self.steps}
        for number, chapter in enumerate(self.chapters, 1):
            named[chapter.name] = named[str(number)] = chapter.steps[0]
        with suppress(UnreadableError):
            name = Theme.parse(name).value
        if step := named.get(name.strip().lower()):
            return step
        raise UnreadableError(
            msg(
                "{name} is not a chapter: choose from {chapters}.",
                name=repr(name[:40]),
                chapters=joined((chapter.name for chapter in self.chapters), ", "),
            )
        )

    def chapter_of(self, step: Step) -> Chapter:
        return next(chapter for chapter in self.chapters if step in chapter.steps)

    def after(self, step: Step) -> Step | None:
        return next(iter(self.steps[self.steps.index(step) + 1 :]), None)

    def finished(self) -> set[str]:
        return set(self.progress.marked(Mark.STEP))

    def place(self) -> Step | None:
        """The next unfinished step from where he stopped. None once he has finished them all."""
        steps = {step.name: step for step in self.steps}
        names, done = list(steps), [one for one in self.progress.marked(Mark.STEP) if one in steps]
        stopped = names.index(done[-1]) if done else 0
        onward = (*names[stopped:], *names[:stopped])
        return next((steps[name] for name in onward if name not in done), None)

    def finish(self, step: Step) -> None:
        if isinstance(step, Example):
            self.progress.mark(Mark.EXAMPLE, step.puzzle.id)
        self.progress.mark(Mark.STEP, step.name)


def chapters(puzzles: Sequence[Puzzle], rules: Rules) -> tuple[Chapter, ...]:
    """The themes with the easiest examples come first. One that no puzzle has gets no chapter."""
    found, unused = list[tuple[int, Chapter]](), list(puzzles)
    for theme in dict.fromkeys((*IDEAS, *Theme)):
        if chosen := _chosen(unused, theme):
            unused = [puzzle for puzzle in unused if not any(puzzle is one for one in chosen)]
            title = msg("{thing:cap}", thing=theme.idea)
            chapter = Chapter(theme.value, title, tuple(_steps(theme, *chosen)))
            found.append((chosen[0].level, chapter))
    found.sort(key=itemgetter(0))
    return (*(Chapter(*lesson) for lesson in lessons(rules)), *(one for _, one in found))


def _steps(theme: Theme, example: Puzzle, *practice: Puzzle) -> Iterator[Step]:
    idea = [IDEAS[theme]] if theme in IDEAS else []
    text = joined([*idea, msg("Here is an example, with its solution.")])
    yield Example(name=f"{theme.value}/example", text=text, puzzle=example)
    for number, puzzle in enumerate(practice, 1):
        text = msg("Your turn: {number} of {total}.", number=number, total=len(practice))
        yield Practice(name=f"{theme.value}/{number}", text=text, puzzle=puzzle)


def _chosen(puzzles: Sequence[Puzzle], theme: Theme) -> list[Puzzle]:
    """The plainest puzzle as the example, then one as easy and two of the next levels."""
    tagged = [puzzle for puzzle in puzzles if theme in puzzle.themes]
    # Only the first tag is sure to explain the first card.
    leading = [puzzle for puzzle in tagged if puzzle.themes[0] is theme]
    pool = sorted(leading if len(leading) > PUZZLES_IN_A_CHAPTER else tagged, key=_difficulty)
    example = next((puzzle for puzzle in pool if puzzle in leading), pool[0] if pool else None)
    if example is None:
        return []
    pool.remove(example)
    first_of_level = list({puzzle.level: puzzle for puzzle in reversed(pool)}.values())[::-1]
    practice = [*first_of_level, *(puzzle for puzzle in pool if puzzle not in first_of_level)]
    return [example, *sorted(practice[:PUZZLES_IN_A_CHAPTER], key=_difficulty)]


def _difficulty(puzzle: Puzzle) -> tuple[int, bool, bool, int, int, str]:
    is_odd, is_allies = puzzle.against_the_odds, puzzle.side is not Side.SOLOIST
    return puzzle.level, is_odd, is_allies, len(puzzle.line), len(puzzle.themes), puzzle.id
