"""How the site loads, and fails to load."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.site import download
from calabresella import book
from tests.browser import hand, pick, press, sees, until
from tests.pages import ENDING, ENDLESS_SEARCH
from tools.site.scripts import integrity

pytestmark = pytest.mark.slow

CANNOT_RUN, NOT_DOWNLOADED = "browser cannot run the solver", "solver could not be downloaded"


def test_the_first_visit_downloads_at_most_9_megabytes(built):
    assert download() <= 9e6


def test_it_carries_the_licences_of_what_it_bundles(built):
    licences = (built / "licences.txt").read_text("utf-8")
    for name in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE", "msgspec", "openpyxl"):
        assert name in licences
    for name in ("workbox-precaching", "idb", "charset-normalizer"):
        assert f"\n{name} " in licences


def test_the_table_takes_a_deal_while_the_engine_loads_from_a_host_that_mistypes_it(
    page, address, host
):
    held = []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(address)
    pick(page, "S3", "HA")
    expect(hand(page, "First")).to_have_count(2)
    page.get_by_label("The hands of").fill(ENDING)
    press(page, "Solve this deal")
    bar = page.get_by_label("Loading the solver")
    expect(bar).not_to_have_js_property("value", 0)
    until(page, lambda: held)
    assert bar.evaluate("bar => bar.value") < 0.5
    held[0].fulfill(path=next(host.version.rglob("*.wasm")), content_type="text/plain")
    sees(page, "With best play")
    expect(bar).to_have_count(0)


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


def test_language_pack_and_rules_last_but_leave_a_shared_address_alone(phone, address, host):
    def shows(file, look):
        expect(phone).to_have_url(re.compile(rf"/{file}(\?|$)"))
        expect(phone.locator(f"html{look} footer")).to_be_visible()

    (host.version / "worker.js").write_text("// Choosing a file needs no Python.")
    phone.add_init_script("navigator.share = async (what) => (window.shared = what)")
    phone.goto(f"{address}?lang=it&pack=Italian")
    shows("index.italian.it.html", ".italian[lang=it]")
    phone.locator(".masthead nav a").last.tap()
    phone.locator("footer select").select_option("foster")
    shows("train.italian.foster.it.html", ":has(footer option[value=foster]:checked)")
    phone.locator(".language").select_option("en")
    shows("train.italian.foster.html", ".italian[lang=en]")
    for sent, file, look in [
        ("learn.html", "learn.italian.foster.html", ".italian"),
        ("index.it.html?pack=constructor&deal=", "index.html", ".french[lang=en]"),
        ("train.html?id=a-friends", "train.html", ".french"),
    ]:
        phone.goto(address + sent, wait_until="commit")
        shows(file, look)
    press(phone, "Share this page")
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
    sees(page, "Enter a deal")
    expect(page.locator(".unusable")).to_contain_text(CANNOT_RUN)
    page.add_init_script("delete HTMLScriptElement.supports")
    page.context.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    expect(page.locator("#alert")).to_contain_text(CANNOT_RUN)
    page.faults.clear()


def test_any_download_that_fails_is_told_and_loses_nothing(page, address):
    unsent = json.dumps([{"route": "give-up", "id": book("britannica")[0].id}])
    page.goto(f"{address}licences.txt")
    page.evaluate("unsent => localStorage.setItem('calabresella unsent', unsent)", unsent)
    for lost in ("*.js", "worker.js", "pyodide.asm.js", "*.wasm", "python.tar.xz"):
        page.context.route(f"**/{lost}", lambda route: route.abort())
        page.goto(f"{address}train.html")
        expect(page.locator("#alert")).to_contain_text(NOT_DOWNLOADED)
        page.context.unroute(f"**/{lost}")
    page.reload()
    sees(page, "0 of 1 solved")
    page.faults.clear()
