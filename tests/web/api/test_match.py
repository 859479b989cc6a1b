"""A match, as questions and replies."""

import json
import re

import pytest

from calabresella.bot.bots import Bot
from calabresella.bot.match import BotMatch
from calabresella.views.data.match import match_text, parse_match


def any_move(asked):
    if asked["words"]:
        return {"move": asked["words"][min(1, len(asked["words"]) - 1)][1]}
    return {"move": asked["cards"][: asked["most"]] if "most" in asked else asked["cards"][0]}


@pytest.mark.parametrize("rules", ["britannica", "terziglio"])
def test_a_deal_of_a_match_shows_no_hidden_card_and_is_saved_move_by_move(ask, site, rules):
    shown = ask("match-new", rules=rules, strength="beginner")
    [file] = (site.progress.path.parent / "matches").iterdir()
    while "result" not in shown:
        seen = parse_match(file.read_text()).observation
        known = {*seen.dealt, *seen.play, *(seen.stock or ()), seen.call, seen.give}
        table_only = json.dumps(
            [shown["board"]["start"], shown["board"].get("stock"), shown["moves"]]
        )
        assert set(re.findall(r'"([SHDC][2-7AKQJ])"', table_only)) <= known
        stale = shown["turn"]
        shown = ask(
            "match-move", turn=stale, **(any_move(shown["asked"]) if shown["asked"] else {})
        )
    assert ("third" in shown["said"]) is (rules == "terziglio")
    assert not re.search(r"\(\d+ point", shown["said"])
    assert ask("match-move", turn=stale)["turn"] == ask("match")["turn"] == shown["turn"]
    assert [
        int(gain.replace("\N{MINUS SIGN}", "-")) for gain in ask("match-score")["rows"][-1][1:]
    ] == list(parse_match(ask("match-text")["text"]).score)
    assert ask("match-move", turn=shown["turn"])["title"].startswith("Deal 2")


def test_a_match_is_taken_up_by_its_name_and_lists_the_others(ask, site):
    old, new = ask("match-new", rules="foster"), ask("match-new")
    (site.progress.path.parent / "matches" / "broken.json").write_text("{")
    reopened = ask("match", name=old["name"])
    assert (reopened["turn"], reopened["title"]) == (old["turn"], old["title"])
    assert [each["name"] for each in ask("match-list")["matches"]] == [new["name"], old["name"]]
    moved = ask("match-move", name=old["name"], turn=old["turn"], move="play")
    assert ask("match", name=old["name"])["turn"] == moved["turn"] != old["turn"]
    assert ask("match", name=new["name"])["turn"] == new["turn"]
    assert "no saved match" in ask("match", name=f"../matches/{old['name']}")["error"]


def test_a_damaged_match_is_named_and_hides_no_other(ask, site):
    broken = site.progress.path.parent / "matches" / "broken.json"
    broken.parent.mkdir()
    broken.write_text("{")
    assert "broken.json" in ask("match-list")["damaged"][0]
    old, new = ask("match-new"), ask("match-new")
    broken.write_text("{")
    shown = ask("match-list")
    assert [ask("match")["name"], shown["matches"][1]["name"]] == [new["name"], old["name"]]
    assert "broken.json" in shown["damaged"][0]
    assert "broken.json" in ask("match", name="broken")["error"]
    assert broken.read_text() == "{"


@pytest.mark.parametrize("seed", range(4))
def test_the_page_the_terminal_and_python_give_the_same_hint(ask, run, tmp_path, seed):
    match = BotMatch(seed=seed).after("play")
    while len(match.observation.play) < 15 or len(match.observation.legal_cards) < 2:
        game = match.state
        match = match.after(Bot(strength="beginner").choose(game.seen_by(game.to_act)))
    (tmp_path / "match.json").write_text(match_text(match))
    ask("match-new", text=match_text(match))
    typed = run("play", "--file", tmp_path / "match.json", "--jobs", 1, input="hint\n").stdout
    for hint in (ask("match-hint")["hint"], typed):
        assert re.findall(r"Hint: (?:play|lead) (..)\.", hint) == [match.hint().symbol]


def test_at_his_turn_he_is_told_who_won_the_last_trick(ask):
    shown, told = ask("match-new", text=match_text(BotMatch(seed=1, strength="club"))), []
    while "result" not in shown:
        if shown["asked"] and len(shown["moves"]) > 3 and len(shown["moves"]) % 3:
            told.append(shown["said"])
        move = any_move(shown["asked"]) if shown["asked"] else {}
        shown = ask("match-move", turn=shown["turn"], **move)
    assert told and all(" wins " in said for said in told)
