"""What an exported page holds, against plain minimax, and how large it can be."""

import dataclasses
import json

import pytest
from msgspec.structs import replace

from calabresella.game import Card, InputError, Pack
from calabresella.puzzles.files import safety_book, write_puzzles
from calabresella.puzzles.proving.prover import small_solver
from calabresella.training.attempt import Attempt
from calabresella.web.pages import export as html_export
from calabresella.web.pages.export import export_page, exported
from tests import oracle
from tests.pages import (
    SAMPLES,
    allies_puzzle,
    branching_puzzle,
    exchange_puzzle,
    page_data,
    soloist_puzzle,
    unpacked,
)
from tests.puzzles.positions import shipped
from tests.terminal import assert_refused
from tests.web.test_trainer_page import seat_puzzle


def export(puzzle):
    return exported(small_solver(), puzzle, Pack.FRENCH)


def moves_of(reply):
    """The cards that a right answer adds, or the whole line with which a try ends."""
    return reply.get("moves") or reply["lines"][0]["moves"]


def judged_rightly(puzzle, branches):
    """Follow every answer that the page offers, and give the messages that end a line."""
    nodes, endings = unpacked(branches), set()
    reached, waiting = {0: puzzle.position}, [0]
    while waiting:
        node, position = nodes[waiting[-1]], reached[waiting.pop()]
        values = oracle.card_values(position)
        cards = node["decision"]["cards"]
        assert set(cards) == set(values)
        for card, reply, number in zip(cards, node["replies"], node["leads_to"], strict=True):
            wins = puzzle.goal.is_met(values[Card(card)])
            played = [Card(move["card"]) for move in moves_of(reply)]
            after = (position if "moves" in reply else puzzle.position).play(played)
            assert (card in played, reply["verdict"] != "failed") == (True, wins)
            if reply["verdict"] != "open":
                assert (after.is_over, puzzle.goal.is_met(after.taken)) == (True, wins)
                endings.add(reply["message"])
            elif number in reached:
                assert reached[number] == after
            else:
                reached[number] = after
                waiting.append(number)
    assert len(reached) == len(nodes)
    return endings


@pytest.mark.parametrize("puzzle", [soloist_puzzle, allies_puzzle, branching_puzzle])
def test_every_winning_card_is_accepted_and_every_other_refuted(puzzle):
    whole = export(puzzle())
    endings = judged_rightly(puzzle(), whole.branches)
    assert whole.complete
    assert not any("played for you" in message for message in endings)


@pytest.mark.parametrize(("limit", "size"), [("MOST_DECISIONS", 6), ("MOST_BYTES", 2000)])
def test_beyond_its_limit_a_page_still_judges_rightly_and_plays_the_rest(monkeypatch, limit, size):
    monkeypatch.setattr(html_export, limit, size)
    cut = export(branching_puzzle())
    assert not cut.complete
    assert len(cut.branches) <= html_export.MOST_BYTES
    assert len(unpacked(cut.branches)) <= html_export.MOST_DECISIONS
    endings = judged_rightly(branching_puzzle(), cut.branches)
    assert any("played for you" in message for message in endings)


def test_each_exchange_on_offer_is_played_out_to_its_verdict_and_told_its_score():
    puzzle = exchange_puzzle()
    [node] = unpacked(export(puzzle).branches)
    for choice, reply in zip(puzzle.choices, node["replies"], strict=True):
        assert len(moves_of(reply)) == 36
        score = moves_of(reply)[-1]["score"][0]
        assert (score >= puzzle.target) is (choice in puzzle.answers)
        assert f" {score}" in reply["message"]
        assert (reply["verdict"] == "solved") is (choice in puzzle.answers)


def test_a_hundred_puzzles_of_twelve_tricks_at_the_limit_fit_in_3_mb():
    largest = replace(export(exchange_puzzle()), branches="A" * html_export.MOST_BYTES)
    assert len(export_page([largest] * 100, "Puzzles", Pack.ITALIAN).encode()) < 3_000_000


def test_the_command_selects_and_gives_the_same_page_on_any_number_of_jobs(run, tmp_path):
    ids = [branching_puzzle().id, exchange_puzzle().id]
    pages = [tmp_path / "one.html", tmp_path / "two.html"]
    for jobs, out in enumerate(pages, 1):
        done = run(
            "puzzle", "export", SAMPLES, "--ids", ",".join(ids), "--jobs", jobs, "--out", out
        )
        assert "Wrote 2 puzzles" in done.stdout
    one, two = (out.read_text("utf-8") for out in pages)
    assert one == two
    assert [puzzle["sheet"]["id"] for puzzle in page_data(one, "puzzle")] == ids


def test_the_samples_are_sound_puzzles(run):
    assert run("puzzle", "check", SAMPLES).exit_code == 0


def test_the_shipped_book_is_the_default(run, tmp_path):
    run("puzzle", "export", "--level", 1, "--count", 2, "--out", tmp_path / "page.html")
    puzzles = page_data((tmp_path / "page.html").read_text("utf-8"), "puzzle")
    assert [puzzle["sheet"]["level"] for puzzle in puzzles] == [1, 1]


def test_a_safety_puzzle_is_exported_without_the_unseen_cards_and_with_every_safe_card():
    puzzle = next(one for one in safety_book() if len(one.line) < 12)
    page, either = export(puzzle), set(Attempt.begin(puzzle).unseen.either)
    assert either.isdisjoint(
        card for hand in page.sheet.board.start.hands.values() for card in hand
    )
    first, *_ = nodes = unpacked(page.branches)
    replies = zip(first["decision"]["cards"], first["replies"], strict=True)
    assert {card for card, reply in replies if reply["verdict"] != "failed"} == set(puzzle.answers)
    assert all(
        ("lines" in one) is (one["verdict"] != "open") for node in nodes for one in node["replies"]
    )


def test_an_answer_against_the_odds_is_marked():
    marked = dataclasses.replace(soloist_puzzle(), against_the_odds=True)
    assert "seeing all the cards" in export(marked).solution.remarks[0]
    assert "seeing all" not in " ".join(export(soloist_puzzle()).solution.remarks)


def test_a_puzzle_whose_target_was_edited_is_refused_by_name():
    edited = dataclasses.replace(soloist_puzzle(), target=30)
    with pytest.raises(InputError, match=edited.id):
        export(edited)


def test_homework_holds_nothing_but_its_questions_and_the_key_has_the_answers(run, tmp_path):
    puzzles = [
        allies_puzzle(),
        soloist_puzzle(),
        exchange_puzzle(),
        safety_book()[0],
        seat_puzzle("card"),
    ]
    write_puzzles(tmp_path / "set.jsonl", puzzles)
    page, key = tmp_path / "page.html", tmp_path / "key.html"
    run("puzzle", "export", tmp_path / "set.jsonl", "--examples", 1, "--key", key, "--out", page)
    html = page.read_text("utf-8")
    example, *homework = page_data(html, "puzzle")
    answers = page_data(key.read_text("utf-8"), "puzzle")
    assert example["solution"]["text"]
    for puzzle, asked, answered in zip(puzzles[1:], homework, answers, strict=True):
        assert set(asked) == {"sheet"}
        assert not asked["sheet"]["decision"].get("hints")
        assert puzzle.id not in html
        assert json.dumps(answered["solution"]["text"])[1:30] not in html


def test_worked_examples_of_one_theme_get_its_introduction_unless_the_teacher_has_one(
    run, tmp_path
):
    def introduction(*more):
        out = tmp_path / "page.html"
        run("puzzle", "export", "--ids", duck.id, *more, "--force", "--out", out)
        return page_data(out.read_text("utf-8"), "set")[0]["introduction"]

    duck = next(one for one in shipped("britannica") if one.themes[:1] == ("duck",))
    assert "held back" in introduction("--examples", 1)
    assert introduction("--examples", 1, "--intro", "Ciao") == "Ciao"
    assert introduction() == ""


@pytest.mark.parametrize(
    ("more", "word"),
    [
        (["--examples", 3], "too many"),
        (["--examples", 2, "--key", "key.html"], "too many"),
        (["--key", "./page.html"], "same file"),
        (["--key", "old.html"], "exists"),
    ],
)
def test_a_set_that_cannot_be_made_writes_nothing(run, tmp_path, monkeypatch, more, word):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.html").write_text("old")
    assert_refused(run("puzzle", "export", SAMPLES, *more, "--out", "page.html"), word)
    assert [(file.name, file.read_text()) for file in tmp_path.glob("*.html")] == [
        ("old.html", "old")
    ]
