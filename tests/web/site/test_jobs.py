"""The main jobs in one visit to the site, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import press, sees, touch, values
from tests.pages import ENDING, QUICK_DEAL

pytestmark = pytest.mark.slow


def test_every_page_works_on_one_python_and_one_more_for_searches(phone, address):
    def go_to(name):
        press(phone, "Menu")
        touch(phone.locator("dialog").get_by_role("link", name=name, exact=True))

    phone.goto(f"{address}explore.html")
    phone.get_by_label("The hands of").fill(QUICK_DEAL)
    press(phone, "Solve this deal")
    press(phone, "Play the best exchange")
    sees(phone, "First takes 35 points")
    assert len(values(phone)) == 12

    go_to("After a game")
    phone.get_by_label("Paste one game").fill(f"deal: {ENDING}\ntaken: 14\nplay: C2")
    press(phone, "Review it")
    expect(phone.locator(".mistakes button")).to_have_count(1)
    go_to("Today's deals")
    expect(phone.locator(".bottom [data-card]")).to_have_count(12)
    go_to("Coach")
    sees(phone, "No games yet")
    assert len(phone.workers) == 2
