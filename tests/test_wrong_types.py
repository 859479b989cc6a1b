"""Every public function and class, given an argument of the wrong type."""

import inspect
import pickle
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum

import pytest

import calabresella as c
from tests.pages import ENDING, QUICK_DEAL

WRONG = [object(), "text", 2.5, None, ["text"]]
QUICK = {"seconds": 0.01, "samples": 2}
SKIPPED = {"seconds", "scheduler"}
"""Without the first a search runs long, and any text for the second is a host to connect to."""
CALLABLE = [
    name
    for name in c.__all__
    if callable(found := getattr(c, name))
    and not (isinstance(found, type) and issubclass(found, Enum | Exception))
]


@pytest.fixture
def right(tmp_path, monkeypatch):
    """Good values for the arguments that have no default, by their names."""
    monkeypatch.chdir(tmp_path)
    record = c.Record.parse(ENDING, taken=14, discard_points=1, play="DK S2 DJ")
    review, puzzle = c.review(record, solver=c.Solver(1)), c.book()[0]
    deal, first = c.Deal.parse(QUICK_DEAL), c.Seat.FIRST
    return {
        "record": record,
        "review": review,
        "game": review,
        "play": review.plays[0],
        "position": record.position(),
        "puzzle": puzzle,
        "puzzles": [puzzle],
        "deal": deal,
        "deals": [record.position()],
        "observation": c.Record(deal=deal).seen_by(first),
        "hand": deal.hand(first),
        "seat": first,
        "side": c.Side.SOLOIST,
        "rules": c.BRITANNICA,
        "count": 1,
        "name": "foster",
        "path": "absent",
        "progress": c.Progress("progress.db"),
    }


@pytest.mark.parametrize("name", CALLABLE)
def test_no_wrong_argument_ends_in_an_attribute_error(name, right):
    function, faults = getattr(c, name), []
    parameters = inspect.signature(function).parameters
    needed = [key for key, one in parameters.items() if one.default is one.empty]
    given = {key: right.get(key) for key in needed if key != "options"}
    given |= {key: value for key, value in QUICK.items() if key in parameters and key not in given}
    for key in parameters.keys() - SKIPPED:
        for wrong in WRONG:
            try:
                with suppress(TypeError, ValueError, c.OutOfTime):
                    result = function(**given | {key: wrong})
                    if isinstance(result, Iterator):
                        next(result, None)
            except AttributeError as error:
                faults.append(f"{key}={wrong!r}: {error}")
    assert faults == []


@pytest.mark.parametrize(
    "mistake, advice",
    [
        (lambda right: c.review(right["deal"]), "Record.parse"),
        (lambda right: c.report_page(right["record"]), r"review\(record\)"),
        (lambda right: c.puzzle_page("foster"), "book"),
        (lambda right: c.check_puzzle(right["puzzles"]), "expected Puzzle, not list"),
        (lambda right: c.make_puzzle(right["deal"]), "deal.start"),
        (lambda right: c.solve(right["position"], solver=2), "Solver"),
        (lambda right: c.Bot(0, "beginner"), "strength="),
        (lambda right: c.Attempt.begin(right["puzzles"]), "expected Puzzle"),
        (lambda right: c.Training(right["puzzles"], "progress.db"), "Progress"),
    ],
)
def test_the_error_says_what_to_give(mistake, advice, right):
    with pytest.raises(TypeError, match=advice):
        mistake(right)


def test_a_checked_function_can_still_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(c.solve)) is c.solve
