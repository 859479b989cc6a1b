"""A game's review and advice, as questions and replies."""

import json
from base64 import b64encode
from dataclasses import replace

import pytest

from calabresella.analysis.par import table
from calabresella.bot.advice import advise
from calabresella.engine import Stopped
from calabresella.formats.settings import load_rules
from calabresella.game import Record, Seat
from calabresella.puzzles.stored import from_json
from calabresella.views.voices import PageVoice
from calabresella.web.api import advice
from calabresella.web.api.request import Request
from calabresella.web.api.routes import SEARCHES, SOLVES, answer
from tests.pages import ENDING, QUICK_DEAL, page_data, played_game


def address(ask, record):
    [game] = ask("games", text=str(record))["games"]
    return {key: text for key, text in game["address"].items() if key != "step"}


def settled(ask, **told):
    [game] = ask("settled", **told)["games"]
    return {key: text for key, text in game["address"].items() if key not in ("step", "seat")}


def as_seen_by(seat, cards=36):
    game = played_game()
    told = {"hand": " ".join(game.deal.hand(seat)), "play": " ".join(game.play[:cards])}
    if seat is game.soloist:
        told |= {"stock": " ".join(game.deal.stock), "discard": " ".join(game.discard)}
    return told | {"seat": seat, "rules": "terziglio"}


@pytest.mark.parametrize("route", [*SEARCHES, *SOLVES, "games", "record", "settled"])
@pytest.mark.parametrize("question", [{"deal": 3}, {"hand": "zz"}, {"game": {}}, {"step": "none"}])
def test_a_malformed_question_is_refused(ask, route, question):
    assert ask(route, **question).get("error") or route in ("match", "match-list")


def test_a_record_comes_back_whole_from_its_address(ask, tmp_path):
    (tmp_path / "club.toml").write_text("last_trick = 5")
    rules = replace(load_rules(str(tmp_path / "club.toml")), name="club")
    record = Record.parse(
        QUICK_DEAL, rules=rules, players="Ugo, Anna, Pia", auction="play", play="S3"
    )
    assert Record.parse(ask("record", **address(ask, record))["text"]) == record


def test_a_pasted_record_cannot_name_a_file(ask, tmp_path):
    (tmp_path / "club.toml").write_text("last_trick = 5")
    text = f"deal: {ENDING}\nrules: {tmp_path / 'club.toml'}\n\ndeal: {ENDING}"
    refused, taken = ask("games", file=b64encode(text.encode("utf-16")).decode())["games"]
    assert ("address" in refused, "address" in taken) == (False, True)
    assert "is not a rule set" in refused["notes"][0]


def test_a_review_names_the_players_and_is_saved_as_a_report_and_as_drills(ask):
    record = Record.parse(ENDING, taken=14, discard_points=1, play="C2", players="Ugo, Anna, Pia")
    game = address(ask, record)
    report = ask("review", game=game)
    assert report["steps"][0]["name"] == "Trick 1: Ugo plays ♣2"
    assert "Ugo" in report["steps"][0]["solution"]["text"]
    assert page_data(ask("report", **report)["text"], "report") == [report]
    [drill] = map(from_json, ask("drills", game=game)["text"].splitlines())
    assert drill.answers == ("DK", "DQ")


def block_of(reply, kind):
    return next(block for block in reply["blocks"] if block["kind"] == kind)


def test_par_is_that_of_the_table(ask):
    seats = table(Record.parse(QUICK_DEAL).deal).seats.values()
    shown = block_of(ask("par", game={"deal": QUICK_DEAL}), "grid")["rows"]
    assert [(int(row[1]), int(row[2].replace("\N{MINUS SIGN}", "-"))) for row in shown] == [
        (game.choice.points, game.choice.payment) for game in seats
    ]


@pytest.mark.parametrize("seat", [Seat.FIRST, Seat.DEALER])
def test_ones_own_hand_and_the_play_settle_the_game(ask, seat):
    game = settled(ask, **as_seen_by(seat))
    assert Record.parse(ask("record", **game)["text"]).start() == played_game().start()
    assert ("exchange" in ask("explore", address=game)["steps"]) is (seat is Seat.FIRST)


def test_an_allys_record_keeps_what_he_entered(ask, run, tmp_path):
    told = {"call": "C3", "from": "second", "stock": "S7 S5 D2 C7", "take": "S7 S5 D2 C7"}
    play = (
        "HK H7 H4 H2 HJ H5 H3 HQ H6 C2 C4 C5 S5 SK S2 SQ S7 S4 "
        "CQ C7 CA S3 S6 DQ D6 D4 D2 C3 D7 CK HA DK D5 DA D3 SA"
    )
    entered = {"seat": "dealer", "hand": "2AQ6.654.54.KQ5", "rules": "foster", "play": play}
    text = ask("record", **settled(ask, **entered, **told))["text"]
    assert {f"{key}: {cards}" for key, cards in told.items()} <= set(text.splitlines())
    assert ask("record", **address(ask, Record.parse(text)))["text"] == text
    (tmp_path / "game.txt").write_text(text)
    done = run("review", "--file", tmp_path / "game.txt", "--hidden", "--samples", 16, "--jobs", 1)
    assert done.exit_code == 0, done.stderr


@pytest.mark.slow
def test_an_allys_record_is_judged_from_his_seat_alone(ask):
    report = ask("review", game=settled(ask, **as_seen_by(Seat.DEALER)), judged=True)
    judged = {
        move["seat"]
        for move, step in zip(report["moves"], report["steps"], strict=True)
        if step["verdict"]
    }
    assert judged == {"dealer"}


def test_the_cards_on_offer_are_those_that_the_next_player_may_hold(ask):
    game = played_game()
    for cards in range(36):
        seen, now = (
            ask("entry", address=as_seen_by(Seat.DEALER, cards)),
            game.start().play(game.play[:cards]),
        )
        if now.to_play is Seat.DEALER:
            assert seen["offered"] == list(now.legal_cards)
        else:
            assert set(now.legal_cards) <= set(seen["offered"])
            assert set(seen["offered"]).isdisjoint(game.deal.hand(Seat.DEALER))


@pytest.mark.slow
def test_advice_on_the_bid_is_that_of_advise_and_can_be_stopped_at_its_news(ask, site, monkeypatch):
    monkeypatch.setattr(advice, "_SAMPLES", 2)
    hand = QUICK_DEAL.split()[0]
    gain = advise(hand, Seat.FIRST, samples=2, jobs=1, memory=8).gain
    assert f"{gain.value:+.1f}" in block_of(ask("bid-advice", hand=hand), "grid")["rows"][0][-1]

    def gone(news):
        raise Stopped

    with pytest.raises(Stopped):
        answer(
            site, Request("bid-advice", json.dumps({"hand": hand}).encode(), PageVoice(), tell=gone)
        )


def test_advice_on_what_to_take_is_that_of_advise(ask, monkeypatch):
    monkeypatch.setattr(advice, "_SAMPLES", 2)
    hand, seen = QUICK_DEAL.split()[0], {"call": "D3", "give": "S7", "stock": "S4 H4 D5 DA"}
    shown = ask("exchange-advice", hand=hand, **seen, **{"put-out": "HK", "from": "second"})
    options = {"put_out": "HK", "known": {"second": "D3"}, "samples": 2, "jobs": 1, "memory": 8}
    best = advise(hand, Seat.FIRST, **seen, **options).best
    assert best.plan.take[0].symbol in block_of(shown, "verdict")["text"]
    assert f"{best.payment:+.1f}" in " ".join(block_of(shown, "grid")["rows"][0])


def test_the_review_of_an_exchange_gives_its_payments_once(ask):
    game = {"deal": QUICK_DEAL, "rules": "terziglio", "discard": "S4 H4 D5 HK"}
    remark = ask("review", game=game)["exchange"]["step"]["remark"]
    assert (remark.count("+4"), remark.count("cappotto")) == (1, 1)
