"""The built site: its engine beside the native one, and the first visit's download and waits."""

import gzip
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, sync_playwright

from tools.site import node
from tools.site.__main__ import SITE

DEALS, ROUNDS = 300, 3
PROGRAM = f"""
from random import Random
from time import perf_counter
from calabresella import Deal, Solver
from calabresella.analysis.rule_of_thumb import likely_soloist, rule_of_thumb
from calabresella.web.worker import TABLE_MEGABYTES

rng, solver, seconds = Random("site"), Solver(1, TABLE_MEGABYTES), 0
for deal in (Deal.random(rng) for _ in range({DEALS})):
    soloist = likely_soloist(deal)
    position = deal.start(soloist, rule_of_thumb(deal, soloist))
    began = perf_counter()
    solver.clear()
    solver.value(position)
    seconds += perf_counter() - began
print(seconds)
"""


def download() -> int:
    """Bytes, from a host that compresses with gzip. The first visit takes every file."""
    files = [path.read_bytes() for path in SITE.rglob("*") if path.is_file()]
    return sum(min(len(file), len(gzip.compress(file, 6))) for file in files)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def file_server(folder: Path) -> Iterator[str]:
    """A plain one, which neither compresses nor adds a header. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def visits() -> tuple[float, float, float]:
    """Seconds in Chromium until a clicked card is in a hand, the engine has loaded, and then the
    next page has set a puzzle."""
    with file_server(SITE) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def seconds(until: Locator) -> float:
            until.wait_for()
            return float(page.evaluate("performance.now()")) / 1000

        page.goto(address)
        page.locator("button[data-card=S3]").dispatch_event("click")
        dealt = seconds(page.get_by_role("group", name="First's hand").locator("[data-card=S3]"))
        loaded = seconds(page.locator("body:not(:has(.loading))"))
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.goto(f"{address}train.html")
        return dealt, loaded, seconds(page.locator(".task"))


def main() -> None:
    rounds = [
        (
            float(subprocess.check_output([sys.executable, "-c", PROGRAM])),
            float(node.output_of(PROGRAM, SITE)),
        )
        for _ in range(ROUNDS)
    ]
    native, wasm = (1000 * median(seconds) / DEALS for seconds in zip(*rounds, strict=True))
    print(f"A played deal: {wasm:.1f} ms, {wasm / native:.2f} times the native {native:.1f} ms")
    print(f"First visit: {download() / 1e6:.2f} MB compressed")
    seconds = zip(*(visits() for _ in range(ROUNDS)), strict=True)
    dealt, loaded, puzzle = map(median, seconds)
    print(f"The table takes a card after {dealt:.1f} s; the engine has loaded after {loaded:.1f} s")
    print(f"The next page has set a puzzle after {puzzle:.1f} s")


if __name__ == "__main__":
    main()
