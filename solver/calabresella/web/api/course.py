"""The course's questions. Its practice puzzles are answered as the trainer's are."""

from msgspec import Struct
from msgspec.structs import replace

from calabresella.engine import Solver
from calabresella.game import Rules, Seat
from calabresella.game.rules import STOCK_SIZE
from calabresella.puzzles import words
from calabresella.puzzles.model import Kind
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import joined, msg
from calabresella.training.attempt import Verdict
from calabresella.training.course import INTRODUCTIONS, Course, Example, Practice, outline
from calabresella.training.exercise import CardExercise, ChoiceExercise, Exercise, Taught
from calabresella.views.data.common import Data
from calabresella.web.api.request import Config, Request
from calabresella.web.pages import puzzles as pages
from calabresella.web.pages.board import Board, Scene, Stakes, board_at, house_style, moves

_AFTER_THE_LESSONS = "ready"
"""The name of the page between the lessons and the chapters, which invites him to play."""


class _Place(Struct, forbid_unknown_fields=True):
    step: str | None = None
    """The name of a step of the course. By default it is the step at which the learner stopped."""


def lesson(config: Config, request: Request) -> Data:
    """Set a step. An exercise comes with the replies to all its answers."""
    name, solver = request.read(_Place).step, request.solver or small_solver()
    course = _course(config, name)
    contents = {"chapters": outline(config.rules), "done": sorted(course.finished())}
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
    if isinstance(step, CardExercise | ChoiceExercise):
        sheet = _card_sheet(step) if isinstance(step, CardExercise) else _sheet(step, config.rules)
        replies = [_reply(step, option, solver) for option in step.options]
        return shown | {"sheet": sheet, "replies": replies}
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
    names = {one.name for one in short.chapters} | {one.name for one in short.steps}
    is_beginner = short.finished() <= names and short.place() is not None
    if name in (*names, _AFTER_THE_LESSONS) or (name is None and is_beginner):
        return short
    return Course([*config.book(), *config.book(Kind.SEAT)], config.progress, config.rules)


def _sheet(step: ChoiceExercise, rules: Rules) -> pages.Sheet:
    scene = Scene({Seat.FIRST: step.hand}, [])
    board = Board(Stakes(None, **house_style(rules)), scene, step.stock or ["?"] * STOCK_SIZE)
    asked = pages.Turn([], step.options)
    return pages.Sheet(
        lesson=step.text, task=step.task, board=board, you=[Seat.FIRST], decision=asked
    )


def _card_sheet(step: CardExercise) -> pages.Sheet:
    """Set an exercise on a table that has no score, and nothing that has not been taught."""
    board, taught = board_at(step.position), step.taught
    game = replace(
        board.game,
        points=board.game.points if taught >= Taught.POINTS else {},
        prize=board.game.prize if taught is Taught.LAST_TRICK else 0,
        soloist=board.game.soloist if taught >= Taught.SIDES else None,
    )
    board = Board(game, replace(board.start, score=None))
    badge = msg("A small number on a card shows what it is worth.")
    asked = pages.Turn(step.options, [], note=badge if taught is Taught.POINTS else None)
    return pages.Sheet(
        lesson=step.text, task=step.question, board=board, you=step.seats, decision=asked
    )


def _reply(step: CardExercise | ChoiceExercise, option: str, solver: Solver) -> pages.Feedback:
    said = step.answer(option, solver)
    played = moves(step.position, said.cards) if isinstance(step, CardExercise) else []
    verdict = Verdict.SOLVED if said.is_right else Verdict.FAILED
    return pages.Feedback(verdict, said.message, [replace(move, score=None) for move in played])
