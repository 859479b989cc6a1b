"""The pages of `serve`, written as files."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from hashlib import sha256
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment

from calabresella.game import BRITANNICA, Pack
from calabresella.game.rules import RULE_SETS
from calabresella.text import msg
from calabresella.text.language import LANGUAGES, catalogue
from calabresella.views.voices import PageVoice
from calabresella.web.api.pages import PAGES, render
from calabresella.web.api.routes import SEARCHES
from calabresella.web.pages.page import POLICY, Host
from calabresella.web.worker import site_in
from tools.site.scripts import integrity

STATIC = Path(__file__).with_name("static")
_MODULES = ("transport", "engine", "state", "footer", "backup")
_WITH_A_BOOK = ("learn", "train")
"""Under `serve` these follow `--rules`. The other pages have a menu of their own."""
_POLICY = (
    POLICY.replace("img-src", "worker-src 'self'; manifest-src 'self'; img-src 'self'")
    .replace("style-src", "style-src 'self'")
    # WebKit holds a worker to the policy of its page.
    .replace("script-src", "script-src 'self' 'wasm-unsafe-eval'")
)
_FAULTS = {
    "too_old": msg(
        "this browser cannot run the solver. "
        "It needs WebAssembly, in a recent Chrome, Firefox or Safari."
    ),
    "missing": msg(
        "the solver could not be downloaded. Check the connection, and load the page again."
    ),
}


def rendered(folder: Path) -> Iterator[tuple[str, str]]:
    """The name and the HTML of each page. So far `folder` holds only the engine's files."""
    files = [path for path in sorted(folder.rglob("*.*")) if path.suffix != ".png"]
    hosting = {
        "folder": folder.name,
        "files": {path.relative_to(folder.parent).as_posix(): integrity(path) for path in files},
        # The progress bar cannot count scripts, which the browser imports by itself.
        "bytes": sum(path.stat().st_size for path in files if path.suffix != ".js"),
        "searches": list(SEARCHES),
    }
    modules = {name: (STATIC / f"{name}.js").read_text("utf-8") for name in _MODULES}
    head = Environment(autoescape=True).from_string((STATIC / "head.html").read_text("utf-8"))
    with TemporaryDirectory() as scratch:
        sites = {name: site_in(Path(scratch), rules) for name, rules in RULE_SETS.items()}
        for page, lang, pack in product(PAGES, LANGUAGES, Pack):
            voice = PageVoice(pack, catalogue=catalogue(lang))
            faults = {
                key: voice.say(msg("Error: {fault}", fault=one)) for key, one in _FAULTS.items()
            }
            offered = _offered(page)
            for rules in offered["rules"]:
                shown = {"pack": pack, "rules": rules, "lang": lang}
                own = hosting | {"page": _stem(page), "shown": shown, "offered": offered}
                host = Host(modules, head.render(hosting=own, faults=faults), _POLICY)
                paths = {other: _file(other, shown) for other in PAGES}
                yield paths[page], render(sites[rules], page, voice, host, paths)


def sharing(html: str, folder: Path) -> str:
    """The page with its scripts and styles moved into `folder`, where all pages find them."""

    def kept(content: bytes, suffix: str) -> str:
        name = f"{sha256(content).hexdigest()[:12]}.{suffix}"
        (folder / name).write_bytes(content)
        return f"./{folder.name}/{name}"

    def checked(found: re.Match[str]) -> str:
        files = json.loads(found[0])["imports"]
        hashes = {file: integrity(folder.parent / file) for file in files.values()}
        return json.dumps({"imports": files, "integrity": hashes})

    script = r"data:text/javascript;charset=utf-8;base64,([\w+/=]+)"
    html = re.sub(script, lambda found: kept(b64decode(found[1]), "js"), html)
    html = re.sub(r'(?<=<script type="importmap">)[^<]+', checked, html)
    return re.sub(
        r"(?s)<style>(.*?)</style>",
        lambda found: f'<link rel="stylesheet" href="{kept(found[1].encode(), "css")}">',
        html,
    )


def _offered(page: str) -> dict[str, list[str]]:
    """The looks that a page has. The first of each kind is left out of a file's name."""
    rules = list(RULE_SETS) if page in _WITH_A_BOOK else [BRITANNICA.name]
    return {"pack": list(Pack), "rules": rules, "lang": list(LANGUAGES)}


def _stem(page: str) -> str:
    return "index" if page == "explore" else page


def _file(page: str, shown: dict[str, str]) -> str:
    """head.html names files in the same way."""
    unusual = [shown[kind] for kind, looks in _offered(page).items() if shown[kind] in looks[1:]]
    return ".".join([_stem(page), *unusual, "html"])
