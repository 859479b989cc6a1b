"""What a player does and sees in the browser."""

import time
from functools import partial

from playwright.sync_api import expect

PRESS = 100
"""Milliseconds for which a hand holds a button down."""
STRIP = {"x": 8, "y": 24}
"""Where a card's neighbour leaves it in view."""

_IS_IN_VIEW = """element => {
    const { top, bottom } = element.getBoundingClientRect();
    const frame = element.closest(".docked .screen")?.getBoundingClientRect().bottom || Infinity;
    return top > -1 && bottom < Math.min(frame, innerHeight) + 1;
}"""


_SLOW_REPLIES = """seed => {
    const [plain, later] = [fetch, window.fullPause ?? setTimeout];
    window.fetch = async (...request) => {
        const response = await plain(...request);
        seed = (seed * 48271) % 2147483647;
        await new Promise((go) => later(go, seed % 150));
        return response;
    };
}"""


def slow_replies(page, seed):
    """Delay each reply by up to 150 ms, from the next time that a page is opened."""
    page.add_init_script(f"({_SLOW_REPLIES})({seed + 1})")


def settled(page):
    """Wait until the page is drawn and no question is outstanding, long searches aside."""
    expect(page.locator("main:not([aria-busy]) > *").first).to_be_attached()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def touch(target, **where):
    """Tap or click, as the screen allows."""
    if target.page.has_touch:
        target.page.wait_for_timeout(360)  # Any sooner would be half of a double tap.
        target.tap(**where)
    else:
        target.click(delay=PRESS, **where)


def press(page, name):
    touch(button(page, name))


def pick(page, *cards):
    for card in cards:
        settled(page)
        touch(page.locator(f"button[data-card={card}]"), position=STRIP)


def double_click(target, then, **where):
    """The second click comes once `then` has appeared, and lands on whatever is there then."""
    target.hover(**where)
    for count in (1, 2):
        target.page.mouse.down(click_count=count)
        target.page.mouse.up(click_count=count)
        expect(then).to_be_visible()


def until(page, holds, complaint="it never happened"):
    """Playwright's own way to wait for a script is one that the pages' policy forbids."""
    ends = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < ends, complaint
        page.wait_for_timeout(50)


def in_view(page, *selectors):
    """Each is whole in the window."""
    for selector in selectors:
        element = page.locator(selector).first.element_handle()
        until(page, partial(element.evaluate, _IS_IN_VIEW), f"{selector} is not in view")
    assert fits_the_screen(page)


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def tab_to(page, name):
    """Reach a button with the Tab key alone."""
    wanted = button(page, name)
    expect(wanted).to_be_visible()
    for _ in range(100):
        page.keyboard.press("Tab")
        if wanted.evaluate("button => button === document.activeElement"):
            return
    raise AssertionError(f"the keyboard does not reach {name!r}")


def hand(page, seat):
    return page.get_by_role("group", name=f"{seat}'s hand").locator("[data-card]")


def sees(page, text):
    expect(page.locator("main").get_by_text(text).locator("visible=true").first).to_be_visible()


def values(page):
    """The number above each card, with a star if it is marked as best."""
    return page.eval_on_selector_all(
        ".slot:has(.tag)",
        """slots => Object.fromEntries(slots.map(slot => [
            slot.dataset.card,
            slot.querySelector(".tag").textContent + (slot.querySelector(".best") ? "*" : ""),
        ]))""",
    )


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
