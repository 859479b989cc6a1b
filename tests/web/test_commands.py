"""`report`, `puzzle export` and `serve`, as typed."""

import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace
from urllib.request import ProxyHandler, build_opener

import pexpect
import pytest

from calabresella.analysis.review import review
from calabresella.game import TERZIGLIO, InputError, Record
from calabresella.puzzles.files import read_puzzles
from calabresella.web.pages.export import puzzle_page
from calabresella.web.pages.report import report_page
from tests.pages import CAPPOTTO, ENDING, QUICK_DEAL, SAMPLES, page_data

GAME = [QUICK_DEAL, "--call", "C3", "--give", "S3", "--discard", "C3 H3 H2 S4", "--play", "S7 H7"]


def heed_ctrl_c():
    """A test run in the background would pass on that Ctrl-C is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def report_of(run, tmp_path, *arguments):
    assert run("report", *arguments, "--out", tmp_path / "page.html").exit_code == 0
    return page_data((tmp_path / "page.html").read_text("utf-8"), "report")[0]


def test_a_report_has_the_figures_of_review_and_goes_on_to_the_last_card(run, tmp_path):
    report = report_of(run, tmp_path, *GAME)
    printed = json.loads(run("review", *GAME, "--json").stdout)
    assert report["exchange"]["step"]["cost"] == printed["exchange"]["cost"] > 0
    played, rest = report["steps"][:2], report["steps"][2:]
    assert [(step["after"], step["cost"]) for step in played] == [
        (play["points"], play["cost"]) for play in printed["plays"]
    ]
    assert [(step["after"], step["cost"]) for step in rest] == [(printed["points"], 0)] * 34


def test_in_terziglio_a_mistake_costs_thirds(run, tmp_path):
    report = report_of(run, tmp_path, ENDING, "--rules", "terziglio", "--play", "C2")
    step = report["steps"][0]
    assert f"It costs him {step['before'] - step['after']} thirds:" in step["remark"]


def test_an_exchange_that_only_decides_the_cappotto_is_told_by_its_payment():
    """No quick deal has such an exchange, so a perfect one is given the lesser result."""
    stock = Record.parse(CAPPOTTO).deal.stock
    game = review(Record.parse(CAPPOTTO, rules=TERZIGLIO, discard=stock))
    best = game.exchange.best
    made = replace(best, result=replace(best.result, payment=2, cappotto=False))
    page = report_page(replace(game, exchange=replace(game.exchange, made=made)))
    step = page_data(page, "report")[0]["exchange"]["step"]
    assert (step["cost"], step["is_mistake"]) == (0, True)
    assert all(fact in step["remark"] for fact in ("cappotto", "from +4 to +2"))


def test_the_python_calls_give_the_pages_of_the_commands(run, tmp_path):
    run("report", ENDING, "--out", tmp_path / "game.html")
    assert report_page(review(Record.parse(ENDING))) == (tmp_path / "game.html").read_text("utf-8")
    run("puzzle", "export", SAMPLES, "--out", tmp_path / "set.html")
    assert puzzle_page(read_puzzles(SAMPLES)) == (tmp_path / "set.html").read_text("utf-8")
    with pytest.raises(InputError, match="no puzzles"):
        puzzle_page([])


def test_a_report_reads_a_record(run, tmp_path):
    (tmp_path / "game.txt").write_text(f"deal: {ENDING}\ntaken: 14\ndiscard-points: 1\nplay: C2")
    report = report_of(run, tmp_path, "--file", tmp_path / "game.txt")
    assert (report["points"], report["steps"][0]["cost"]) == (15, 8)


@pytest.mark.parametrize("command", [["report", ENDING], ["puzzle", "export", SAMPLES]])
def test_a_page_replaces_a_file_only_with_force(run, tmp_path, command):
    out = tmp_path / "page.html"
    out.write_text("mine")
    refusal = run(*command, "--out", out)
    assert (refusal.exit_code, "--force" in refusal.stderr, out.read_text()) == (2, True, "mine")
    assert run(*command, "--out", out, "--force").exit_code == 0
    assert out.read_text("utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    "command", [["report", ENDING, "--play", "S3"], ["puzzle", "export", SAMPLES, "--ids", "none"]]
)
def test_bad_input_leaves_no_page(run, tmp_path, command):
    refusal = run(*command, "--out", tmp_path / "page.html")
    assert (refusal.exit_code, refusal.stdout, list(tmp_path.iterdir())) == (2, "", [])


def test_a_title_that_is_not_text_still_gives_a_page(run, tmp_path):
    """Python passes on such bytes of a command line as lone surrogates."""
    report_of(run, tmp_path, ENDING, "--title", "Niccol\udcf2")
    assert "<title>Niccol?</title>" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "bar"),
    [
        (["report", *GAME, "--hidden", "--samples", "1000000"], "Reviewing"),
        (["puzzle", "export", "--jobs", "1"], "Puzzles"),
        (["puzzle", "export", "--jobs", "2"], "Puzzles"),
    ],
)
def test_ctrl_c_ends_with_130_and_leaves_the_old_page(tmp_path, command, bar):
    out = tmp_path / "page.html"
    out.write_text("mine")
    arguments = ["-m", "calabresella", *command, "--out", str(out), "--force"]
    terminal = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(
        sys.executable, arguments, timeout=60, env=terminal, preexec_fn=heed_ctrl_c
    ) as child:
        child.expect(bar)
        child.sendintr()
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
    assert (child.exitstatus, out.read_text(), list(tmp_path.iterdir())) == (130, "mine", [out])


def test_serve_starts_with_its_options_and_ends_on_ctrl_c():
    options = ["--port", "0", "--rules", "foster", "--pack", "italian", "--memory", "16"]
    with subprocess.Popen(
        [sys.executable, "-m", "calabresella", "serve", *options],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address) as response:
                [start] = page_data(response.read().decode(), "start")
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 130
        finally:
            server.kill()
    assert (start["given"]["rules"], start["given"]["pack"]) == ("foster", "italian")
