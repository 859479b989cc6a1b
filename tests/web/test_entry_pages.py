"""After a game, and advice, in a real browser."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from calabresella.bot.advice import advise
from calabresella.game import Contract, Record, Seat
from calabresella.puzzles.files import read_puzzles
from calabresella.web.api import advice
from tests.browser import button, heading, in_view, pick, press, sees, settled, touch
from tests.pages import ENDING, QUICK_DEAL, page_data, played_game
from tests.web.random_use import query, saved, tap

SOLO = {"contract": Contract.SOLO}
"""The other contracts would take long to compare."""
RECORD = f"deal: {ENDING}\ntaken: 14\ndiscard-points: 1\nplayers: Ugo, Anna, Pia\nplay: C2 CK C7"


def test_a_pasted_game_is_reviewed_varied_and_saved(sized, address):
    sized.goto(f"{address}game")
    sized.get_by_label("Paste one game").fill(RECORD)
    press(sized, "Review it")
    sees(sized, "Trick 1: Ugo plays")
    touch(sized.locator(".mistakes button").first)
    in_view(sized, ".table", ".dock")
    pick(sized, "DK")
    expect(heading(sized, "Lines")).to_be_visible()
    in_view(sized, ".table", ".dock")
    touch(sized.get_by_role("button", name="The first line"))
    press(sized, "Review")
    assert Record.parse(saved(sized, "The record").read_text()) == Record.parse(RECORD)
    assert page_data(saved(sized, "A report").read_text("utf-8"), "report")[0]["points"] == 15
    assert read_puzzles(saved(sized, "Drills"))[0].answers == ("DK", "DQ")


@pytest.mark.slow
def test_a_file_of_several_games_lists_them_with_their_faults(page, address, tmp_path):
    (tmp_path / "evening.txt").write_text(
        f"deal: {ENDING}\nplay: S3\n\n{RECORD}".replace("Ugo", "<b>Ugo")
    )
    page.goto(f"{address}game")
    page.get_by_label("Open a file").set_input_files(tmp_path / "evening.txt")
    sees(page, "does not hold ♠3")
    huge = {"name": "film.txt", "mimeType": "text/plain", "buffer": b"#" * 2_100_000}
    page.get_by_label("Open a file").set_input_files(huge)
    expect(page.get_by_role("alert")).to_contain_text("film.txt is too large")
    page.get_by_role("link", name="<b>Ugo is the soloist").click()
    expect(heading(page, "Mistakes")).to_be_visible()


@pytest.mark.slow
def test_an_allys_game_gets_par_and_its_drills_can_be_cancelled(page, address, ask):
    game = played_game()
    told = {"hand": " ".join(game.deal.hand(Seat.DEALER)), "play": " ".join(game.play)}
    settled = ask("settled", seat="dealer", **told).json["games"][0]["address"]
    page.route("**/api/drills*", lambda route: None)
    page.goto(f"{address}?{urlencode(settled)}")
    page.get_by_text("Each seat as soloist", exact=True).click()
    sees(page, "par for the hands as played")
    press(page, "Drills")
    press(page, "Cancel")
    sees(page, "Nothing was saved.")
    expect(button(page, "Drills")).to_be_enabled()


def test_advice_that_is_refused_says_why_in_its_place(page, address):
    page.goto(f"{address}advice?rules=terziglio&seat=second&first-said=solissimo")
    page.get_by_role("textbox", name="Your hand").fill(QUICK_DEAL.split()[0])
    press(page, "Advise me")
    expect(page.locator(".advice")).to_contain_text("second cannot outbid first")
    page.faults.clear()


def test_advice_on_the_next_card_comes_into_view(sized, address):
    game = played_game()
    told = {"hand": " ".join(game.deal.hand(Seat.FIRST)), "play": " ".join(game.play[:27])}
    told |= {"stock": " ".join(game.deal.stock), "discard": " ".join(game.discard)}
    now = replace(game, play=game.play[:27]).position()
    sized.goto(f"{address}advice?about=card&rules=terziglio&{urlencode(told)}")
    for card in game.play[27:]:
        if now.to_play is Seat.FIRST:
            break
        pick(sized, card)
        now = now.play([card])
    press(sized, "Advise me")
    expect(sized.locator(".advice tbody tr")).to_have_count(len(now.legal_cards))
    in_view(sized, ".advice .goal")


@pytest.mark.slow
def test_advice_on_the_bid_compares_the_contracts(page, address, monkeypatch):
    monkeypatch.setattr(advice, "_SAMPLES", 2)
    page.goto(f"{address}advice?rules=terziglio&seat=second")
    page.get_by_role("textbox", name="Your hand").fill("2J74.AKQ.32.3K6")
    press(page, "Advise me")
    bids = page.locator(".advice table").filter(has_text="solissimo")
    expect(bids.locator("tbody tr")).to_have_count(4)
    page.get_by_label("First said").select_option("solo")
    expect(page.locator(".advice")).to_have_count(0)


@pytest.mark.slow
def test_advice_on_the_bid_leads_to_advice_on_the_discard(page, address, monkeypatch):
    monkeypatch.setattr(advice, "_SAMPLES", 2)
    monkeypatch.setattr(advice, "advise", lambda *args, **seen: advise(*args, **seen | SOLO))
    page.goto(f"{address}advice?rules=terziglio")
    page.get_by_role("textbox", name="Your hand").fill(QUICK_DEAL.split()[0])
    press(page, "Advise me")
    press(page, "Enter the stock")
    pick(page, "S4", "H4", "D5", "D4")
    press(page, "Advise me")
    expect(page.locator(".advice .goal")).to_contain_text("Discard")


def test_the_example_of_a_record_is_in_the_pages_pack_and_can_be_reviewed(page, address):
    page.goto(f"{address}game?pack=italian")
    example = page.locator("textarea").get_attribute("placeholder")
    assert not set("KQJ") & set(example)
    page.locator("textarea").fill(example)
    press(page, "Review it")
    expect(heading(page, "Tricks")).to_be_visible()


@pytest.mark.slow
def test_a_game_is_tapped_in_with_its_call_and_judged_from_his_seat(page, address):
    game = Record.parse(QUICK_DEAL, call="D3", give="HK", discard="S4 H4 D5 S7")
    while not (now := game.position()).is_over:
        game = replace(game, play=(*game.play, now.legal_cards[-1]))
    page.goto(f"{address}game")
    for card in (*game.deal.hand(Seat.FIRST), "D3"):
        tap(page, card)
    sees(page, "Who had the card")
    press(page, "Second")
    for card in ("HK", *game.deal.stock):
        tap(page, card)
    sees(page, "left out of the play")
    for card in (*game.discard, *game.play):
        pick(page, card)
    press(page, "Review my game")
    press(page, "Could I have known?")
    sees(page, "cost something: first")
    assert Record.parse(saved(page, "The record").read_text()) == game


def test_a_slip_in_trick_two_is_corrected_and_the_rest_is_kept(page, address):
    game, told = played_game(), {"rules": "terziglio", "seat": "dealer"}
    play = [*game.play[:33]]
    # Two of second's cards of one suit were tapped in the wrong order.
    early, late = 3, 6
    play[early], play[late] = play[late], play[early]
    told |= {"hand": " ".join(game.deal.hand(Seat.DEALER)), "play": " ".join(play)}
    page.goto(f"{address}game?{urlencode(told)}")
    page.locator(".tricks button").nth(early).click()
    sees(page, "Trick 2: tap the card that second really played")
    pick(page, game.play[early])
    sees(page, "Trick 12")
    assert query(page)["play"].split() == [*game.play[:33]]


def test_a_game_that_was_thrown_in_is_reviewed_and_says_what_is_guessed(page, address):
    game, told = played_game(), {"rules": "terziglio", "seat": "dealer"}
    told |= {"hand": " ".join(game.deal.hand(Seat.DEALER)), "play": " ".join(game.play[:27])}
    page.goto(f"{address}game?{urlencode(told)}")
    press(page, "The rest was thrown in")
    page.get_by_role("link", name="Your game").click()
    sees(page, "are a guess")
    assert "are a guess" in saved(page, "The record").read_text()


def test_advice_for_another_deal_or_topic_starts_clean(page, address, monkeypatch):
    monkeypatch.setattr(advice, "_SAMPLES", 2)
    page.goto(f"{address}advice?rules=terziglio&about=exchange")
    box = page.get_by_role("textbox", name="Your hand")
    box.fill(QUICK_DEAL.split()[0])
    sees(page, "Tap the four cards of the stock")
    pick(page, "S4", "H4", "D5", "D4")
    press(page, "Advise me")
    expect(page.locator(".advice .goal")).to_contain_text("Discard")
    press(page, "The bid")
    expect(page.locator(".advice")).to_have_count(0)
    box.fill(QUICK_DEAL.split()[1])
    press(page, "The exchange")
    sees(page, "Tap the four cards of the stock")
    settled(page)
    assert "stock" not in query(page)
    expect(button(page, "Advise me")).to_be_disabled()
