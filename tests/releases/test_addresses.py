"""A bookmark of a release's pages leads to the same place, as a real browser shows."""

# The fixtures of the web tests are imported, and the tests' arguments have their names.
# ruff: noqa: F401, F811

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from calabresella import read_puzzles, serve
from tests.browser import sees, until, values
from tests.web.conftest import chromium, page, server_first

pytestmark = pytest.mark.slow

ENDING = "/?deal=..KQ6.2+2Q...AK+..AJ.Q7&taken=14&discard-points=1"
THURSDAY = "/?deal=AQ6.275.QJ.2A75+2J74.AKQ.32.3K6+35.J64.AK765.QJ"
GAME = f"{THURSDAY}&call=S3&give=S4&discard=C6+S7+C4+D4&play=C2+C3+CJ+D3+D5+DJ+D2+D7+DQ+SK+S5"

# The value of a card that may be played there, with a star if the card is best.
VALUES = {
    ENDING: {"DK": "23*", "C2": "15"},
    f"{ENDING}&play=C2&pack=italian&step=play": {"CK": "15*"},
    f"{ENDING}&play=DK+CA&line=C2&at=0": {"DK": "23*"},
    f"{ENDING}&leader=dealer": {"C7": "15*"},
    f"{GAME}&soloist=second": {"SA": "17*"},
    f"{GAME}&auction=pass+play": {"SA": "17*"},
    f"{GAME}&soloist=second&rules=terziglio&contract=chiamo": {"SA": "15*"},
}

# A word or two that each page shows because of its address.
WORDS = {
    f"{ENDING}&players=Anna,Bice,Carlo": "Bice",
    f"{ENDING}&play=C2+CK+C7&step=review": "8 points",
    "/train?id=d22323db69": "d22323db69",
    "/learn?step=points": "1 of 2",
}

# The menus that an address sets.
MENUS = {
    f"{THURSDAY}&step=deal&rules=foster&soloist=dealer": ["foster", "dealer"],
    "/game?rules=foster": ["foster"],
    "/advice?rules=foster": ["foster"],
    "/match?rules=terziglio&strength=club": ["terziglio", "club"],
    "/train?theme=finesse&level=3": ["finesse", "3"],
    "/train?kind=safety": ["safety"],
}


@pytest.fixture
def address():
    puzzles = [*read_puzzles("0.2.0/puzzles.jsonl"), *read_puzzles("0.2.0/safety-puzzles.jsonl")]
    with serve(port=0, puzzles=puzzles, jobs=1, memory=16) as address:
        yield address


@pytest.fixture
def visit(address, page):
    """Opens a bookmark after the address that `serve` gave, whose token lets the browser in."""
    page.goto(address)
    return lambda bookmark: page.goto(urljoin(address, bookmark))


@pytest.mark.parametrize("bookmark", VALUES)
def test_an_address_holds_a_position(visit, page, bookmark):
    visit(bookmark)
    until(page, lambda: values(page))
    assert values(page).items() >= VALUES[bookmark].items()


@pytest.mark.parametrize("bookmark", WORDS)
def test_an_address_opens_what_it_names(visit, page, bookmark):
    visit(bookmark)
    sees(page, WORDS[bookmark])


@pytest.mark.parametrize("bookmark", MENUS)
def test_an_address_sets_the_menus(visit, page, bookmark):
    visit(bookmark)
    for choice in MENUS[bookmark]:
        expect(page.locator(f'option[value="{choice}"]:checked').last).to_be_attached()
