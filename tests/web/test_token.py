"""Progress and matches are for the account that runs the server, and deals are for anyone."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from calabresella.training.progress import Progress, default_path
from calabresella.web.api import coach, course, match, trainer
from calabresella.web.api import routes as questions
from calabresella.web.api.request import Config
from calabresella.web.server import serving
from calabresella.web.server.app import OPEN_ROUTES, create_app
from tests.pages import ENDING, soloist_puzzle
from tests.web.test_commands import heed_ctrl_c

STORING = {module.__name__ for module in (coach, course, match, trainer)}
ROUTES = questions.ROUTES
WHAT_TO_DO = "address that calabresella serve printed"


def token_in(address):
    return address.split("/")[-2]


def forgive_refusals(page):
    page.faults[:] = [fault for fault in page.faults if "403" not in fault and "ERR_" not in fault]


def test_exactly_the_questions_about_stored_data_need_the_token():
    assert {route for route in ROUTES if ROUTES[route].__module__ in STORING} == (
        ROUTES.keys() - OPEN_ROUTES
    )


@pytest.mark.parametrize("sent", [None, "", "Bearer ", "Bearer null", "Bearer è", "another run's"])
def test_without_the_token_nothing_stored_is_read_or_changed(site, ask, sent):
    name = ask("match-new").json["name"]
    folder = site.progress.path.parent
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    if sent == "another run's":
        sent = f"Bearer {create_app(site).config['TOKEN']}"
    client, headers = create_app(site).test_client(), {"Authorization": sent} if sent else {}
    for route in ROUTES.keys() - OPEN_ROUTES:
        for question in ({}, {"name": name}, {"id": soloist_puzzle().id}):
            reply = client.post(f"/api/{route}", json=question, headers=headers)
            assert (reply.status_code, list(reply.json)) == (403, ["error"]), route
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before
    assert client.post("/api/position", json={"deal": ENDING}, headers=headers).status_code == 200


def test_no_page_gives_the_token_away(site):
    app = create_app(site)
    for path in ("/", "/match", "/train", "/learn", "/nowhere", "/token/old/", "/token/è/match"):
        reply = app.test_client().get(path, headers={"Accept": "text/html"})
        assert app.config["TOKEN"] not in reply.text + str(reply.headers)


def test_the_token_leaves_the_address_and_serves_every_tab(page, address):
    page.goto(f"{address}?{urlencode({'deal': ENDING})}")
    expect(page.locator(".table")).to_be_visible()
    assert "deal=" in page.url
    assert token_in(address) not in page.url + page.content()
    assert page.context.cookies() == []
    page.goto(urljoin(address, "/token/of-an-earlier-run/"))
    tab = page.context.new_page()
    with tab.expect_response("**/api/match?*") as reply:
        tab.goto(urljoin(address, "/match"))
    assert reply.value.status == 200


def test_without_the_token_a_deal_opens_and_the_other_pages_say_what_to_do(page, address):
    with page.expect_response("**/api/position?*") as reply:
        page.goto(urljoin(address, f"/?{urlencode({'deal': ENDING})}"))
    assert (reply.value.status, page.faults) == (200, [])
    for path in ("/match", "/learn", "/train"):
        page.goto(urljoin(address, path))
        expect(page.get_by_text(WHAT_TO_DO).first).to_be_visible()
    forgive_refusals(page)


def test_a_hint_is_shown_only_once_a_run_with_the_token_has_counted_it(page, site):
    hint, note = page.get_by_role("button", name="Hint"), page.locator(".step-note")
    with serving(create_app(site), port=0) as address:
        page.goto(f"{address}train")
        hint.wait_for()
    hint.click()
    expect(page.get_by_role("alert")).to_contain_text("still running")
    expect(note).to_have_count(0)
    with serving(create_app(site), urlsplit(address).port) as address:
        page.reload()
        expect(page.get_by_text(WHAT_TO_DO).first).to_be_visible()
        page.goto(f"{address}train")
        with page.expect_response("**/api/hint?*") as reply:
            hint.click()
        assert reply.value.status == 200
        expect(note).to_be_visible()
        page.goto("about:blank")
    forgive_refusals(page)


@pytest.mark.skipif(os.name != "posix", reason="needs echo, signals and permissions")
def test_the_browser_is_started_on_a_private_file_and_not_on_the_token(chromium):
    with subprocess.Popen(
        [sys.executable, "-m", "calabresella", "serve", "--port", "0", "--open", "--memory", "16"],
        env=os.environ | {"BROWSER": "echo"},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            arguments = server.stdout.readline().strip()
            folder = Path(urlsplit(arguments).path).parent
            assert token_in(address) not in arguments
            assert folder.stat().st_mode & 0o077 == 0
            with chromium.new_context() as context:
                page = context.new_page()
                page.goto(arguments)
                with page.expect_response("**/api/match?*") as reply:
                    page.get_by_role("link", name="Match").click()
                assert reply.value.status == 200
            server.send_signal(signal.SIGINT)
            assert (server.wait(30), folder.exists()) == (130, False)
        finally:
            server.kill()


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
@pytest.mark.parametrize("is_old", [False, True], ids=["new folder", "folder open to all"])
def test_what_is_stored_is_private(is_old, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    folder = default_path().parent
    if is_old:
        (folder / "matches").mkdir(parents=True)
        (folder / "matches").chmod(0o755)
        folder.chmod(0o755)
    app = create_app(Config(Progress(), [soloist_puzzle()], jobs=1, memory=16))
    token = {"Authorization": f"Bearer {app.config['TOKEN']}"}
    assert app.test_client().post("/api/match-new", json={}, headers=token).status_code == 200
    for path in (folder, folder / "matches", default_path()):
        assert path.stat().st_mode & 0o077 == 0, path
