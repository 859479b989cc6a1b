import json
import re
import signal
from dataclasses import replace
from pathlib import Path

import pytest

from calabresella.bot.bots import Bot, Strength
from calabresella.bot.match import BotMatch
from calabresella.formats.matches import match_paths, usual_folder
from calabresella.game import Deal, GameState, Record, Seat
from calabresella.game.state import play_out
from calabresella.training.progress import Progress
from calabresella.views.data.match import match_text, parse_match
from tests.terminal import assert_refused, on_terminal, status_of

QUICK = ["--jobs", "1", "--memory", "16"]
MATCH = ["play", "--bots", "beginner", "--seed", "1", *QUICK]
PLAIN = {"TERM": "dumb"}
GAME = [
    *("3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ", "--soloist", "second"),
    *("--call", "S3", "--give", "C4", "--discard", "S6 H6 D4 C7"),
]


def saved(path=None):
    return parse_match(Path(path or match_paths(usual_folder())[0]).read_text())


def say(game, typed, answer=""):
    game.sendline(typed)
    game.expect(answer)
    game.expect_exact("> ")


def play_on(game, moves=99):
    """Make a beginner's moves, to the end of the deal."""
    while moves and not (match := saved()).is_deal_over:
        move, moves = Bot(strength=Strength.BEGINNER).choose(match.observation), moves - 1
        game.sendline(move if isinstance(move, str) else " ".join(move))
        game.expect(["> ", "The match is over"])
        assert "Sorry" not in game.before


def test_a_whole_match_on_a_terminal_with_slips_and_a_kill(run, tmp_path):
    game = on_terminal(*MATCH, "--rules", "terziglio", "--deals", 2, env=PLAIN)
    game.expect_exact("Your bid (pass, chiamo, solo or solissimo)> ")
    say(game, "play", r"first cannot say play \(may say pass, chiamo")
    say(game, "double", "is not a bid")
    say(game, "hint", "Hint: ")
    say(game, "solo", "You are the soloist, in solo")
    say(game, "S4 S4", "Sorry")
    play_on(game, 1)
    say(game, "D9x", "is not a card")
    unheld = saved().state.position.hand(saved().seat.after())[0]
    say(game, unheld, "does not hold")
    play_on(game)
    assert "Your play, estimated from what you could see" in game.before
    first = saved()
    assert re.search(rf"Total +{re.escape(f'{first.score[0]:+}')} ", game.before)
    say(game, f"export {tmp_path / 'games.txt'}", "Written")
    say(game, "more", "You may also type retry, seen, score")
    say(game, "", "Deal 2 of 2: you are dealer")
    play_on(game, 3)
    before_the_kill = saved()
    game.kill(signal.SIGKILL)
    game.wait()

    game = on_terminal("play", "--resume", *QUICK, env=PLAIN)
    game.expect_exact("Deal 2 of 2: you are dealer")
    game.expect_exact("> ")
    assert saved() == before_the_kill
    play_on(game)
    game.sendline("")
    assert status_of(game) == 0
    assert (saved().is_over, saved().finished[0], sum(saved().score)) == (
        True,
        first.state,
        0,
    )
    exported = json.loads(run("solve", "--file", tmp_path / "games.txt", "--json").stdout)
    assert exported["payment"] == first.state.result.payment


def test_a_match_is_saved_where_he_says_and_goes_on_from_there(run, tmp_path):
    path = tmp_path / "match.json"
    done = run(*MATCH, "--save", path, input="play\nquit\n")
    assert done.stdout.endswith(f"Saved. To go on: calabresella play --file {path}\n")
    again = run("play", "--file", path, *QUICK, input="none\n").stdout
    assert "You say play." in again
    assert saved(path).state.moves == ("play", "none")
    assert_refused(run(*MATCH, "--save", path, input=""), "exists", "--force")
    assert_refused(run("play", "--file", path, "--bots", "club", input=""), "--bots")
    path.write_text(path.read_text()[:-9])
    assert_refused(run("play", "--file", path, input=""), "match.json", "damaged")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_match_is_known_however_an_editor_saved_it(run, tmp_path, encoding):
    path = tmp_path / "match.json"
    run(*MATCH, "--save", path, input="play\n")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True), encoding)
    assert_refused(run("review", "--file", path), "match.json", "no deal of this match")
    same_file = f"{tmp_path}/./match.json"
    assert run("play", "--file", path, "--save", same_file, input="none\n").exit_code == 0
    assert saved(path).state.moves == ("play", "none")


def test_the_deals_of_a_finished_match_can_be_exported(run, tmp_path, monkeypatch):
    monkeypatch.setattr("calabresella.cli.play_loop.BotPlay._review", lambda _: None)
    game = play_out(
        BotMatch().after("play").state, dict.fromkeys(Seat, Bot(strength=Strength.BEGINNER))
    )
    (tmp_path / "match.json").write_text(match_text(BotMatch(length=1, played=(game,))))
    run("play", "--file", tmp_path / "match.json", input=f"export {tmp_path / 'games.txt'}\n")
    assert (tmp_path / "games.txt").read_text() == str(
        replace(game.record, players=("Player", "Bot 1", "Bot 2"))
    )


@pytest.mark.parametrize(
    ("rules", "next_player"), [("foster", "On your left"), ("terziglio", "On your right")]
)
def test_the_score_seats_the_bots_as_the_play_goes_round(run, rules, next_player):
    assert re.search(f"You +{next_player}", run(*MATCH, "--rules", rules, input="score\n").stdout)


@pytest.mark.parametrize("saves", [False, True])
def test_force_does_not_let_a_second_run_roll_a_match_back(run, tmp_path, saves):
    path = tmp_path / "match.json"
    run(*MATCH, "--save", path, input="")
    forced = ["--force", *(["--save", path] if saves else [])]
    late = on_terminal("play", "--file", path, *forced, *QUICK, env=PLAIN)
    late.expect_exact("> ")
    run("play", "--file", path, *QUICK, input="play\nnone\n")
    say(late, "play", "changed elsewhere")
    say(late, "C3")
    late.kill(signal.SIGKILL)
    late.wait()
    assert saved(path).state.moves == ("play", "none")
    assert saved().state.moves == ("play", "C3")


@pytest.mark.parametrize("command", ["save", "export"])
def test_force_covers_no_other_file(run, tmp_path, monkeypatch, command):
    monkeypatch.setattr("calabresella.cli.play_loop.BotPlay._review", lambda _: None)
    game = play_out(
        BotMatch().after("play").state, dict.fromkeys(Seat, Bot(strength=Strength.BEGINNER))
    )
    old, new, notes = (tmp_path / name for name in ("old.json", "new.json", "notes.txt"))
    old.write_text(match_text(BotMatch(length=1, played=(game,))))
    new.write_text("mine")
    notes.write_text("mine")
    done = run("play", "--file", old, "--save", new, "--force", input=f"{command} {notes}\n")
    assert "exists" in done.stdout
    assert (notes.read_text(), saved(new)) == ("mine", saved(old))


@pytest.mark.parametrize("damage", [b"", b'{"match": 1, "ru', b'{"match": 9}', bytes(range(256))])
def test_a_damaged_match_hides_no_other(run, damage):
    run(*MATCH, input="play\n")
    [good] = match_paths(usual_folder())
    (usual_folder() / "broken.json").write_bytes(damage)
    (usual_folder() / "folder.json").mkdir()
    shown = run("play", "--resume", *QUICK, input="none\n").stdout
    assert "broken.json" in shown
    assert "folder.json" in shown
    assert saved(good).state.moves == ("play", "none")
    assert (usual_folder() / "broken.json").read_bytes() == damage


def test_a_match_that_is_left_before_his_first_move_is_not_saved(run):
    assert "First " in run(*MATCH, "--seat", "dealer", input="").stdout
    assert match_paths(usual_folder()) == []


def test_a_match_of_format_1_opens_whole(run, tmp_path):
    sample = Path(__file__).parent / "format_1" / "match.json"
    (tmp_path / "old.json").write_bytes(sample.read_bytes())
    run("play", "--file", tmp_path / "old.json", "--save", tmp_path / "new.json", input="")
    assert (tmp_path / "new.json").read_text() == sample.read_text()


@pytest.mark.parametrize(
    ("typed", "call", "give", "next_choice"),
    [
        ("", None, None, "Your call"),
        ("none\n", "none", None, "Put out"),
        ("S3\n", "S3", None, "Give first"),
        ("S3\nC4\n", "S3", "C4", "Put out"),
    ],
)
def test_one_deal_is_saved_and_goes_on_in_the_middle_of_the_exchange(
    run, tmp_path, typed, call, give, next_choice
):
    path = tmp_path / "game.txt"
    shown = run("play", *GAME[:3], "--hidden", "--save", path, *QUICK, input=typed).stdout
    record = Record.parse(path.read_text())
    assert (record.call, record.give) == (call, give)
    command = shown.splitlines()[-1].partition("calabresella ")[2]
    assert run(*command.split(), *QUICK, input="").stdout.splitlines()[-1].startswith(next_choice)


def test_a_give_that_is_shown_is_told_to_the_third_player(run, tmp_path):
    (tmp_path / "club.toml").write_text("give_shown = true")
    options = ["--rules", tmp_path / "club.toml", "--hidden", "--seat", "dealer"]
    shown = run("play", *GAME, *options, "--bots", "beginner", *QUICK, input="").stdout
    assert "gives first ♣4" in shown


def test_one_deal_keeps_its_players_names(run, tmp_path):
    given, path = tmp_path / "given.txt", tmp_path / "game.txt"
    given.write_text(f"deal: {GAME[0]}\nplayers: Anna, Bice, Carlo\nsoloist: second")
    options = ["--hidden", "--seat", "Carlo", "--bots", "beginner", "--save", path]
    run("play", "--file", given, *options, *QUICK, input="")
    record = Record.parse(path.read_text())
    assert (record.players, len(record.play)) == (("Anna", "Bice", "Carlo"), 2)


def test_a_match_that_cannot_be_saved_goes_on_and_is_printed(run, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(
        "calabresella.formats.matches.usual_folder", lambda: tmp_path / "file" / "matches"
    )
    shown = run(*MATCH, input="play\nnone\n").stdout
    assert shown.count("cannot write") == 1
    assert parse_match(shown[shown.index('{"match"') :]).state.moves == ("play", "none")


def test_one_seat_of_a_given_deal_shows_no_other_hand(run, tmp_path):
    options = ["--hidden", "--seat", "dealer", "--bots", "beginner", "--save", tmp_path / "g.txt"]
    shown = run("play", *GAME, *options, *QUICK, input="seen\nquit\n").stdout
    assert "Second calls ♠3, and first hands it over." in shown
    played = re.findall(r"(?:leads|plays) (..)\.", shown)
    assert len(played) == 2
    own = {
        suit + rank
        for suit, ranks in zip("♠♥♦♣", ["QJ5", "2QJ", "3A5", "2QJ"], strict=True)
        for rank in ranks
    }
    assert set(re.findall(r"[♠♥♦♣]\w", shown)) <= {"♠3", "♠4", "♥6", "♦4", "♣7", *played, *own}
    assert len(re.findall(r"^♠ ", shown, re.MULTILINE)) == shown.count("♠ ") == 1
    assert "discard: S6 H6 D4 C7" in (tmp_path / "g.txt").read_text()


def test_one_game_of_a_file_is_played(run, tmp_path):
    (tmp_path / "two.txt").write_text("..KQ6.2 2Q...AK ..AJ.Q7\n3... 2... A...\n")
    shown = run("play", "--file", tmp_path / "two.txt", "--game", 2, input="\n").stdout
    assert "First wins ♠3 ♠2 ♠A" in shown


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        (["--resume"], ["no match"]),
        (["--save", ""], ["not a file's name"]),
        (["--bots", "master"], ["master", "expert"]),
        (["--soloist", "second"], ["no deal", "--soloist"]),
        (["--side", "allies"], ["no deal", "--side"]),
        ([*GAME, "--seat", "first"], ["--hidden", "--seat"]),
        ([*GAME, "--hidden", "--side", "allies"], ["--side"]),
        ([*GAME, "--hidden", "--deals", "2"], ["--deals"]),
        ([*GAME, "--resume"], ["no deal"]),
        (["3... 2... A...", "--hidden"], ["ending"]),
    ],
)
def test_options_that_make_no_sense_together_are_refused(run, options, needed):
    assert_refused(run("play", *options, input=""), *needed)


def test_an_error_enters_his_deck_and_is_tried_again_without_changing_the_score(run, tmp_path):
    strong = GameState(Deal.parse("32AKQ.32A.32.32 J76.KQJ.J76.J76 54.765.AKQ.AKQ5"))
    passed = BotMatch(played=(strong,)).after("pass").after("pass").after("pass")
    path = tmp_path / "match.json"
    path.write_text(match_text(passed))
    shown = run("play", "--file", path, *QUICK, input="retry 2\nretry 1\nplay\n").stdout
    assert "no error 2" in shown
    assert (saved(path).state.moves, saved(path).played) == (("play",), passed.played)
    assert [puzzle.tempting for puzzle in Progress().deck()] == ["pass"]


def test_an_error_is_tried_again_at_once_and_the_deal_stays_as_it_was_played(run, tmp_path):
    weak = GameState(Deal.parse("54.765.J76.KQJ7 32AKQ.32A.32.54 J76.KQJ.AKQ.32A"))
    path = tmp_path / "match.json"
    path.write_text(match_text(BotMatch(played=(weak,))))
    shown = run("play", "--file", path, *QUICK, input="undo\nplay\nundo\nsolo\npass\n").stdout
    assert re.search(
        r"(?s)no choice.*error to say play.*Sorry.*no clear error to pass.*Your call", shown
    )
    assert saved(path).state.moves == ("play",)
    assert "only in a match" in run("play", *GAME, "--hidden", *QUICK, input="undo\n").stdout


def test_the_deals_of_the_day_go_on_where_they_were_left(run):
    run("play", "--daily", *QUICK, input="play\n")
    assert "You say play." in run("play", "--daily", *QUICK, input="").stdout
    assert len(match_paths(usual_folder())) == 1
    assert_refused(run("play", "--daily", "--seed", "1", input=""), "--seed")
