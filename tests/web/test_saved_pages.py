"""Reports in a real browser, opened from disk."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import (
    button,
    double_click,
    fits_the_screen,
    hand,
    in_view,
    press,
    sees,
    touch,
    values,
)
from tests.pages import (
    CAPPOTTO,
    ENDING,
    MARKUP,
    QUICK_DEAL,
)


@pytest.fixture
def written(run, tmp_path):
    def written(*command):
        out = tmp_path / "page.html"
        assert run(*command, "--title", MARKUP, "--out", out).exit_code == 0
        return out.as_uri()

    return written


def assert_markup_is_text(page):
    expect(page).to_have_title(MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_report_steps_through_a_game_and_marks_its_mistake(page, written):
    page.goto(written("report", ENDING, "--taken", 14, "--discard-points", 1, "--play", "C2 CK"))
    assert_markup_is_text(page)
    assert values(page) == {"DK": "23*", "DQ": "23*", "D6": "15", "C2": "15"}
    sees(page, "It costs him 8 points")
    sees(page, "lost the game")
    expect(page.get_by_role("button", name="two of clubs, a mistake that cost 8")).to_be_visible()
    expect(page.get_by_role("img", name="The value: 23 → 15")).to_be_visible()

    press(page, "Next")
    expect(hand(page, "First")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    sees(page, "Best play, not from the table")
    page.reload()
    expect(page.locator(".played")).to_have_count(2)
    press(page, "End")
    expect(page.locator(".score dd").first).to_contain_text("15")
    press(page, "Back")
    expect(page.locator(".hand [data-card]")).to_have_count(1)


def test_a_reports_buttons_stay_put_and_a_mistake_brings_its_table(sized, written):
    sized.goto(
        written("report", QUICK_DEAL, "--discard", "S4 H4 D5 HK", "--play", "S7 H7 S6 D2 D7 D6")
    )
    place = button(sized, "Next").bounding_box()
    press(sized, "Next")
    assert button(sized, "Next").bounding_box() == place
    double_click(button(sized, "Next"), then=sized.locator(".played").first)
    expect(sized.locator(".played")).to_have_count(2)
    assert button(sized, "Next").bounding_box() == place
    touch(sized.locator(".mistakes button").last)
    expect(sized.locator(".comment.failed")).to_be_visible()
    in_view(sized, ".table", ".dock")
    if sized.has_touch:
        assert sized.locator(".chart .link").last.bounding_box()["width"] > 20


def test_a_mistake_that_costs_points_and_the_cappotto_says_both(page, written):
    deal = "32.32A.32.32A64 CF654.F6.AR.RC5 A.C754.CF764.F7"
    game = ["--rules", "terziglio", "--contract", "solissimo", "--pack", "italian"]
    page.goto(written("report", deal, *game, "--play", "6B 5B 7B"))
    sees(page, re.compile(r"cappotto.*from \+8 to \+4"))


def test_a_report_begins_with_the_exchange_and_fits_a_phone(phone, written):
    exchange = ["--call", "B3", "--give", "S3", "--discard", "B3 C3 C2 S4"]
    phone.goto(written("report", QUICK_DEAL, *exchange, "--pack", "italian"))
    sees(phone, "First's exchange")
    assert values(phone) == {"S3": "give", "H3": "out", "H2": "out", "C3": "out", "S4": "out"}
    assert fits_the_screen(phone)
    press(phone, "Next")
    expect(hand(phone, "Dealer").first).to_have_accessible_name("three of spade, 2 points")


def test_a_mistake_that_only_decides_the_cappotto_is_marked(phone, written):
    phone.goto(written("report", CAPPOTTO, "--rules", "terziglio", "--play", "S4"))
    assert (values(phone)["S3"], values(phone)["S4"]) == ("35*", "35")
    sees(phone, re.compile(r"no points.*cappotto.*from \+4 to \+2"))
    expect(phone.locator(".mistakes .wrong")).to_have_text("cappotto")
    mark = phone.get_by_role("button", name="four of spades, a mistake that decided the cappotto")
    expect(mark).to_contain_text("✗")
    expect(phone.locator(".chart circle")).to_have_count(1)
    assert fits_the_screen(phone)
