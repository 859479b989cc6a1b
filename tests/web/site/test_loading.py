"""How the site loads, and fails to load."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.site import download
from calabresella import book
from tests.browser import STRIP, press, sees, until
from tests.pages import ENDLESS_SEARCH
from tools.site.scripts import integrity

pytestmark = pytest.mark.slow

CANNOT_RUN, NOT_DOWNLOADED = "browser cannot run the solver", "could not be downloaded"


def by_rank(card):
    return "32AKQJ7654".index(card[1])


def test_the_first_visit_downloads_no_more_than_release_0_2_did(built):
    assert download() <= 8.5e6


def test_it_carries_the_licences_of_what_it_bundles(built):
    licences = (built / "licences.txt").read_text("utf-8")
    for name in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE", "msgspec", "openpyxl"):
        assert name in licences
    for name in ("workbox-precaching", "idb", "Preact", "charset-normalizer"):
        assert f"\n{name} " in licences


def test_lessons_are_played_while_python_loads_and_count_even_after_a_reload(page, address, host):
    def solve_a_lesson():
        cards = page.locator("button[data-card]")
        expect(cards.first).to_be_visible()
        best = min(cards.evaluate_all("all => all.map(one => one.dataset.card)"), key=by_rank)
        page.locator(f"button[data-card={best}]").click(position=STRIP)
        expect(page.locator(".verdict.solved")).to_be_visible()

    held, workers = [], []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.on("worker", workers.append)
    page.goto(address)
    page.get_by_role("link", name="Learn to play").click()
    solve_a_lesson()
    press(page, "Go on")
    expect(page).to_have_url(re.compile(r"learn\.html\?step=.*2$"))
    until(page, lambda: held)
    page.reload()
    expect(page.locator("button[data-card]").first).to_be_visible()
    until(page, lambda: len(held) == 2)
    assert page.get_by_label("Loading").evaluate("bar => bar.value") < 0.5
    # Some hosts do not know WebAssembly's type.
    held[1].fulfill(path=next(host.version.rglob("*.wasm")), content_type="text/plain")
    for name, text in [("Puzzles", "You begin at level"), ("Course", "(2 of 3)")]:
        page.get_by_role("link", name=name, exact=True).click()
        sees(page, text)
    assert len(workers) == 2, "Python starts once for each load, and not for each page"


def test_a_long_search_shows_its_best_so_far_makes_others_wait_and_is_cancelled(page, address):
    page.goto(f"{address}?{urlencode({'step': 'exchange', **ENDLESS_SEARCH})}")
    expect(page.locator(".aside .figure")).to_be_visible()
    behind = """async (endless) => {
        const { send } = await import("transport");
        const [stop, news] = [new AbortController(), []];
        const onProgress = (item) => { news.push(item); stop.abort(); };
        const search = send("search", endless, { signal: stop.signal, onProgress });
        return search.catch(({ name }) => [news, name]);
    }"""
    assert page.evaluate(behind, ENDLESS_SEARCH) == [[{"waiting": True}], "AbortError"]
    _, searcher = page.workers
    with searcher.expect_event("close", timeout=0):
        press(page, "Cancel")
    sees(page, "ot proved")


def test_the_file_names_of_release_0_2_keep_their_settings(phone, address, host):
    (host.version / "worker.js").write_text("// Choosing the settings needs no Python.")
    phone.add_init_script("navigator.share = async (what) => (window.shared = what)")
    phone.goto(f"{address}train.italian.foster.it.html?level=2", wait_until="commit")
    expect(phone.locator("html.italian[lang=it] main.page-train")).to_be_attached()
    expect(phone.locator("option[value=foster]:checked")).to_be_attached()
    assert "train.html?level=2&" in phone.url
    press(phone, "Condividi questa pagina")
    assert phone.evaluate("shared") == {"url": phone.url}


def test_a_browser_that_cannot_run_it_is_told_so(page, address, host):
    runtime, front_page = next(host.version.rglob("*.wasm")), host.folder / "index.html"
    before = integrity(runtime)
    runtime.write_bytes(b"\0asm of a later standard")
    html = front_page.read_text("utf-8").replace(before, integrity(runtime))
    front_page.write_text(html, "utf-8")
    page.goto(address)
    expect(page.locator(".unusable")).to_contain_text(CANNOT_RUN)
    page.add_init_script("delete window.WebAssembly")
    page.reload()
    expect(page.locator(".unusable")).to_contain_text(CANNOT_RUN)
    page.add_init_script("delete HTMLScriptElement.supports")
    page.reload()
    expect(page.locator("#alert")).to_contain_text(CANNOT_RUN)
    page.faults.clear()


def test_any_download_that_fails_is_told_and_loses_nothing(page, address):
    unsent = json.dumps([{"route": "give-up", "id": book("britannica")[0].id}])
    page.goto(f"{address}licences.txt")
    page.evaluate("unsent => localStorage.setItem('calabresella unsent', unsent)", unsent)
    for lost in ("worker.js", "pyodide.asm.js", "*.wasm", "python.tar.xz", "books/*"):
        page.context.route(f"**/{lost}", lambda route: route.abort())
        page.goto(f"{address}train.html")
        expect(page.locator("#alert")).to_contain_text(NOT_DOWNLOADED)
        page.context.unroute(f"**/{lost}")
    page.reload()
    sees(page, "0 of 1 solved")
    page.faults.clear()
