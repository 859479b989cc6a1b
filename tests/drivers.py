"""Firefox and WebKit under Selenium. It is given the drivers' paths, so it downloads nothing."""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager
from functools import wraps
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import InvalidSessionIdException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120
TRIES = 3
# Xvfb has no GPU, and WebKit would imitate one in nine more threads.
NO_GPU = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}


def found(program, *elsewhere):
    if not (path := shutil.which(program) or next(map(str, elsewhere), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = found("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(found("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = found(
        "MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk*/MiniBrowser")
    )
    options.add_argument("--automation")
    program = found("WebKitWebDriver")
    # Without -noreset the screen restarts, and refuses clients, whenever its last one has left.
    screen = [found("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            shown = os.environ | NO_GPU | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=shown)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            display.terminate()


def has_died(error):
    """WebKit's driver gives an error with no words for the command that its browser died in."""
    is_wordless = type(error) is WebDriverException and not error.msg
    return is_wordless or isinstance(error, InvalidSessionIdException)


def in_each_browser(test):
    """A test starts anew if its `browser` dies, but never because a page is wrong or late."""

    @pytest.mark.parametrize("browser", [firefox, webkit])
    @wraps(test)
    def tried(**fixtures):
        for _ in range(TRIES - 1):
            try:
                return test(**fixtures)
            except WebDriverException as error:
                if not has_died(error):
                    raise
                warnings.warn("the browser died, and the test starts again", stacklevel=1)
        return test(**fixtures)

    return tried


def when(driver, work, complaint):
    """Try until it gives something."""

    def attempt(_):
        try:
            return work()
        except WebDriverException as error:
            if has_died(error):
                raise
            return None

    return WebDriverWait(driver, PATIENCE, poll_frequency=0.2).until(attempt, complaint)


def reads(driver, text):
    def is_shown():
        return text in driver.find_element(By.TAG_NAME, "main").text

    when(driver, is_shown, f"the page does not say {text!r}")


def clicks(driver, path):
    when(driver, lambda: driver.find_element(By.XPATH, path).click() or True, f"no {path}")


def presses(driver, name):
    clicks(driver, f"//button[.='{name}' and not(@aria-disabled)]")


def types(driver, text):
    """Into the page's one box, which must then hold just that."""
    box = when(driver, lambda: driver.find_element(By.TAG_NAME, "textarea"), "there is no box")
    box.send_keys(text)
    when(driver, lambda: box.get_property("value") == text, "the box has lost some of the text")
    # The buttons move until the page has drawn all that was typed.
    when(driver, lambda: not driver.find_elements(By.CSS_SELECTOR, "[aria-busy]"), "still busy")
