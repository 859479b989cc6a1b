import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

from calabresella import (
    BRITANNICA,
    TERZIGLIO,
    Bot,
    BotMatch,
    Card,
    Deal,
    InputError,
    Progress,
    Record,
    Seat,
    Solver,
    coach,
    play_deal,
)
from calabresella.bot.review import Judge
from calabresella.formats.matches import usual_folder
from calabresella.game import parse_cards
from calabresella.training import coach as coaching
from calabresella.training.coach import Habit, habit_of
from calabresella.training.course import INTRODUCTIONS
from calabresella.views.coach import summary_blocks
from calabresella.views.data.match import match_text
from tests.terminal import assert_refused

SOLVER = Solver(1, 8)
QUICK = ["--jobs", "1", "--memory", "8"]
SAMPLES = Path(__file__).parent.parent / "releases" / "samples" / "0.2.0"
HANDS = "32AKQ.32A.32.54 J76.KQJ.AKQ.32A 54.765.J76.KQJ7"
HOPELESS = f"deal: {HANDS}\nrules: terziglio\ncontract: solissimo\nsoloist: dealer\n"
NAMED = HOPELESS + "players: Bice, Carlo, Anna\n"
THROWN_IN = """auction: pass play
second: 2J74.AKQ.32.3K6
stock: SK H3 D4 C4
call: S3
give: S4
discard: C6 S7 C4 D4
play: C2 C3 CJ D3 D5 DJ D2 D7 DQ SK S5 SA CA CK CQ C5 S2 DK C7 HQ DA S6 SJ S4
play: S3 H4 SQ H3 H6 H5 HA HJ H7
"""


def test_a_hopeless_solissimo_is_a_leak_and_gets_a_comment(run):
    (report,) = coach([Record.parse(NAMED)], "anna", solver=SOLVER)
    (leak,) = report.leaks
    assert (leak.habit, leak.habit.chapter, report.has_enough) == ("overbid", "bid", False)
    assert report.loss().value == leak.cost > 6
    printed = run("review", "--file", "-", "--hidden", *QUICK, input=HOPELESS).stdout
    assert "solissimo cannot be won" in printed
    assert "wiser to pass" in " ".join(printed.split())


@pytest.mark.parametrize(
    ("costs", "is_explained"), [([-0.5], True), ([2, -0.5], True), ([0.5], False), ([-1e-6], False)]
)
def test_a_loss_shown_below_zero_is_explained(costs, is_explained):
    record = Record.parse(HOPELESS)
    losses = [coaching.Loss(0, "lead", cost, None, "pass") for cost in costs]
    deals = tuple(coaching.JudgedDeal(record, Seat.DEALER, (loss,), ("", 1)) for loss in losses)
    blocks = summary_blocks(coaching.Coaching(TERZIGLIO, deals))
    assert ("below zero" in str(blocks)) is is_explained


def test_a_name_is_followed_through_the_seats_and_rules_are_kept_apart():
    passed = Record.parse(HANDS, auction="pass pass pass")
    tables = ["Anna Bice Carlo", "Bice Anna Carlo", "Bice Carlo Dino"]
    games = [replace(passed, players=tuple(names.split())) for names in tables]
    old, new = coach([*games, Record.parse(NAMED)], "Anna", solver=SOLVER)
    assert (old.rules, new.rules) == (BRITANNICA, TERZIGLIO)
    assert [deal.seat for deal in old.deals] == [Seat.FIRST, Seat.SECOND]
    assert old.leaks[0].habit == "underbid"
    with pytest.raises(InputError, match=r"Zeno.*Anna, Bice, Carlo and Dino"):
        coach(games, "Zeno")


def test_a_loss_is_measured_in_other_layouts_than_chose_the_wise_move(monkeypatch):
    """The review is made to prefer the last bid, by luck as it were. The loss then shows a gain."""
    move = Judge.move

    def misled(judge, seen, made):
        return replace(move(judge, seen, seen.legal_moves[0]), move=made, wise=seen.legal_moves[:1])

    monkeypatch.setattr(Judge, "move", misled)
    (report,) = coach([Record.parse(HANDS, auction="play")], "first", solver=SOLVER)
    assert report.loss().value < 0


@pytest.mark.parametrize(
    ("play", "move", "wise", "habit"),
    [
        ("C4 C3", "C7", "CK", Habit.NO_SMEAR),
        ("S3", "SJ", "S6", Habit.GIFT),
        ("C4", "CA", "C3", Habit.FOLLOW),
        ("C4", "C3", "CA", Habit.NO_BANK),
        ("S3 S6 S4", "H3", "C4", Habit.EARLY_CASH),
        ("", "H3", "C4", Habit.OPENING_LEAD),
    ],
)
def test_an_error_is_named_by_what_separates_it_from_the_wise_card(play, move, wise, habit):
    record = Record(deal=Deal.parse(HANDS), play=tuple(parse_cards(play)))
    seen = record.seen_by(record.position().to_play)
    assert habit_of(seen, Card(move), Card(wise)) is habit


def test_a_second_run_judges_nothing_and_an_error_enters_the_deck_once(run, monkeypatch):
    command = ["coach", "-", "--player", "Anna", "--json", *QUICK]
    first = json.loads(run(*command, input=NAMED).stdout)
    assert (first["deals"], first["decisions"], first["loss_stderr"]) == (1, 1, None)
    assert first["by_decision"]["bid"]["loss"] == first["loss"] == first["leaks"][0]["cost"]
    assert first["leaks"][0]["games"][0]["wise"] == "pass"
    with monkeypatch.context() as patch:
        patch.delattr(coaching, "Judge")
        assert json.loads(run(*command, input=NAMED).stdout) == first
    Path(f"{Progress().path}.judged.jsonl").write_bytes(b"\xff{")
    assert "too few" in run(*command[:4], *QUICK, input=NAMED).stdout
    assert [puzzle.tempting for puzzle in Progress().deck()] == ["solissimo"]


def test_a_file_that_is_named_twice_counts_once_and_an_ending_is_refused(run, tmp_path):
    (path := tmp_path / "games.txt").write_text(f"{NAMED}\ndeal: A... 2... .4..\n")
    done = run("coach", path, path, "--player", "dealer", "--json", *QUICK)
    assert (done.exit_code, json.loads(done.stdout)["deals"]) == (1, 1)
    assert "Game 2" in done.stderr


@pytest.mark.parametrize("pack", ["french", "italian"])
def test_a_match_and_its_export_count_each_deal_once(run, tmp_path, pack):
    match, export = tmp_path / "match.json", tmp_path / "export.txt"
    match.write_bytes((SAMPLES / "match-terziglio-play.json").read_bytes())
    run("play", "--file", match, "--pack", pack, input=f"export {export}\nquit\n")
    export.write_text(export.read_text("utf-8").replace("Player", "Anna"), "utf-8")
    options = ["--player", "Anna", "--pack", pack, "--json", *QUICK]
    alone, both = (run("coach", match, *more, *options) for more in ([], [export]))
    assert (both.exit_code, both.stdout) == (0, alone.stdout)
    assert json.loads(both.stdout)["deals"] == export.read_text("utf-8").count("Anna") > 0


def test_errors_return_to_the_deck_after_the_progress_file_is_deleted(tmp_path):
    path = tmp_path / "progress.sqlite"
    for _ in range(2):
        coach([Record.parse(NAMED)], "Anna", progress=Progress(path), solver=SOLVER)
        assert [puzzle.tempting for puzzle in Progress(path).deck()] == ["solissimo"]
        path.unlink()
    assert Path(f"{path}.judged.jsonl").exists()


def test_each_kind_of_error_has_a_chapter_in_the_course():
    assert {habit.chapter for habit in Habit} <= {*INTRODUCTIONS}


def test_a_bad_game_does_not_stop_the_others(run):
    done = run("coach", "-", "--player", "Anna", "--json", input=f"{NAMED}\ndeal: 3A 3A 3A\n")
    assert (done.exit_code, json.loads(done.stdout)["deals"]) == (1, 1)
    assert "line 7" in done.stderr
    assert_refused(run("coach", "-", input=NAMED), "--player", "Anna")
    assert_refused(run("coach"), "no finished deal")


def test_with_no_file_it_reads_his_own_matches_and_sets_luck_apart(run):
    usual_folder().mkdir(parents=True)
    for name in ("match-terziglio-play.json", "match-terziglio-auction.json"):
        (usual_folder() / name).write_bytes((SAMPLES / name).read_bytes())
    report = json.loads(run("coach", "--json", *QUICK).stdout)
    assert report["result"] == pytest.approx(report["luck"] - sum(report["trend"]), abs=0.01)
    (usual_folder() / "new.json").write_text(match_text(BotMatch()))
    named = run("coach", *sorted(usual_folder().iterdir()), "--json", *QUICK)
    assert json.loads(named.stdout)["loss"] == report["loss"]
    assert report["result"] == 2 * report["deals"]


def test_a_saved_match_is_reviewed_with_its_players(run, tmp_path):
    game = ["--file", SAMPLES / "match-terziglio-play.json", "--seconds", "0.001", *QUICK]
    (row,) = csv.DictReader(io.StringIO(run("review", *game, "--csv").stdout))
    assert (row["players"], row["soloist"]) == ("Player; Bot 1; Bot 2", "dealer")
    run("report", *game, "--out", tmp_path / "page.html")
    assert "Bot 2" in (tmp_path / "page.html").read_text("utf-8")


def test_a_game_that_was_thrown_in_is_judged_only_from_the_seat_that_is_known(run):
    review = ["review", "--file", "-", "--hidden", "--samples", "12", "--seconds", "0.001", *QUICK]
    found = json.loads(run(*review, "--json", input=THROWN_IN).stdout)
    assert (len(found["plays"]), found["assumed"]) == (33, ["last_cards"])
    assert {play["seat"] for play in found["plays"] if play["verdict"]} == {"second"}
    assert "H2 D6" in found["warnings"][0]
    assert "unplaced" in run("solve", "--file", "-", input=THROWN_IN).stdout


@pytest.mark.slow
def test_no_cost_that_rests_on_a_guess_passes_for_exact(run, tmp_path):
    review = ["review", "--file", "-", "--explain", "0", *QUICK]
    found = json.loads(run(*review, "--json", input=THROWN_IN).stdout)
    assert not (found["proved"] or found["exchange"]["proved"] or found["auction"]["proved"])
    lines = run(*review, input=THROWN_IN).stdout.splitlines()
    said = [line for line in lines if "thrown away" in line or "♠K in trick 4 lost" in line]
    assert [line.startswith("If the guess") for line in said] == [True, True]
    run("report", "--file", "-", "--out", tmp_path / "page.html", *QUICK, input=THROWN_IN)
    assert (tmp_path / "page.html").read_text("utf-8").count("If the guess") > 33


@pytest.mark.parametrize("tricks", [6, 8, 10])
@pytest.mark.parametrize("seat", Seat)
def test_the_guess_at_the_last_cards_changes_nothing_that_he_saw(seat, tricks):
    game = play_deal(Deal.random(tricks), dict.fromkeys(Seat, Bot(strength="club")), TERZIGLIO)
    whole = replace(game.record, play=game.play[: 3 * tricks])
    seen = whole.seen_by(seat)
    told = {"call": seen.call, "give": seen.give, "stock": seen.stock, "discard": seen.discard}
    hands = " ".join(str(seen.dealt) if each is seat else "?" for each in Seat)
    keys = {"rules": TERZIGLIO, "auction": whole.auction, "play": whole.play, "from": seen.supplier}
    assert Record.parse(hands, may_guess=True, **told, **keys).seen_by(seat) == seen


def test_several_reviews_end_with_a_total_and_call_players_by_name(run):
    ending = "deal: A... 2... .4..\ntaken: 20\nplay: SA S2 H4\nplayers: {}\n\n"
    games = ending.format("Anna, Bice, Carlo") + ending.format("Bice, Anna, Dino")
    printed = run("review", "--file", "-", *QUICK, input=games).stdout
    assert "pays Anna 5" in printed
    rows = [line.split() for line in printed.partition("Total")[2].splitlines()]
    assert ["Anna", "2", "+5", "0"] in rows
    assert ["Dino", "1", "-5", "0"] in rows
