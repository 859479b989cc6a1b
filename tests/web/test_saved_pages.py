"""Exported puzzles and reports in a real browser, opened from disk."""

import re

import pytest
from playwright.sync_api import expect

from calabresella.game import Pack
from calabresella.puzzles.files import write_puzzles
from calabresella.puzzles.proving.prover import small_solver
from calabresella.training.attempt import Attempt
from calabresella.web.pages.export import export_page, exported
from tests.browser import (
    button,
    double_click,
    fits_the_screen,
    hand,
    in_view,
    pick,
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
    allies_puzzle,
    exchange_puzzle,
    soloist_puzzle,
)


@pytest.fixture
def written(run, tmp_path):
    def written(*command):
        out = tmp_path / "page.html"
        assert run(*command, "--title", MARKUP, "--out", out).exit_code == 0
        return out.as_uri()

    return written


@pytest.fixture
def lesson(written, tmp_path):
    write_puzzles(tmp_path / "set.jsonl", [soloist_puzzle(), allies_puzzle(), exchange_puzzle()])
    return written("puzzle", "export", tmp_path / "set.jsonl")


def assert_markup_is_text(page):
    expect(page).to_have_title(MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_puzzle_is_failed_refuted_and_then_solved(page, lesson):
    page.goto(lesson)
    assert_markup_is_text(page)
    pick(page, "C2")
    sees(page, "you make only 15")
    expect(page.get_by_role("group", name="First's cards, all played")).to_be_visible()
    expect(page.locator(".puzzle .score dd").first).to_have_text("15" + "3 short")
    expect(page.locator("main .passage")).to_be_visible()

    for first_card in soloist_puzzle().answers:
        press(page, "Try again")
        attempt, card = Attempt.begin(soloist_puzzle()), first_card
        while card:
            pick(page, card)
            attempt = attempt.answer(card)
            card = attempt.options and attempt.prover.best_card(attempt.position)
            expect(page.locator(".puzzle .tricks .chip")).to_have_count(len(attempt.cards))
        sees(page, "✓ Solved")
    expect(page.get_by_role("button", name="Puzzle 1, missed")).to_be_visible()


@pytest.mark.slow
def test_hints_notes_and_exchanges_on_a_phone(phone, lesson):
    phone.goto(lesson)
    press(phone, "Skip")
    sees(phone, MARKUP)
    for _ in range(3):
        press(phone, "Hint")
    expect(phone.locator(".comment .hint").get_by_role("img")).to_have_accessible_name(
        "four of diamonds"
    )
    pick(phone, "D4")
    expect(phone.get_by_role("button", name="Puzzle 2, solved with a hint")).to_be_visible()

    press(phone, "Next puzzle")
    sees(phone, "Which exchange")
    phone.locator("main .table").evaluate("table => table.scrollIntoView({block: 'end'})")
    in_view(phone, ".choice", ".table")
    puzzle = exchange_puzzle()
    right = puzzle.choices.index(puzzle.answers[0])
    phone.locator(".choice").nth(right - 1).click()
    sees(phone, "✗ Not this time")
    press(phone, "Try again")
    phone.locator(".choice").nth(right).click()
    sees(phone, "✓ Solved")
    sees(phone, "This try did not count")
    expect(phone.locator(".choice")).to_have_count(len(puzzle.choices))
    press(phone, "Finish")
    sees(phone, "0 of 3 solved")
    in_view(phone, ".task")


def test_a_puzzle_is_played_by_keyboard_alone(page, lesson):
    page.goto(lesson + "#2")
    sees(page, "Puzzle 2 of 3")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
    sees(page, "✓ Solved")
    expect(page.locator("#announcer")).to_contain_text(re.compile("First wins.* 0 points"))


def test_a_hint_is_remembered_on_coming_back(page, lesson):
    page.goto(lesson + "#2")
    press(page, "Hint")
    press(page, "Skip")
    sees(page, "Puzzle 3 of 3")
    page.go_back()
    sees(page, "Puzzle 2 of 3")
    pick(page, "D4")
    expect(page.get_by_role("button", name="Puzzle 2, solved with a hint")).to_be_visible()


def test_a_long_list_of_puzzles_shows_the_one_in_hand(page, tmp_path):
    puzzle = exported(small_solver(), allies_puzzle(), Pack.FRENCH)
    (tmp_path / "long.html").write_text(export_page([puzzle] * 40, "", Pack.FRENCH), "utf-8")
    page.goto((tmp_path / "long.html").as_uri() + "#40")
    expect(page.get_by_role("button", name="Puzzle 40, not tried")).to_be_in_viewport()


def test_cards_stay_white_in_a_dark_high_contrast_theme(page, lesson):
    page.goto(lesson)
    page.emulate_media(forced_colors="active", color_scheme="dark")
    expect(page.locator(".card").first).to_have_css("background-color", "rgb(255, 253, 247)")
    expect(page.locator(".contents [aria-current]")).to_have_css("outline-style", "solid")


def test_in_print_it_is_a_worksheet_with_the_solutions_at_the_end(page, lesson):
    page.goto(lesson)
    expect(page.locator(".worksheet")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator(".order .chip:visible")).to_have_count(10)
    expect(page.locator(".problem .table:visible")).to_have_count(3)
    solutions = page.locator(".worksheet > :last-child")
    expect(solutions).to_have_css("break-before", "page")
    expect(solutions.locator(".solution:visible")).to_have_count(3)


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
    sized.goto(written("report", QUICK_DEAL, "--play", "S7 H7 S6 D2 D7 D6 HK HQ H6"))
    place = button(sized, "Next").bounding_box()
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
