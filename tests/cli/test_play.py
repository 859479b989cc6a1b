import json

import pytest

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
    assert "--force" in run(*ENDING, input=f"save {path}\n").stdout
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
