"""The course for someone who has never played, with no input or output.

First come the lessons, then a chapter for each theme, and then one for each decision that is made
from one seat. Puzzles are chosen by rule, so a learner keeps his place when a book changes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from calabresella.game import BRITANNICA, Rules, Side, UnreadableError
from calabresella.puzzles.model import Kind, Puzzle, Theme
from calabresella.puzzles.seat.model import Decision, SeatPuzzle
from calabresella.text import Message, joined, msg, quoted
from calabresella.training.exercise import Step
from calabresella.training.lessons import lessons
from calabresella.training.progress import Mark, Progress

Topic = Theme | Decision
"""What a chapter is about: an idea, or a decision that a player makes from his own seat."""

INTRODUCTIONS: dict[Topic, Message] = {
    Theme.BANK: msg(
        "When two of your cards would win the trick, the richer one may never get another "
        "chance. Win with it now, and its points are safe."
    ),
    Theme.ACE_GUARD: msg(
        "An ace falls to the three or the two unless you have a guard to play instead. Count "
        "their higher cards and keep as many guards, or get the ace home first."
    ),
    Theme.ACE_CAPTURE: msg(
        "A three or a two is best spent on an ace. See how many guards the ace has, and keep "
        "your top card until they have gone."
    ),
    Theme.SMEAR: msg(
        "When your partner is sure to win the trick, it is a safe home for points that you could "
        "not save by yourself."
    ),
    Theme.LAST_TRICK: msg(
        "The last trick is often the richest of the game. Before you take a trick, ask who will "
        "hold the winning card at the end: it can pay to give up points now."
    ),
    Theme.KEEP_GUARD: msg(
        "When you cannot follow suit, the cheapest card is not always the one to throw. Ask which "
        "suit will be led at the end, and keep what you will need there."
    ),
    Theme.DUCK: msg(
        "You need not win a trick just because you can. A high card that is held back may later "
        "take a richer trick, or the last."
    ),
    Theme.EXIT: msg(
        "If you must lose a trick anyway, choose when. Lose it while your winners can still get "
        "the lead back, and cash them at the end."
    ),
    Theme.SECOND_HAND_HIGH: msg(
        "It is natural to play low when an opponent has still to play. But then he may win "
        "cheaply, or with an ace: a high card makes him pay for the trick."
    ),
    Theme.LONG_SUIT: msg(
        "Small cards win once nobody else has their suit. Drive out the higher cards early, and "
        "keep a winner elsewhere as your entry."
    ),
    Theme.ENTRY: msg(
        "It matters which ally wins a trick, because he leads to the next. Give the lead to the "
        "one who has winners to cash, or who can lead through the soloist."
    ),
    Theme.UNBLOCK: msg(
        "Your own high card can stop your partner's suit, by winning a trick that he needs. Play "
        "it early, and keep a low one to lead to him."
    ),
    Theme.BURY: msg(
        "The discard goes with the last trick. If you can win that, an ace that would be caught "
        "in your hand is safer in the discard."
    ),
    Theme.SHAPE: msg(
        "A worthless card is not always a useless one. It may be the guard of a high card, or the "
        "end of a long suit, so choose the suit that you shorten."
    ),
    Theme.RIGHT_CALL: msg(
        "A call adds a card to your hand and takes one from an ally. Ask what each call does for "
        "the rest of your suit, and what it takes from the defence."
    ),
    Theme.FINESSE: msg(
        "A card need not be the highest to win. If the higher one sits in a hand that has "
        "already played to the trick, it can do no harm."
    ),
    Theme.THROW_IN: msg(
        "Some suits cost points to whoever leads them. Take away an opponent's safe cards, give "
        "him a trick, and he has to lead such a suit himself."
    ),
    Theme.SQUEEZE: msg(
        "An opponent who guards two things must find a card to throw on each of your winners. "
        "Play them all, watch what he lets go, and take that."
    ),
    Decision.BID: msg(
        "From here on you see only your own cards, so the answer is the move that does best on "
        "average. To bid, you need tricks: threes, twos, and a long suit behind them."
    ),
    Decision.CALL: msg(
        "Call the card that your hand lacks most. That may be the top of your long suit, or a "
        "stopper in a suit that the allies could run."
    ),
    Decision.DISCARD: msg(
        "Keep your long suit, and a guard for each high card. Put points in the discard only if "
        "you expect to win the last trick."
    ),
    Decision.LEAD: msg(
        "The first lead is made before you have seen a card played. Use what the auction and the "
        "call have told you, and keep the cards that win the lead back."
    ),
    Decision.CARD: msg(
        "Every card played tells you something. Note who has no more of a suit, count the high "
        "cards that are still out, and ask who will win the last trick."
    ),
}
"""What the course says of each topic, in the order in which it teaches them."""

_DECISIONS = {
    Decision.BID: msg("What to bid"),
    Decision.CALL: msg("What to call"),
    Decision.DISCARD: msg("What to discard"),
    Decision.LEAD: msg("What to lead"),
    Decision.CARD: msg("Playing with hidden hands"),
}

PUZZLES_IN_A_CHAPTER = 3


@dataclass(frozen=True, kw_only=True)
class Example(Step):
    """A step of the course that shows a puzzle with its solution."""

    puzzle: Puzzle


@dataclass(frozen=True, kw_only=True)
class Practice(Step):
    """A step of the course in which the learner tries a puzzle, which counts as in training."""

    puzzle: Puzzle


@dataclass(frozen=True, slots=True)
class Chapter:
    name: str
    title: Message
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Course:
    """A learner's way through the lessons and chapters. His place is stored in `progress`."""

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
                name=quoted(name),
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
        """The learner's next unfinished step, or None once he has finished them all."""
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
    """The lessons, and then a chapter for each topic of which there are puzzles."""
    found = [Chapter(*lesson) for lesson in lessons(rules)]
    for topic in INTRODUCTIONS:
        if chosen := _chosen([puzzle for puzzle in puzzles if topic_of(puzzle) == topic]):
            found.append(Chapter(topic.value, title_of(topic), tuple(_steps(topic, *chosen))))
    return tuple(found)


def outline(rules: Rules) -> list[tuple[str, Message, int]]:
    """The name, the title and the number of steps of each chapter, without reading a book."""
    first = [(name, title, len(steps)) for name, title, steps in lessons(rules)]
    return first + [(one, title_of(one), 1 + PUZZLES_IN_A_CHAPTER) for one in INTRODUCTIONS]


def topic_of(puzzle: Puzzle) -> Topic | None:
    """A puzzle's main theme, which is the one that its explanation tells, or else its decision."""
    if isinstance(puzzle, SeatPuzzle):
        return puzzle.decision
    return None if puzzle.kind is Kind.SAFETY else next(iter(puzzle.themes), None)


def title_of(topic: Topic) -> Message:
    if isinstance(topic, Decision):
        return _DECISIONS[topic]
    return msg("{thing:cap}", thing=topic.idea)


def _steps(topic: Topic, example: Puzzle, *practice: Puzzle) -> Iterator[Step]:
    yield Example(name=f"{topic.value}/example", text=INTRODUCTIONS[topic], puzzle=example)
    for number, puzzle in enumerate(practice, 1):
        text = msg("Your turn: {number} of {total}.", number=number, total=len(practice))
        yield Practice(name=f"{topic.value}/{number}", text=text, puzzle=puzzle)


def _chosen(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """The two easiest puzzles, and then each time the easiest that is one level higher, if any."""
    left = sorted(puzzles, key=_difficulty)
    chosen, left = left[:2], left[2:]
    while left and len(chosen) <= PUZZLES_IN_A_CHAPTER:
        harder = (puzzle for puzzle in left if puzzle.level == chosen[-1].level + 1)
        chosen.append(next(harder, left[0]))
        left.remove(chosen[-1])
    return sorted(chosen, key=_difficulty)


def _difficulty(puzzle: Puzzle) -> tuple[int, bool, bool, int, int, str]:
    is_odd, is_allies = puzzle.against_the_odds, puzzle.side is not Side.SOLOIST
    return puzzle.level, is_odd, is_allies, len(puzzle.line), len(puzzle.themes), puzzle.id
