"""Pyodide lacks threads and most libraries, so each job is asked of the site's own Python."""

import json
from base64 import b64encode
from io import BytesIO

import pytest
from openpyxl import Workbook

from calabresella.game import Seat
from calabresella.web.api.address import address_of
from tests.pages import ENDING, QUICK_DEAL, played_game
from tools.site import node

pytestmark = pytest.mark.slow

PROGRAM = """
import json
from calabresella.web.api import advice
from calabresella.web.worker import Worker

advice._SAMPLES = 2
worker, replies = Worker("/player"), {{}}
for route, question in {questions!r}.items():
    question = replies["review"] if route == "report" else question
    replies[route] = json.loads(worker.answer(route.split()[0], json.dumps(question), "{{}}", len))
print(json.dumps(replies))
"""
A_WHOLE_DEAL = """
import json
from calabresella.bot.match import BotMatch
from calabresella.game import BRITANNICA
from calabresella.views.data.match import match_text
from calabresella.web.worker import Worker

worker = Worker("/player")

def ask(route, **question):
    reply = json.loads(worker.answer(route, json.dumps(question), "{}", len))
    assert "error" not in reply, reply
    return reply

def careless(asked):
    if asked["words"]:
        return asked["words"][-1][1]
    return asked["cards"][: asked.get("least", 1)]

shown = ask("match-new", text=match_text(BotMatch(BRITANNICA, 1, "beginner")))
while "result" not in shown:
    move = careless(shown["asked"]) if shown["asked"] else ""
    shown = ask("match-move", turn=shown["turn"], move=move)
errors = ask("match-errors", number=1)["errors"]
sheet = ask("puzzle", kind="deck")["sheet"]
answered = ask("answer", kind="deck", id=sheet["id"], answers=[0])
print(json.dumps([shown, errors, answered, ask("coach")]))
"""


def workbook():
    book, file = Workbook(), BytesIO()
    for row in [("deal", "soloist"), (QUICK_DEAL, "dealer")]:
        book.active.append(row)
    book.save(file)
    return b64encode(file.getvalue()).decode()


def test_every_job_is_answered(built, site):
    game = played_game()
    ending = {"deal": ENDING, "taken": "14", "discard-points": "1", "play": "C2 CK C7"}
    told = {"hand": " ".join(game.deal.hand(Seat.FIRST)), "rules": "terziglio"}
    exchange = {"stock": " ".join(game.deal.stock), "discard": " ".join(game.discard)}
    first_card = address_of(game, site) | {"play": game.play[0]}
    questions = {
        "games": {"file": workbook()},
        "review": {"game": ending},
        "report": None,
        "drills": {"game": ending},
        "review again": {"game": first_card, "seat": "first", "judged": True},
        "par": {"game": {"deal": QUICK_DEAL}},
        "bid-advice": told,
        "exchange-advice": told | {"stock": exchange["stock"], "contract": "solo"},
        "card-advice": told | exchange,
        "match-new": {"strength": "beginner"},
        "match-text": {},
        "coach": {"file": b64encode(str(game).encode()).decode()},
        "save-backup": {},
    }
    program = PROGRAM.format(questions=json.loads(json.dumps(questions)))
    replies = json.loads(node.output_of(program, built))
    assert {route: one["error"] for route, one in replies.items() if "error" in one} == {}
    assert "dealer is the soloist" in replies["games"]["games"][0]["label"]
    assert replies["review"]["points"] == 15
    assert replies["report"]["text"].startswith("<!doctype html>")
    grids = [block for block in replies["card-advice"]["blocks"] if block["kind"] == "grid"]
    assert len(grids[0]["rows"]) == 12


def test_a_whole_deal_is_played_and_its_errors_are_trained_from_his_own_deck(built):
    ended, errors, answered, coached = json.loads(node.output_of(A_WHOLE_DEAL, built))
    assert (ended["finished"], len(ended["moves"])) == (1, 36)
    assert errors
    assert answered["solution"]["lines"]
    assert answered["stats"]["total"]["tried"] == 1
    assert coached["reports"][0]["blocks"]


def test_a_file_is_read_in_each_encoding_with_the_codecs_that_the_site_keeps(built):
    record = f"title: Nicolò\ndeal: {QUICK_DEAL}\nsoloist: dealer\n"
    encodings = ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-32")
    files = [b64encode(record.encode(encoding)).decode() for encoding in encodings]
    program = f"""
import json
from calabresella.web.worker import Worker

worker = Worker("/player")
for file in {files!r}:
    print(worker.answer("games", json.dumps({{"file": file}}), "{{}}", len), end="")
"""
    replies = [json.loads(line) for line in node.output_of(program, built).splitlines()]
    assert "Nicolò" in str(replies[0]["games"][0]["notes"])
    assert replies == [replies[0]] * len(encodings)
