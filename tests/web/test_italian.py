"""Every page in Italian, in a real browser."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from calabresella.web.api.pages import PAGES
from tests.browser import fits_the_screen, pick, press, sees, settled
from tests.pages import ENDING, QUICK_DEAL, played_game
from tests.text.english import english_in
from tests.web.conftest import watched_page

pytestmark = pytest.mark.slow

_ALL_WORDS = """() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("script, style, noscript, dialog select").forEach((one) => one.remove());
    const words = [document.title];
    for (const one of body.querySelectorAll("*")) {
        words.push(...["aria-label", "title", "placeholder"].map((key) => one.getAttribute(key)));
        words.push(...[...one.childNodes].map((node) => node.nodeValue));
    }
    return words.filter(Boolean).join("\\n");
}"""


@pytest.fixture
def phone(chromium, server_first):
    """The smallest screen, where Italian's longer words would first overflow."""
    with watched_page(chromium, viewport={"width": 320, "height": 568}, locale="it-IT") as page:
        yield page


def is_italian(page, ready=""):
    settled(page)
    if ready:
        sees(page, ready)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    # "Spade" is also the Italian suit of swords.
    assert set(english_in(page.evaluate(_ALL_WORDS))) <= {"spade"}, page.url
    assert fits_the_screen(page), page.url


def test_every_page_follows_the_browser(phone, address, site):
    deal = urlencode({"deal": QUICK_DEAL})
    ready = {
        f"?step=exchange&{deal}": "Gioca il cambio migliore",
        f"?{deal}&play=S7": "Con il gioco migliore",
        f"?step=review&{deal}&play=D2": "Par: ",
        f"train?id={site.puzzles[0].id}": "I tuoi progressi",
    }
    for name in PAGES:
        phone.goto(address + name.removeprefix("home"))
        is_italian(phone)
    for path, text in ready.items():
        phone.goto(address + path)
        is_italian(phone, text)
    press(phone, "Aiuto")
    pick(phone, "C2")
    expect(phone.locator(".verdict.failed")).to_be_visible()
    is_italian(phone)


def test_a_match_and_a_refusal_are_in_italian(phone, address):
    phone.goto(f"{address}match")
    phone.get_by_label("I bot").select_option("beginner")
    press(phone, "Inizia un incontro")
    press(phone, "Aiuto")
    is_italian(phone, "Aiuto: ")
    phone.goto(f"{address}game")
    phone.get_by_label("Incolla una o più partite").fill(f"smazzata: {ENDING}\ngioco: S3")
    press(phone, "Analizza")
    is_italian(phone, "non ha 3S")
    phone.faults = [fault for fault in phone.faults if "status of 400" not in fault]


def test_a_report_is_in_italian(phone, run, tmp_path):
    report = tmp_path / "report.html"
    run("report", ENDING, "--taken", 14, "--play", "C2 CK C7", "--out", report, "--lang", "it")
    phone.goto(report.as_uri())
    is_italian(phone, "Errori")


def test_tricks_with_long_names_and_mistakes_stay_inside_their_panel(sized, run, tmp_path):
    game, report = tmp_path / "game.txt", tmp_path / "report.html"
    game.write_text(str(played_game()))
    run("report", "--file", game, "--out", report, "--lang", "it", "--pack", "italian")
    sized.goto(report.as_uri())
    tricks = sized.locator(".tricks").bounding_box()
    assert tricks["width"] <= sized.locator(".panel:has(.tricks) h2").bounding_box()["width"] + 1
    names = sized.locator(".tricks .player")
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")


def test_exported_puzzles_and_their_worksheet_are_in_italian(phone, run, tmp_path):
    page = tmp_path / "puzzles.html"
    run("puzzle", "export", "--count", 3, "--jobs", 2, "--out", page, "--lang", "it")
    phone.goto(page.as_uri())
    press(phone, "Aiuto")
    is_italian(phone, "Problema 1")
    phone.locator("button[data-card]").last.click()
    is_italian(phone)
    phone.emulate_media(media="print")
    phone.evaluate("dispatchEvent(new Event('beforeprint'))")
    printed = phone.evaluate(_ALL_WORDS)
    assert "Soluzioni" in printed
    assert english_in(printed) == []
