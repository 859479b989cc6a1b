"""Exported puzzles in a real browser, opened from disk."""

import pytest
from playwright.sync_api import expect

from calabresella.puzzles.files import write_puzzles
from tests.browser import button, in_view, pick, press, sees, touch
from tests.pages import MARKUP, allies_puzzle, exchange_puzzle, soloist_puzzle


@pytest.fixture
def export(run, tmp_path):
    def export(*more):
        puzzles, out = tmp_path / "set.jsonl", tmp_path / "page.html"
        write_puzzles(puzzles, [soloist_puzzle(), allies_puzzle(), exchange_puzzle()])
        assert run("puzzle", "export", puzzles, *more, "--jobs", 1, "--out", out).exit_code == 0
        return out.as_uri()

    return export


@pytest.mark.slow
def test_a_set_is_played_to_its_end_on_a_phone(phone, export):
    phone.goto(export("--title", MARKUP, "--intro", MARKUP, "--examples", 1))
    expect(phone).to_have_title(MARKUP)
    sees(phone, "</script><img")
    expect(phone.locator("img")).to_have_count(0)
    press(phone, "Begin")
    press(phone, "Solution")
    press(phone, "Go on")
    press(phone, "Hint")
    pick(phone, "D4")
    expect(phone.locator(".contents .hinted")).to_have_count(1)
    press(phone, "Go on")
    right = exchange_puzzle().choices.index(exchange_puzzle().answers[0])
    in_view(phone, ".task", "main .seat.bottom")
    touch(phone.locator(".choice").nth(right - 1))
    expect(phone.locator(".verdict.failed")).to_be_visible()
    press(phone, "Try again")
    touch(phone.locator(".choice").nth(right))
    sees(phone, "Only your first try")
    press(phone, "Finish")
    sees(phone, "0 of 2 solved")


def test_a_puzzle_is_played_by_keyboard_alone(page, export):
    page.goto(export() + "#2")
    expect(page.locator(".task")).to_be_focused()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".verdict.solved")).to_be_visible()
    expect(button(page, "Go on")).to_be_focused()


def test_in_print_it_is_a_worksheet_with_the_solutions_at_the_end(page, export):
    page.goto(export("--examples", 1))
    expect(page.locator(".worksheet")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator(".problem .table:visible")).to_have_count(3)
    expect(page.locator(".problem .solution")).to_have_count(1)
    expect(page.locator(".solutions")).to_have_css("break-before", "page")
    expect(page.locator(".solutions .solution:visible")).to_have_count(2)


def test_homework_notes_an_answer_without_judging_it_and_the_key_shows_it(page, export, tmp_path):
    page.goto(export("--key", tmp_path / "key.html"))
    pick(page, "C2")
    sees(page, "Your answer")
    expect(page.locator(".dock button")).to_have_text(["Try again", "Go on"])
    expect(page.locator(".solution")).to_have_count(0)
    key = page.context.new_page()
    key.goto((tmp_path / "key.html").as_uri())
    key.emulate_media(media="print")
    expect(key.locator(".solution:visible")).to_have_count(3)
    expect(key.locator(".problem")).to_have_count(0)
