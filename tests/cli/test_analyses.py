"""What the options of solve, exchange, table and review do to their answers."""

import csv
import io
import json
from pathlib import Path

import pytest

from calabresella.cli.commands.table import _table
from calabresella.engine import Solver
from calabresella.game import Contract, Record, Rules
from tests.terminal import assert_refused

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
DEAL = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"
CALLED = [DEAL, "--soloist", "second", "--call", "S3", "--give", "S4"]
TERZIGLIO = [DEAL, "--rules", "terziglio"]
ENDING = ["..KQx.2 2Q...AK ..AJ.Qx", "--taken", "14", "--discard-points", "1"]


@pytest.fixture
def answer(run):
    def answer(*args):
        done = run(*args, "--json")
        assert (done.exit_code, done.stderr) == (0, "")
        return json.loads(done.stdout)

    return answer


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def test_value_only_skips_the_cards_and_the_line(answer):
    whole, value = answer("solve", *ENDING), answer("solve", *ENDING, "--value-only")
    assert whole.keys() - value.keys() == {"cards", "best", "line"}
    assert value.items() <= whole.items()


def test_solve_points_to_exchange_only_when_there_is_no_discard(run):
    assert "calabresella exchange" in " ".join(run("solve", DEAL, "--value-only").stdout.split())
    exchanged = run("solve", *CALLED, "--discard", "C6 S7 C4 D4", "--value-only").stdout
    for part in ("call ♠3", "give ♠4", "put out ♠7 ♣6", "take ♠K ♥3"):
        assert part in exchanged
    assert "--discard" not in exchanged


def test_the_top_choices_come_best_first(answer):
    top = answer("exchange", *CALLED, "--top", "3")
    assert [choice["points"] for choice in top["choices"]] == [25, 24, 24]
    assert top["calls"] == {"S3": 25}


def test_best_gives_one_choice_and_no_calls(answer):
    best = answer("exchange", *CALLED, "--best")
    assert (len(best["choices"]), best["points"], "calls" in best) == (1, 25, False)


def test_all_values_every_give_for_a_fixed_discard(answer):
    fixed = [DEAL, "--soloist", "second", "--call", "S3", "--discard", "C6 S7 C4 D4"]
    points = {c["give"]: c["points"] for c in answer("exchange", *fixed, "--all")["choices"]}
    assert list(points.values()) == sorted(points.values(), reverse=True)
    assert points == {
        give: answer("solve", *fixed, "--give", give, "--value-only")["points"] for give in points
    }
    assert points["S4"] == 21


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["exchange", DEAL, "--best", "--all"], ["choose one"]),
        (["review", *ENDING, "--force"], ["--puzzles"]),
        (["review", *ENDING, "--explain", "2", "--csv"], ["--explain"]),
        (["table", DEAL, "--seconds", "nan"], ["--seconds"]),
        (["solve", DEAL, "--soloist", "1", "--soloist", "2"], ["twice"]),
    ],
)
def test_options_that_contradict_each_other_are_refused(run, args, words):
    assert_refused(run(*args), *words)


@pytest.mark.parametrize("pack", ["french", "italian"])
def test_the_csv_of_exchange_can_be_played_out_by_solve(run, pack):
    best = run("exchange", *CALLED, "--best", "--csv")
    played = run("solve", "--file", "-", "--pack", pack, "--csv", input=best.stdout)
    assert [row["points"] for row in rows_of(played)] == ["25"]


@pytest.mark.parametrize(
    "args",
    [
        ["exchange", "--contract", "chiamo"],
        ["table"],
        ["review", "--contract", "chiamo", "--discard", "SK H3 D4 C4"],
    ],
    ids=lambda args: args[0],
)
def test_a_search_that_is_cut_short_says_so(run, answer, args):
    hurried = [*args, *TERZIGLIO, "--seconds", "0.001"]
    assert answer(*hurried)["proved"] is False
    assert "Not proved: time ran out" in run(*hurried).stdout


def test_the_table_of_one_contract_gives_whole_points_and_par(run, answer):
    table = answer("table", *TERZIGLIO, "--contract", "solissimo")
    seats = [(seat["points"], seat["whole_points"]) for seat in table["seats"].values()]
    assert seats == [(4, 1), (14, 4), (1, 0)]
    assert (table["par"]["soloist"], table["proved"]) == (None, True)
    assert "Par: all pass" in run("table", *TERZIGLIO, "--contract", "solissimo").stdout


def test_a_review_of_an_ending_shows_the_small_cards_that_it_chose(run, answer):
    review = answer("review", *ENDING, "--play", "C2 CK C7")
    assert (review["filled"], review["decisive"]) == (["D4", "C7"], "C2")
    assert review["costs"] == {"first": 8, "second": 0, "dealer": 0}
    assert "Filled in for x: ♦4 ♣7" in run("review", *ENDING, "--play", "C2 CK C7").stdout


def test_a_review_as_csv_has_the_costs_of_each_player(run):
    (row,) = rows_of(run("review", "--file", EXAMPLES / "ending.txt", "--csv"))
    assert (row["value"], row["points"], row["first_cost"]) == ("23", "15", "8")
    assert (row["mistakes"], row["finished"]) == ("C2=8", "true")


def test_the_course_of_a_whole_game_fits_a_narrow_terminal(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    printed = run("review", "--file", EXAMPLES / "thursday.txt", "--seconds", "0.001").stdout
    assert f" 21  {'─' * 10}╮\n     {'·' * 26} 18 wins\n 17 {' ' * 11}╰{'─' * 23}\n" in printed


@pytest.mark.parametrize("search", ["with_exchange", "review_auction"])
def test_a_reviews_cards_are_printed_before_its_exchange_and_par_are_searched(
    run, monkeypatch, search
):
    def press_ctrl_c(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(f"calabresella.cli.commands.review.{search}", press_ctrl_c)
    done = run("review", "--file", EXAMPLES / "my-game.txt", "--seconds", 0.01, "--explain", 0)
    assert done.exit_code == 130
    assert "♠K??" in done.stdout
    assert "As made" not in done.stdout


@pytest.mark.slow
def test_one_game_gets_the_same_review_alone_and_among_others(run, tmp_path):
    game = (EXAMPLES / "my-game.txt").read_text()
    (tmp_path / "two.txt").write_text(f"{game}\ndeal: A... 2... .4..\n")
    alone = run("review", "--file", tmp_path / "two.txt", "--game", 1, "--explain", 0).stdout
    assert "Par:" in alone
    assert alone in run("review", "--file", tmp_path / "two.txt", "--explain", 0).stdout


def test_the_progress_of_table_names_each_game_that_is_proved():
    record, notes = Record.parse(DEAL, rules=Rules.named("terziglio")), []
    _table(Contract.SOLISSIMO, None, record, Solver(1), lambda _, note: notes.append(note))
    assert not notes[0]
    assert [line.split()[:4] for line in notes[-1].splitlines()] == [
        ["first", "solissimo", "makes", "4"],
        ["second", "solissimo", "makes", "14"],
    ]
