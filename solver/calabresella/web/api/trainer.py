"""The trainer's requests. A page sends all its answers each time, so Python keeps no state."""

from dataclasses import replace

from msgspec import Struct

from calabresella.game import IllegalError, UnreadableError
from calabresella.puzzles.files import select
from calabresella.puzzles.model import LEVELS, Puzzle, Theme
from calabresella.text import msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.progress import Outcome
from calabresella.training.schedule import stats
from calabresella.views.data.common import Data
from calabresella.web.api.request import Request
from calabresella.web.api.site import Site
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


def puzzle(site: Site, request: Request) -> Data:
    wanted = request.read(_Wanted)
    chosen = _named(site, wanted.id) if wanted.id else _next_puzzle(site, wanted)
    set_out = chosen and sheet(Attempt.begin(chosen, request.solver))
    return {"sheet": set_out, "stats": stats(site.training.progress)}


def answer(site: Site, request: Request) -> Data:
    before, after = _replay(site, request)
    if after.verdict is Verdict.OPEN:
        return {"reply": reply(before, after), "decision": decision(after)}
    outcome = Outcome.of(solved=after.verdict is Verdict.SOLVED, hinted=request.read(_Try).hinted)
    return {"reply": reply(before, after)} | _recorded(site, after.puzzle, outcome)


def example(site: Site, request: Request) -> Data:
    """Judge an answer to one of the course's examples, without recording it in the progress."""
    before, after = _replay(site, request)
    following = decision(after) if after.verdict is Verdict.OPEN else None
    return {"reply": reply(before, after), "decision": following}


def hint(site: Site, request: Request) -> Data:
    site.training.note_hint(_named(site, request.read(_Try).id))
    return {}


def give_up(site: Site, request: Request) -> Data:
    return _recorded(site, _named(site, request.read(_Try).id), Outcome.MISSED)


def leave_hinted(site: Site, request: Request) -> Data:
    left = _named(site, request.read(_Try).id)
    site.training.note_hint(left)
    site.training.leave(left)
    return {}


def _replay(site: Site, request: Request) -> tuple[Attempt, Attempt]:
    """Replay a request's answers, and return the attempt before the last one and after it."""
    tried = request.read(_Try)
    attempt = Attempt.begin(_named(site, tried.id), request.solver)
    if not tried.answers:
        raise IllegalError(msg("no answer was given."))
    before = attempt
    for number in tried.answers:
        if not 0 <= number < len(attempt.options):
            fault = msg("there is no option {number} at this point of the puzzle.", number=number)
            raise IllegalError(fault)
        before, attempt = attempt, attempt.answer(attempt.options[number])
    return before, attempt


def _named(site: Site, name: str) -> Puzzle:
    return select(site.training.puzzles, ids=[name])[0]


def _recorded(site: Site, tried: Puzzle, outcome: Outcome) -> Data:
    counted = site.training.record(tried, outcome)
    return {"counted": counted, "stats": stats(site.training.progress)}


def _next_puzzle(site: Site, wanted: _Wanted) -> Puzzle | None:
    themes = [] if wanted.theme is None else [Theme.parse(wanted.theme)]
    levels = [] if wanted.level is None else [_level(str(wanted.level))]
    shelves = site.shelves
    if wanted.kind and wanted.kind not in shelves:
        raise UnreadableError(
            msg("there is no puzzle of the kind {kind}.", kind=repr(wanted.kind[:40]))
        )
    puzzles = shelves[wanted.kind] if wanted.kind else next(iter(shelves.values()), [])
    if themes or levels:
        puzzles = select(puzzles, themes=themes, levels=levels)
    return replace(site.training, puzzles=puzzles).next_puzzle(wanted.skip)


def _level(text: str) -> int:
    if text not in map(str, LEVELS):
        fault = msg("{text} is not a level: they go from 1 to 5.", text=repr(text[:40]))
        raise UnreadableError(fault)
    return int(text)
