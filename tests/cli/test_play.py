import json
import signal
from types import SimpleNamespace

import pytest

from calabresella.formats.matches import usual_folder
from tests.terminal import on_terminal, piped, status_of

ENDING = ["play", "..KQ6.2 2Q...AK ..AJ.Q7", "--taken", "14", "--discard-points", "1"]
PLAIN = {"TERM": "dumb"}


def reviewed(run, path):
    return json.loads(run("review", "--file", path, "--json").stdout)


def test_a_game_on_a_terminal_with_slips_hint_and_undo(run, tmp_path):
    game = on_terminal(*ENDING, env=PLAIN)
    for typed, answer in [
        ("D9x", "is not a card"),
        ("S2", "does not hold ♠2"),
        ("undo", "nothing to undo"),
        ("", "which card"),
        ("hint", "best +♦K ♦Q"),
        ("2c", "First wins"),
        ("undo", "Took back ♣2"),
        ("k", "Dealer wins"),
        ("DQ", "must follow clubs"),
        ("", "First wins"),
        ("DQ", "First wins"),
        ("D6", "You matched best play"),
    ]:
        game.expect_exact("> ")
        game.sendline(typed)
        game.expect(answer)
    game.expect_exact("name a file")
    game.sendline(str(tmp_path / "game.txt"))
    assert status_of(game) == 0
    review = reviewed(run, tmp_path / "game.txt")
    assert (review["points"], review["finished"], len(review["plays"])) == (23, True, 12)


def test_the_end_of_a_pipe_stops_the_game_and_saves_it(run, tmp_path):
    done = piped(*ENDING, "--save", tmp_path / "game.txt", input="oops\nS2\nC2\nundo\nC2\n")
    assert (done.returncode, done.stderr) == (0, "")
    plays = reviewed(run, tmp_path / "game.txt")["plays"]
    assert [(play["card"], play["cost"]) for play in plays[:1]] == [("C2", 8)]
    assert len(plays) == 3


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_keep_the_game(run, tmp_path, key, status):
    game = on_terminal(*ENDING, "--save", tmp_path / "game.txt", env=PLAIN)
    game.sendline("C2")
    game.expect_exact("Trick 2, first to lead> ")
    game.sendcontrol(key)
    assert status_of(game) == status
    assert len(reviewed(run, tmp_path / "game.txt")["plays"]) == 3


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_a_closed_terminal_or_a_kill_loses_no_card(run, tmp_path, name):
    game = on_terminal(*ENDING, "--save", tmp_path / "game.txt", env=PLAIN)
    for typed in ("DK", "undo", "C2"):
        game.expect_exact("> ")
        game.sendline(typed)
    game.expect_exact("Trick 2, first to lead> ")
    game.kill(getattr(signal, name))
    game.wait()
    plays = reviewed(run, tmp_path / "game.txt")["plays"]
    assert (plays[0]["card"], len(plays)) == ("C2", 3)


def test_a_file_that_another_has_changed_is_left_and_the_game_is_saved_elsewhere(run, tmp_path):
    path = tmp_path / "game.txt"
    game = on_terminal(*ENDING, "--save", path, "--force", env=PLAIN)
    game.expect_exact("> ")
    path.write_text("mine")
    game.sendline("C2")
    game.sendline("quit")
    assert status_of(game) == 0
    [spare] = usual_folder().iterdir()
    assert (path.read_text(), len(reviewed(run, spare)["plays"])) == ("mine", 3)


def test_save_writes_a_copy_that_undo_leaves_alone(run, tmp_path):
    run(*ENDING, input=f"C2\nsave {tmp_path / 'game.txt'}\nundo\nDK\n")
    assert reviewed(run, tmp_path / "game.txt")["plays"][0]["card"] == "C2"


@pytest.mark.parametrize(
    ("platform", "name", "written"),
    [
        ("linux", "my game.txt", "'my game.txt'"),
        ("win32", "my game.txt", '"my game.txt"'),
        ("win32", "Ugo's&Pia.txt", '"Ugo\'s&Pia.txt"'),
        ("win32", r".\game.txt", r".\game.txt"),
    ],
)
def test_the_printed_command_suits_the_platform(
    run, tmp_path, monkeypatch, platform, name, written
):
    monkeypatch.chdir(tmp_path)
    windows_or_not = SimpleNamespace(platform=platform)
    monkeypatch.setattr("calabresella.cli.play_loop.OpenPlay._play", lambda _: None)
    monkeypatch.setattr("calabresella.cli.prompt.sys", windows_or_not)
    assert run(*ENDING, "--save", name).stdout.endswith(f"--file {written}\n")


def test_the_allies_are_played_against_a_perfect_soloist(run):
    done = run(*ENDING, "--side", "allies", input="quit\nS2\n")
    assert "First leads ♦Q." in done.stdout
    assert done.stdout.endswith("Trick 1, second to play (♠2 ♠Q ♣A ♣K)> quit\n")


def test_a_lone_q_does_not_end_the_game_while_a_queen_may_be_played(run):
    shown = run(*ENDING, input="Q\nDQ\nC2\n").stdout
    assert "type quit to stop, or the whole card: ♦Q." in shown
    assert "Dealer wins ♦Q" in shown
    assert run(*ENDING, input="DQ\nq\nC2\n").stdout.endswith("> q\n")


def test_a_saved_game_goes_on_or_goes_back(run, tmp_path):
    path = tmp_path / "game.txt"
    run(*ENDING, input=f"C2\nsave {path}\nDK\nsave {path}\n")
    assert "Trick 1," not in run("play", "--file", path, input="").stdout
    assert "Trick 1," in run("play", "--file", path, "--from-trick", "1", input="").stdout
    assert len(reviewed(run, path)["plays"]) > 3


def test_a_file_that_exists_is_replaced_only_by_force(run, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("mine")
    refused = run(*ENDING, "--save", path, input="")
    assert (refused.exit_code, refused.stdout, path.read_text()) == (2, "", "mine")
    assert "--force" in refused.stderr
    for forced in ([], ["--force"], ["--force", "--save", tmp_path / "other.txt"]):
        assert "exists" in run(*ENDING, *forced, input=f"save {path}\n").stdout
        assert path.read_text() == "mine"
    assert run(*ENDING, "--save", path, "--force", input="").exit_code == 0
    assert path.read_text().startswith("deal: ")


def test_an_unwritable_folder_is_refused_before_the_game(run, tmp_path):
    done = run(*ENDING, "--save", tmp_path / "absent" / "game.txt", input="")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "cannot write" in done.stderr


def test_italian_cards_are_read_and_printed(run):
    done = run(*ENDING, "--pack", "italian", input="RD\n")
    assert "Dealer wins RD" in done.stdout


def test_the_best_exchange_can_be_made_first(run):
    deal = "32A5.2AJ7.76.24 J7.Q5.3K5.3AK65 K64.K64.2AQJ.QJ"
    words = " ".join(run("play", deal, "--best-exchange", input="").stdout.split())
    assert "The exchange: call ♣3" in words
    assert "the soloist takes 35 points" in words
