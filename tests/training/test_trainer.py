"""`puzzle train` and `puzzle stats`, as a learner meets them: through a pipe, and at a terminal."""

import json
import re
import signal
from dataclasses import replace

import pytest

from calabresella.game import Card
from calabresella.puzzles.files import write_puzzles
from calabresella.training.attempt import Attempt
from calabresella.training.progress import Progress, new_terms
from tests.puzzles.positions import DUCK, FROZEN, LONG_SUIT, altered, frozen, made, shipped
from tests.terminal import assert_refused, on_terminal, piped, status_of

TRAIN = ("puzzle", "train", "lesson", "--progress", "progress")


@pytest.fixture(autouse=True)
def lesson(tmp_path, monkeypatch):
    """The duck, whose answer is ♦4, and then the long suit: ♦K or ♦Q, and later the other."""
    monkeypatch.chdir(tmp_path)
    write_puzzles("lesson", [made(DUCK), made(LONG_SUIT)])


def train(*typed, options=()):
    done = piped(*TRAIN, *options, input="".join(f"{line}\n" for line in typed))
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split())


def outcomes():
    return [one.outcome for one in Progress("progress").first_tries()]


def at_a_terminal():
    child = on_terminal(*TRAIN, env={"NO_COLOR": "1"})
    child.expect("Your card")
    return child


def say(child, typed, reply):
    child.sendline(typed)
    child.expect_exact(reply)


@pytest.mark.parametrize("cards", [("DQ", "DK"), ("k♦", "qd")], ids=["main line", "alternative"])
def test_right_cards_solve_the_lesson(cards):
    shown = train("D4", *cards)
    assert re.search(r"♦4 is right.* 17\b", shown)
    assert "You make 23." in shown
    assert "solved 2 of 2" in shown
    assert outcomes() == ["solved", "solved"]


def test_a_wrong_card_is_refuted_and_explained_even_at_a_later_turn():
    shown = train("D3", "DQ", "D6")
    assert re.search(r"After ♦3.* 20\b.*♦4", shown)
    assert "20 : 15" in shown
    assert made(DUCK).explanation in shown
    assert re.search(r"After ♦6.* 15\b.*♦K", shown)
    assert outcomes() == ["missed", "missed"]


def test_the_reason_is_that_of_the_card_that_he_played(run):
    puzzle, other = made(LONG_SUIT), Card.D6
    assert puzzle.tempting is not other
    reason = Attempt.begin(puzzle).answer(other).reason
    shown = " ".join(run(*TRAIN, "--ids", puzzle.id, input="D6\n").stdout.split())
    assert ("♦6" in reason, reason in shown, puzzle.explanation in shown) == (True, True, True)
    later = Attempt.begin(puzzle).answer(Card.DQ).answer(other).reason
    shown = " ".join(run(*TRAIN, "--ids", puzzle.id, input="DQ\nD6\n").stdout.split())
    assert (later != reason, later in shown, "♦K" in later) == (True, True, True)
    assert reason not in shown.replace(later, "")


@pytest.mark.parametrize("is_marked", [True, False])
@pytest.mark.parametrize("typed", ["D4", "D3", "show"])
def test_an_answer_that_is_worse_from_its_own_seat_says_so_afterwards(run, is_marked, typed):
    write_puzzles("lesson", [replace(made(DUCK), against_the_odds=is_marked)], force=True)
    question, _, solution = run(*TRAIN, input=f"{typed}\n").stdout.partition("Your card")
    assert ("depends on seeing" in question, "depends on seeing" in solution) == (False, is_marked)


def test_hints_come_in_steps_and_the_puzzle_will_come_back():
    shown = train("hint", "hint", "hint", "hint", "4")
    steps = ["1 of 3.*?duck", "2 of 3.*?diamonds", "3 of 3.*?♦4"]
    assert [len(re.findall(step, shown)) for step in steps] == [1, 1, 2]
    assert "come back" in shown
    assert outcomes() == ["hinted"]


def test_typing_mistakes_and_illegal_cards_are_not_tries():
    shown = train("dimond", "", "CQ", "S3", "D4")
    for words in ("'dimond'", "Which card?", "must follow diamonds", "does not hold ♠3"):
        assert words in shown
    assert outcomes() == ["solved"]


def test_quitting_and_coming_back_goes_on_with_the_next_puzzle():
    assert "You solved 1 of 1" in train("D4", "quit")
    shown = train("DK", "DQ")
    assert (made(DUCK).id in shown, made(LONG_SUIT).id in shown) == (False, True)
    assert "add --again" in train()
    assert outcomes() == ["solved", "solved"]


def test_a_second_try_does_not_count(run):
    run(*TRAIN, input="D3\n")
    shown = run(*TRAIN, "--again", input="D4\nskip\n").stdout
    assert "Only your first try" in shown
    assert "--again" not in shown
    assert outcomes() == ["missed"]


def test_skipping_does_not_count_and_giving_up_does(run):
    assert "Answer: ♦K or ♦Q" in run(*TRAIN, input="skip\nshow\n").stdout
    assert outcomes() == ["missed"]


@pytest.mark.parametrize("leaving", ["skip\n", "quit\n", ""], ids=["skip", "quit", "end of input"])
def test_a_hint_is_remembered_if_he_leaves_and_comes_back(run, leaving):
    run(*TRAIN, input=f"hint\nhint\nhint\n{leaving}")
    run(*TRAIN, "--again", input="D4\n")
    assert outcomes() == ["hinted"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill"])
def test_a_hint_is_remembered_however_the_trainer_is_stopped(run, stop):
    child = at_a_terminal()
    say(child, "hint", "Hint 1 of 3")
    child.kill(stop)
    child.wait()
    run(*TRAIN, "--again", input="D4\n")
    assert outcomes() == ["hinted"]


def test_only_a_first_sitting_points_to_the_course(run):
    shown = [run(*TRAIN, input="D4\n").stdout for _ in range(2)]
    assert ["puzzle learn" in one for one in shown] == [True, False]


def test_rules_gives_the_order_and_the_points_and_is_no_hint(run):
    shown = " ".join(run(*TRAIN, input="rules\nD4\n").stdout.split())
    assert "♠3 ♠2 ♠A ♠K ♠Q ♠J ♠7 ♠6 ♠5 ♠4" in shown
    assert re.search(r"3 \D*ace\D*2 \D*three\D*1 \D*king", shown)
    assert outcomes() == ["solved"]


def test_a_term_is_explained_only_when_it_is_first_met(run):
    shown = [run(*TRAIN, "--again", input="hint\nD4\n").stdout for _ in range(2)]
    meaning = " ".join(new_terms(["duck"], Progress("other"))[0].split())
    assert [" ".join(one.split()).count(meaning) for one in shown] == [1, 0]


def test_under_terziglio_it_names_those_rules_and_counts_as_they_do(run):
    puzzle = next(one for one in shipped("terziglio") if one.level == 1)
    options = ("--rules", "terziglio", "--ids", puzzle.id)
    shown = run("puzzle", "train", *options, input=f"rules\n{puzzle.tempting}\n").stdout
    assert "terziglio rules" in shown
    assert "foster" not in shown
    assert re.search(r"\d+\sthirds", shown)


@pytest.mark.parametrize("target", [1, 35])
@pytest.mark.parametrize("command", [("train",), ("export", "--out", "page.html")])
def test_an_edited_target_is_refused_by_name_and_stops_no_other(run, tmp_path, command, target):
    for puzzle in (made(DUCK), frozen()["exchange"]):
        (tmp_path / "edited").write_text(altered(puzzle, target=target) + "\n")
        done = run("puzzle", command[0], "edited", *command[1:], input="hint\n")
        assert_refused(done, "line 1", puzzle.id, f"target {target}")
    with (tmp_path / "edited").open("a") as file:
        file.write(altered(made(DUCK)))
    done = run("puzzle", command[0], "edited", *command[1:], input="D4\n")
    assert (done.exit_code, "line 1" in done.stderr) == (1, True)
    assert "Solved" in done.stdout or "Wrote 1 puzzle" in done.stdout


def test_q_quits_unless_it_could_be_a_queen(run):
    assert "You are at level 1" in run(*TRAIN, input="q\nD4\n").stdout
    assert outcomes() == []
    assert "Type quit to stop" in run(*TRAIN, input="D4\nq\n").stdout


def test_an_exchange_is_chosen_by_its_number(run):
    exchange = (FROZEN / "puzzles.jsonl", "--ids", frozen()["exchange"].id)
    shown = run("puzzle", "train", *exchange, "--progress", "progress", input="9\n2\n").stdout
    assert "The stock is shown" in " ".join(shown.split())
    assert "from 1 to 4" in shown
    assert "Right: you make 18." in shown
    assert outcomes() == ["solved"]


def test_the_italian_pack_is_read_and_shown(run):
    shown = run(*TRAIN, "--pack", "italian", input="D4\nDC\nDR\n").stdout
    assert "♦" not in shown
    assert outcomes() == ["solved", "solved"]


def test_by_default_the_book_is_used_and_progress_is_kept_in_the_data_folder(run, home):
    selection = ("--rules", "terziglio", "--theme", "duck", "--level", 2, "--count", 1)
    run("puzzle", "train", *selection, input="show\nshow\n")
    (tried,) = Progress(home / "data" / "calabresella" / "progress.sqlite").first_tries()
    assert (tried.level, "duck" in tried.themes) == (2, True)
    assert tried.puzzle in {puzzle.id for puzzle in shipped("terziglio")}


def test_stats_count_by_theme_and_level(run, tmp_path):
    stats = ("puzzle", "stats", "--progress", "progress")
    assert "No results yet" in run(*stats).stdout
    assert not (tmp_path / "progress").exists()
    run(*TRAIN, input="D4\nC2\n")
    results = json.loads(run(*stats, "--json").stdout)
    assert results["levels"][str(made(DUCK).level)]["solved"] == 1
    assert sum(one["tried"] for one in results["levels"].values()) == 2
    assert results["themes"]["duck"] == {"tried": 1, "solved": 1}
    assert "duck 1 1 100%" in " ".join(run(*stats).stdout.split())


@pytest.mark.parametrize("command", ["train", "stats"])
def test_a_file_that_is_not_progress_is_refused_and_kept(run, command, tmp_path):
    before = (tmp_path / "lesson").read_bytes()
    assert_refused(
        run("puzzle", command, "--progress", "lesson"), "lesson", "left as it is", "--progress"
    )
    assert (tmp_path / "lesson").read_bytes() == before


def test_a_bad_line_is_reported_and_the_other_puzzles_are_played(run, tmp_path):
    with (tmp_path / "lesson").open("a") as lesson:
        lesson.write('{"format": 1}\n')
    done = run(*TRAIN, input="D4\n")
    assert (done.exit_code, "line 3" in done.stderr, outcomes()) == (1, True, ["solved"])


def test_at_a_terminal_it_waits_after_each_puzzle_and_offers_a_retry():
    child = at_a_terminal()
    say(child, "D3", "Enter to go on")
    say(child, "retry", "Your card")
    say(child, "D4", "Only your first try")
    say(child, "", made(LONG_SUIT).id)
    child.sendline("quit")
    assert (status_of(child), outcomes()) == (0, ["missed"])


def test_a_kill_loses_only_the_puzzle_in_hand():
    child = at_a_terminal()
    say(child, "D4", "Enter to go on")
    say(child, "", "Your card")
    say(child, "DK", "is right")
    child.kill(signal.SIGKILL)
    child.wait()
    assert made(LONG_SUIT).id in train("DK", "DQ")
    assert outcomes() == ["solved", "solved"]


def test_two_trainers_share_a_file_and_only_the_earlier_try_counts():
    one, other = at_a_terminal(), at_a_terminal()
    say(one, "D3", "Missed")
    say(other, "D4", "Only your first try")
    for child in (one, other):
        child.sendline("quit")
    assert (status_of(one), status_of(other), outcomes()) == (0, 0, ["missed"])


def test_a_puzzle_is_made_of_one_game_of_a_file(run, tmp_path):
    (tmp_path / "evening").write_text(
        "deal: ..2A.A J..76. ..34.Q\ntaken: 8\ndiscard-points: 1\nplay: D2 D7\n\n"
        "deal: ..KQ6.2 2Q...AK ..AJ.Q7\ntaken: 14\ndiscard-points: 1\n"
    )
    make = ("puzzle", "make", "--file", "evening", "--json", "--jobs", 1)
    ids = [json.loads(run(*make, "--game", game).stdout)["id"] for game in (1, 2)]
    assert ids == [made(DUCK).id, made(LONG_SUIT).id]
    assert_refused(run(*make), "--game")
