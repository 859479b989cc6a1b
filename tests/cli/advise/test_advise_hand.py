import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pexpect
import pytest

from tests.cli.advise.conftest import STRONG, WEAK, words

SHOWN = "--call C3 --give C4 --put-out 'S7 HA' --stock 'S4 H4 D2 CA'"
PROGRAM = [sys.executable, "-m", "calabresella", "advise"]


def test_json_has_the_promised_keys_and_does_not_depend_on_jobs(advise):
    one, two = (advise(f"--samples 3 --seed 5 --json --jobs {jobs}") for jobs in (1, 2))
    assert (one.exit_code, one.stderr, one.stdout) == (0, "", two.stdout)
    advice = json.loads(one.stdout)
    assert (advice["decision"], advice["rules"], advice["samples"]) == ("play", "britannica", 3)
    for choice in advice["choices"]:
        assert {"call", "give", "put_out", "payment", "stderr", "win_rate"} <= set(choice)
        assert choice["put_out"] == choice["put_out_if"].get("second", choice["put_out"])
    payments = [choice["payment"] for choice in advice["choices"]]
    assert payments == sorted(payments, reverse=True)


def test_the_report_is_an_estimate_and_marks_his_own_choice(advise):
    text = words(advise("--samples 2 --call none --put-out S3"))
    for phrase in (
        "britannica rules",
        "Play.",
        "pays you",
        "yours none ♠3",
        "estimates",
        "too few",
    ):
        assert phrase in text


@pytest.mark.parametrize("columns", [56, 80])
def test_a_narrow_screen_folds_no_cell(advise, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    text = advise("--samples 2 --call C3 --give C4 --put-out 'S7 SJ HA C3'").stdout
    assert re.search(r"^yours +♣3 +♣4 +♠J ♠7 ♥A ♣3 .*%", text, re.MULTILINE)
    assert max(map(len, text.splitlines())) <= columns


def test_a_weak_hand_passes_and_no_unproved_chance_is_certain(advise):
    options = "--samples 20 --rules terziglio --contract solissimo"
    weak, strong = words(advise(options, WEAK)), words(advise(options, "32AK.32A.32A.32"))
    assert re.search(r"Pass\..* you pay.* solissimo <1%", weak)
    assert "solissimo >99%" in strong


def test_once_the_stock_is_shown_it_says_what_to_take(advise):
    choices = json.loads(advise(f"{SHOWN} --from dealer --samples 2 --json").stdout)["choices"]
    assert len(choices) == 6
    assert choices[0]["put_out_if"] == {"dealer": ["S7", "HA"]}
    assert {*choices[0]["take"], *choices[0]["discard"]} == {"S7", "HA", "S4", "H4", "D2", "CA"}
    assert "Take " in advise(f"{SHOWN} --samples 2").stdout


def test_terziglio_says_what_to_discard(advise):
    options = "--rules terziglio --contract chiamo --call C3 --stock 'S4 H4 D2 CA' --samples 2"
    assert "Give " in (text := words(advise(options)))
    assert "Discard" in text


def test_once_the_call_is_answered_no_other_call_is_advised(advise):
    options = "--call D3 --give C4 --put-out C6 --from dealer --samples 2"
    choices = json.loads(advise(f"{options} --json", "32AKQJ7.32A..64").stdout)["choices"]
    assert {choice["call"] for choice in choices} == {"D3"}
    assert [choice["put_out"] for choice in choices if choice["own"]] == [["C6"]]


def test_after_a_call_that_found_the_stock_it_only_says_what_to_put_out(advise):
    text = words(advise("--call C3 --from stock --samples 2", WEAK))
    assert "you pay" in text
    assert "Put out " in text
    assert [word for word in ("Pass", "Call", "Give", "all the same") if word in text] == []


def test_italian_cards_on_an_ascii_terminal(advise):
    options = "--pack italian --call 3B --give 4B --put-out FS --stock '4S 4C 2D AB' --samples 2"
    result = advise(options, "32ARCF7.32A.3.4", charset="ascii")
    assert (result.exit_code, result.stdout.isascii()) == (0, True)
    assert "S: 3 2 A R C F 7" in result.stdout
    assert "+/-" in result.stdout


@pytest.mark.parametrize("hand", [["-.32AKQJ7.32A.34"], ["♥32AKQJ7", "♦32A", "♣34"]])
def test_a_hand_may_start_with_a_void_or_be_several_arguments(run, hand):
    options = [
        "--seat",
        "3",
        "--rules",
        "terziglio",
        "--contract",
        "solissimo",
        "--samples",
        "2",
        "--json",
    ]
    advice = json.loads(run("advise", *hand, *options).stdout)
    assert (advice["seat"], advice["hand"][0], len(advice["hand"])) == ("dealer", "H3", 12)


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ("--seat north", ["north", "dealer"]),
        ("--samples 1", ["--samples", "2"]),
        ("--samples 9 --seconds 9", ["--samples", "--seconds"]),
        ("--seconds 0", ["--seconds"]),
        ("--seconds inf", ["--seconds"]),
        ("--contract solo", ["terziglio"]),
        ("--call S3", ["♠3", "holds it"]),
        ("--call C2", ["♣2", "♣3"]),
        ("--give C4", ["♣4", "--call"]),
        ("--call none --give C4", ["♣4", "--call"]),
        ("--call C3 --give D4", ["♦4", "twelve dealt cards"]),
        ("--call C3 --put-out C4", ["♣3", "--give"]),
        ("--call C3 --give C4 --put-out C4", ["♣4", "he holds"]),
        ("--put-out 'S3 S2 SA SK SQ'", ["1 to 4", "5"]),
        ("--put-out ''", ["1 to 4", "0"]),
        ("--put-out 'C4 C4'", ["♣4", "2 times"]),
        ("--discard 'S3 S2 SA SK'", ["--put-out"]),
        ("--stock 'S4 H4 D2 CA'", ["--put-out"]),
        ("--put-out C4 --stock S4", ["1 card,", "4"]),
        ("--put-out C4 --stock 'S4 H4 D2'", ["3 cards", "4"]),
        ("--put-out C4 --stock 'S4 H4 D2 S3'", ["♠3", "first", "stock"]),
        ("--call C3 --give C4 --put-out S7 --stock 'S4 H4 D2 C3'", ["♣3", "Drop --give"]),
        ("--call C3 --put-out S7 --stock 'S4 H4 D2 C3' --from 2", ["♣3", "second", "stock"]),
        ("--from second", ["--call"]),
        ("--call S3 --from second", ["♠3"]),
        ("--call C3 --from first", ["second", "dealer", "stock"]),
        ("--call C3 --from stock --give C4", ["♣3", "Drop --give"]),
        ("--rules terziglio --call C3", ["solo", "chiamo"]),
        ("--rules terziglio --put-out C4", ["--stock", "--put-out"]),
        ("--rules terziglio --discard 'S3 S2 SA SK'", ["--stock"]),
        ("--rules terziglio --stock 'S4 H4 D2 CA' --discard 'S4 H4 D2 C5'", ["♣5"]),
        ("--rules terziglio --contract chiamo --give C4", ["--call"]),
        ("--rules terziglio --contract chiamo --call none", ["--call"]),
        ("--call C3 --from stock --put-out C4 --stock 'S4 H4 D2 CA'", ["♣3", "second or dealer"]),
        ("--auction pass", ["first", "0 bids", "--auction"]),
        ("--seat 2 --auction play", ["second", "first"]),
        ("--seat 2 --auction solo", ["solo", "pass or play"]),
        ("--call ?", ["?"]),
        ("--soloist second", ["--soloist", "--play"]),
        ("--game 2", ["--file"]),
        ("--json --csv", ["--json", "--csv"]),
        ("--file game.txt", ["a hand and --file"]),
        ("--play none --put-out C4", ["--discard"]),
        ("--play none --samples 9 --seconds 9", ["--samples", "--seconds"]),
        ("--play S3", ["second is to play", "--seat"]),
        ("--play 'S4 S5 S6'", ["first", "♠4"]),
        ("--rules terziglio --contract dividete", ["dividete"]),
        ("--rules terziglio --contract solissimo --stock 'S4 H4 D2 CA'", ["--stock"]),
        ("--rules terziglio --contract solissimo --put-out C4", ["no exchange"]),
    ],
)
def test_bad_options_get_one_message(advise, options, needed):
    result = advise(options)
    assert (result.exit_code, result.stdout, result.stderr.count("Error")) == (2, "", 1)
    assert [word for word in needed if word not in result.stderr] == []


@pytest.mark.parametrize(
    ("hand", "needed"),
    [
        ("32AKQJ7.32A.3.", "11 cards, not 12"),
        ("32AKQJ7.32A.3.33", "♣3"),
        ("32AKQJ7.32A.3.9", "--pack italian"),
        ("", "0 cards"),
        ("S3", "1 card,"),
        ("3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ", "one hand"),
    ],
)
def test_a_bad_hand_is_refused(advise, hand, needed):
    result = advise("", hand)
    assert (result.exit_code, result.stdout) == (2, "")
    assert needed in result.stderr


def test_a_terminal_shows_progress_and_ctrl_c_ends_it_with_130():
    args = [*PROGRAM[1:], "32A7.3K5.2QJ.64", "--seat", "1", "--seconds", "600", "--jobs", "1"]
    terminal = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(sys.executable, args, timeout=60, env=terminal) as child:
        child.expect("Sampling")
        child.kill(signal.SIGINT)
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
    assert child.exitstatus == 130


def test_a_closed_pipe_is_no_error():
    args = [STRONG, "--seat", "1", "--samples", "2", *shlex.split(SHOWN)]
    with subprocess.Popen(PROGRAM + args, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 141


def test_a_reply_describes_one_game_at_a_real_table(run):
    options = "--seat 2 --rules terziglio --samples 200 --memory 16 --json"
    advice = json.loads(run("advise", "2J74.AKQ.32.3K6", *options.split()).stdout)
    best, choice = advice["bids"][0], advice["choices"][0]
    assert advice["contract"] == advice["bid"] == best["bid"]
    assert (advice["decision"], len(advice["bids"])) == ("play", 3)
    assert best["payment"] == choice["payment"] == choice["real_payment"]
    assert best["gain"] > advice["pass_gain"]
    assert sum(advice["high_cards"]["S3"].values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("options", ["", "--rules terziglio --soloist 2 --play none"])
def test_it_says_which_cards_it_took_for_x(advise, options):
    hand, options = "32AKQJx.32A.3.x", f"{options} --samples 2"
    assert "x: ♠4 ♣4" in advise(options, hand).stdout
    assert json.loads(advise(f"{options} --json", hand).stdout)["filled"] == ["S4", "C4"]
