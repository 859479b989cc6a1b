"""The course in a real browser, and the questions that its page asks."""

import re

import pytest
from playwright.sync_api import expect

from calabresella.game import TERZIGLIO
from calabresella.puzzles.files import book
from calabresella.training.course import Course
from calabresella.training.progress import Mark
from tests.browser import in_view, pick, press, sees, settled, touch, until
from tests.puzzles.positions import SOLVER, shipped
from tests.web.random_use import cards_in, hit, query, use_at_random


def done(site):
    return set(site.progress.marked(Mark.STEP))


def answer(page, step, *, rightly):
    options = step.options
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
    expect(phone.locator(".chapters")).to_be_hidden()
    pick(phone, "S7")
    expect(phone.locator(".task:has(.verdict.failed)")).to_contain_text("The letters")
    expect(phone.locator(".turn")).to_have_count(0)
    press(phone, "Try again")
    pick(phone, "SA")
    expect(phone.locator("#announcer")).to_contain_text("Dealer wins the trick.")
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
    expect(phone.locator("main a.primary")).to_have_attribute("href", re.compile("match.*beginner"))
    assert done(site) == {step.name for step in steps}


def test_an_example_is_shown_and_a_practice_puzzle_counts(page, address, site):
    site.puzzles[:] = [*shipped("britannica"), *book("britannica", "seat")]
    page.goto(f"{address}learn?step=bid")
    expect(page.locator(".chapters")).to_be_visible()
    press(page, "Solution")
    press(page, "Go on")
    sees(page, "(2 of ")
    touch(page.locator(".choice").first)
    until(page, lambda: done(site) == {"bid/example", "bid/1"})
    assert len(site.progress.first_tries()) == 1


@pytest.mark.slow
def test_his_hand_is_on_a_small_screen_in_the_chapters_on_the_exchange(phone, address, site):
    site.puzzles[:] = shipped("terziglio")
    for step in ("bury/example", "shape/1", "right-call/example", "right-call/3"):
        phone.goto(f"{address}learn?lang=it&rules=terziglio&step={step}")
        in_view(phone, ".task", ".seat.bottom")


def test_the_lessons_read_no_book(ask, monkeypatch):
    monkeypatch.delattr("calabresella.web.api.request.Config.book")
    assert ask("lesson-done", step=ask("lesson").json["step"]).status_code == 200
    assert ask("lesson").json["step"] == "order/2"
    assert ask("lesson", step="auction/2").json["next"] == "ready"


class Lessons:
    """What the course's page should show: one step, and those that he has solved."""

    def __init__(self, page, site):
        self.page, self.site, self.course = page, site, Course([], site.progress)
        self.at, self.solved = 0, set()

    @property
    def step(self):
        return self.course.steps[self.at]

    def actions(self):
        onward = [self.solve, self.solve, self.fail, self.skip]
        return [self.back] if self.at == len(self.course.steps) - 1 else [*onward, self.back]

    def solve(self, rng):
        answer(self.page, self.step, rightly=True)
        self.solved.add(self.step.name)
        self.skip(rng)

    def fail(self, _):
        answer(self.page, self.step, rightly=False)
        hit(self.page, "Try again")

    def skip(self, _):
        self.page.locator(".dock .controls button").last.dispatch_event("click")
        self.move(1)

    def back(self, _):
        if self.at:
            self.page.go_back()
            self.move(-1)

    def move(self, steps):
        self.at += steps
        chapter = self.course.chapter_of(self.step)
        sees(self.page, f"{chapter.title} ({chapter.steps.index(self.step) + 1} of")

    def reloaded(self):
        self.move(0)

    def check(self):
        hand = (
            self.step.hand
            if hasattr(self.step, "hand")
            else self.step.position.hand(self.step.seats[0])
        )
        assert cards_in(self.page, ".seat.bottom") == list(hand)
        assert (query(self.page)["step"], done(self.site)) == (self.step.name, self.solved)


@pytest.mark.slow
def test_random_use_keeps_the_step_the_address_and_the_progress_in_step(page, address, site):
    use_at_random(page, f"{address}learn", Lessons(page, site), seed=1, rounds=15)
