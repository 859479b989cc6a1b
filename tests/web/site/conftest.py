"""The built site, under a sub-path of a plain file server."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.site import file_server
from tests.browser import until
from tools.site.__main__ import SITE

PATIENCE = 300
"""Seconds. One step may start Python twice, which takes a loaded machine over a minute."""
RELEASE_0_2 = Path(__file__).with_name("release_0_2")
"""That release's service worker, and the files that its site stored in a browser. Never edit."""


@pytest.fixture
def built():
    if not (SITE / "service-worker.js").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the site is built by `make site`")
    return SITE


@pytest.fixture
def host(built, tmp_path):
    """Its `address`, the `folder` that it serves, that of the `version`, and a way to `stop` it."""
    folder = shutil.copytree(built, tmp_path / "host" / "club" / "cards")
    version = next(folder.glob("*/worker.js")).parent
    with ExitStack() as running:
        address = running.enter_context(file_server(tmp_path / "host")) + "club/cards/"
        yield SimpleNamespace(address=address, folder=folder, version=version, stop=running.close)


@pytest.fixture
def address(host):
    return host.address


def patient(page):
    expect.set_options(timeout=1000 * PATIENCE)
    page.set_default_timeout(1000 * PATIENCE)
    return page


def is_kept_for_offline(page):
    expect(page.locator(".loading")).to_have_count(0)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    until(page, lambda: page.evaluate("navigator.serviceWorker.controller?.state === 'activated'"))


@pytest.fixture
def page(page):
    return patient(page)


@pytest.fixture
def phone(phone):
    return patient(phone)
