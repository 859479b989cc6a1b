"""The course in a real browser, and the questions that its page asks."""

import random
import re

import pytest
from playwright.sync_api import expect

from calabresella.game import TERZIGLIO
from calabresella.puzzles.files import book
from calabresella.training.course import Course
from calabresella.training.progress import Mark
from tests.browser import in_view, pick, press, sees, settled, slow_replies, touch, until
from tests.puzzles.positions import SOLVER, shipped


def done(site):
    return set(site.progress.marked(Mark.STEP))


def answer(page, step, *, rightly):
    options = step.options(SOLVER)
    at = next(n for n, one in enumerate(options) if step.answer(one, SOLVER).is_right is rightly)
    if hasattr(step, "position"):
        pick(page, options[at])
    else:
        touch(page.locator(".choice").nth(at))
    expect(page.locator(".verdict.solved" if rightly else ".verdict.failed")).to_be_visible()


def test_the_first_step_says_who_he_is_and_is_remembered_at_once(phone, address, site):
    phone.goto(f"{address}learn")
    sees(phone, "You are dealer")
    sees(phone, "Tap a card")
    expect(phone.locator(".seat.bottom .you")).to_be_visible()
    expect(phone.locator(".table")).not_to_contain_text("ally")
    expect(phone.locator(".table :is(.points, .score, .prize)")).to_have_count(0)
    pick(phone, "S7")
    press(phone, "Try again")
    pick(phone, "SA")
    until(phone, lambda: done(site) == {"order/1"})
    phone.goto(f"{address}learn")
    sees(phone, "(2 of 3)")


@pytest.mark.slow
def test_the_lessons_lead_to_a_match_with_his_hand_always_on_a_small_screen(phone, address, site):
    phone.goto(f"{address}learn?lang=it&rules=terziglio&pack=italian")
    steps = Course([], site.progress, TERZIGLIO).steps
    for step in steps:
        phone.wait_for_url(f"**step={step.name.replace('/', '%2F')}**")
        settled(phone)
        in_view(phone, ".seat.bottom", ".dock .comment > :last-child")
        answer(phone, step, rightly=True)
        touch(phone.locator(".dock .primary"))
    expect(phone.locator("main a.primary")).to_have_attribute("href", re.compile("match"))
    assert done(site) == {step.name for step in steps}


def test_an_example_is_shown_and_a_practice_puzzle_counts(page, address, site):
    site.puzzles[:] = [*shipped("britannica"), *book("britannica", "seat")]
    page.goto(f"{address}learn?step=bid")
    press(page, "Solution")
    press(page, "Go on")
    sees(page, "(2 of ")
    touch(page.locator(".choice").first)
    until(page, lambda: done(site) == {"bid/example", "bid/1"})
    assert len(site.progress.first_tries()) == 1


def test_the_lessons_read_no_book(ask, monkeypatch):
    monkeypatch.delattr("calabresella.web.api.config.Config.book")
    assert ask("lesson-done", step=ask("lesson").json["step"]).status_code == 200
    assert ask("lesson").json["step"] == "order/2"
    assert ask("lesson", step="auction/2").json["next"] == "ready"


@pytest.mark.slow
def test_random_answers_skips_and_reloads_keep_the_step_and_the_progress(page, address, site):
    rng, steps, solved, at = random.Random(1), Course([], site.progress).steps, set(), 0
    slow_replies(page, 1)
    page.goto(f"{address}learn")
    for _ in range(25):
        page.wait_for_url(f"**step={steps[at].name.replace('/', '%2F')}**")
        settled(page)
        sees(page, steps[at].question)
        assert done(site) == solved
        if (roll := rng.random()) < 0.2:
            page.reload()
        elif roll < 0.35 and at:
            page.go_back()
            at -= 1
        elif roll < 0.55:
            answer(page, steps[at], rightly=False)
            press(page, "Try again")
        else:
            if roll < 0.85:
                answer(page, steps[at], rightly=True)
                solved.add(steps[at].name)
            touch(page.locator(".dock .controls button").last)
            at += 1
