import csv
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.bot.test_card_advice import SAFE_CARD
from tests.cli.advise.conftest import PLAYED, WHOLE, words
from tests.terminal import assert_refused

EXAMPLES = Path(__file__).parents[3] / "examples"
ALLYS = "deal: ? ? QJ5.2QJ.3A5.2QJ\nstock: S4 H6 D4 C7\nfrom: first\ntake: S4\ngive: ?\n"


def test_advice_on_a_card_as_csv_has_a_row_for_each(advise):
    done = advise("--rules terziglio --soloist dealer --play none --samples 2 --csv")
    rows = [*csv.DictReader(done.stdout.splitlines())]
    assert len(rows) == 12
    assert all(float(row["gain"]) == -float(row["payment"]) for row in rows)


def test_only_a_proved_card_wins_every_time(advise_file):
    text = advise_file(SAFE_CARD, "--seat dealer --samples 100").stdout
    assert re.search(r"♥Q\..*proved safe", text)
    assert re.findall(r"^(\S\S) +100%", text, re.MULTILINE) == ["♥Q"]
    assert "♠2" in text.partition("probably lie")[2]


def test_an_ally_is_shown_his_own_figures(advise):
    options = "--rules terziglio --soloist dealer --play none --samples 40"
    best = json.loads(advise(f"{options} --json").stdout)["cards"][0]
    assert best["gain"] > 0 > best["payment"]
    wins = f"{best['own_win_rate']:.0%}".replace("100%", ">99%")
    assert f"{wins} {best['gain']:+.2f}" in words(advise(options))


def test_the_next_card_is_the_same_from_a_whole_record_an_allys_and_the_options(run, tmp_path):
    def advice(*args):
        done = run("advise", *args, "--seat", "dealer", "--samples", 4, "--memory", 8, "--json")
        assert (done.exit_code, done.stderr) == (0, "")
        return json.loads(done.stdout)

    (tmp_path / "whole.txt").write_text(WHOLE + PLAYED)
    (tmp_path / "allys.txt").write_text(ALLYS + PLAYED)
    typed = shlex.split(
        "QJ5.2QJ.3A5.2QJ --soloist 2 --call S3 --from first --stock 'S4 H6 D4 C7' --take S4 "
        "--play 'S7 S3 S5' --play 'S2 SJ SA SK'"
    )
    whole = advice("--file", tmp_path / "whole.txt")
    assert whole == advice("--file", tmp_path / "allys.txt") == advice(*typed)
    (card,) = whole["cards"]
    assert card["card"] == "SQ"
    assert {"points", "payment", "stderr", "win_rate", "behind"} <= set(card)


def test_the_opening_lead_lists_every_card_and_says_that_it_is_an_estimate(advise):
    options = "--rules terziglio --soloist dealer --play none --samples 2"
    assert len(json.loads(advise(f"{options} --json").stdout)["cards"]) == 12
    text = words(advise(options))
    assert re.search(r"Dealer[^.]*soloist[^.]*solo\b[^.]*second[^.]*ally", text)
    assert "estimates" in text


def test_a_void_that_was_shown_is_put_into_words(advise):
    text = words(advise("--rules terziglio --soloist 2 --play 'S3 S4 H4' --samples 2"))
    assert re.search(r"[Dd]ealer has no spades", text)


@pytest.mark.parametrize("game", ["--call S3 --from dealer --give S4", "--rules terziglio"])
def test_a_player_who_gives_his_discard_is_the_soloist(run, game):
    typed = shlex.split(
        f"2J74.AKQ.32.3K6 --seat second {game} --stock 'SK H3 D4 C4' --discard 'C6 S7 C4 D4' "
        "--play C2 --samples 2 --memory 8 --json"
    )
    advice = json.loads(run("advise", *typed).stdout)
    assert (advice["soloist"], "H3" in advice["hand"]) == ("second", True)


def test_a_players_own_record_is_settled_by_its_play(run):
    done = run("advise", "--file", EXAMPLES / "my-game.txt", "--seat", "Bice")
    assert_refused(done, "the game is over")


def test_a_file_in_place_of_the_hand_points_to_its_option(run):
    assert_refused(run("advise", EXAMPLES / "my-game.txt", "--seat", "first"), "--file")
