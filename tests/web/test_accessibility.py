"""axe-core's checks of every page, in both themes."""

from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from calabresella.web.api.pages import PAGES
from tests.browser import fits_the_screen, pick, press, settled
from tests.pages import ENDING, MARKUP, QUICK_DEAL

pytestmark = pytest.mark.slow


def serious_faults(page):
    assert fits_the_screen(page), page.url
    found = Axe().run(page).response["violations"]
    return [
        (page.url, fault["id"], node["html"][:200], node["failureSummary"][:200])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]


@pytest.mark.parametrize(("screen", "theme"), [("page", "dark"), ("phone", "light")])
def test_axe_finds_nothing_serious(request, screen, theme, address, site, run, tmp_path):
    page, faults = request.getfixturevalue(screen), []
    page.emulate_media(color_scheme=theme)
    deal = urlencode({"deal": QUICK_DEAL})
    paths = [
        *("" if name == "home" else name for name in PAGES),
        f"?step=exchange&{deal}",
        f"?{deal}&play=S7&pack=italian",
        f"?step=review&{deal}&play=D2",
        f"train?id={site.puzzles[0].id}",
    ]
    for path in paths:
        page.goto(address + path)
        settled(page)
        expect(page.locator("progress")).to_have_count(0)
        faults += serious_faults(page)
    pick(page, "C2")
    expect(page.locator(".verdict.failed")).to_be_visible()
    faults += serious_faults(page)
    press(page, "Settings" if screen == "page" else "Menu")
    faults += serious_faults(page)

    report, puzzles = tmp_path / "report.html", tmp_path / "puzzles.html"
    run("report", ENDING, "--play", "C2", "--title", MARKUP, "--out", report)
    run("puzzle", "export", "--count", 2, "--out", puzzles)
    for file in (report, puzzles):
        other = page.context.new_page()
        other.emulate_media(color_scheme=theme)
        other.goto(file.as_uri())
        expect(other.locator("main .table").first).to_be_visible()
        faults += serious_faults(other)
    assert faults == []
