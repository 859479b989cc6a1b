"""The trainer in a real browser."""

import pytest
from playwright.sync_api import expect

from calabresella.puzzles.files import safety_book
from calabresella.training.attempt import Attempt
from tests.browser import (
    STRIP,
    button,
    double_click,
    heading,
    in_view,
    pick,
    press,
    sees,
    tab_to,
    until,
)
from tests.pages import MARKUP


@pytest.fixture
def first(address, site):
    """The address of the soloist's puzzle, in which ♦K or ♦Q is right."""
    return f"{address}train?id={site.training.puzzles[0].id}"


def outcomes(site):
    return [one.outcome for one in site.training.progress.first_tries()]


def test_only_the_first_try_counts_and_the_page_says_so(page, first, site):
    page.goto(first)
    pick(page, "C2")
    sees(page, "0 of 1 solved")
    press(page, "Try again")
    pick(page, "DQ")
    sees(page, "is right")
    press(page, "Show the solution")
    sees(page, "This try did not count")
    press(page, "Next puzzle")
    sees(page, MARKUP)
    pick(page, "D4")
    sees(page, "1 of 2 solved")
    press(page, "Next puzzle")
    sees(page, "Nothing left for now")
    assert outcomes(site) == ["missed", "solved"]


def test_the_verdict_and_the_next_task_come_into_view(sized, first, site):
    sized.goto(first)
    press(sized, "Hint")
    sees(sized, "Hint 1.")
    in_view(sized, ".table", ".dock")
    pick(sized, "C2")
    expect(heading(sized, "✗ Not this time")).to_be_visible()
    in_view(sized, ".table", ".dock")
    sized.evaluate("scrollTo(0, 9999)")
    double_click(button(sized, "Next puzzle"), then=sized.get_by_text(MARKUP))
    in_view(sized, ".task", ".dock")
    expect(button(sized, "Hint")).to_be_enabled()
    assert outcomes(site) == ["missed"]


@pytest.mark.slow
def test_a_double_click_plays_one_card_and_enter_too_often_plays_none(page, first):
    page.goto(first)
    tab_to(page, "Hint")
    for _ in range(5):
        page.keyboard.press("Enter")
    expect(button(page, "Hint")).to_be_focused()
    sees(page, "Hint 3.")
    asked = []
    page.on("request", lambda request: "api/answer" in request.url and asked.append(request))
    next_turn = page.locator(".table:not(:has(.hand [data-card=DQ])) button.slot").first
    double_click(page.locator("button[data-card=DQ]"), then=next_turn, position=STRIP)
    press(page, "Hint")
    assert len(asked) == 1


def test_try_again_takes_a_press_during_which_cards_are_played(page, first):
    page.goto(first)
    page.evaluate("longestPause = 650")
    pick(page, "C2")
    button(page, "Try again").hover()
    page.mouse.down()
    sees(page, "wins")
    page.mouse.up()
    expect(page.locator("button[data-card]")).to_have_count(4)


def test_the_menus_offer_only_what_has_a_puzzle_and_keep_the_keyboard(page, address, site):
    own, other = site.training.puzzles
    assert own.level != other.level
    page.goto(f"{address}train?level={own.level}")
    theme = page.get_by_label("Theme", exact=True)
    expect(theme.locator("option")).to_have_count(1 + len(own.themes))
    theme.focus()
    page.keyboard.press("ArrowDown")
    page.wait_for_url("**theme=**")
    expect(theme).to_be_focused()


def test_a_safety_puzzle_hides_the_allies_cards_until_the_verdict(page, address, site):
    puzzle = next(one for one in safety_book() if len(one.line) < 12)
    site.training.puzzles.append(puzzle)
    page.goto(f"{address}train")
    page.get_by_label("Kind").select_option("safety")
    sees(page, "Either ally may hold")
    unseen = Attempt.begin(puzzle).unseen
    expect(page.locator(".card.back")).to_have_count(len(unseen.either))
    pick(page, puzzle.tempting)
    expect(heading(page, "✗ Not this time")).to_be_visible()
    expect(page.locator(".card.back")).to_have_count(0)
    assert outcomes(site) == ["missed"]


def test_a_bad_level_is_named_and_a_puzzle_is_still_set(page, address):
    page.goto(f"{address}train?level=2.5")
    expect(page.get_by_role("alert")).to_contain_text("'2.5' is not a level")
    expect(button(page, "Hint")).to_be_enabled()
    assert "400" in page.faults.pop()


def test_a_solution_seen_without_the_server_is_a_miss_when_it_is_back(page, first, site):
    page.goto(first)
    expect(button(page, "Hint")).to_be_enabled()
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Show the solution")
    expect(page.get_by_role("alert")).to_contain_text("no answer")
    page.unroute("**/api/**")
    sees(page, "0 of 1 solved")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert outcomes(site) == ["missed"]
    page.faults[:] = [fault for fault in page.faults if "ERR_FAILED" not in fault]


def test_a_wrong_card_after_a_hint_and_a_look_at_the_menus_is_a_miss(page, first, site):
    page.goto(first)
    press(page, "Hint")
    page.get_by_label("Level", exact=True).select_option(str(site.training.puzzles[0].level))
    page.wait_for_url("**level=**")
    pick(page, "C2")
    sees(page, "0 of 1 solved")
    assert outcomes(site) == ["missed"]


@pytest.mark.parametrize("leave", [lambda page: press(page, "Skip"), lambda page: page.reload()])
def test_a_hint_counts_if_the_learner_leaves(page, first, site, leave):
    page.goto(first)
    press(page, "Hint")
    leave(page)
    until(page, lambda: outcomes(site))
    assert outcomes(site) == ["hinted"]


def test_no_hint_is_offered_while_an_answer_is_being_judged(page, first):
    held = []
    page.route("**/api/answer*", lambda route: held.append(route))
    page.goto(first)
    with page.expect_request("**/api/answer*"):
        pick(page, "C2")
    expect(button(page, "Hint")).to_be_disabled()
    held.pop().continue_()
    sees(page, "Not this time")
