"""One job of each kind of page in Firefox and in WebKit."""

import pytest
from selenium.webdriver.common.by import By

from calabresella.analysis.review import review
from calabresella.game import Record
from calabresella.web.pages.export import puzzle_page
from calabresella.web.pages.report import report_page
from tests.drivers import clicks, in_each_browser, presses, reads, types, when
from tests.pages import ENDING, QUICK_DEAL, allies_puzzle

pytestmark = pytest.mark.slow

HOLD_A_KEY = """for (let step = 0; step < 100; step++) {
    try { history.replaceState(null, "", location.href); } catch {}
}"""
"""WebKit lets a page change its address only so often."""


@in_each_browser
def test_a_puzzle_a_report_a_lesson_a_match_and_a_deal(browser, address, tmp_path):
    puzzles, report = tmp_path / "puzzles.html", tmp_path / "report.html"
    puzzles.write_text(puzzle_page([allies_puzzle()]), "utf-8")
    game = Record.parse(ENDING, taken=14, discard_points=1, play="DK S2 DJ C2")
    report.write_text(report_page(review(game)), "utf-8")
    with browser() as driver:
        driver.get(puzzles.as_uri())
        clicks(driver, "//button[@data-card='D4']")
        when(driver, lambda: driver.find_element(By.CSS_SELECTOR, ".verdict.solved"), "unsolved")

        driver.get(report.as_uri())
        presses(driver, "Next")
        reads(driver, "Trick 1: second plays")
        driver.execute_script(HOLD_A_KEY)
        presses(driver, "End")
        reads(driver, "The end")

        driver.get(address)
        clicks(driver, "//a[.='Learn to play']")
        clicks(driver, "//button[@data-card='SA']")
        presses(driver, "Go on")
        reads(driver, "(2 of 3)")

        driver.get(f"{address}match")
        presses(driver, "Start a match")
        presses(driver, "Hint")
        reads(driver, "Hint: ")

        driver.get(f"{address}explore")
        types(driver, QUICK_DEAL)
        presses(driver, "Solve this deal")
        presses(driver, "Play the best exchange")
        reads(driver, "With best play")
        reads(driver, "First takes 35 points")
