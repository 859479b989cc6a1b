"""The built site: its engine beside the native one, and a first visit's download and waits."""

import gzip
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Page, sync_playwright

from benchmarks.peers import played
from calabresella.web.api.pages import PAGES
from tools.site import node
from tools.site.__main__ import SITE, kept_offline

DEALS, ROUNDS, BOTS_CARDS = 300, 3, 48
# The positions are written into the program, because the site holds only the package.
_SOLVE = """
import pickle
from time import perf_counter
from calabresella import Solver
from calabresella.web.worker import TABLE_MEGABYTES

solver, positions = Solver(1, TABLE_MEGABYTES), pickle.loads({positions!r})
began = perf_counter()
for position in positions:
    solver.clear()
    solver.value(position)
print(perf_counter() - began)
"""
# The page keeps the time itself, because Playwright looks for an element less and less often.
_CLICK_AND_WAIT = """async ([selector, until]) => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector(selector)) await frame();
    document.querySelector(selector).click();
    do await frame(); while (!document.querySelector(until));
    return performance.now() / 1000;
}"""
# This makes the player's first legal move, and times each request in which a bot plays a card.
_BOTS_CARDS = """async (count) => {
    const [{ ask }, seconds] = [await import("api"), []];
    let match = await ask("match-new", { rules: "britannica", strength: "club" });
    while (seconds.length < count) {
        const { name, turn, asked, moves } = match;
        const cards = asked?.most ? asked.cards.slice(0, asked.most) : asked?.cards?.[0];
        const began = performance.now();
        match = await ask("match-move", { name, turn, move: asked?.words?.[0]?.[1] ?? cards });
        if (!asked && match.moves.length > moves.length)
            seconds.push((performance.now() - began) / 1000);
    }
    return seconds;
}"""


def download() -> int:
    """Return the first visit's bytes, from a host that compresses with gzip."""
    paths = [*kept_offline(SITE), SITE / "service-worker.js"]
    files = [path.read_bytes() for path in paths]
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


def _click(page: Page, selector: str, until: str) -> float:
    """Click as soon as `selector` is there, and return the page's clock once `until` is."""
    return float(page.evaluate(_CLICK_AND_WAIT, [selector, until]))


def _seconds_to_open(page: Page, name: str) -> float:
    began = float(page.evaluate("performance.now() / 1000"))
    drawn = f"main.page-{name}:not([aria-busy]) > *"
    return _click(page, f"nav a[href^={name}]", drawn) - began


def visit() -> tuple[float, float, float, float, float]:
    """Return the seconds of a first visit in Chromium.

    They are those until a lesson takes a card, until Python has started, of the slowest first move
    to a page, of the slowest later one, and of the mean wait for a bot's card.
    """
    with file_server(SITE) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address, wait_until="commit")
        _click(page, ".welcome .primary", "button[data-card]")
        lesson = _click(page, "button[data-card]", ".verdict")
        loaded = _click(page, "footer", "footer:not(:has(.loading))")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        names = [name for name in PAGES if name != "home"]
        first, later = (max(_seconds_to_open(page, name) for name in names) for _ in range(2))
        return lesson, loaded, first, later, mean(page.evaluate(_BOTS_CARDS, BOTS_CARDS))


def main() -> None:
    program = _SOLVE.format(positions=pickle.dumps(list(played("site", DEALS))))
    rounds = [
        (
            float(subprocess.check_output([sys.executable], input=program, text=True)),
            float(node.output_of(program, SITE)),
        )
        for _ in range(ROUNDS)
    ]
    native, wasm = (1000 * median(seconds) / DEALS for seconds in zip(*rounds, strict=True))
    print(f"A played deal: {wasm:.1f} ms, {wasm / native:.2f} times the native {native:.1f} ms")
    print(f"First visit: {download() / 1e6:.2f} MB compressed")
    seconds = zip(*(visit() for _ in range(ROUNDS)), strict=True)
    lesson, loaded, first, later, bot = map(median, seconds)
    print(f"A lesson takes a card after {lesson:.2f} s; Python has started after {loaded:.1f} s")
    print(f"The slowest move to a page: {first:.2f} s the first time, and then {later:.2f} s")
    print(f"A club bot's card: {bot:.2f} s on average")


if __name__ == "__main__":
    main()
