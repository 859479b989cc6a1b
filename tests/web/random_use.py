"""Using a page at random, with slow replies, while a simple model says what it should show.

A model has three methods:

    actions()   the things that a player may do now. Each does one on the page and in the model.
    reloaded()  forgets what a reload may forget, such as the steps for Undo.
    check()     asserts that the table, the address and all else show the model's game.
"""

from random import Random
from urllib.parse import parse_qsl, urlsplit

from tests.browser import settled, slow_replies

_SHARE_OF_RELOADS = 0.12


def use_at_random(page, url, model, seed, rounds):
    """Each round is a reload, or up to four actions that do not wait for their replies."""
    rng, done = Random(seed), []
    slow_replies(page, seed)
    page.goto(url)
    settled(page)
    try:
        for _ in range(rounds):
            if rng.random() < _SHARE_OF_RELOADS:
                done.append("reload")
                page.reload()
                model.reloaded()
            else:
                for _ in range(rng.randint(1, 4)):
                    action = rng.choice(model.actions())
                    done.append(action.__name__)
                    action(rng)
            settled(page)
            model.check()
    except Exception as error:
        error.add_note(f"seed {seed}, after: {' '.join(done)}")
        raise


def tap(page, card):
    """Tap a card as soon as it is a button, even if replies are outstanding."""
    page.locator(f"button[data-card={card}]").dispatch_event("click")


def hit(page, name):
    """Press a button as soon as it is enabled, even if replies are outstanding."""
    page.get_by_role("button", name=name, exact=True, disabled=False).dispatch_event("click")


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def cards_in(page, selector):
    """The cards that are drawn inside the elements of a selector, in order."""
    return page.eval_on_selector_all(
        f"{selector} :is([data-card], [data-played])",
        "cards => cards.map(card => card.dataset.card ?? card.dataset.played)",
    )


def saved(page, name):
    """The path of the file that a button saves."""
    with page.expect_download() as download:
        hit(page, name)
    return download.value.path()
