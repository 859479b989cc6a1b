"""The application of `serve` as files, and the replies that it needs before Python has started."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment

from calabresella.game import Pack
from calabresella.game.rules import RULE_SETS
from calabresella.text import msg
from calabresella.text.language import LANGUAGES, catalogue
from calabresella.training.progress import Progress
from calabresella.views.voices import PageVoice
from calabresella.web.api.pages import PAGES, render
from calabresella.web.api.request import Config
from calabresella.web.api.routes import SEARCHES
from calabresella.web.pages.page import POLICY, Host
from calabresella.web.worker import Worker
from tools.site.scripts import integrity

STATIC = Path(__file__).with_name("static")
PATHS = {name: "./" if name == "home" else f"{name}.html" for name in PAGES}
_MODULES = ("transport", "engine", "footer")
_LESSONS_READY = 6
_POLICY = (
    POLICY.replace("img-src", "worker-src 'self'; manifest-src 'self'; img-src 'self'")
    # WebKit holds a worker to the policy of its page.
    .replace("script-src", "script-src 'self' 'wasm-unsafe-eval'")
)
_TOO_OLD = msg(
    "this browser cannot run the solver. "
    "It needs WebAssembly, in a recent Chrome, Firefox or Safari."
)


def rendered(folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the name and the HTML of each page. `folder` holds the files of this version."""
    files = [path for path in sorted(folder.rglob("*.*")) if path.suffix != ".png"]
    books = [path for path in files if path.parent.name == "books"]
    engine = [path for path in files if path not in books]
    hosting = {
        "folder": folder.name,
        "files": {path.relative_to(folder.parent).as_posix(): integrity(path) for path in engine},
        "books": {path.stem: integrity(path) for path in books},
        # The progress bar cannot count scripts, which the browser imports by itself.
        "bytes": sum(path.stat().st_size for path in engine if path.suffix != ".js"),
        "searches": list(SEARCHES),
    }
    modules = {name: _static(f"{name}.js") for name in _MODULES}
    too_old = {
        code: PageVoice(catalogue=catalogue(code)).say(msg("Error: {fault}", fault=_TOO_OLD))
        for code in LANGUAGES
    }
    forwarder = f"<script>{_static('forward.js')}</script>"
    template = Environment(autoescape=True).from_string(_static("head.html"))
    host = Host(modules, forwarder + template.render(hosting=hosting, too_old=too_old), _POLICY)
    html = render(Config(Progress()), PageVoice(catalogue=catalogue("en")), host, PATHS)
    for name in PAGES:
        yield "index.html" if name == "home" else PATHS[name], html
    for name in _names_of_release_0_2():
        yield name, f"<!doctype html>{forwarder}"


def _names_of_release_0_2() -> Iterator[str]:
    """That release had a file for each choice of settings, and players have shared their names."""
    for page in ("index", "game", "advice", "match", "learn", "train"):
        rules = ["", ".foster", ".terziglio"] if page in ("learn", "train") else [""]
        for parts in product(["", ".italian"], rules, ["", ".it"]):
            if any(parts):
                yield f"{page}{''.join(parts)}.html"


def first_lessons() -> str:
    """Return a newcomer's first lessons as JSON: by settings, and then by step or "" for none."""
    lessons = {}
    for rules, pack, lang in product(RULE_SETS, Pack, LANGUAGES):
        settings = json.dumps({"rules": rules, "pack": pack, "lang": lang})
        replies, step = {}, None
        with TemporaryDirectory() as folder:
            worker = Worker(folder)
            for _ in range(_LESSONS_READY):
                reply = worker.answer("lesson", json.dumps({"step": step}), settings, print)
                lesson = json.loads(reply)
                replies[step or ""] = replies[lesson["step"]] = lesson
                step = lesson["next"]
        lessons[f"{rules} {pack} {lang}"] = replies
    return json.dumps(lessons, separators=(",", ":"))


def _static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")
