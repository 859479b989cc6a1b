"""One job on the site in Firefox and in WebKit."""

import pytest

from tests import drivers
from tests.drivers import presses, reads
from tests.web.site.conftest import PATIENCE

pytestmark = pytest.mark.slow


@drivers.in_each_browser
def test_a_puzzle_is_set_and_its_result_is_there_offline(browser, address, host, monkeypatch):
    monkeypatch.setattr(drivers, "PATIENCE", PATIENCE)
    with browser() as driver:
        driver.get(f"{address}train.html")
        presses(driver, "Solution")
        reads(driver, "0 of 1 solved")
        assert "not storing" not in driver.execute_script("return document.body.innerText")
        driver.set_script_timeout(PATIENCE)
        driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
        host.stop()
        driver.get(f"{address}train.html")
        reads(driver, "0 of 1 solved")
