"""`review --hidden`: the verdicts in each form, and what follows from them."""

import csv
import io
import json
from pathlib import Path

import pytest

from calabresella.bot.match import BotMatch
from tests.terminal import assert_refused

THURSDAY = Path(__file__).parent.parent.parent / "examples" / "thursday.txt"
CASES = Path(__file__).parent.parent / "bot" / "cases"
GAME = ["review", "--file", THURSDAY]
HURRIED = ["--seconds", "0.001"]
"""It limits only the search for the best exchange."""
SECOND = [*GAME, *HURRIED, "--hidden", "--seat", "second", "--jobs", "1"]
NAMED = [*GAME, "--game", "1", "--players", "Anna, Bice, Carlo", "--hidden", "--seat"]


def test_the_plain_review_points_to_it_and_has_no_verdicts(run):
    assert "add --hidden" in run(*GAME, *HURRIED).stdout
    assert "verdict" not in run(*GAME, *HURRIED, "--json").stdout


def test_a_verdict_agrees_with_what_the_card_cost(run):
    review = json.loads(run(*NAMED, "bice", "--samples", "12", "--json").stdout)
    for play in review["plays"]:
        if play["seat"] == "second":
            assert (play["verdict"] in ("error", "unlucky")) == (play["cost"] > 0)
            assert play["wise"]
        else:
            assert (play["verdict"], play["wise"]) == (None, None)
    assert review["exchange"]["verdict"] in ("error", "unlucky")
    assert list(review["errors"]) == ["second"]


def test_the_text_and_the_csv_name_the_error(run):
    printed = " ".join(run(*SECOND, "--explain", "0").stdout.split())
    assert "An estimate" in printed
    assert "4 second ♠K error 4" in printed
    assert "add --hidden" not in printed
    (row,) = csv.DictReader(io.StringIO(run(*SECOND, "--csv").stdout))
    assert (row["errors"], row["unlucky"], row["first_errors"]) == ("SK", "", "")


def test_an_explanation_comes_with_its_claims(run):
    plays = json.loads(run(*GAME, "--json", "--explain", "1").stdout)["plays"]
    (explained,) = [play for play in plays if "explanation" in play]
    assert explained["card"] == "SK"
    assert explained["claims"]
    assert all({"after", "side", "target"} <= claim.keys() for claim in explained["claims"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([*GAME, "--seat", "first"], ["--hidden"]),
        ([*GAME, "--hidden", "--samples", "3"], ["--samples"]),
        ([*NAMED, "Zeno"], ["'Zeno'", "first, second", "Anna, Bice and Carlo"]),
        (["review", "A... 2... .4..", "--hidden"], ["ending", "Drop --hidden"]),
    ],
)
def test_what_cannot_be_judged_is_refused(run, arguments, words):
    assert_refused(run(*arguments), *words)


def test_bids_and_the_steps_of_the_exchange_are_in_the_json_and_the_csv(run):
    game = [*HURRIED, "--hidden", "--samples", "12", "--file", CASES / "wise-card.txt"]
    review = json.loads(run("review", *game, "--json").stdout)
    assert [(bid["seat"], bid["bid"]) for bid in review["bids"]][:2] == [
        ("first", "chiamo"),
        ("second", "pass"),
    ]
    steps = review["exchange"]["steps"]
    assert (steps[0]["stage"], steps[0]["move"]) == ("call", "S3")
    assert all({"verdict", "wise", "behind", "behind_stderr"} <= each.keys() for each in steps)
    assert review["exchange"]["wise"].keys() == {"call", "give", "put_out", "take"}
    (row,) = csv.DictReader(io.StringIO(run("review", *game, "--csv").stdout))
    assert row["first_bid_verdict"] == review["bids"][0]["verdict"]


@pytest.mark.slow
def test_a_match_in_which_every_hint_is_followed_has_no_error(run):
    match, typed = BotMatch(seed=10), []
    while not match.is_deal_over:
        move = match.hint() if match.is_players_turn else match.reply()
        typed += [move if isinstance(move, str) else " ".join(move)] * match.is_players_turn
        match = match.after(move)
    printed = run("play", "--seed", "10", "--deals", "1", input="\n".join([*typed, ""])).stdout
    verdicts = printed.partition("Your play")[2]
    assert "None of your cards" in verdicts
    assert "error" not in verdicts


def test_an_ally_is_judged_from_his_own_record(run):
    game = THURSDAY.read_text("utf-8")
    seen = "dealer: 35.J64.AK765.QJ\nsoloist: second\ncall: S3\ngive: S4\ndiscard: ?\n"
    record = f"{seen}stock: SK H3 D4 C4\ntake: SK H3\n{game[game.index('play:') :]}"
    options = ["--hidden", "--seat", "dealer", "--samples", "12", "--json"]
    his = json.loads(run("review", "--file", "-", *options, input=record).stdout)["plays"]
    whole = json.loads(run(*GAME, *options).stdout)["plays"]
    assert his == whole


def test_a_report_has_the_verdicts_only_when_asked(run, tmp_path):
    def page(*options):
        run("report", *options, "--out", tmp_path / "page.html", "--force")
        return (tmp_path / "page.html").read_text("utf-8")

    assert "could have known" in page(*SECOND[1:])
    assert "could have known" not in page(*GAME[1:], *HURRIED)


@pytest.mark.parametrize(
    "command",
    [
        ["review", "--hidden", "--samples", "12"],
        ["advise", "--samples", "2"],
        ["play", "--hidden", "--bots", "beginner"],
    ],
    ids=lambda command: command[0],
)
def test_a_players_name_stays_text(run, tmp_path, command):
    (tmp_path / "game.txt").write_text(
        "deal: 32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7\nrules: terziglio\n"
        "contract: solissimo\nplayers: [b]Anna\x9b2J :smile:, Bice, Carlo\nplay: C6\n",
        "utf-8",
    )
    printed = run(*command, "--file", tmp_path / "game.txt", "--seat", "Bice").stdout
    assert "[b]Anna?2J :smile:" in printed
    assert "\x9b" not in printed


PASSED_OUT = "deal: 32AKQ.32A.32.32 J76.KQJ.J76.J76 54.765.AKQ.AKQ5\nauction: pass pass pass\n"
PASSES = ["review", "--file", "-", "--hidden", "--seat", "first", *HURRIED]


def test_the_passes_of_a_deal_that_nobody_played_are_judged(run):
    assert "wiser to say play" in " ".join(run(*PASSES, input=PASSED_OUT).stdout.split())
    (bid,) = json.loads(run(*PASSES, "--json", input=PASSED_OUT).stdout)["bids"]
    assert (bid["verdict"], bid["wise"]) == ("error", "play")
    (row,) = csv.DictReader(io.StringIO(run(*PASSES, "--csv", input=PASSED_OUT).stdout))
    assert row["first_bid_verdict"] == "error"
