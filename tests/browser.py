"""What a player does and sees in the browser."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, *cards):
    """Click each card on the strip that its neighbour leaves in view."""
    for card in cards:
        page.locator(f"button[data-card={card}]").click(position={"x": 8, "y": 30})


def tab_to(page, name):
    """Reach a button with the Tab key alone."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_visible()
    for _ in range(100):
        page.keyboard.press("Tab")
        if button.evaluate("button => button === document.activeElement"):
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
