"""Every command, in every form, says what its answer assumes."""

import csv
import json

import pytest

WITH_X = ("x..Kx.A .J.Qx.x .Qxx.x.", "--taken", 12, "--discard-points", 0)
ENDING = ("..KQ6.2 2Q...AK ..AJ.Q7", "--taken", 9)
DEAL = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"
NEVER_EMPTY = "5.J42.7.235 J6.6.54.467 72.57.62.QJ"
DEAL_WITH_X = DEAL.replace("AQ6", "AQx")
FILE = f"{DEAL}\n{ENDING[0]}\n\ndeal: {WITH_X[0]}\ndiscard-points: 0\ntaken: 12\n"


def said(done):
    assert done.exit_code == 0
    return " ".join(done.stdout.split())


def test_the_range_comes_with_a_filling_for_each_end(run):
    answer = json.loads(run("solve", *WITH_X, "--json").stdout)
    assert (answer["points_range"], answer["assumed"]) == ([17, 20], ["small_cards"])
    text = said(run("solve", *WITH_X))
    assert "from 17 to 20" in text
    assert "hold only" in text
    for end, points in zip(answer["range_ends"], (17, 20), strict=True):
        assert end["deal"] in text
        again = json.loads(run("solve", end["deal"], *WITH_X[1:], "--json").stdout)
        assert (again["points"], again["assumed"]) == (points, [])


def test_the_cards_are_for_one_filling_even_where_the_result_is_for_all(run):
    text = said(run("solve", "x..Axx. K.Q..Ax .3Jx..2", "--discard-points", 0))
    assert "whichever" in text
    assert "hold only" in text


@pytest.mark.parametrize("options", [[], ["--value-only"]])
@pytest.mark.parametrize(
    ("taken", "words"),
    [(9, "wins with 1 point or more"), (14, "wins in every case"), (0, "10 points or")],
)
def test_the_result_states_what_the_discard_must_hold(run, options, taken, words):
    text = said(run("solve", ENDING[0], "--taken", taken, *options))
    assert "no point in the discard" in text
    assert words in text


@pytest.mark.parametrize("options", [[], ["--value-only"]])
def test_json_counts_the_poorest_discard_and_lists_those_that_can_be(run, options):
    answer = json.loads(run("solve", NEVER_EMPTY, "--taken", 8, "--json", *options).stdout)
    assert (answer["points"], answer["payment"]) == (18, 1)
    assert answer["by_discard"][0] == {"discard_points": 3, "points": 18, "payment": 1}


@pytest.mark.parametrize("options", [[], ["--value-only"], ["--value-only", "--file", "-"]])
def test_the_text_is_only_of_discards_that_can_be(run, options):
    deal = [] if "--file" in options else [NEVER_EMPTY]
    text = said(run("solve", *deal, "--taken", 8, *options, input=f"{NEVER_EMPTY}\n" * 2))
    assert "from 18 to 27" in text
    assert "3 points in the discard" in text
    assert not any(words in text for words in ("15 points", "He pays", "15 : 17"))


@pytest.mark.parametrize("options", [[], ["--value-only", "--file", "-"]])
def test_there_is_no_verdict_if_no_discard_fits(run, options):
    deal = [] if options else [NEVER_EMPTY]
    text = said(run("solve", *deal, "--taken", 25, *options, input=f"{NEVER_EMPTY}\n" * 2))
    assert "No discard fits" in text
    assert "takes" not in text


def test_the_x_and_the_discard_vary_together(run):
    game = ("x2...x xA...2 Kx...x", "--taken", 12)
    answer = json.loads(run("solve", *game, "--json", "--value-only").stdout)
    assert answer["assumed"] == ["discard_points", "small_cards"]
    assert answer["points_range"] == [16, 16]
    assert answer["by_discard"][2]["points_range"] == [17, 18]
    text = said(run("solve", *game))
    assert "whichever" not in text
    assert "18 points with 2 points in the discard" in text


@pytest.mark.parametrize(("taken", "words"), [(9, "he pays each ally 1.00"), (10, "him 1.00")])
def test_a_summary_says_who_pays(run, taken, words):
    options = ("--file", "-", "--taken", taken, "--summary")
    assert words in said(run("solve", *options, input=ENDING[0]))


def test_nothing_is_said_of_a_discard_that_is_given_or_can_hold_nothing(run):
    assert "discard" not in said(run("solve", *ENDING, "--discard-points", 0))
    assert "discard" not in said(run("solve", ENDING[0], "--taken", 20))


def test_each_line_row_and_summary_of_a_file_says_what_it_assumes(run):
    def solve(*options):
        return run("solve", "--file", "-", *options, input=FILE).stdout

    names = ["no_exchange", "discard_points", "small_cards"]
    lines = solve("--value-only").splitlines()
    for line, words in zip(lines, ("no exchange", "discard", "17 to 20"), strict=True):
        assert words in line
    answers = map(json.loads, solve("--value-only", "--json").splitlines())
    assert [answer["assumed"] for answer in answers] == [[name] for name in names]
    rows = list(csv.DictReader(solve("--csv").splitlines()))
    assert [row["assumed"] for row in rows] == names
    assert rows[2]["points_range"] == "17 20"
    assert json.loads(solve("--summary", "--json"))["assumed_in"] == dict.fromkeys(names, 1)
    summary = " ".join(solve("--summary").split())
    assert all(words in summary for words in ("no exchange", "its discard", "the x"))


@pytest.mark.parametrize("command", ["solve", "review"])
def test_a_csv_reads_back_with_its_x_open(run, command):
    game = (*WITH_X, "--play", "Sx Cx H5")
    back = run("solve", "--file", "-", "--json", input=run(command, *game, "--csv").stdout)
    answer = json.loads(run("solve", *game, "--json").stdout)
    assert answer["points_range"][0] < answer["points_range"][1]
    assert answer.items() <= json.loads(back.stdout).items()
    assert not back.stderr


@pytest.mark.parametrize("command", [["exchange", "--best"], ["table"], ["review"]])
def test_other_commands_say_that_the_x_are_a_guess(run, command):
    assert "guess" in said(run(*command, DEAL_WITH_X))
    [row] = csv.DictReader(run(*command, DEAL_WITH_X, "--csv").stdout.splitlines())
    assert row["deal"] == DEAL_WITH_X
    assert "small_cards" in row["assumed"]
    assert ("no_exchange" in row["assumed"]) == (command == ["review"])


@pytest.mark.parametrize("command", [["review"], ["play"], ["puzzle", "make"]])
def test_other_commands_say_what_the_discard_is_taken_to_hold(run, command):
    done = run(*command, ENDING[0], "--taken", 14, input="quit\n")
    assert "few points" in " ".join((done.stdout + done.stderr).split())


def test_a_report_says_what_it_assumes(run, tmp_path):
    run("report", *WITH_X[:3], "--out", tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text("utf-8")
    assert "are a guess" in page
    assert "few points" in page


@pytest.mark.parametrize("form", ["--json", "--csv"])
def test_no_form_gives_the_result_of_a_discard_that_cannot_be(run, form):
    ending = ("27654.27.. .654.2765. A..4.27654", "--taken", 10, "--value-only")
    by_discard = json.loads(run("solve", *ending, "--json").stdout)["by_discard"]
    lines = run("solve", *ending, form).stdout.splitlines()
    answer = json.loads(lines[0]) if form == "--json" else next(csv.DictReader(lines))
    assert int(answer["points"]) == by_discard[0]["points"] == 20
