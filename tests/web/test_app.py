"""The application around the pages: its router, its settings, its questions and the table."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from calabresella import FOSTER, serve
from calabresella.web.api.pages import PAGES
from tests.browser import in_view, press, settled, slow_replies
from tests.pages import ENDING
from tests.web.conftest import watched_page

pytestmark = pytest.mark.slow

DRAW_A_TABLE = """async ([size, isOpen, marks]) => {
    const names = ["preact", "controls", "table", "cards"];
    const [{ render }, { button, dock, layout, taskPanel }, { cardTable }, { PACK }] =
        await Promise.all(names.map((name) => import(name)));
    const other = (from) => (isOpen ? PACK.slice(from, from + 12) : Array(12).fill("?"));
    const hands = { first: other(16), second: PACK.slice(0, size), dealer: other(28) };
    const table = cardTable({
        game: { soloist: "second", points: {}, unit: "third", target: 18, prize: 3 },
        scene: { hands, trick: [], score: [5, 1] },
        you: "second",
        pickable: hands.second,
        marks,
    });
    const words = "Many words. ".repeat(60);
    const main = document.querySelector("main");
    main.className = "";
    main.replaceChildren(document.createElement("div"));
    const page = layout({ lead: taskPanel(words), table, dock: dock([button("Go")], words) });
    render(page, main.firstChild);
}"""
ASK_AND_NOTE_THE_ORDER = """async () => {
    const [{ ask }, order] = [await import("api"), []];
    await Promise.all([0, 1, 2, 3, 4, 5].map((at) => ask("random", {}).then(() => order.push(at))));
    return order;
}"""
SETTINGS = """async () => (await import("settings")).settings"""
PAPER = "getComputedStyle(document.body).backgroundColor"


@contextmanager
def italian_browser(chromium, **more):
    with watched_page(chromium, locale="it-IT", **more) as page:
        yield page


def choose(page, **menus):
    page.locator(".opens-menu").click()
    for label, value in menus.items():
        page.locator("dialog").get_by_label(label).select_option(value)
    page.keyboard.press("Escape")


def test_the_front_page_leads_to_every_page_without_loading_again(page, address):
    page.goto(address)
    page.evaluate("window.isSameDocument = true")
    for name in list(PAGES)[1:]:
        page.locator(f"main a[href='/{name}']").click()
        expect(page.locator(f"main.page-{name}")).to_be_attached()
        settled(page)
        page.get_by_role("link", name="Calabresella").click()
    page.go_back()
    expect(page.locator(f"main.page-{name}")).to_be_attached()
    assert page.evaluate("window.isSameDocument")


def test_an_italian_browser_starts_with_terziglio_and_choices_last(chromium, address):
    with italian_browser(chromium, color_scheme="dark") as page:
        page.goto(address)
        italian = {"lang": "it", "rules": "terziglio", "pack": "italian", "theme": "system"}
        assert page.evaluate(SETTINGS) == italian
        dark = page.evaluate(PAPER)
        choose(page, Colori="light", Regole="foster", Lingua="en")
        expect(page.get_by_role("link", name="Learn to play")).to_be_visible()
        assert page.evaluate(PAPER) != dark
        with page.expect_request("**/api/*") as sent:
            page.goto(f"{address}learn")
        assert sent.value.url.endswith("?rules=foster&pack=italian&lang=en")
        assert page.evaluate(PAPER) != dark


def test_a_deal_that_was_sent_keeps_its_rules_and_leaves_the_players_alone(chromium, address):
    with italian_browser(chromium) as page:
        for query, rules in [("", "britannica"), ("&rules=foster", "foster")]:
            with page.expect_request("**/api/*") as sent:
                page.goto(f"{address}?deal={ENDING}{query}")
            assert f"rules={rules}&" in sent.value.url
            assert page.evaluate(SETTINGS)["rules"] == "terziglio"
            settled(page)


def test_the_servers_options_beat_the_browsers_language_but_not_a_choice(chromium):
    with (
        serve(port=0, rules=FOSTER, jobs=1, memory=16) as address,
        italian_browser(chromium) as page,
    ):
        page.goto(address)
        assert page.evaluate(SETTINGS)["rules"] == "foster"
        choose(page, Regole="britannica")
        page.reload()
        assert page.evaluate(SETTINGS)["rules"] == "britannica"


def test_slow_replies_come_in_the_order_of_their_questions(page, address):
    slow_replies(page, seed=1)
    page.goto(address)
    assert page.evaluate(ASK_AND_NOTE_THE_ORDER) == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("screen", ["phone", "sideways"])
def test_his_hand_is_in_sight_and_wide_enough_to_tap(request, screen, address):
    page = request.getfixturevalue(screen)
    page.goto(address)
    settled(page)
    for size, is_open in [(16, False), (12, True), (8, True)]:
        page.evaluate(DRAW_A_TABLE, [size, is_open, []])
        in_view(page, ".seat.bottom", ".controls")
        boxes = [card.bounding_box() for card in page.locator("button[data-card]").all()]
        assert len(boxes) == size
        assert min(min(box["width"], box["height"]) for box in boxes) >= 23
    expect(page.locator(".bottom[data-seat=second] .you")).to_be_visible()
    expect(page.locator(".score")).to_contain_text("5 thirds")
    press(page, "Menu")
    expect(page.locator("dialog").get_by_role("link", name="Puzzles")).to_be_visible()


def test_a_mark_is_labelled_and_its_arrow_ends_on_its_card(page, address):
    page.goto(address)
    settled(page)
    mark = {"kind": "entry", "cards": ["S2"], "to": "CA", "label": "the way in"}
    page.evaluate(DRAW_A_TABLE, [12, True, [mark]])
    expect(page.get_by_role("button", name="the way in")).to_contain_text("the way in")
    x, y = page.locator(".arrow").evaluate("""arrow => {
        const end = arrow.getPointAtLength(1e4).matrixTransform(arrow.getScreenCTM());
        return [end.x, end.y];
    }""")
    box = page.locator("[data-card=CA]").bounding_box()
    assert 0 < x - box["x"] < box["width"]
    assert 0 < y - box["y"] < box["height"]
