"""The service without any server, and the words of its scripts."""

import io
import json
import subprocess
import sys
from gettext import NullTranslations
from pathlib import Path

from babel.messages.extract import extract

import calabresella
from calabresella.web.pages.page import translations
from tests.pages import ENDING, QUICK_DEAL

BARE = """
import json, sys, threading
for name in ("flask", "werkzeug", "waitress", "rich", "numpy", "click"):
    sys.modules[name] = None
threading.Thread.start = None
from calabresella.engine import Solver
from calabresella.training.progress import Progress
from calabresella.web.api.pages import PAGES, render
from calabresella.web.api.routes import answer
from calabresella.web.api.request import Request
from calabresella.web.api.request import Config
from calabresella.views.voices import PageVoice
from calabresella.web.pages.page import Host

site, solver = Config(Progress(sys.argv[1])), Solver(1, 16)
assert render(site, PageVoice(), Host({"transport": "//"}), {name: name for name in PAGES})
for route, question in json.loads(sys.argv[2]).items():
    reply = answer(site, Request(route, json.dumps(question).encode(), PageVoice(), solver))
    assert reply.status == 200, (route, reply)
"""
QUESTIONS = {
    "explore": {"address": {"deal": QUICK_DEAL}},
    "entry": {"address": {}},
    "position": {"deal": QUICK_DEAL},
    "search": {"deal": QUICK_DEAL},
    "puzzle": {},
    "games": {"text": QUICK_DEAL},
    "review": {"game": {"deal": ENDING, "play": "C2"}},
    "drills": {"game": {"deal": ENDING, "taken": "14", "play": "C2"}},
    "lesson": {},
    "card-advice": {"hand": QUICK_DEAL.split()[0], "play": "none"},
    "match-new": {},
    "match-hint": {},
    "coach": {},
}


def test_the_service_needs_no_server_no_thread_and_no_heavy_library(tmp_path):
    command = [sys.executable, "-c", BARE, tmp_path / "progress.sqlite", json.dumps(QUESTIONS)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


class Shouting(NullTranslations):
    def gettext(self, message):
        return f"{message}!"

    def pgettext(self, context, message):
        return f"{message}!"

    def ngettext(self, one, many, count):
        return f"{one if count == 1 else many}!"


def test_a_page_carries_every_message_that_babel_finds_in_its_scripts():
    keywords = {"msg": None, "msg_in": ((1, "c"), 2), "plural": (1, 2)}
    wanted, scripts = {}, list(Path(calabresella.__file__).parent.glob("**/static/*.js"))
    for script in scripts:
        for _, found, _, context in extract(
            "javascript", io.BytesIO(script.read_bytes()), keywords
        ):
            forms = [found] if isinstance(found, str) else found
            wanted[f"{context}\x04" * bool(context) + forms[0]] = [f"{form}!" for form in forms]
    assert len(wanted) > 100
    # Babel does not look inside template strings, so a page carries more than it finds.
    carried = dict(translations((one.read_text("utf-8") for one in scripts), Shouting()))
    assert carried.items() >= wanted.items()
