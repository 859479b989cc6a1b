"""Games as people write them down, through the commands: doubts, auctions, names and evenings."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.terminal import assert_refused

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
THURSDAY = (EXAMPLES / "thursday.txt").read_text("utf-8")
DEAL = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"
ENDING = "..KQ6.2 2Q...AK ..AJ.Q7"
PASSED_OUT = f"deal: {DEAL}\nauction: pass pass pass\n"
AS_THE_DEALER_SAW_IT = "dealer: 35.J64.AK765.QJ\nsoloist: second\ncall: S3\ngive: S4\ndiscard: ?\n"
PLAY = THURSDAY[THURSDAY.index("play:") :]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def file(text, name="games.txt"):
        Path(name).write_text(text, "utf-8")
        return ["--file", name]

    return file


def prose(text):
    return " ".join(text.split())


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


@pytest.mark.parametrize("command", [["solve"], ["review"], ["report", "--out", "page.html"]])
def test_impossible_points_in_the_discard_get_a_warning(run, file, command):
    done = run(*command, ENDING, "--discard-points", "20")
    assert (done.exit_code, done.stderr.count("Warning:")) == (0, 1)
    assert "20" in done.stderr


def test_a_warning_names_its_line_and_goes_into_json_too(run, file):
    done = run("solve", *file(f"{ENDING}\n\n{ENDING}\ndiscard-points: 20\n"), "--json")
    sure, doubtful = map(json.loads, done.stdout.splitlines())
    assert "warnings" not in sure
    assert done.stderr == f"Warning: {doubtful['warnings'][0]}\n"
    assert "line " in done.stderr


def test_a_card_that_may_be_read_two_ways_gets_a_warning_when_typed(run):
    ending = "2D AD / 4D 5D / CD 6D"
    assert "DC" in run("solve", ending, "--pack", "italian", "--play", "2D 4D DC").stderr


@pytest.mark.parametrize("command", [["solve"], ["report", "--out", "page.html"]])
def test_play_beside_a_record_that_has_its_own_is_not_dropped_in_silence(run, file, command):
    done = run(*command, *file(f"deal: {ENDING}\nplay: C2\n"), "--play", "DK")
    assert "Warning:" in done.stderr
    assert "play" in done.stderr


TWO_HEADERS = f"name,deal\nAnna,{ENDING}\n\ndeal,venue,name\n{ENDING},Bar Sport,Bruno\n"


def test_csv_keeps_the_columns_of_a_second_header(run, file):
    rows = rows_of(run("solve", *file(TWO_HEADERS, "games.csv"), "--csv"))
    assert [(row["name"], row["venue"]) for row in rows] == [("Anna", ""), ("Bruno", "Bar Sport")]


def test_from_a_pipe_they_come_under_a_second_header(run):
    printed = run("solve", "--file", "-", "--csv", input=TWO_HEADERS).stdout
    header, _, longer, last = csv.reader(io.StringIO(printed))
    assert (longer, last[0], last[-1]) == ([*header, "venue"], "Bruno", "Bar Sport")


@pytest.mark.parametrize("command", [["exchange", "--call", "none"], ["solve"]])
def test_our_own_csv_is_read_without_a_warning(run, command):
    written = run(*command, DEAL, "--soloist", "second", "--csv")
    read = run("solve", "--file", "-", "--value-only", "--json", input=written.stdout)
    assert (read.exit_code, read.stderr) == (0, "")
    assert json.loads(read.stdout)["points"] == int(rows_of(written)[0]["points"])


@pytest.mark.parametrize(
    "game",
    [THURSDAY, AS_THE_DEALER_SAW_IT + PLAY, f"deal: {ENDING}\ntaken: 14\nplay: C2 CK\n"],
    ids=["whole", "an ally's", "an ending"],
)
def test_the_csv_of_a_review_is_read_as_the_same_game(run, file, game):
    written = run("review", *file(game), "--csv", "--seconds", "0.001").stdout
    read = run("solve", "--file", "-", "--pack", "italian", "--json", input=written)
    direct = json.loads(run("solve", *file(game), "--json").stdout)
    assert read.stderr == ""
    for key in ("points", "payment", "line"):
        assert json.loads(read.stdout)[key] == direct[key]


ONE_GAME = [["report", "--out", "page.html"], ["play"], ["puzzle", "make"]]
EVENING = f"deal: A... 2... .4..\n\ndeal: {ENDING}\ntaken: 14\ndiscard-points: 1\n"


@pytest.mark.parametrize("command", ONE_GAME, ids=lambda command: command[0])
def test_one_game_of_an_evening_is_chosen_by_its_number(run, file, command):
    assert_refused(run(*command, *file(EVENING)), "--game")
    assert_refused(run(*command, *file(EVENING), "--game", "3"), "2")
    assert_refused(run(*command, ENDING, "--game", "2"), "--file")
    assert run(*command, *file(EVENING), "--game", "2").exit_code == 0


def test_the_analyses_can_take_one_game_too(run, file):
    assert json.loads(run("solve", *file(EVENING), "--game", "2", "--json").stdout)["points"] == 23


def test_a_review_compares_the_auction_with_par(run, file):
    game = file(f"deal: {DEAL}\nauction: pass play\n")
    auction = json.loads(run("review", *game, "--json").stdout)["auction"]
    # First could have gained 14. After his pass, second's best game takes 15 from him.
    assert auction["bids"] == [
        {"seat": "first", "bid": "pass", "best": "play", "cost": 29},
        {"seat": "second", "bid": "play", "best": "play", "cost": 0},
    ]
    assert auction["par"]["soloist"] == "first"
    assert "first's pass cost 29" in prose(run("review", *game).stdout)


@pytest.mark.parametrize(
    "command",
    [["solve"], ["exchange", "--best"], ["table"], ["review"]],
    ids=lambda words: words[0],
)
def test_every_report_calls_the_players_by_name(run, file, command):
    game = file(f"{THURSDAY}players: Anna, Bruno, [b]Carla\n")
    printed = run(*command, *game).stdout
    assert "Players: Anna (first), Bruno (second), [b]Carla (dealer)" in printed
    assert printed.count("Bruno") > 2
    assert printed.lower().count("second") == 1


def test_json_keeps_the_seats_and_adds_the_names(run):
    answer = json.loads(run("solve", ENDING, "--players", "Anna, Bruno, Carla", "--json").stdout)
    assert (answer["soloist"], answer["players"]["dealer"]) == ("first", "Carla")


@pytest.mark.parametrize("command", ["solve", "exchange"])
def test_a_deal_that_was_passed_out_is_an_answer_and_no_error(run, file, command):
    text, data, sheet = (
        run(command, *file(PASSED_OUT), *form) for form in ([], ["--json"], ["--csv"])
    )
    assert (text.exit_code, data.exit_code, sheet.exit_code) == (0, 0, 0)
    assert "Passed out" in text.stdout
    expected = {"passed_out": True, "soloist": None, "points": None, "payment": 0}
    assert expected.items() <= json.loads(data.stdout).items()
    again = run("solve", "--file", "-", "--json", input=sheet.stdout)
    assert json.loads(again.stdout)["passed_out"]


def test_its_review_and_its_table_say_who_should_have_played(run, file):
    (row,) = rows_of(run("review", *file(PASSED_OUT), "--csv"))
    assert (row["par_soloist"], row["second_bid_cost"], row["dealer_bid_cost"]) == (
        "first",
        "31",
        "2",
    )
    assert "Par: first plays." in run("table", *file(PASSED_OUT)).stdout


@pytest.mark.parametrize("command", ONE_GAME, ids=lambda command: command[0])
def test_a_command_that_needs_its_play_refuses_it(run, file, command):
    assert_refused(run(*command, *file(PASSED_OUT)), "passed out", "calabresella table")


def test_an_allys_game_is_reviewed_without_its_exchange(run, file):
    game = file(AS_THE_DEALER_SAW_IT + PLAY)
    review = json.loads(run("review", *game, "--json").stdout)
    assert (review["exchange"], review["value"], review["decisive"]) == (None, 21, "SK")
    printed = prose(run("review", *game).stdout)
    assert "The exchange is not known" in printed
    assert "Stock" not in printed
    for command in ("table", "exchange"):
        assert "exchange is not known" in run(command, *game, "--json").stdout


def test_a_record_in_the_italian_pack_is_printed_in_it(run, file):
    printed = run("solve", *file("pack: italian\ndeal: RD 2B / AB 2S / AD CB\n")).stdout
    assert "2B" in printed
    assert "♣" not in printed


@pytest.mark.parametrize("out", ["-", "new/"])
@pytest.mark.parametrize("command", [["report", "--out"], ["review", "--puzzles"]])
def test_an_output_that_names_no_file_is_refused(run, file, command, out):
    assert_refused(run(command[0], ENDING, command[1], out), "name a file")
    assert list(Path().iterdir()) == []


def test_a_fault_is_to_be_mended_where_it_was_written(run, file):
    def error(*arguments):
        return json.loads(run("solve", *arguments, "--json").stdout)["error"]

    assert "key contract" in error(*file(f"deal: {DEAL}\ncontract: solo\n"))
    assert "Drop --contract or set rules" in error(*file(DEAL), "--contract", "solo")
    assert "Drop --contract or add --rules" in run("solve", DEAL, "--contract", "solo").stderr
