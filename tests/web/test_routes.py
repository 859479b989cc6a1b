"""What the server answers, against the command line and the library."""

import json
from base64 import b64encode
from dataclasses import replace

import pytest

from calabresella.formats.settings import load_rules
from calabresella.game import Deal
from calabresella.puzzles.files import write_puzzles
from calabresella.training.progress import Outcome, Progress
from calabresella.web.server.app import create_app
from tests.pages import ENDING, QUICK_DEAL, allies_puzzle, soloist_puzzle


def arguments(question):
    options = [f"--{key}={text}" for key, text in question.items() if key != "deal"]
    return [question["deal"], *options]


@pytest.mark.parametrize(
    "question",
    [
        {"deal": ENDING, "taken": "14", "discard-points": "1"},
        {"deal": ENDING, "soloist": "dealer", "leader": "2", "play": "CA C7", "rules": "foster"},
        {"deal": QUICK_DEAL, "call": "D3", "give": "S7", "discard": "S4 H4 D5 HK", "play": "S3"},
        {"deal": QUICK_DEAL, "rules": "terziglio", "contract": "solissimo", "soloist": "second"},
    ],
)
def test_a_position_has_the_values_and_the_line_of_solve(ask, run, question):
    shown = ask("position", **question).json
    solved = json.loads(run("solve", *arguments(question), "--json").stdout)
    assert {card: value["points"] for card, value in shown["values"].items()} == solved["cards"]
    assert [
        move["card"] for move in shown["moves"][len(question.get("play", "").split()) :]
    ] == solved["line"]
    assert shown["points"] == shown["moves"][-1]["score"][0] == solved["points"]


@pytest.mark.parametrize("pack", ["french", "italian"])
@pytest.mark.parametrize(
    "question",
    [
        {"deal": QUICK_DEAL[:-1]},
        {"deal": QUICK_DEAL.replace("765", "763")},
        {"deal": "<b>cards</b>"},
        {"deal": ENDING, "play": "S3"},
        {"deal": ENDING, "play": "♦K ♠2 ♣7"},
        {"deal": ENDING, "taken": "many"},
        {"deal": ENDING, "taken": "30"},
        {"deal": ENDING, "soloist": "north"},
        {"deal": ENDING, "contract": "solo"},
        {"deal": QUICK_DEAL, "taken": "3"},
        {"deal": QUICK_DEAL, "call": "♦3"},
        {"deal": QUICK_DEAL, "discard": "♠4 ♥4 ♦5 ♦4"},
    ],
)
def test_bad_input_gets_the_message_of_the_command_line_without_its_options(
    ask, run, question, pack
):
    refusal = ask(f"position?pack={pack}", **question)
    assert refusal.status_code == 400
    printed = run("solve", *arguments(question), "--pack", pack).stderr
    assert refusal.json["error"].partition(". ")[0] in printed
    assert "--" not in refusal.json["error"]


@pytest.mark.parametrize("route", ["explore", "entry", "position", "search", "answer"])
@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{}", b'{"deal": 3}', b'{"deal": "\xff"}', b'{"file": "x"}', b"[" * 9999]
)
def test_a_malformed_request_is_refused(site, route, body):
    app = create_app(site)
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {app.config['TOKEN']}"}
    refusal = app.test_client().post(f"/api/{route}", data=body, headers=headers)
    assert (refusal.status_code, bool(refusal.json["error"])) == (400, True)


def test_only_the_pages_and_json_questions_are_served(site):
    client = create_app(site).test_client()
    assert client.post("/api/position", data={"deal": ENDING}).status_code == 415
    assert client.get("/api/position").status_code == 405
    assert client.get("/static/explorer.js").status_code == 404
    assert client.get("/?pack=tarot").status_code == 400


def test_a_long_file_of_games_is_listed_as_far_as_a_page_can(ask):
    file = b64encode(f"deal: {ENDING}\n# {'long ' * 40}\n\n".encode() * 1100).decode()
    *games, last = ask("games", file=file).json["games"]
    assert (len(games), last["label"]) == (1000, "Only the first 1000 games are listed.")
    assert "4096 KiB" in ask("games", text="#" * 5_000_000).json["error"]


def test_house_rules_come_from_the_command_line_and_never_from_a_request(site, ask, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text("last_trick = 9")
    question = {"deal": ENDING, "rules": str(file)}
    assert "is not a rule set" in ask("position", **question).json["error"]
    client = create_app(replace(site, rules=load_rules(str(file)))).test_client()
    file.unlink()
    assert (
        client.post("/api/explore", json={"address": question}).json["board"]["game"]["prize"] == 9
    )


def test_a_random_deal_is_a_whole_one(ask):
    hands = ask("random").json
    assert not Deal.parse(" / ".join(map(" ".join, hands.values()))).is_ending
    assert ask("random").json != hands


def test_the_search_gives_the_best_exchange_for_each_call(ask, run):
    news = json.loads(ask("search", deal=QUICK_DEAL).text.splitlines()[-1])
    calls = json.loads(run("exchange", QUICK_DEAL, "--json").stdout)["calls"]
    assert {one["call"] or "none": one["points"] for one in news["choices"]} == calls


def test_an_ending_has_no_exchange(ask):
    refusal = ask("search", deal=ENDING)
    assert (refusal.status_code, "12 cards" in refusal.json["error"]) == (400, True)


@pytest.mark.parametrize(
    ("card", "hinted", "outcome"),
    [("D4", False, Outcome.SOLVED), ("D4", True, Outcome.HINTED), ("D3", False, Outcome.MISSED)],
)
def test_the_first_try_goes_into_the_terminals_progress(ask, card, hinted, outcome):
    name = allies_puzzle().id
    decision = ask("puzzle", id=name).json["sheet"]["decision"]
    answers = []
    if hinted:
        ask("hint", id=name)
    while decision:
        answers.append(decision["cards"].index(card) if not answers else 0)
        decision = ask("answer", id=name, answers=answers).json["reply"].get("decision")
    ask("give-up", id=name)
    assert [(one.puzzle, one.outcome) for one in Progress().first_tries()] == [(name, outcome)]


def test_the_trainer_moves_on_until_nothing_is_left(ask):
    names = {soloist_puzzle().id, allies_puzzle().id}
    first = ask("puzzle").json["sheet"]["id"]
    assert {first, ask("puzzle", skip=[first]).json["sheet"]["id"]} == names
    assert ask("puzzle", skip=list(names)).json["sheet"] is None


@pytest.mark.parametrize("wish", [{"theme": "berry"}, {"theme": "bury", "level": 1}])
def test_a_selection_without_puzzles_is_refused_as_on_the_command_line(
    ask, run, site, wish, tmp_path
):
    refusal, file = ask("puzzle", **wish), str(tmp_path / "same.jsonl")
    write_puzzles(file, site.puzzles)
    options = [f"--{key}={text}" for key, text in wish.items()]
    printed = run("puzzle", "train", file, *options).stderr
    assert refusal.status_code == 400
    assert refusal.json["error"].rstrip(".") in " ".join(printed.split())


@pytest.mark.parametrize("answers", [[], [-1], [4], [3, 0]])
def test_an_answer_that_is_not_on_offer_is_refused_and_does_not_count(ask, answers):
    assert ask("answer", id=soloist_puzzle().id, answers=answers).status_code == 400
    assert Progress().first_tries() == []
