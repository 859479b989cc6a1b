import csv
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pexpect
import pytest

from tests.bot.test_card_advice import SAFE_CARD
from tests.terminal import assert_refused

EXAMPLES = Path(__file__).parents[2] / "examples"
STRONG, WEAK = "32AKQJ7.32A.3.4", "7654.7654.654.4"
SHOWN = "--call C3 --give C4 --put-out 'S7 HA' --stock 'S4 H4 D2 CA'"
PROGRAM = [sys.executable, "-m", "calabresella", "advise"]


@pytest.fixture
def advise(run):
    def advise(options, hand=STRONG, **streams):
        return run(
            "advise", hand, "--seat", "first", "--memory", 8, *shlex.split(options), **streams
        )

    return advise


def words(result):
    return " ".join(result.stdout.split())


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


@pytest.fixture
def advise_file(run, tmp_path):
    def advise_file(text, options="--seat first --json", encoding="utf-8"):
        (tmp_path / "hands").write_text(text, encoding)
        quick = ["--samples", 2, "--memory", 8, *options.split()]
        return run("advise", "--file", tmp_path / "hands", *quick)

    return advise_file


def replies(result):
    return [*map(json.loads, result.stdout.splitlines())]


def test_each_hand_of_a_file_gets_its_own_advice_and_a_bad_one_stops_no_other(advise, advise_file):
    done = advise_file(f"Thursday\n{STRONG}\n\n32A.K\n{WEAK}  # poor\n{STRONG} {WEAK} {WEAK}\n")
    strong, short, weak, whole = replies(done)
    assert [each["file_line"] for each in replies(done)] == [2, 4, 5, 6]
    assert weak == json.loads(advise("--samples 2 --json", WEAK).stdout) | {"file_line": 5}
    assert (strong["bid"], "line 4" in short["error"]) == ("play", True)
    assert "one hand" in whole["error"]
    assert (done.exit_code, "2 of 4 hands" in done.stderr, "title" in done.stderr) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("mark", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_sheet_has_its_own_options_and_passes_other_columns_through(advise_file, mark, encoding):
    rows = f"Name,Hand,Seat,Auction\r\nNicolò,{STRONG},dealer,pass solo\r\n,,,\r\nBo,{WEAK},,\r\n"
    sheet = "rules: terziglio\r\n" + rows.replace(",", mark)
    done = advise_file(sheet, "--seat first --csv", encoding)
    one, other = csv.DictReader(done.stdout.splitlines())
    assert (one["Name"], one["seat"], one["contract"]) == ("Nicolò", "dealer", "solissimo")
    assert (other["hand"], other["seat"], other["file_line"]) == (WEAK, "first", "5")
    assert (done.exit_code, done.stderr) == (0, "")


def test_a_workbook_of_hands_is_read(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Hand", "Seat"], [STRONG, 2]):
        book.active.append(row)
    book.save(tmp_path / "hands.xlsx")
    (advice,) = replies(run("advise", "--file", tmp_path / "hands.xlsx", "--samples", 2, "--json"))
    assert (advice["seat"], advice["hand"][0]) == ("second", "S3")


def test_a_file_of_hands_has_a_line_of_text_for_each(advise_file):
    lines = advise_file(f"{STRONG}\n{WEAK}\n", "--seat first").stdout.splitlines()
    assert (len(lines), STRONG in lines[0], "Play." in lines[0]) == (2, True, True)


def test_a_deal_in_a_diagram_or_on_three_lines_is_a_record(run, advise_file):
    deal = "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"
    diagram = run("solve", deal, "--value-only").stdout.split("\n\n")[1]
    for text in (diagram, deal.replace(" ", "\n")):
        (advice,) = replies(advise_file(text))
        assert len(advice["cards"]) == 12


@pytest.mark.parametrize(
    "hand", ["♠32AKQJ7 ♥32A ♦3 ♣4", "S3 S2 SA SK SQ SJ S7 H3 H2 HA D3 C4", f"hand: {STRONG}"]
)
def test_a_file_may_write_its_hands_in_any_notation(advise_file, hand):
    one, other = replies(advise_file(f"{hand}\n{STRONG}\n"))
    assert one["hand"] == other["hand"]


def test_hands_need_a_seat(run, advise_file):
    assert_refused(advise_file(STRONG, ""), "--seat")
    assert_refused(run("advise", STRONG), "--seat")


def test_standard_input_may_have_hands_or_a_record(run):
    options = "advise", "--file", "-", "--seat", "dealer", "--samples", 2, "--json"
    assert len(replies(run(*options, input=f"{STRONG}\n{WEAK}\n"))) == 2
    assert replies(run(*options, input=WHOLE + PLAYED))[0]["cards"][0]["card"] == "SQ"


def test_advice_on_a_card_as_csv_has_a_row_for_each(advise):
    done = advise("--rules terziglio --soloist dealer --play none --samples 2 --csv")
    rows = [*csv.DictReader(done.stdout.splitlines())]
    assert len(rows) == 12
    assert all(float(row["gain"]) == -float(row["payment"]) for row in rows)


def test_only_a_proved_card_wins_every_time(advise_file):
    text = advise_file(SAFE_CARD, "--seat dealer --samples 100").stdout
    assert re.search(r"♥Q\..*proved safe", text)
    assert re.findall(r"^(\S\S) +100%", text, re.MULTILINE) == ["♥Q"]
    assert "♠2" in text.partition("probably lie")[2]


def test_an_ally_is_shown_his_own_figures(advise):
    options = "--rules terziglio --soloist dealer --play none --samples 40"
    best = json.loads(advise(f"{options} --json").stdout)["cards"][0]
    assert best["gain"] > 0 > best["payment"]
    wins = f"{best['own_win_rate']:.0%}".replace("100%", ">99%")
    assert f"{wins} {best['gain']:+.2f}" in words(advise(options))


WHOLE = "deal: 3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ\ngive: C4\ndiscard: S6 H6 D4 C7\n"
ALLYS = "deal: ? ? QJ5.2QJ.3A5.2QJ\nstock: S4 H6 D4 C7\nfrom: first\ntake: S4\ngive: ?\n"
PLAYED = "soloist: second\ncall: S3\nplay: S7 S3 S5 S2 SJ SA SK\n"


def test_the_next_card_is_the_same_from_a_whole_record_an_allys_and_the_options(run, tmp_path):
    def advice(*args):
        done = run("advise", *args, "--seat", "dealer", "--samples", 4, "--memory", 8, "--json")
        assert (done.exit_code, done.stderr) == (0, "")
        return json.loads(done.stdout)

    (tmp_path / "whole.txt").write_text(WHOLE + PLAYED)
    (tmp_path / "allys.txt").write_text(ALLYS + PLAYED)
    typed = shlex.split(
        "QJ5.2QJ.3A5.2QJ --soloist 2 --call S3 --from first --stock 'S4 H6 D4 C7' --take S4 "
        "--play 'S7 S3 S5' --play 'S2 SJ SA SK'"
    )
    whole = advice("--file", tmp_path / "whole.txt")
    assert whole == advice("--file", tmp_path / "allys.txt") == advice(*typed)
    (card,) = whole["cards"]
    assert card["card"] == "SQ"
    assert {"points", "payment", "stderr", "win_rate", "behind"} <= set(card)


def test_the_opening_lead_lists_every_card_and_says_that_it_is_an_estimate(advise):
    options = "--rules terziglio --soloist dealer --play none --samples 2"
    assert len(json.loads(advise(f"{options} --json").stdout)["cards"]) == 12
    text = words(advise(options))
    assert re.search(r"Dealer[^.]*soloist[^.]*solo\b[^.]*second[^.]*ally", text)
    assert "estimates" in text


def test_a_void_that_was_shown_is_put_into_words(advise):
    text = words(advise("--rules terziglio --soloist 2 --play 'S3 S4 H4' --samples 2"))
    assert re.search(r"[Dd]ealer has no spades", text)


@pytest.mark.parametrize("game", ["--call S3 --from dealer --give S4", "--rules terziglio"])
def test_a_player_who_gives_his_discard_is_the_soloist(run, game):
    typed = shlex.split(
        f"2J74.AKQ.32.3K6 --seat second {game} --stock 'SK H3 D4 C4' --discard 'C6 S7 C4 D4' "
        "--play C2 --samples 2 --memory 8 --json"
    )
    advice = json.loads(run("advise", *typed).stdout)
    assert (advice["soloist"], "H3" in advice["hand"]) == ("second", True)


def test_a_players_own_record_is_settled_by_its_play(run):
    done = run("advise", "--file", EXAMPLES / "my-game.txt", "--seat", "Bice")
    assert_refused(done, "the game is over")


def test_a_file_in_place_of_the_hand_points_to_its_option(run):
    assert_refused(run("advise", EXAMPLES / "my-game.txt", "--seat", "first"), "--file")
