"""The course's questions. Its practice puzzles are answered as the trainer's are."""

from msgspec import Struct
from msgspec.structs import replace

from calabresella.analysis.choice import Choice
from calabresella.engine import Solver
from calabresella.game import Card, Rules, Seat
from calabresella.game.rules import STOCK_SIZE
from calabresella.puzzles import words
from calabresella.puzzles.model import Kind
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import joined, msg
from calabresella.training.attempt import Verdict
from calabresella.training.course import (
    INTRODUCTIONS,
    PUZZLES_IN_A_CHAPTER,
    Course,
    Example,
    Practice,
    title_of,
)
from calabresella.training.exercise import (
    BidExercise,
    CardExercise,
    ExchangeExercise,
    Exercise,
    Option,
    Taught,
    label,
)
from calabresella.training.lessons import lessons
from calabresella.training.progress import Mark
from calabresella.views.data.common import Data
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request
from calabresella.web.pages import puzzles as pages
from calabresella.web.pages.board import (
    Board,
    Scene,
    Stakes,
    board_at,
    face_down,
    house_style,
    moves,
)

_AFTER_THE_LESSONS = "ready"
"""The name of the page between the lessons and the chapters, which invites him to play."""


class _Place(Struct, forbid_unknown_fields=True):
    step: str | None = None
    """The name of a step of the course. By default it is the step at which the learner stopped."""


def lesson(config: Config, request: Request) -> Data:
    """Set a step. An exercise comes with the replies to all its answers."""
    name, solver = request.read(_Place).step, request.solver or small_solver()
    course = _course(config, name)
    chapters = [(one, title, len(steps)) for one, title, steps in lessons(config.rules)]
    chapters += [(one, title_of(one), 1 + PUZZLES_IN_A_CHAPTER) for one in INTRODUCTIONS]
    contents = {
        "chapters": [dict(zip(("name", "title", "steps"), one, strict=True)) for one in chapters],
        "done": config.progress.marked(Mark.STEP),
    }
    if name == _AFTER_THE_LESSONS:
        return contents | {"next": next(iter(INTRODUCTIONS))}
    if not (step := course.step(name) if name else course.place()):
        return contents
    chapter, following = course.chapter_of(step), course.after(step)
    place = {"place": chapter.steps.index(step) + 1, "steps": len(chapter.steps)}
    is_last_lesson = isinstance(step, Exercise) and not isinstance(following, Exercise)
    shown = contents | {
        "step": step.name,
        "title": msg("{title} ({place} of {steps})", title=chapter.title, **place),
        "next": _AFTER_THE_LESSONS if is_last_lesson else following and following.name,
    }
    if isinstance(step, Exercise):
        options = step.options(solver)
        replies = [_reply(step, option, solver) for option in options]
        return shown | {"sheet": _sheet(step, options, config.rules), "replies": replies}
    assert isinstance(step, Example | Practice)
    sheet = pages.sheet(step.puzzle, solver)
    if isinstance(step, Practice):
        return shown | {"sheet": sheet}
    solution = pages.solution(step.puzzle, solver)
    meanings = [words.MEANINGS[term] for term in words.terms_in(step.text)]
    introduced = replace(
        sheet,
        lesson=joined(filter(None, [step.text, sheet.lesson]), "\n"),
        decision=replace(sheet.decision, facts=[*meanings, *sheet.decision.facts]),
    )
    return shown | {"sheet": introduced, "solution": solution}


def finish(config: Config, request: Request) -> Data:
    name = request.read(_Place).step or ""
    course = _course(config, name)
    course.finish(course.step(name))
    return {}


def _course(config: Config, name: str | None) -> Course:
    """Return a course that has this step, or his next. The lessons alone need no book read."""
    short = Course([], config.progress, config.rules)
    names = {one.name for one in (*short.chapters, *short.steps)}
    is_beginner = short.finished() <= names and short.place() is not None
    if name in (*names, _AFTER_THE_LESSONS) or (name is None and is_beginner):
        return short
    return Course([*config.book(), *config.book(Kind.SEAT)], config.progress, config.rules)


def _sheet(step: Exercise, options: tuple[Option, ...], rules: Rules) -> pages.Sheet:
    if isinstance(step, CardExercise):
        badge = msg("A small number on a card shows what it is worth.")
        note = badge if step.taught is Taught.POINTS else None
        cards = [card for card in options if isinstance(card, Card)]
        board, you, asked = _board(step), step.seats, pages.Decision(cards, [], note=note)
    else:
        you, asked = [Seat.FIRST], pages.Decision([], list(map(label, options)))
        assert isinstance(step, BidExercise | ExchangeExercise)
        soloist, stock = (None, None) if isinstance(step, BidExercise) else (Seat.FIRST, step.stock)
        game, scene = Stakes(soloist, **house_style(rules)), Scene({Seat.FIRST: step.hand}, [])
        board = Board(game, scene, stock or face_down((), STOCK_SIZE))
    return pages.Sheet(lesson=step.text, task=step.question, board=board, you=you, decision=asked)


def _board(step: CardExercise) -> Board:
    """Return an exercise's table, without what has not been taught and without a score."""
    board, taught = board_at(step.position), step.taught
    game = replace(
        board.game,
        points=board.game.points if taught >= Taught.POINTS else {},
        prize=board.game.prize if taught is Taught.LAST_TRICK else 0,
        soloist=board.game.soloist if taught >= Taught.SIDES else None,
    )
    return Board(game, replace(board.start, score=None))


def _reply(step: Exercise, option: Option, solver: Solver) -> pages.Feedback:
    said = step.answer(option, solver)
    reply = pages.Feedback(Verdict.SOLVED if said.is_right else Verdict.FAILED, said.message)
    if isinstance(option, Choice):
        made = option.exchange
        return replace(
            reply, exchange={"give": made.give} if made.call else {"discard": made.discard}
        )
    if isinstance(step, CardExercise):
        return replace(
            reply, moves=[replace(one, score=None) for one in moves(step.position, said.cards)]
        )
    return reply
