"""The trainer's questions. A page sends all its answers so far, so the service keeps none."""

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


class _Wish(Struct, forbid_unknown_fields=True):
    """The puzzle with this id, or else the next that the trainer would set."""

    id: str | None = None
    kind: str | None = None
    theme: str | None = None
    level: int | str | None = None
    skip: list[str] = []


class _Try(Struct, forbid_unknown_fields=True):
    id: str
    answers: list[int] = []
    """Each is the number of an option, from 0."""
    hinted: bool = False


def puzzle(site: Site, request: Request) -> Data:
    wish = request.read(_Wish)
    chosen = _named(site, wish.id) if wish.id else _next_puzzle(site, wish)
    set_out = chosen and sheet(Attempt.begin(chosen, request.solver))
    return {"sheet": set_out, "stats": stats(site.training.progress)}


def answer(site: Site, request: Request) -> Data:
    tried = request.read(_Try)
    before, after = replay(Attempt.begin(_named(site, tried.id), request.solver), tried.answers)
    if after.verdict is Verdict.OPEN:
        return {"reply": reply(before, after), "decision": decision(after)}
    outcome = Outcome.of(solved=after.verdict is Verdict.SOLVED, hinted=tried.hinted)
    return {"reply": reply(before, after)} | _recorded(site, after.puzzle, outcome)


def example(site: Site, request: Request) -> Data:
    """An answer that counts for nothing."""
    tried = request.read(_Try)
    before, after = replay(Attempt.begin(_named(site, tried.id), request.solver), tried.answers)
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


def replay(attempt: Attempt, answers: list[int]) -> tuple[Attempt, Attempt]:
    """The attempt before the last answer, and after it."""
    if not answers:
        raise IllegalError(msg("no answer was given."))
    before = attempt
    for number in answers:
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


def _next_puzzle(site: Site, wish: _Wish) -> Puzzle | None:
    themes = [] if wish.theme is None else [Theme.parse(wish.theme)]
    levels = [] if wish.level is None else [_level(str(wish.level))]
    shelves = site.shelves
    if wish.kind and wish.kind not in shelves:
        raise UnreadableError(
            msg("there is no puzzle of the kind {kind}.", kind=repr(wish.kind[:40]))
        )
    puzzles = shelves[wish.kind] if wish.kind else next(iter(shelves.values()), [])
    if themes or levels:
        puzzles = select(puzzles, themes=themes, levels=levels)
    return replace(site.training, puzzles=puzzles).next_puzzle(wish.skip)


def _level(text: str) -> int:
    if text not in map(str, LEVELS):
        fault = msg("{text} is not a level: they go from 1 to 5.", text=repr(text[:40]))
        raise UnreadableError(fault)
    return int(text)
