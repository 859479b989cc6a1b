"""The trainer in a real browser."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from calabresella.game import PACK, Card
from calabresella.puzzles.files import book, safety_book
from calabresella.puzzles.seat.model import Decision
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.progress import Outcome
from calabresella.web.pages.puzzles import solution
from tests.browser import button, in_view, pick, press, sees, settled, touch
from tests.pages import MARKUP, allies_puzzle, branching_puzzle, soloist_puzzle
from tests.puzzles.positions import SOLVER
from tests.web.random_use import cards_in, hit, query, tap, use_at_random

GO_TO = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }"


def seat_puzzle(decision):
    return next(one for one in book("terziglio", "seat") if one.decision == decision)


@pytest.fixture
def first(address):
    """The address of the soloist's puzzle, in which ♦K or ♦Q is right."""
    return f"{address}train?id={soloist_puzzle().id}"


def outcomes(site):
    return [one.outcome for one in site.progress.first_tries()]


def test_a_wrong_card_is_refuted_on_the_table_and_only_the_first_try_counts(page, first, site):
    page.goto(first)
    pick(page, "C2")
    expect(page.locator(".verdict.failed")).to_be_visible()
    expect(button(page, "Replay")).to_be_visible()
    expect(page.locator(".score dd b").first).to_have_text("15")
    sees(page, "0 of 1 solved")
    press(page, "Try again")
    press(page, "Solution")
    sees(page, "Only your first try")
    press(page, "Next card")
    expect(page.locator(".played")).to_have_attribute("data-played", soloist_puzzle().plan[0])
    page.get_by_role("button", name="Why not").click()
    expect(button(page, "Replay")).to_be_visible()
    expect(page.locator(".score dd b").first).to_have_text("15")
    press(page, "Go on")
    sees(page, MARKUP)
    pick(page, "D4")
    sees(page, "1 of 2 solved")
    press(page, "Go on")
    sees(page, "Nothing left for now")
    assert outcomes(site) == ["missed", "solved"]


def test_his_hand_and_the_buttons_stay_in_view(sized, first):
    sized.goto(first)
    press(sized, "Hint")
    in_view(sized, ".step-note", ".seat.bottom", ".dock")
    pick(sized, "C2")
    in_view(sized, ".verdict", ".task .passage", ".seat.bottom", ".steps")


def test_only_the_reviews_of_the_selection_are_counted_and_a_review_counts(page, address, site):
    for puzzle in (allies_puzzle(), safety_book()[0]):
        site.progress.record(puzzle, Outcome.MISSED, datetime.now(UTC) - timedelta(days=9))
    page.goto(f"{address}train")
    sees(page, "1 puzzle to review")
    pick(page, "D4")
    sees(page, "That was a review")
    expect(page.locator("main")).not_to_contain_text(re.compile("to review|not count|Only your"))


@pytest.mark.parametrize("leave", ["Skip", None])
def test_a_hint_counts_although_he_skips_or_reloads(page, address, site, leave):
    page.goto(f"{address}train?id={allies_puzzle().id}")
    press(page, "Hint")
    expect(page.locator(".step-note")).to_be_visible()
    if leave:
        press(page, leave)
    else:
        page.reload()
        pick(page, "D4")
    sees(page, "0 of 1 solved")
    assert outcomes(site) == ["hinted"]


def test_a_safety_puzzle_hides_the_other_hands_until_the_verdict(page, address, site):
    puzzle = next(one for one in safety_book() if len(one.line) < 12 and one.side == "soloist")
    site.puzzles.append(puzzle)
    page.goto(f"{address}train")
    page.get_by_label("Kind").select_option("safety")
    expect(page.locator(".card.back")).to_have_count(len(Attempt.begin(puzzle).unseen.either))
    pick(page, puzzle.tempting)
    expect(page.locator(".verdict.failed")).to_be_visible()
    expect(page.locator(".card.back")).to_have_count(0)


@pytest.mark.parametrize("decision", Decision)
def test_a_seat_puzzle_sends_no_unseen_card_before_the_answer(ask, site, decision):
    def named(reply):
        text = json.dumps(reply.json, ensure_ascii=False)
        text = re.sub(r'"points": {.*?}', "", text)  # What each card of the pack is worth.
        return {card for card in PACK if f'"{card.value}"' in text or card.symbol in text}

    site.puzzles.append(puzzle := seat_puzzle(decision))
    seen = puzzle.seen
    offered = [move for move in puzzle.moves if isinstance(move, Card)]
    known = {
        *seen.dealt,
        *seen.hand,
        *seen.play,
        *(seen.stock or ()),
        seen.call,
        seen.give,
        *offered,
    }
    if decision is Decision.BID:
        assert ask("puzzle", id=puzzle.id).json["sheet"]["board"]["game"].get("soloist") is None
    assert (
        set(seen.hand)
        <= named(ask("puzzle", id=puzzle.id)) | named(ask("hint", id=puzzle.id))
        <= known
    )
    answered = ask("answer", id=puzzle.id, answers=[puzzle.moves.index(puzzle.tempting)])
    assert answered.json["reply"]["verdict"] == "failed"
    assert named(answered) - known


def test_a_puzzle_of_his_own_deck_comes_first_and_then_shows_a_layout(
    phone, address, site, monkeypatch
):
    puzzle = replace(seat_puzzle("bid"), is_own=True)
    site.puzzles.append(book()[0])
    monkeypatch.setattr(type(site.progress), "deck", lambda _: [puzzle])
    phone.goto(f"{address}train")
    sees(phone, "your own games")
    assert set(cards_in(phone, ".hand")) == set(puzzle.seen.hand)
    in_view(phone, ".seat.bottom", ".choice:last-child")
    touch(phone.locator(".choice").nth(puzzle.moves.index(puzzle.tempting)))
    expect(phone.locator(".hand [data-card]")).to_have_count(len(PACK))
    assert outcomes(site) == ["missed"]


def test_a_bad_level_is_named_and_he_can_go_on(page, address):
    page.goto(f"{address}train?level=2.5")
    expect(page.get_by_role("alert")).to_contain_text("'2.5' is not a level")
    page.get_by_role("link", name="Next puzzle").click()
    expect(button(page, "Hint")).to_be_enabled()
    assert "400" in page.faults.pop()


class Tries:
    """What the trainer's page should show: an `Attempt` at one puzzle, and the first tries."""

    def __init__(self, page, site):
        self.page, self.site, self.hinted, self.firsts = page, site, set(), {}
        self.attempt = Attempt.begin(site.puzzles[-1], SOLVER)

    def actions(self):
        if self.attempt.verdict is Verdict.OPEN:
            return [self.play, self.play, self.play, self.hint, self.change]
        return [self.try_again, self.change]

    def play(self, rng):
        settled(self.page)
        attempt, name = self.attempt, self.attempt.puzzle.id
        card = attempt.best if rng.random() < 0.8 else rng.choice(attempt.options)
        tap(self.page, card)
        expect(self.page.locator(f"button[data-card={card}]")).to_have_count(0)
        self.attempt = attempt.answer(card)
        if (verdict := self.attempt.verdict) is not Verdict.OPEN:
            outcome = Outcome.of(solved=verdict is Verdict.SOLVED, hinted=name in self.hinted)
            self.firsts.setdefault(name, outcome)

    def hint(self, _):
        if (name := self.attempt.puzzle.id) not in self.hinted:
            hit(self.page, "Hint")
            expect(self.page.locator(".step-note")).to_be_visible()
            self.hinted.add(name)

    def try_again(self, _):
        hit(self.page, "Try again")
        self.reloaded()

    def change(self, rng):
        """Open another puzzle as Back would, while replies about this one may be on their way."""
        other = rng.choice([one for one in self.site.puzzles if one is not self.attempt.puzzle])
        self.page.evaluate(GO_TO, f"?id={other.id}")
        sees(self.page, other.id)
        self.attempt = Attempt.begin(other, SOLVER)

    def reloaded(self):
        self.attempt = Attempt.begin(self.attempt.puzzle, SOLVER)

    def check(self):
        page, attempt = self.page, self.attempt
        if attempt.verdict is Verdict.OPEN:
            expect(page.locator("button[data-card]")).to_have_count(len(attempt.options))
            assert set(cards_in(page, ".hand")) == set().union(*attempt.position.hands)
        else:
            expect(page.locator(f".verdict.{attempt.verdict}")).to_be_visible()
        assert query(page)["id"] == attempt.puzzle.id
        assert {one.puzzle: one.outcome for one in self.site.progress.first_tries()} == self.firsts


@pytest.mark.slow
def test_random_use_keeps_the_table_the_address_and_the_progress_in_step(page, address, site):
    site.puzzles.append(puzzle := branching_puzzle())
    use_at_random(page, f"{address}train?id={puzzle.id}", Tries(page, site), seed=1, rounds=20)


@pytest.mark.slow
def test_a_solution_draws_its_marks_and_branches_and_waits_at_a_later_only_move(
    page, address, site
):
    def has_all(line):
        return line.notes and line.marks and line.label != "Solution"

    puzzles = (one for one in book("britannica") if one.kind == "play" and len(one.line) < 13)
    puzzle = next(one for one in puzzles if has_all(solution(one, SOLVER).lines[0]))
    first, second, *_ = solution(puzzle, SOLVER).lines
    site.puzzles.append(puzzle)
    page.goto(f"{address}train?id={puzzle.id}")
    press(page, "Solution")
    for mark in first.marks:
        expect(page.locator(f".{mark.kind}[data-card={mark.cards[0].value}]")).to_be_visible()

    press(page, "Play it out")
    expect(page.locator(".step-note")).to_be_visible()
    only_move = first.moves[min(first.notes)]
    expect(page.locator(f".to-play [data-card={only_move.card.value}]")).to_be_visible()
    expect(button(page, "Play it out")).to_be_visible()

    page.locator(".lines button").nth(1).click()
    at = next(at for at, move in enumerate(second.moves) if move.card != first.moves[at].card)
    page.locator(".tricks button").nth(at).click()
    expect(page.locator(f"[data-played={second.moves[at].card.value}]")).to_be_visible()
