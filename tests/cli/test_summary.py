"""Many deals at once: their order, and their means."""

import csv
import io
import json
from random import Random
from statistics import mean

import pytest

from calabresella.game import PACK, Hand
from tests.terminal import assert_refused

DEAL = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"
SOLISSIMO = f"deal: {DEAL}\nrules: terziglio\ncontract: solissimo\nsoloist: second\n\n"


def endings(count):
    random = Random(4)
    for _ in range(count):
        cards = random.sample(PACK, 9)
        hands = " ".join(str(Hand(cards[at : at + 3])) for at in (0, 3, 6))
        yield f"deal: {hands}\ntaken: {random.randrange(10, 15)}\n\n"


@pytest.fixture
def file(tmp_path):
    """More endings than one bundle holds, about a bad deal, a full one and a bad play."""
    records = list(endings(150))
    records[70:70] = ["deal: A... A... 2...\n\n", f"deal: {DEAL}\n\n"]
    records[140] += "play: S3 S3\n\n"
    (tmp_path / "deals.txt").write_text("".join(records))
    return tmp_path / "deals.txt"


@pytest.mark.parametrize("form", [["--json"], ["--json", "--value-only"]])
def test_a_file_is_answered_as_a_pipe_is_row_by_row(run, file, form):
    bundled = run("solve", "--file", file, *form, "--jobs", "2")
    single = run("solve", "--file", "-", *form, "--jobs", "1", input=file.read_text())
    assert bundled.stdout == single.stdout
    assert len(bundled.stdout.splitlines()) == 152


def test_the_summary_is_the_mean_of_the_rows(run, file):
    printed = run("solve", "--file", file, "--value-only", "--json").stdout
    rows = [row for row in map(json.loads, printed.splitlines()) if "error" not in row]
    done = run("solve", "--file", file, "--summary", "--json")
    summary = json.loads(done.stdout)
    assert (summary["deals"], summary["errors"], done.exit_code) == (len(rows), 152 - len(rows), 1)
    for key in ("points", "payment"):
        assert summary[key] == pytest.approx(mean(row[key] for row in rows), abs=1e-4)
    assert 0 < summary["wins"] == sum(row["payment"] > 0 for row in rows)
    assert summary["win_rate"] == pytest.approx(summary["wins"] / len(rows), abs=1e-4)
    assert "line 211" in done.stderr


def test_it_says_what_it_left_out(run):
    deals = f"{SOLISSIMO}deal: A... 2... .4..\n\ndeal: {DEAL}\nauction: pass pass pass\n"
    printed = " ".join(run("solve", "--file", "-", "--summary", input=deals).stdout.split())
    for words in ("2 deals", "wins 0 of 1", "1 ending has no payment", "1 deal was passed out"):
        assert words in printed


def test_points_and_thirds_have_no_mean(run):
    mixed = {"input": f"{SOLISSIMO}deal: {DEAL}\n"}
    summary = json.loads(run("solve", "--file", "-", "--summary", "--json", **mixed).stdout)
    assert (summary["deals"], summary["points"]) == (2, None)
    printed = run("solve", "--file", "-", "--summary", **mixed).stdout
    assert "2 deals" in printed
    assert "The soloist takes" not in printed


def test_exchange_sums_up_the_best_choices(run):
    printed = run("exchange", "--file", "-", "--summary", "--csv", input=SOLISSIMO * 2).stdout
    (row,) = csv.DictReader(io.StringIO(printed))
    assert (row["deals"], row["points"], row["payment"]) == ("2", "14.0", "-4.0")


def test_a_summary_needs_a_file(run):
    assert_refused(run("solve", DEAL, "--summary"), "--file")
