"""The trainer's requests. A page sends all its answers each time, so Python keeps no state."""

from msgspec import Struct
from msgspec.structs import replace

from calabresella.game import IllegalError, UnreadableError
from calabresella.puzzles.files import select
from calabresella.puzzles.model import LEVELS, Kind, Puzzle, Theme
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat.model import Decision, SeatPuzzle
from calabresella.text import joined, msg, quoted
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.course import INTRODUCTIONS, title_of, topic_of
from calabresella.training.progress import Outcome
from calabresella.training.trainer import Training, stats
from calabresella.views.data.common import Data
from calabresella.web.api.request import Config, Request
from calabresella.web.pages import puzzles as pages

_KINDS = {
    "open": msg("open cards"),
    "safety": msg("safety"),
    "seat": msg("from one seat"),
    "deck": msg("your own errors"),
}


class _Asked(Struct, forbid_unknown_fields=True):
    """What the menus select, and the puzzle that is being tried, if one has been set."""

    kind: str | None = None
    theme: str | None = None
    level: int | str | None = None
    id: str = ""
    answers: list[int] = []
    """The learner's answers so far, each as the index of an option."""
    skip: list[str] = []
    """The puzzles that he has passed over, the latest last."""


def puzzle(config: Config, request: Request) -> Data:
    """Set the puzzle that is named, or else the next one of the selection."""
    asked = request.read(_Asked)
    selection = _selection(config, asked)
    if asked.skip and (left := selection.named(asked.skip[-1])):
        selection.leave(left)
    chosen = _named(config, asked) if asked.id else selection.next_puzzle(asked.skip)
    return {
        "sheet": chosen and pages.sheet(chosen, request.solver),
        "stats": stats(config.progress, among=selection.on_offer()),
        "menus": _menus(config, asked),
    }


def answer(config: Config, request: Request) -> Data:
    asked = request.read(_Asked)
    tried = _named(config, asked)
    if not asked.answers:
        raise IllegalError(msg("no answer was given."))
    if isinstance(tried, SeatPuzzle):
        number = _checked(asked.answers[0], len(tried.moves))
        reply = pages.seat_reply(tried, number, request.solver or small_solver())
    else:
        after = Attempt.begin(tried, request.solver)
        for number in asked.answers:
            before, after = after, after.answer(after.options[_checked(number, len(after.options))])
        reply = pages.reply(before, after)
        if after.verdict is Verdict.OPEN:
            return {"reply": replace(reply, decision=pages.decision(after))}
    outcome = Outcome.SOLVED if reply.verdict is Verdict.SOLVED else Outcome.MISSED
    return {"reply": reply} | _ended(config, request, tried, outcome)


def hint(config: Config, request: Request) -> Data:
    Training([], config.progress).note_hint(_named(config, request.read(_Asked)))
    return {}


def give_up(config: Config, request: Request) -> Data:
    return _ended(config, request, _named(config, request.read(_Asked)), Outcome.MISSED)


def _ended(config: Config, request: Request, tried: Puzzle, outcome: Outcome) -> Data:
    """Record how a try ended, and only then give the solution."""
    selection = _selection(config, request.read(_Asked))
    is_review = selection.is_due(tried)
    again = msg("Only your first try at this puzzle counts towards your level.")
    remark = None if selection.record(tried, outcome) else again
    if is_review:
        remark = msg("That was a review, and it has been counted.")
    results = stats(config.progress, among=selection.on_offer())
    solution = pages.solution(tried, request.solver or small_solver())
    return {"solution": solution, "remark": remark, "stats": results}


def _checked(number: int, options: int) -> int:
    if not 0 <= number < options:
        fault = msg("there is no option {number} at this point of the puzzle.", number=number)
        raise IllegalError(fault)
    return number


def _shelf(config: Config, kind: str) -> list[Puzzle]:
    """The puzzles under one entry of the menu of kinds."""
    if kind not in _KINDS:
        fault = msg("there is no puzzle of the kind {kind}.", kind=quoted(kind))
        raise UnreadableError(fault)
    if kind == "deck":
        return config.progress.deck()
    return config.book(None if kind == "open" else Kind(kind))


def _named(config: Config, asked: _Asked) -> Puzzle:
    """Find the puzzle that is asked for, reading no more books than it takes."""
    for kind in (asked.kind or "open", *_KINDS):
        if found := Training(_shelf(config, kind), config.progress, with_deck=True).named(asked.id):
            return found
    raise IllegalError(msg("no puzzle has the id {id}.", id=quoted(asked.id)))


def _fitting(config: Config, asked: _Asked) -> list[Puzzle]:
    """The puzzles of the kind, the theme and the level that are asked for."""
    shelves = (_shelf(config, kind) for kind in ([asked.kind] if asked.kind else _KINDS))
    puzzles = next(filter(None, shelves), [])
    themes, levels = [], [] if asked.level is None else [_level(str(asked.level))]
    if asked.theme in list(Decision):
        puzzles = [one for one in puzzles if topic_of(one) == asked.theme]
    elif asked.theme is not None:
        themes = [Theme.parse(asked.theme)]
    return select(puzzles, themes=themes, levels=levels)


def _level(text: str) -> int:
    if text not in map(str, LEVELS):
        fault = msg("{text} is not a level: they go from 1 to 5.", text=quoted(text))
        raise UnreadableError(fault)
    return int(text)


def _selection(config: Config, asked: _Asked) -> Training:
    """The trainer for what the menus select. With nothing selected, his own deck comes first."""
    with_deck = asked.kind is asked.theme is asked.level is None
    return Training(_fitting(config, asked), config.progress, with_deck=with_deck)


def _menus(config: Config, asked: _Asked) -> Data:
    """What each menu offers: only what has a puzzle, given the choices in the others."""
    topics = set(map(topic_of, _fitting(config, replace(asked, theme=None))))
    return {
        "kinds": _KINDS,
        "themes": [topic for topic in INTRODUCTIONS if topic in topics],
        "levels": sorted({one.level for one in _fitting(config, replace(asked, level=None))}),
        "names": {one: joined([one]) for one in Theme} | {one: title_of(one) for one in Decision},
    }
