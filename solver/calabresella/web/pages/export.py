"""Puzzles as one page that needs no solver, or as homework with its key apart."""

import heapq
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count, islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from calabresella.analysis.batches.workers import Workers
from calabresella.engine import Solver
from calabresella.game import InputError, Pack
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import language, msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.views.voices import PageVoice
from calabresella.web.pages.page import Page, as_base64, plain_data
from calabresella.web.pages.puzzles import (
    Feedback,
    Sheet,
    Solution,
    Turn,
    decision,
    reply,
    seat_reply,
    sheet,
    solution,
)

USUAL_TITLE = msg("Calabresella puzzles")
MOST_DECISIONS = 200
MOST_BYTES = 22_000
"""The most that one puzzle's replies may take, so that a hundred puzzles fit in 3 MB."""
_FEW_PUZZLES = 8

_PAGE = Page("export", styles=["puzzle", "solution"])


class Exported(Struct, frozen=True, omit_defaults=True):
    """A puzzle with the replies to its answers. As homework it has only its sheet."""

    sheet: Sheet
    solution: Solution | None = None
    branches: str = ""
    """The puzzle's decisions, from the first on, as JSON that is deflated and in base 64."""
    complete: bool = True
    """Whether the learner can play every winning line to its end."""


class _Node(Struct, frozen=True):
    decision: Turn
    replies: list[Feedback]
    leads_to: list[int | None]
    """For each answer, the number of the decision that follows it, or None if the puzzle ends."""


_Turn = tuple[Attempt, list[Attempt]]
"""An attempt that awaits an answer, and the attempt that each of its options leads to."""


def puzzle_page(
    puzzles: Iterable[Puzzle],
    *,
    title: str = USUAL_TITLE,
    pack: Pack = Pack.FRENCH,
    workers: Workers | None = None,
) -> str:
    """Return the HTML of a page on which `puzzles` can be played offline, or printed.

    The page has this `title` and draws the cards of `pack`. `workers` share the solving.
    """
    return export_page(export_each(list(puzzles), pack, workers or Workers()), title, pack)


def export_each(
    puzzles: Sequence[Puzzle],
    pack: Pack,
    workers: Workers,
    progress: Callable[[float], None] = lambda _: None,
) -> list[Exported]:
    if not puzzles:
        raise InputError(msg("there are no puzzles to put on the page."))
    done: list[Exported] = []
    # A worker is another thread or process, which must be told the reader's language.
    work = partial(exported, pack=pack, lang=language.chosen())
    # The work is mostly Python, but a few puzzles are done before a process could start.
    share = workers.map_in_processes if len(puzzles) > _FEW_PUZZLES else workers.map
    with closing(share(work, puzzles)) as answers:
        for puzzle in answers:
            done.append(puzzle)
            progress(len(done) / len(puzzles))
    return done


def export_page(
    puzzles: Sequence[Exported],
    title: str,
    pack: Pack,
    *,
    introduction: str = "",
    examples: int = 0,
    is_homework: bool = False,
) -> str:
    """Return the page of a set of puzzles, of which the first few are worked `examples`.

    Homework holds nothing from which a puzzle's answer could be read: no solution, hint or id.
    """
    shown = [replace(one, branches="") for one in puzzles[:examples]]
    shown += [_unanswered(one) if is_homework else one for one in puzzles[examples:]]
    about = {"introduction": introduction, "examples": examples, "is_homework": is_homework}
    return _render(title, pack, shown, about)


def key_page(puzzles: Sequence[Exported], title: str, pack: Pack) -> str:
    """Return the page with the solutions of the puzzles that were set as homework."""
    shown = [replace(one, branches="") for one in puzzles]
    return _render(msg("{title}: the key", title=title), pack, shown, {"is_key": True})


def _unanswered(puzzle: Exported) -> Exported:
    asked = replace(puzzle.sheet.decision, hints=())
    return Exported(replace(puzzle.sheet, id=None, decision=asked))


def _render(title: str, pack: Pack, puzzles: Sequence[Exported], about: object) -> str:
    data = [("set", about), *(("puzzle", puzzle) for puzzle in puzzles)]
    return _PAGE.render(title, PageVoice(pack), data)


def exported(solver: Solver, puzzle: Puzzle, pack: Pack, lang: str | None = None) -> Exported:
    """Return a puzzle with as many decisions as fit, starting with those nearest the main line."""
    voice = PageVoice(pack, catalogue=language.catalogue(lang))
    asked, solved = sheet(puzzle, solver), solution(puzzle, solver)
    if isinstance(puzzle, SeatPuzzle):
        replies = [seat_reply(puzzle, number, solver) for number in range(len(puzzle.moves))]
        node = _Node(asked.decision, replies, [None] * len(replies))
        return Exported(asked, solved, _packed([node], voice))
    turns = list(islice(_turns(Attempt.begin(puzzle, solver)), MOST_DECISIONS + 1))
    kept = min(len(turns), MOST_DECISIONS)
    while len(branches := _packed(_nodes(turns[:kept]), voice)) > MOST_BYTES and kept > 1:
        kept = int(kept * 0.9 * MOST_BYTES / len(branches)) or 1
    return Exported(asked, solved, branches, complete=kept == len(turns))


def _turns(first: Attempt) -> Iterator[_Turn]:
    """Yield each decision once, starting with those reached by the fewest second-best cards."""
    arrival = count()
    waiting, seen = [(0, next(arrival), first)], set()
    while waiting:
        departures, _, attempt = heapq.heappop(waiting)
        if attempt.decision in seen:
            continue
        seen.add(attempt.decision)
        answered = [attempt.answer(option) for option in attempt.options]
        yield attempt, answered
        best = attempt.best
        for option, after in zip(attempt.options, answered, strict=True):
            if after.verdict is Verdict.OPEN:
                heapq.heappush(waiting, (departures + (option != best), next(arrival), after))


def _nodes(turns: Sequence[_Turn]) -> list[_Node]:
    numbers = {attempt.decision: number for number, (attempt, _) in enumerate(turns)}
    return [_node(*turn, numbers) for turn in turns]


def _packed(nodes: Sequence[_Node], voice: PageVoice) -> str:
    return as_base64(zlib.compress(msgspec.json.encode(plain_data(nodes, voice)), level=9))


def _node(before: Attempt, answered: list[Attempt], numbers: dict[Hashable, int]) -> _Node:
    replies, leads_to = [], []
    for after in answered:
        number = numbers.get(after.decision) if after.verdict is Verdict.OPEN else None
        is_cut = after.verdict is Verdict.OPEN and number is None
        replies.append(reply(before, after.played_out() if is_cut else after))
        leads_to.append(number)
    return _Node(decision(before), replies, leads_to)
