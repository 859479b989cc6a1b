"""The application, a server that runs it, and a real Chromium to look at it."""

import os
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from calabresella.engine import Stopped
from calabresella.game import Contract
from calabresella.training.progress import Progress
from calabresella.web.api import explorer
from calabresella.web.api.request import Config
from calabresella.web.server import serving
from calabresella.web.server.app import create_app
from tests.pages import allies_puzzle, soloist_puzzle

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NEEDED = os.environ.get("CALABRESELLA_NEEDS_CHROMIUM") == "1" or bool(os.environ.get("CI"))
PATIENCE = 90_000
SHORT_PAUSES = """const later = window.fullPause = setTimeout;
    window.setTimeout = (work, wait) => later(work, Math.min(wait, window.longestPause ?? 10));"""
# An address bar that is itself a web page doubles the cost of opening a window. Chromium takes only
# the last list of features to disable, so this one must repeat Playwright's own.
NEEDLESS = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI
    SpareRendererForSitePerProcess
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose DialMediaRouteProvider GlobalMediaControls HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch SkipListAccountsWithoutGaiaCookies
    ThirdPartyStoragePartitioning Translate
"""
LEAN = ["--disable-gpu", "--disable-features=" + ",".join(NEEDLESS.split())]
SIZES = {"small": (320, 568), "phone": (390, 844), "sideways": (844, 390), "desk": (1280, 800)}


@pytest.fixture
def site():
    return Config(Progress(), [soloist_puzzle(), allies_puzzle()], jobs=1, memory=16)


@pytest.fixture
def ask(site):
    """`ask("position", deal=...)`, without a network."""
    app = create_app(site)
    client, token = app.test_client(), {"Authorization": f"Bearer {app.config['TOKEN']}"}
    return lambda route, **question: client.post(f"/api/{route}", json=question, headers=token)


@pytest.fixture
def address(site):
    """Where the pages are, with the token. Tests add only a page's name and a query."""
    with serving(create_app(site), port=0) as address:
        yield address


@pytest.fixture
def search_stopped(monkeypatch):
    """An event that is set when a search is stopped. One under chiamo never ends otherwise."""
    stopped, search = threading.Event(), explorer.rank_exchanges

    def watched(*args, **options):
        try:
            while options["contract"] is Contract.CHIAMO:
                search(*args, **options)
            return search(*args, **options)
        except Stopped:
            stopped.set()
            raise

    monkeypatch.setattr(explorer, "rank_exchanges", watched)
    return stopped


# Playwright holds an event loop for as long as it runs, so it must not outlive the module.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if NEEDED else pytest.skip
        give_up(f"the browser tests need one of {', '.join(BROWSERS)} on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LEAN)


@contextmanager
def watched_page(chromium, **screen):
    """A page that fails its test by any console error, or any request that leaves its own site."""
    with chromium.new_context(reduced_motion="reduce", **screen) as context:
        page, requests = context.new_page(), []
        page.faults, page.has_touch = [], screen.get("has_touch", False)
        page.set_default_timeout(PATIENCE)
        page.add_init_script(SHORT_PAUSES)
        page.on("console", lambda line: line.type == "error" and page.faults.append(line.text))
        page.on("pageerror", lambda error: page.faults.append(error.stack))
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        yield page
    sites = [url if url.startswith("file:") else urlsplit(url).netloc for url in requests]
    assert len(set(sites) - {""}) <= 1, requests
    assert page.faults == []


@pytest.fixture
def server_first(request):
    """A server must outlive its page, whose last requests would otherwise be refused."""
    if "address" in request.fixturenames:
        request.getfixturevalue("address")


@pytest.fixture
def page(chromium, server_first):
    with watched_page(chromium, viewport={"width": 1280, "height": 900}) as page:
        yield page


@pytest.fixture(params=[pytest.param(size, marks=pytest.mark.slow) for size in SIZES])
def sized(request, chromium, server_first):
    """A page at each size. The phones are worked by touch."""
    width, height = SIZES[request.param]
    screen = {"viewport": {"width": width, "height": height}, "has_touch": width < 900}
    with watched_page(chromium, **screen) as page:
        yield page


@pytest.fixture
def phone(chromium, server_first):
    with watched_page(chromium, viewport={"width": 320, "height": 568}, has_touch=True) as page:
        yield page


@pytest.fixture
def sideways(chromium, server_first):
    with watched_page(chromium, viewport={"width": 844, "height": 390}, has_touch=True) as page:
        yield page
