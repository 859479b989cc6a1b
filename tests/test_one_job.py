"""With one job no public call starts a thread, so all of them run where there are none."""

import inspect
import threading
from functools import cache
from types import SimpleNamespace

import pytest

import calabresella as c

DEAL = c.Deal.parse("AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ")
ENDING = c.Deal.parse("..KQ6.2 2Q...AK ..AJ.Q7")
OPENING = c.Record.parse(str(DEAL), rules=c.TERZIGLIO, contract=c.Contract.SOLISSIMO, play="C2")
BLUNDER = c.Record(deal=ENDING, taken=14, discard_points=1, play=(c.Card.C2,))


@cache
def some_puzzles():
    return c.book("foster")[:3]


def attempt(given):
    puzzle = some_puzzles()[0]
    return c.Attempt.begin(puzzle, solver=given.solver).answer(puzzle.answers[0])


def rewritten(given):
    c.write_puzzles(given.folder / "two.jsonl", some_puzzles()[:2])
    return list(c.read_puzzles(given.folder / "two.jsonl"))


def read(given):
    (given.folder / "game.txt").write_text(str(BLUNDER))
    return list(c.read_deals(given.folder / "game.txt"))


def reviewed(given):
    return c.review(BLUNDER, solver=given.solver)


def training(given):
    return c.Training(some_puzzles()[:3], c.Progress(given.folder / "progress.sqlite"))


CALLS = {
    "Attempt": attempt,
    "assumptions": lambda g: c.assumptions(BLUNDER, solver=g.solver),
    "play_deal": lambda g: c.play_deal(DEAL, dict.fromkeys(c.Seat, c.Bot(0, g.solver, "beginner"))),
    "Bot": lambda g: c.Bot(solver=g.solver, strength="club").choose_card(OPENING.seen_by("second")),
    "Match": lambda g: c.Match(BLUNDER, c.Side.SOLOIST).reply(g.solver),
    "Solver": lambda g: g.solver.card_values(DEAL.start()),
    "Training": training,
    "Workers": lambda g: list(c.Workers(1).map(c.Solver.value, [ENDING.start()] * 3)),
    "advise": lambda g: c.advise("32AK.32A.32A.32", c.Seat.FIRST, samples=2, jobs=1),
    "advise_card": lambda g: c.advise_card(OPENING.seen_by("second"), samples=2, solver=g.solver),
    "best_exchange": lambda g: c.best_exchange(DEAL, "second", call="none", solver=g.solver),
    "book": lambda g: c.book("foster"),
    "check_puzzle": lambda g: c.check_puzzle(some_puzzles()[0], solver=g.solver) == [],
    "coach": lambda g: c.coach([OPENING], "second", solver=g.solver),
    "drills": lambda g: list(c.drills(reviewed(g), solver=g.solver)),
    "duplicate": lambda g: c.duplicate(*[c.Bot(0, g.solver, "club")] * 2, [DEAL] * 2),
    "evaluate": lambda g: c.evaluate(DEAL.start(), solver=g.solver),
    "explain_mistake": lambda g: c.explain_mistake(reviewed(g).plays[0], solver=g.solver),
    "generate_puzzles": lambda g: list(c.generate_puzzles(1, seed=1, workers=c.Workers(1))),
    "load_rules": lambda g: c.load_rules("foster"),
    "make_puzzle": lambda g: c.make_puzzle(BLUNDER.start(), solver=g.solver),
    "puzzle_page": lambda g: c.puzzle_page(some_puzzles()[:1], workers=c.Workers(1)),
    "random_deals": lambda g: list(c.random_deals(2, seed=1)),
    "rank_exchanges": lambda g: c.rank_exchanges(DEAL, "second", give="S4", solver=g.solver),
    "read_deals": read,
    "read_game": lambda g: read(g) and c.read_game(g.folder / "game.txt"),
    "read_puzzles": rewritten,
    "report_page": lambda g: c.report_page(reviewed(g), solver=g.solver),
    "review": reviewed,
    "review_hidden": lambda g: c.review_hidden(
        c.review(OPENING, solver=g.solver), samples=2, solver=g.solver
    ),
    "safety_book": lambda g: c.safety_book("foster"),
    "solve": lambda g: c.solve(DEAL.start(), solver=g.solver),
    "solve_many": lambda g: c.solve_many([ENDING] * 3, jobs=1),
    "stats": lambda g: c.stats(c.Progress(g.folder / "progress.sqlite")),
    "table": lambda g: c.table(DEAL, rules=c.TERZIGLIO, contract="solissimo", solver=g.solver),
    "write_puzzles": rewritten,
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_with_one_job_starts_no_thread(name, tmp_path, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    assert CALLS[name](SimpleNamespace(solver=c.Solver(1), folder=tmp_path))


def test_every_public_function_but_serve_is_tried():
    functions = {name for name in c.__all__ if inspect.isfunction(getattr(c, name))}
    assert functions - CALLS.keys() == {"serve"}
