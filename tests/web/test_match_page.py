"""A match, the deals of the day and the coach, in a real browser."""

from datetime import date
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from calabresella import (
    BRITANNICA,
    TERZIGLIO,
    Bot,
    BotMatch,
    Deal,
    GameState,
    Hand,
    Stage,
    Strength,
)
from calabresella.formats.matches import match_paths, usual_folder
from calabresella.views.data.match import match_text, parse_match
from tests.browser import button, heading, in_view, pick, press, sees, until
from tests.pages import QUICK_DEAL
from tests.web.random_use import cards_in, hit, query, tap, use_at_random


def open_match(page, address, tmp_path, deal=QUICK_DEAL, rules=BRITANNICA):
    played = (GameState(Deal.parse(deal), rules),)
    match = BotMatch(rules, strength=Strength.BEGINNER, played=played)
    (tmp_path / "match.json").write_text(match_text(match))
    page.goto(f"{address}match")
    page.get_by_label("Open a saved match").set_input_files(tmp_path / "match.json")


def test_a_match_takes_a_bid_and_an_exchange_and_survives_a_reload(sized, address, tmp_path):
    open_match(sized, address, tmp_path)
    press(sized, "Hint")
    sees(sized, "Hint: say play.")
    press(sized, "Play")
    press(sized, "three of diamonds")
    pick(sized, "S7")
    press(sized, "Done")
    sees(sized, "Put out 1 to 4 cards")
    pick(sized, "HK")
    press(sized, "Done")
    sees(sized, "Take 1 card of")
    in_view(sized, ".table", ".dock")
    sized.reload()
    pick(sized, "S4")
    press(sized, "Done")
    pick(sized, "S3")
    sees(sized, "Trick 2, your lead")
    in_view(sized, ".table", ".dock")
    expect(sized.locator(".card.back")).to_have_count(22)


def test_an_ally_is_told_the_whole_exchange_at_his_first_turn(phone, address, tmp_path):
    strong, *weak = QUICK_DEAL.split()
    open_match(phone, address, tmp_path, " ".join([weak[0], strong, weak[1]]))
    press(phone, "Pass")
    comment = phone.locator(".comment")
    expect(comment).to_contain_text("Trick 1, your lead")
    for told in ("Second says play.", "Second calls", "The stock is"):
        expect(comment).to_contain_text(told)
    in_view(phone, ".table", ".dock")
    pick(phone, phone.locator("button[data-card]").first.get_attribute("data-card"))
    expect(comment).not_to_contain_text("Second says play.")


def test_a_damaged_match_is_named_beside_the_one_that_opens(page, address, site, tmp_path):
    broken = site.progress.path.parent / "matches" / "broken.json"
    broken.parent.mkdir(exist_ok=True)
    broken.write_text("{")
    page.goto(f"{address}match")
    sees(page, "broken.json")
    open_match(page, address, tmp_path)
    expect(button(page, "Hint")).to_be_enabled()
    broken.write_text("{")
    page.goto(f"{address}match")
    press(page, "Your other matches")
    sees(page, "broken.json")


def test_a_hint_that_fails_can_be_asked_for_again(page, address, tmp_path):
    open_match(page, address, tmp_path)
    page.route("**/api/match-hint*", lambda route: route.abort(), times=1)
    press(page, "Hint")
    expect(page.get_by_role("alert")).not_to_be_empty()
    page.faults.clear()
    assert button(page, "Hint").is_enabled()


def test_on_a_phone_he_sees_his_hand_while_he_calls_from_the_pack(phone, address, tmp_path):
    open_match(phone, address, tmp_path, rules=TERZIGLIO)
    press(phone, "Chiamo")
    sees(phone, "Call a card that you lack")
    in_view(phone, ".pack", ".seat.bottom", ".dock")


def test_an_earlier_match_is_taken_up_again(page, address, tmp_path):
    open_match(page, address, tmp_path)
    press(page, "Play")
    sees(page, "Your call")
    press(page, "Start a match")
    press(page, "Your other matches")
    page.locator(".matches a").click()
    sees(page, "Your call")


@pytest.mark.slow
def test_a_deal_of_a_match_is_played_out_scored_and_reviewed(page, address, tmp_path):
    open_match(page, address, tmp_path)
    for name, card in [("Play", None), ("No call", None), ("Done", "HK"), ("Done", "S4")]:
        pick(page, *filter(None, [card]))
        press(page, name)
    for trick in range(1, 13):
        sees(page, f"Trick {trick}, your")
        pick(page, page.locator("button[data-card]").first.get_attribute("data-card"))
    sees(page, "First took")
    expect(page.locator(".comment h2")).to_contain_text("You win")
    page.get_by_role("link", name="Review this deal").click()
    expect(heading(page, "The result")).to_be_visible()
    page.go_back()
    press(page, "Next deal")
    sees(page, "Deal 2, britannica")


def finished_match(deals, rules=BRITANNICA, day=None):
    """A match that a beginner has played for so many deals."""
    match = BotMatch.daily(day, rules) if day else BotMatch(rules, 1, Strength.CLUB)
    while len(match.finished) < deals:
        if match.is_deal_over:
            match = match.next_deal()
        elif match.is_players_turn:
            match = match.after(Bot(strength="beginner").choose(match.observation))
        else:
            match = match.after(match.reply())
    return match


def stored(match, name="old"):
    usual_folder().mkdir(parents=True, exist_ok=True)
    (path := usual_folder() / f"{name}.json").write_text(match_text(match))
    return path


def test_the_chiamo_give_has_a_large_target_and_waits_for_a_confirmation(phone, address, tmp_path):
    open_match(phone, address, tmp_path, rules=TERZIGLIO)
    press(phone, "Chiamo")
    pick(phone, "D3")
    press(phone, "Done")
    sees(phone, "a card for")
    boxes = [card.bounding_box() for card in phone.locator(".bottom button[data-card]").all()]
    lefts = sorted({round(box["x"]) for box in boxes if box["y"] == boxes[0]["y"]})
    assert min(right - left for left, right in pairwise(lefts)) >= 36
    assert phone.locator(".stock button").first.bounding_box()["width"] >= 36
    pick(phone, "HK", "S7")
    assert parse_match(match_paths(usual_folder())[0].read_text()).state.give is None
    press(phone, "Done")
    sees(phone, "Discard 4 cards")
    assert parse_match(match_paths(usual_folder())[0].read_text()).state.give == "S7"


def test_sideways_his_hand_is_in_sight_while_he_bids(sideways, address, tmp_path):
    open_match(sideways, address, tmp_path, rules=TERZIGLIO)
    sees(sideways, "What do you bid")
    in_view(sideways, ".seat.bottom", ".controls")


@pytest.mark.slow
def test_the_whole_score_shows_and_an_earlier_deal_is_reviewed_from_his_seat(page, address):
    match = finished_match(9)
    stored(match.next_deal())
    page.goto(f"{address}match")
    expect(page.locator(".gains tbody tr")).to_have_count(10)
    page.get_by_role("link", name="Deal 2", exact=True).click()
    page.get_by_role("link", name="Review this deal").click()
    expect(heading(page, "The result")).to_be_visible()
    expect(page.locator(".seat.bottom")).to_have_attribute("data-seat", match.seat_in(2))
    expect(page.locator(".seat .you")).to_have_count(1)
    expect(page.locator(".seat.bottom .you")).to_be_visible()


@pytest.mark.slow
def test_the_coach_leads_to_an_error_which_is_tried_again_and_the_score_stays(page, address):
    path = stored(match := finished_match(2))
    page.goto(f"{address}coach")
    sees(page, "too few to grade")
    page.locator(".leak li a").first.click()
    button(page, "Try again").first.click()
    expect(button(page, "Hint")).to_be_enabled()
    page.reload()
    sees(page, "A second try")
    assert parse_match(path.read_text()).without_retry() == match
    press(page, "Back to the match")
    expect(button(page, "Next deal")).to_be_visible()
    assert parse_match(path.read_text()) == match


def test_the_coach_follows_a_name_in_a_file(page, address, tmp_path):
    game = f"deal: {QUICK_DEAL}\nplayers: Anna, Bice, Carlo\nauction: pass pass pass\n"
    (tmp_path / "club.txt").write_text(game)
    page.goto(f"{address}coach")
    page.get_by_label("Open a file").set_input_files(tmp_path / "club.txt")
    sees(page, "Bidding too low")
    page.get_by_label("Player").select_option("Bice")
    sees(page, "No clear error")


@pytest.mark.slow
def test_the_deals_of_the_day_end_beside_the_expert_with_a_line_to_share(page, address):
    match = finished_match(5, day=date.today())
    stored(match, f"{match.day}-daily-britannica")
    page.goto(f"{address}daily")
    sees(page, "The expert in your seat")
    expect(page.locator(".shared")).to_contain_text(str(match.day))
    expect(button(page, "Next deal")).to_have_count(0)


class MatchModel:
    """The match that the page should show, if every tap counts once and the bots answer."""

    def __init__(self, page, match):
        self.page, self.match, self.path, self.past = page, match, stored(match), None

    def actions(self):
        if self.past:
            return [self.come_back]
        if self.match.is_players_turn:
            return [*[self.move] * 6, self.hint, self.look_back]
        return [self.come_back] if self.match.retry else [self.next_deal, self.look_back]

    def reloaded(self):
        pass

    def go_to(self, match):
        while not (match.is_players_turn or match.is_deal_over):
            match = match.after(match.reply())
        self.match = match

    def move(self, rng):
        self.check()
        seen = self.match.observation
        move = rng.choice(seen.legal_moves)
        if seen.stage is Stage.AUCTION:
            hit(self.page, move.capitalize())
        elif seen.stage is Stage.PLAY:
            # The second tap comes before the reply, and must not play another card.
            self.page.locator(f"button[data-card={move}]").evaluate(
                "card => (card.click(), document.querySelector('button[data-card]').click())"
            )
        else:
            for card in move if isinstance(move, Hand) else [move]:
                tap(self.page, card)
            hit(self.page, "Done")
        self.go_to(self.match.after(move))

    def hint(self, _):
        self.check()
        hit(self.page, "Hint")

    def next_deal(self, _):
        self.check()
        hit(self.page, "Next deal")
        self.go_to(self.match.next_deal())

    def look_back(self, rng):
        self.check()
        self.past = rng.randint(1, len(self.match.finished))
        self.page.get_by_role("link", name=f"Deal {self.past}", exact=True).dispatch_event("click")

    def come_back(self, _):
        self.check()
        hit(self.page, "Back to the match")
        self.match, self.past = self.match if self.past else self.match.without_retry(), None

    def check(self):
        match, page = self.match, self.page
        game = match.played[self.past - 1] if self.past else match.state
        seat = match.seat_in(self.past) if self.past else match.seat
        seen = game.seen_by(seat)
        hand = set(seen.hand if game.to_act or not game.play else seen.before(0).hand)

        def is_shown():
            own = cards_in(page, f"[data-seat={seat}].bottom") + cards_in(page, ".stock")
            trick = game.play[-(len(game.play) % 3 or 3) :]
            is_ready = page.locator("main:not([aria-busy]) .controls").count()
            return is_ready and (set(own), tuple(cards_in(page, ".trick"))) == (hand, trick)

        until(page, lambda: parse_match(self.path.read_text()) == match, "another game is saved")
        until(page, is_shown, "the table shows another game")
        assert query(page).get("number") == (self.past and str(self.past))
        if game.result:
            review = page.get_by_role("link", name="Review this deal").get_attribute("href")
            assert f"play={'+'.join(game.play)}&" in review


@pytest.mark.slow
def test_random_taps_reloads_and_slow_replies_keep_one_match(page, address):
    model = MatchModel(page, finished_match(1, TERZIGLIO).taken_back(1, 9))
    use_at_random(page, f"{address}match", model, seed=1, rounds=20)
    assert model.match.number > 1
