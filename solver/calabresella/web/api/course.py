"""The course's questions. Its practice puzzles are answered as the trainer's are."""

from msgspec import Struct
from msgspec.structs import replace

from calabresella.game import IllegalError, Seat
from calabresella.puzzles import words
from calabresella.text import msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.course import Course, Example, Practice
from calabresella.training.exercise import CardExercise, ExchangeExercise, Exercise, Step
from calabresella.views.data.common import Data
from calabresella.views.phrases import rules_in_words
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request
from calabresella.web.pages.board import Board, board_at, board_before_play, moves
from calabresella.web.pages.puzzles import Decision, Feedback, sheet


class _Place(Struct, forbid_unknown_fields=True):
    step: str | None = None
    """The name of a step of the course. By default it is the step at which the learner stopped."""
    answer: int = 0


def lesson(config: Config, request: Request) -> Data:
    course, name = _course(config), request.read(_Place).step
    step = course.step(name) if name else course.place()
    done = course.finished()
    chapters = [
        {
            "name": chapter.name,
            "title": chapter.title,
            "steps": len(chapter.steps),
            "done": sum(one.name in done for one in chapter.steps),
            "place": chapter.steps.index(step) + 1 if step in chapter.steps else None,
        }
        for chapter in course.chapters
    ]
    if step is None:
        return {"chapters": chapters}
    following = course.after(step)
    shown = {"step": step.name, "text": step.text, "next": following and following.name}
    return shown | _set_out(step, config, request) | {"chapters": chapters}


def answer(config: Config, request: Request) -> Data:
    """Judge an answer to an exercise, and mark the exercise as finished if it is right."""
    course, place = _course(config), request.read(_Place)
    step = course.step(place.step or "")
    options = step.options(request.solver) if isinstance(step, Exercise) else ()
    if not isinstance(step, Exercise) or place.answer not in range(len(options)):
        raise IllegalError(msg("that is not one of the choices."))
    said = step.answer(options[place.answer], request.solver)
    if said.is_right:
        course.finish(step)
    verdict = Verdict.SOLVED if said.is_right else Verdict.FAILED
    played = moves(step.position, said.cards) if isinstance(step, CardExercise) else []
    return {"reply": Feedback(verdict, said.message, played)}


def finish(config: Config, request: Request) -> Data:
    course = _course(config)
    course.finish(course.step(request.read(_Place).step or ""))
    return {}


def _course(config: Config) -> Course:
    return Course(config.shelves.get("open", []), config.training.progress, config.rules)


def _set_out(step: Step, config: Config, request: Request) -> Data:
    if isinstance(step, Example | Practice):
        kind = "example" if isinstance(step, Example) else "practice"
        return {"kind": kind, "sheet": sheet(Attempt.begin(step.puzzle, request.solver))}
    if isinstance(step, CardExercise):
        board, bottom = _bare(board_at(step.position)), step.position.seat_in_turn
        decision = Decision(list(step.options(request.solver)), [], [], "")
    else:
        assert isinstance(step, ExchangeExercise)
        deal, bottom = step.deal, Seat.FIRST
        board = board_before_play(deal.hands, deal.stock, bottom, step.rules)
        decision = Decision([], list(map(words.choice_label, step.options(request.solver))), [], "")
    shown = {"task": step.task, "board": board, "bottom": bottom, "decision": decision}
    return {"kind": "exercise", "sheet": shown | {"rules": rules_in_words(config.rules)}}


def _bare(board: Board) -> Board:
    """Return the board without the soloist's target, since an exercise has none to reach."""
    return replace(board, game=replace(board.game, target=None))
