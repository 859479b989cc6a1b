"""The service worker: use offline, new versions, uploads under way, and a site that has gone."""

import json
import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from calabresella import book
from tests.browser import press, sees, until
from tests.web.site.conftest import RELEASE_0_2, is_kept_for_offline
from tools.site.__main__ import kept_offline, write_service_worker

pytestmark = pytest.mark.slow

COUNT_CACHED = """async () => {
    const keys = async (name) => (await caches.open(name)).keys();
    return (await Promise.all((await caches.keys()).map(keys))).flat().length;
}"""


def files_of(host):
    """What release 0.2.0 would keep. It had the books inside the archive of Python."""
    files = [*kept_offline(host.folder), host.folder / "train.html"]
    return [path.relative_to(host.folder).as_posix() for path in files]


def publish_newer(host):
    for path in [*host.folder.glob("*.html"), host.folder / "manifest.webmanifest"]:
        path.write_text(path.read_text("utf-8").replace(host.version.name, "newer"), "utf-8")
    host.version.rename(host.folder / "newer")
    write_service_worker(host.folder, "newer")


@contextmanager
def half_uploaded(file):
    """The half is dated long ago, so that a browser keeps it as it would under `max-age`."""
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    os.utime(file, (1e9, 1e9))
    yield
    file.write_bytes(whole)


def update(page):
    """How the attempt to take a new version ends."""
    return page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        return new Promise((done) => (installing.onstatechange = () => {
            if (["activated", "redundant"].includes(installing.state)) done(installing.state);
        }));
    }""")


def fetched(page, file):
    return page.evaluate("file => fetch(file).then((kept) => kept.text())", file)


def tries_a_puzzle(page, address):
    page.goto(f"{address}train.html")
    press(page, "Solution")
    sees(page, "0 of 1 solved")
    is_kept_for_offline(page)


def test_after_one_visit_it_works_offline_and_from_a_home_screen(page, address, host):
    page.goto(address)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    is_kept_for_offline(page)
    assert page.evaluate(COUNT_CACHED) == len(kept_offline(host.folder)), "no book is taken yet"
    sent = book("foster")[5].id
    page.goto(f"{address}train.html?rules=foster&id={sent}")
    sees(page, sent)
    host.stop()
    page.context.set_offline(True)
    for icon in json.loads(manifest["data"])["icons"]:
        assert page.evaluate("icon => fetch(icon).then((got) => got.ok)", icon["src"])
    page.goto(f"{address}train.foster.html?id={sent}")
    sees(page, sent)
    page.get_by_role("button", name="Settings").click()
    page.locator("dialog").get_by_label("Rules").select_option("britannica")
    expect(page.locator("#alert")).to_contain_text("could not be downloaded")
    page.faults.clear()


def test_a_new_version_is_taken_whole_or_not_at_all_and_keeps_the_progress(page, address, host):
    old = host.version.name
    tries_a_puzzle(page, address)
    publish_newer(host)
    for file in ("index.html", "newer/python.tar.xz"):
        with half_uploaded(host.folder / file):
            assert update(page) == "redundant"
        assert old in fetched(page, "train.html")

    assert update(page) == "activated"
    host.stop()
    assert "startPython" in fetched(page, f"{old}/worker.js"), "an open page can still search"
    page.reload()
    sees(page, "0 of 1 solved")
    assert old not in page.content()


@pytest.mark.parametrize("name", ["python.tar.xz", "pyodide.asm.js"])
def test_a_first_visit_during_the_upload_blames_the_download_and_the_next_works(
    page, address, host, name
):
    with half_uploaded(next(host.version.rglob(name))):
        page.goto(f"{address}train.html")
        expect(page.locator(".unusable")).to_contain_text("could not be downloaded")
    tries_a_puzzle(page, address)
    page.faults.clear()


def test_a_cleared_cache_is_filled_again(page, address, host):
    tries_a_puzzle(page, address)
    page.evaluate("async () => Promise.all((await caches.keys()).map((one) => caches.delete(one)))")
    page.goto(address)
    until(page, lambda: page.evaluate(COUNT_CACHED) == len(kept_offline(host.folder)))
    host.stop()
    page.goto(f"{address}match.html")
    sees(page, "Start a match")


def test_a_site_that_has_gone_gives_its_address_back_and_keeps_the_progress(
    page, address, host, built
):
    def shows_the_new_page():
        page.goto(address)
        return "Club notices" in page.content()

    tries_a_puzzle(page, address)
    shutil.rmtree(host.folder)
    host.folder.mkdir()
    (host.folder / "index.html").write_text("<link rel=icon href=data:,><h1>Club notices</h1>")
    until(page, shows_the_new_page)
    until(page, lambda: page.evaluate("caches.keys()") == [])
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    shutil.copytree(built, host.folder, dirs_exist_ok=True)
    page.goto(f"{address}train.html")
    sees(page, "0 of 1 solved")
    page.faults.clear()


def test_a_visitor_with_the_worker_of_release_0_2_moves_over(page, address, host):
    old = host.version.name
    constants = f"const VERSION = {json.dumps(old)};\nconst FILES = {json.dumps(files_of(host))};\n"
    script = (RELEASE_0_2 / "service-worker.js").read_text("utf-8")
    (host.folder / "service-worker.js").write_text(constants + script, "utf-8")
    tries_a_puzzle(page, address)
    publish_newer(host)
    assert update(page) == "activated"
    host.stop()
    assert "startPython" in fetched(page, f"{old}/worker.js"), "an open page can still search"
    page.reload()
    sees(page, "0 of 1 solved")
    assert old not in page.content()
    page.goto(f"{address}train.terziglio.html")
    expect(page.locator(".task")).to_contain_text("Terziglio")  # He had every book, and still has.
