"""The trainer's requests. A page sends all its answers each time, so Python keeps no state."""

from dataclasses import replace

from msgspec import Struct

from calabresella.game import IllegalError, UnreadableError
from calabresella.puzzles.files import select
from calabresella.puzzles.model import LEVELS, Puzzle, Theme
from calabresella.text import msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.schedule import Outcome
from calabresella.training.trainer import stats
from calabresella.views.data.common import Data
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request
from calabresella.web.pages.puzzles import decision, reply, sheet


class _Wanted(Struct, forbid_unknown_fields=True):
    """A request for the puzzle with this id, or else for the next one that fits the filters."""

    id: str | None = None
    kind: str | None = None
    theme: str | None = None
    level: int | str | None = None
    skip: list[str] = []


class _Try(Struct, forbid_unknown_fields=True):
    id: str
    answers: list[int] = []
    """The learner's answers so far, each as the index of an option."""
    hinted: bool = False


def puzzle(config: Config, request: Request) -> Data:
    wanted = request.read(_Wanted)
    chosen = _named(config, wanted.id) if wanted.id else _next_puzzle(config, wanted)
    set_out = chosen and sheet(Attempt.begin(chosen, request.solver))
    return {"sheet": set_out, "stats": stats(config.training.progress)}


def answer(config: Config, request: Request) -> Data:
    before, after = _replay(config, request)
    if after.verdict is Verdict.OPEN:
        return {"reply": reply(before, after), "decision": decision(after)}
    outcome = Outcome.of(solved=after.verdict is Verdict.SOLVED, hinted=request.read(_Try).hinted)
    return {"reply": reply(before, after)} | _recorded(config, after.puzzle, outcome)


def example(config: Config, request: Request) -> Data:
    """Judge an answer to one of the course's examples, without recording it in the progress."""
    before, after = _replay(config, request)
    following = decision(after) if after.verdict is Verdict.OPEN else None
    return {"reply": reply(before, after), "decision": following}


def hint(config: Config, request: Request) -> Data:
    config.training.note_hint(_named(config, request.read(_Try).id))
    return {}


def give_up(config: Config, request: Request) -> Data:
    return _recorded(config, _named(config, request.read(_Try).id), Outcome.MISSED)


def leave_hinted(config: Config, request: Request) -> Data:
    left = _named(config, request.read(_Try).id)
    config.training.note_hint(left)
    config.training.leave(left)
    return {}


def _replay(config: Config, request: Request) -> tuple[Attempt, Attempt]:
    """Replay a request's answers, and return the attempt before the last one and after it."""
    tried = request.read(_Try)
    attempt = Attempt.begin(_named(config, tried.id), request.solver)
    if not tried.answers:
        raise IllegalError(msg("no answer was given."))
    before = attempt
    for number in tried.answers:
        if not 0 <= number < len(attempt.options):
            fault = msg("there is no option {number} at this point of the puzzle.", number=number)
            raise IllegalError(fault)
        before, attempt = attempt, attempt.answer(attempt.options[number])
    return before, attempt


def _named(config: Config, name: str) -> Puzzle:
    return select(config.training.puzzles, ids=[name])[0]


def _recorded(config: Config, tried: Puzzle, outcome: Outcome) -> Data:
    counted = config.training.record(tried, outcome)
    return {"counted": counted, "stats": stats(config.training.progress)}


def _next_puzzle(config: Config, wanted: _Wanted) -> Puzzle | None:
    themes = [] if wanted.theme is None else [Theme.parse(wanted.theme)]
    levels = [] if wanted.level is None else [_level(str(wanted.level))]
    shelves = config.shelves
    if wanted.kind and wanted.kind not in shelves:
        raise UnreadableError(
            msg("there is no puzzle of the kind {kind}.", kind=repr(wanted.kind[:40]))
        )
    puzzles = shelves[wanted.kind] if wanted.kind else next(iter(shelves.values()), [])
    if themes or levels:
        puzzles = select(puzzles, themes=themes, levels=levels)
    return replace(config.training, puzzles=puzzles).next_puzzle(wanted.skip)


def _level(text: str) -> int:
    if text not in map(str, LEVELS):
        fault = msg("{text} is not a level: they go from 1 to 5.", text=repr(text[:40]))
        raise UnreadableError(fault)
    return int(text)
