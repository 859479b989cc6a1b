"""Things that draw themselves in a notebook."""

import os
import re
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

from calabresella import (
    Deal,
    Record,
    SeatPuzzle,
    Solver,
    book,
    rank_exchanges,
    review,
    safety_book,
    solve,
)
from calabresella.puzzles.safety.problem import problem_of
from calabresella.web.pages.notebook import _text
from tests.pages import ENDING, QUICK_DEAL
from tests.puzzles.safety.layouts import laid_out

GAME = Record.parse(ENDING, taken=14, discard_points=1, play="DK S2 DJ")
THINGS = {
    "deal": (lambda: Deal.parse(QUICK_DEAL), 40),
    "position": (GAME.position, 9),
    "solution": (lambda: solve(GAME.start(), solver=Solver(1)), 12),
    "ranking": (lambda: rank_exchanges(Deal.parse(QUICK_DEAL), solver=Solver(1)), 40),
    "review": (lambda: review(GAME, solver=Solver(1)), 12),
    "puzzle": (lambda: book("foster")[0], None),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", THINGS)
def test_it_draws_the_card_table_and_has_a_short_repr(name, page, tmp_path):
    make, cards = THINGS[name]
    thing = make()
    assert len(repr(thing)) < 200
    (tmp_path / "cell.html").write_text("<meta charset=utf-8>" + thing._repr_html_(), "utf-8")
    page.goto((tmp_path / "cell.html").as_uri())
    expect(page.locator("pre")).to_be_hidden()
    table = page.frame_locator("iframe").locator(".table:visible")
    expect(table.locator("[data-card]")).to_have_count(cards or sum(map(len, thing.position.hands)))


@pytest.mark.parametrize("name", THINGS)
def test_a_notebook_that_strips_the_frame_still_shows_the_cards(name):
    assert len(re.findall("[♠♥♦♣] ?[2-7AKQJ]", without_frame(THINGS[name][0]()))) >= 4


def test_the_text_of_a_safety_puzzle_does_not_tell_where_the_unseen_cards_are():
    puzzle = next(one for one in safety_book("foster") if not one.play and one.side == "soloist")
    problem = problem_of(puzzle)
    text = _text(puzzle)
    assert all(card.symbol in text for card in puzzle.position.hand(puzzle.soloist))
    for layout in problem.layouts:
        assert _text(laid_out(puzzle, layout)) == text


def test_a_puzzle_from_one_seat_shows_that_hand():
    puzzle = book(kind="seat")[0]
    assert isinstance(puzzle, SeatPuzzle)
    assert all(card.symbol in without_frame(puzzle) for card in puzzle.seen.hand)


def without_frame(thing):
    return re.sub("<iframe.*</iframe>", "", thing._repr_html_(), flags=re.DOTALL)


@pytest.mark.slow
def test_the_example_goes_from_a_deal_to_a_chart():
    load = import_module if os.environ.get("CI") else pytest.importorskip
    notebook = load("nbformat").read(Path(__file__).parents[2] / "examples" / "deals.ipynb", 4)
    load("nbclient").execute(notebook, timeout=600)
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", ())]
    assert "<iframe" in shown[0]["text/html"]
    assert "image/png" in shown[-1]
