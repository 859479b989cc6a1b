"""The explorer in a real browser."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from calabresella.game import Record
from calabresella.web.api import review
from tests.browser import (
    button,
    fits_the_screen,
    hand,
    heading,
    in_view,
    pick,
    press,
    sees,
    settled,
    slow_replies,
    tab_to,
    touch,
    until,
    values,
)
from tests.pages import ENDING, ENDLESS_SEARCH, MARKUP, QUICK_DEAL, played_game
from tests.web.random_use import cards_in, query, saved, tap

AN_ENDING = "?" + urlencode({"deal": ENDING, "taken": 14, "discard-points": 1})


def test_a_deal_from_typing_it_to_the_last_trick_and_back(page, address):
    page.goto(f"{address}explore")
    page.get_by_label("The hands of").fill(QUICK_DEAL)
    press(page, "Solve this deal")
    expect(heading(page, "The best exchange")).to_be_visible()
    expect(page.locator(".calls tbody tr")).to_have_count(3)
    press(page, "Play the best exchange")
    sees(page, "With best play")
    sees(page, "First takes 35 points")
    assert len(values(page)) == 12
    expect(page.locator(".tricks button")).to_have_count(36)

    touch(page.locator(".tricks button").nth(29))
    expect(hand(page, "First")).to_have_count(2)
    press(page, "Best line")
    sees(page, "First took 35 points")
    expect(heading(page, "Lines")).to_have_count(0)
    expect(page.locator("button[data-card]")).to_have_count(0)
    expect(page.get_by_role("group", name="cards, all played").get_by_role("img")).to_have_count(36)
    press(page, "Back")
    expect(page.locator("button[data-card]")).to_have_count(1)
    expect(page.locator(".played")).to_have_count(2)


def test_cards_carry_their_values_and_the_address_holds_the_position(page, address):
    page.goto(address + AN_ENDING)
    sees(page, "First takes 23 points")
    assert values(page) == {"DK": "23*", "DQ": "23*", "D6": "15", "C2": "15"}
    pick(page, "C2")
    sees(page, "First takes 15 points")
    after = values(page)
    assert set(after) == {"CA", "CK"}
    page.reload()
    sees(page, "First takes 15 points")
    assert values(page) == after
    page.go_back()
    sees(page, "First takes 23 points")


def test_stop_takes_a_slow_press_and_the_best_line_leaves_the_history_alone(page, address):
    page.goto(f"{address}?{urlencode({'deal': QUICK_DEAL})}")
    sees(page, "With best play")
    entries = page.evaluate("longestPause = 650, history.length")
    press(page, "Best line")
    button(page, "Stop").hover()
    page.mouse.down()
    held = page.locator(".hand [data-card]").count()
    until(page, lambda: page.locator(".hand [data-card]").count() < held - 1)
    page.mouse.up()
    expect(button(page, "Best line")).to_be_enabled()
    assert page.evaluate("history.length") == entries


@pytest.mark.slow
def test_a_second_search_says_that_it_waits_and_then_runs(page, address, search_stopped):
    page.goto(f"{address}?step=exchange&{urlencode(ENDLESS_SEARCH)}")
    expect(button(page, "Play the best so far")).to_be_enabled()
    other = page.context.new_page()
    other.goto(f"{address}?step=exchange&{urlencode({'deal': QUICK_DEAL})}")
    sees(other, "Waiting for another search to finish.")
    page.close()
    expect(heading(other, "The best exchange")).to_be_visible()


def test_terziglio_goes_anticlockwise(page, address):
    for rules, place in [("foster", "left"), ("terziglio", "right")]:
        page.goto(f"{address}?{urlencode({'deal': ENDING, 'rules': rules})}")
        expect(page.locator(f".seat.{place} b")).to_have_text("Second")


def test_solissimo_offers_nothing_to_choose(page, address):
    contract = {"deal": QUICK_DEAL, "rules": "terziglio", "contract": "solissimo"}
    page.goto(f"{address}?step=exchange&{urlencode(contract)}")
    sees(page, "There is no exchange in this contract.")
    expect(page.get_by_role("heading", level=2)).to_have_text(["The best exchange"])
    press(page, "Play the best exchange")
    sees(page, "First takes 27 thirds")
    sees(page, "the soloist's final thirds")
    expect(hand(page, "First").first).to_have_accessible_name(re.compile("spades, 1 third;"))


@pytest.mark.slow
def test_a_search_can_be_cancelled_and_ends_with_its_page(page, address, search_stopped):
    page.goto(f"{address}?step=exchange&{urlencode(ENDLESS_SEARCH)}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(button(page, "Play the best so far")).to_be_enabled()
    press(page, "Cancel")
    sees(page, "not proved best")
    expect(page.locator("#announcer")).to_contain_text("not proved best")
    assert search_stopped.wait(30)

    search_stopped.clear()
    with page.expect_response("**/api/search*"):
        press(page, "Search again")
    page.close()
    assert search_stopped.wait(30)


def test_a_bad_address_is_explained_as_text_and_can_be_mended(page, address):
    page.goto(f"{address}?{urlencode({'deal': ENDING, 'soloist': MARKUP[:20]})}")
    expect(page.get_by_role("alert")).to_contain_text(f"'{MARKUP[:20]}' is not a seat")
    sees(page, "With best play")
    pick(page, "DK")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_keyboard_alone_plays_and_every_card_has_a_name(page, address):
    page.goto(address + AN_ENDING)
    tab_to(page, "king of diamonds, 1 point; best, the soloist makes 23")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("First plays the two of clubs.")
    expect(page.locator("[data-card=CA]")).to_be_focused()
    expect(page.get_by_role("img", name="first: two of clubs, led", exact=True)).to_be_visible()


@pytest.mark.slow
def test_ones_own_exchange_shows_its_cost(page, address, ask):
    page.goto(f"{address}?{urlencode({'step': 'exchange', 'deal': QUICK_DEAL})}")
    pick(page, "C3")
    sees(page, "Tap the card to give")
    pick(page, "S2", "S2", "S3", "C3", "H3", "S4", "S4", "H2", "S2")
    own = ask("position", deal=QUICK_DEAL, call="C3", give="S3", discard="C3 H3 H2 S2").json
    sees(page, f"It costs {35 - own['points']} points against the best.")
    press(page, "Play your exchange")
    sees(page, "With best play")
    expect(hand(page, "Dealer").first).to_have_attribute("data-card", "S3")


def test_four_quick_discards_all_count_with_slow_replies(page, address):
    slow_replies(page, 3)
    page.goto(f"{address}?{urlencode({'step': 'exchange', 'deal': QUICK_DEAL})}")
    for card in ("S4", "H4", "D5", "D2"):
        tap(page, card)
    settled(page)
    assert query(page)["discard"] == "S4 H4 D2 D5"


def test_a_deal_is_entered_by_clicking_or_at_random(page, address):
    page.goto(f"{address}explore")
    first = QUICK_DEAL.split()[0]
    for card in (*Record.parse(QUICK_DEAL).deal.hands[0][:11], "C4"):
        tap(page, card)
    press(page, "Undo")
    pick(page, "D2", "HQ")
    expect(page.get_by_label("The hands of")).to_have_value(f"{first} .Q.. ...")
    press(page, "Random deal")
    expect(hand(page, "Dealer")).to_have_count(12)
    press(page, "Undo")
    expect(hand(page, "Dealer")).to_have_count(0)


def test_the_table_follows_the_typing_and_undo_brings_the_text_back(page, address):
    page.goto(f"{address}explore")
    box = page.get_by_label("The hands of")
    box.press_sequentially("3A7.K5Z.2QJ.A65\n2K")
    expect(page.locator(".fault")).to_contain_text("Z")
    expect(hand(page, "Second")).to_have_count(2)
    pick(page, "H4")
    expect(box).to_have_value("3A7.K54.2QJ.A65 2K... ...")
    press(page, "Undo")
    expect(box).to_have_value("3A7.K5Z.2QJ.A65\n2K")


@pytest.mark.slow
def test_the_review_and_the_record_are_of_the_game_on_the_table(page, address):
    page.goto(address + AN_ENDING)
    pick(page, "C2")
    press(page, "Back")
    pick(page, "DK")
    press(page, "Best line")
    sees(page, "First took 23 points")
    press(page, "Review")
    sees(page, "None was found")
    record = Record.parse(saved(page, "The record").read_text())
    assert (record.play[0], len(record.play)) == ("DK", 12)
    page.get_by_role("button", name="The first line").click()
    sees(page, "It costs him 8 points")


@pytest.mark.slow
def test_another_exchange_or_other_rules_never_lose_a_game(page, address):
    game = played_game()
    told = {"deal": QUICK_DEAL, "discard": " ".join(game.discard), "play": " ".join(game.play)}
    page.goto(f"{address}?step=exchange&{urlencode(told)}")
    press(page, "Play the best exchange")
    pick(page, "S3")
    press(page, "Deal")
    page.locator("main").get_by_label("Rules").select_option("terziglio")
    press(page, "Play")
    sees(page, "thirds")
    page.reload()
    page.get_by_role("button", name="The first line").click()
    expect(page.locator(".tricks button:not(.ahead)")).to_have_count(36)
    assert query(page).items() >= (told | {"rules": "britannica"}).items()


def test_solving_a_records_deal_again_keeps_its_house_rules_contract_and_play(page, address):
    house = '{"base": "terziglio", "last_trick": 5}'
    told = {"deal": QUICK_DEAL, "rules": "club", "house-rules": house, "contract": "solissimo"}
    page.goto(f"{address}?{urlencode(told | {'play': 'S7 H7 S6', 'step': 'deal'})}")
    expect(page.get_by_label("Contract")).to_have_value("solissimo")
    press(page, "Solve this deal")
    press(page, "Review")
    record = Record.parse(saved(page, "The record").read_text())
    assert (record.rules.last_trick, record.contract, len(record.play)) == (5, "solissimo", 3)


def test_a_players_review_keeps_his_seat_and_shows_a_mistake_on_the_table(sized, address):
    told = {"players": "Bot 1; Bot 2; Player", "seat": "dealer", "play": "C2 CK C7"}
    sized.goto(f"{address}{AN_ENDING}&step=review&{urlencode(told)}")
    expect(sized.locator(".seat.bottom:has(.you) b")).to_have_text("Player")
    expect(sized.locator(".comment")).to_contain_text("in Bot 1's place")
    before_the_lesson = sized.locator(".comment").inner_text().partition("in Bot 1's place")[0]
    assert not re.search(r"\byour?\b", before_the_lesson, re.I)
    expect(sized.locator(".comment")).to_contain_text("It costs Bot 1")
    in_view(sized, ".table", ".dock")
    press(sized, "Show why")
    press(sized, "Next card")
    expect(sized.locator(".played")).to_have_count(1)
    assert cards_in(sized, ".trick")[0] in ("DK", "DQ")
    expect(sized.locator(".seat.bottom:has(.you) b")).to_have_text("Player")


@pytest.mark.slow
def test_par_is_near_the_top_and_can_search_longer(page, address, monkeypatch):
    limits, table = [], review.table

    def hurried(deal, seconds, **options):
        limits.append(seconds)
        return table(deal, seconds=0.001, **options)

    monkeypatch.setattr(review, "table", hurried)
    page.goto(f"{address}?step=review&rules=terziglio&{urlencode({'deal': QUICK_DEAL})}")
    expect(page.get_by_role("heading", name="Par so far")).to_be_in_viewport()
    press(page, "Search for 60 seconds")
    expect(button(page, "Search for 180 seconds")).to_be_visible()
    assert limits == [20, 60]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["britannica", "terziglio"])
def test_the_example_is_a_whole_game_with_mistakes(phone, address, rules):
    phone.goto(f"{address}explore?rules={rules}")
    touch(phone.get_by_role("link", name="See an example"))
    expect(heading(phone, "The result")).to_be_visible()
    expect(phone.locator(".mistakes button").first).to_be_visible()
    assert fits_the_screen(phone)
