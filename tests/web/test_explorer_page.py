"""The explorer in a real browser."""

import re
from urllib.parse import urlencode, urljoin

import pytest
from playwright.sync_api import expect

from tests.browser import (
    button,
    double_click,
    fits_the_screen,
    hand,
    heading,
    in_view,
    pick,
    press,
    sees,
    tab_to,
    touch,
    until,
    values,
)
from tests.pages import ENDING, ENDLESS_SEARCH, MARKUP, QUICK_DEAL

AN_ENDING = "?" + urlencode({"deal": ENDING, "taken": 14, "discard-points": 1})


def test_a_deal_from_typing_it_to_the_last_trick_and_back(page, address):
    page.goto(address)
    page.get_by_label("The hands of").fill(QUICK_DEAL)
    press(page, "Solve this deal")
    expect(heading(page, "The best exchange")).to_be_visible()
    expect(page.locator(".calls tbody tr")).to_have_count(3)
    press(page, "Play the best exchange")
    sees(page, "First takes 35 points")
    assert len(values(page)) == 12

    touch(page.locator(".tricks button").nth(29))
    expect(hand(page, "First")).to_have_count(2)
    press(page, "Best line")
    sees(page, "First took 35 points")
    expect(heading(page, "A variation")).to_have_count(0)
    expect(page.locator("button[data-card]")).to_have_count(0)
    expect(page.get_by_role("group", name="cards, all played").get_by_role("img")).to_have_count(36)
    press(page, "Back")
    expect(page.locator("button[data-card]")).to_have_count(1)
    expect(page.locator(".played")).to_have_count(2)


def test_ones_own_exchange_shows_its_cost(page, address, ask):
    page.goto(f"{address}?{urlencode({'step': 'exchange', 'deal': QUICK_DEAL})}")
    press(page, "Call the three of clubs")
    sees(page, "Click the card to give")
    pick(page, "S3", "C3", "H3", "S4", "S4", "H2", "S2")
    own = ask("position", deal=QUICK_DEAL, call="C3", give="S3", discard="C3 H3 H2 S2").json
    sees(page, f"It costs {35 - own['points']} points against the best.")
    press(page, "Play your exchange")
    sees(page, "With best play")
    sees(page, own["result"])
    expect(hand(page, "Dealer").first).to_have_attribute("data-card", "S3")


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


@pytest.mark.slow
def test_a_deal_is_entered_by_clicking_or_at_random(page, address):
    page.goto(address)
    pick(page, "S3", "HA", "D4", "D4")
    press(page, "Second · 0")
    pick(page, "S2", "H3")
    press(page, "Dealer · 0")
    pick(page, "C3", "C4")
    page.reload()
    expect(page.get_by_label("The hands of")).to_have_value("3.A.. 2.3.. ...34")
    page.get_by_label("Rules").select_option("foster")
    page.get_by_label("Soloist", exact=True).select_option("second")
    press(page, "Solve this deal")
    sees(page, "Second takes 4 points of the 10 left.")

    press(page, "1. Deal")
    press(page, "Random deal")
    for seat in ("First", "Second", "Dealer"):
        expect(hand(page, seat)).to_have_count(12)


def test_the_table_follows_the_typing_and_a_slip_costs_only_its_card(page, address):
    page.goto(address)
    box, slipped = page.get_by_label("The hands of"), "3A7.K5Z.. 2K6.3A7.."
    box.fill("3A7.K54.. 2K6")
    box.press_sequentially(".3A7..")
    expect(hand(page, "Second")).to_have_count(6)
    place = button(page, "Clear").bounding_box(), page.get_by_label("Rules").bounding_box()
    box.fill(slipped)
    expect(page.locator(".fault")).to_contain_text("Z")
    assert place == (
        button(page, "Clear").bounding_box(),
        page.get_by_label("Rules").bounding_box(),
    )
    pick(page, "C4")
    expect(box).to_have_value("3A7.K5..4 2K6.3A7.. ...")
    press(page, "Undo")
    expect(box).to_have_value(slipped)


def test_undo_empties_the_box_again_and_leaves_the_menus_alone(page, address):
    page.goto(f"{address}?rules=foster")
    press(page, "Random deal")
    expect(hand(page, "First")).to_have_count(12)
    page.get_by_label("Rules").select_option("terziglio")
    press(page, "Undo")
    expect(page.locator("textarea")).to_have_value("")
    expect(hand(page, "First")).to_have_count(0)
    expect(page.get_by_label("Rules")).to_have_value("terziglio")


@pytest.mark.slow
def test_ones_own_line_survives_jumps_steps_variations_and_another_pack(page, address):
    own, played = "S7 H7 S6 HK HQ H6", page.locator(".tricks button:not(.ahead)")
    game = {"deal": QUICK_DEAL, "discard": "S4 H4 D5 D2", "play": own}
    page.goto(f"{address}?{urlencode(game)}")

    def is_whole():
        expect(page.locator(".tricks [aria-current]")).to_have_accessible_name(re.compile("six of"))
        expect(played).to_have_count(6)
        assert urlencode({"play": own}) in page.url

    played.nth(2).click()
    expect(hand(page, "First")).to_have_count(11)
    pick(page, "S3")
    expect(played).to_have_count(4)
    press(page, "Back to my line")
    expect(played).to_have_count(6)
    played.nth(5).click()
    expect(hand(page, "Dealer")).to_have_count(10)
    press(page, "2. Exchange")
    press(page, "Start again")
    pick(page, "S4", "H4", "D5", "D2")
    press(page, "Play your exchange")
    is_whole()
    press(page, "1. Deal")
    page.get_by_label("Pack", exact=True).select_option("italian")
    expect(page.locator("html")).to_have_class("italian")
    expect(page.get_by_label("The hands of")).to_have_value(re.compile(r"^32ARCF7\."))
    press(page, "3. Play")
    is_whole()


def test_stop_takes_a_slow_press_and_the_best_line_makes_one_entry_in_the_history(page, address):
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
    assert page.evaluate("history.length") == entries + 1


def test_each_step_brings_its_table_into_view_and_a_double_click_does_one_thing(sized, address):
    sized.goto(address)
    box = sized.get_by_label("The hands of")
    box.fill(QUICK_DEAL)
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
    press(sized, "Solve this deal")
    expect(heading(sized, "The best exchange")).to_be_visible()
    in_view(sized, ".calling", ".answer" if sized.has_touch else ".figure")
    pick(sized, "S4", "H4", "D5", "D2")
    expect(button(sized, "Play your exchange")).to_be_enabled()
    in_view(sized, ".table", ".dock")
    double_click(button(sized, "Play your exchange"), then=heading(sized, "With best play"))
    in_view(sized, ".table", ".dock")
    assert "play=" not in sized.url
    touch(sized.locator(".tricks button").last)
    expect(heading(sized, "The result")).to_be_visible()
    in_view(sized, ".table", ".dock")


@pytest.mark.slow
def test_a_second_search_says_that_it_waits_and_then_runs(page, address, search_stopped):
    page.goto(f"{address}?step=exchange&{urlencode(ENDLESS_SEARCH)}")
    expect(button(page, "Play the best so far")).to_be_enabled()
    other = page.context.new_page()
    other.goto(f"{address}?step=exchange&{urlencode({'deal': QUICK_DEAL})}")
    sees(other, "Waiting for another search to finish.")
    page.close()
    expect(heading(other, "The best exchange")).to_be_visible()


def test_an_address_is_kept_as_far_as_it_is_good(page, address):
    spelt = {"step": "deal", "deal": ENDING, "soloist": "2", "rules": "Foster", "pack": "tarot"}
    page.goto(f"{address}?{urlencode(spelt)}")
    expect(page.get_by_role("alert")).to_contain_text("tarot")
    expect(page.get_by_label("Soloist", exact=True)).to_have_value("second")
    expect(page.get_by_label("Rules")).to_have_value("foster")
    assert "400" in page.faults.pop()
    game = {"deal": QUICK_DEAL, "discard": "S4 H4 D5 D2", "play": "S7 H7 C3 S3"}
    page.goto(f"{address}?{urlencode(game)}")
    expect(page.get_by_role("alert")).to_contain_text("must follow spades")
    expect(page.locator(".played")).to_have_count(2)
    assert "discard=" in page.url


def test_an_address_without_a_page_says_so_and_leads_to_the_explorer(page, address):
    assert page.goto(f"{address}no/such/page").status == 404
    expect(page.get_by_role("alert")).to_contain_text("there is no page at this address")
    press(page, "Random deal")
    expect(hand(page, "First")).to_have_count(12)
    assert page.url.startswith(urljoin(address, "/") + "?")
    assert "404" in page.faults.pop()


def test_terziglio_goes_anticlockwise(page, address):
    for rules, place in [("foster", "left"), ("terziglio", "right")]:
        page.goto(f"{address}?{urlencode({'deal': ENDING, 'rules': rules})}")
        expect(page.locator(f".seat.{place} b")).to_have_text("Second")


def test_another_pack_keeps_the_cards_that_were_typed(page, address):
    page.goto(address)
    page.get_by_label("The hands of").fill("C2 / C3 / C4")
    page.get_by_label("Pack", exact=True).select_option("italian")
    expect(page.locator("html")).to_have_class("italian")
    expect(hand(page, "First")).to_have_accessible_name("two of bastoni")


def test_a_random_deal_forgets_the_score_of_an_ending(page, address):
    page.goto(address + AN_ENDING + "&leader=dealer&step=deal")
    press(page, "Random deal")
    expect(hand(page, "First")).to_have_count(12)
    assert page.get_by_label("points so far").input_value() == ""
    assert not re.search("leader|taken|discard-points", page.url)


def test_solissimo_offers_nothing_to_choose(page, address):
    contract = {"deal": QUICK_DEAL, "rules": "terziglio", "contract": "solissimo"}
    page.goto(f"{address}?step=exchange&{urlencode(contract)}")
    sees(page, "There is no exchange in this contract.")
    expect(page.get_by_role("heading", level=2)).to_have_text(["The best exchange"])
    press(page, "Play the best exchange")
    sees(page, "First takes 27 thirds")
    sees(page, "the soloist's final thirds")
    expect(hand(page, "First").first).to_have_accessible_name(re.compile("spades, 1 third;"))


def test_a_phone_shows_that_the_search_is_running(phone, address, search_stopped):
    phone.goto(f"{address}?step=exchange&{urlencode(ENDLESS_SEARCH)}")
    sees(phone, "Looking for the best exchange")
    in_view(phone, ".answer")


@pytest.mark.slow
def test_a_search_can_be_cancelled_and_ends_with_its_page(page, address, search_stopped):
    page.goto(f"{address}?step=exchange&{urlencode(ENDLESS_SEARCH)}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    sees(page, "A stock card")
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
def test_the_keyboard_alone_deals_and_exchanges(page, address):
    page.goto(address)
    tab_to(page, "1. Deal")
    for _ in page.locator(".steps button").all():
        page.keyboard.press("Tab")
    expect(page.get_by_label("The hands of")).to_be_focused()
    tab_to(page, "three of spades, 2 points")
    for key in ("Enter", "Enter", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_label("The hands of")).to_have_value("32K... ... ...")

    page.goto(f"{address}?{urlencode({'step': 'exchange', 'deal': QUICK_DEAL})}")
    expect(heading(page, "The best exchange")).to_be_visible()
    tab_to(page, "three of spades, 2 points")
    for discarded in range(1, 5):
        page.keyboard.press("Enter")
        expect(page.locator("[data-card][aria-pressed=true]")).to_have_count(discarded)
        page.keyboard.press("ArrowRight")
    tab_to(page, "Play your exchange")
    page.keyboard.press("Enter")
    sees(page, "With best play")
    expect(page.locator("[data-card=SQ]")).to_be_visible()


@pytest.mark.slow
def test_every_step_fits_a_phone_in_the_italian_pack(phone, address):
    phone.goto(address)
    phone.get_by_label("Pack", exact=True).select_option("italian")
    expect(phone.get_by_role("button", name="Cavallo of coppe, 1 point")).to_be_visible()
    assert fits_the_screen(phone)
    phone.get_by_label("The hands of").fill(QUICK_DEAL.replace("K", "R").replace("Q", "9"))
    phone.keyboard.press("Enter")
    sees(phone, "The best exchange")
    assert fits_the_screen(phone)
    press(phone, "Play the hands as they stand")
    sees(phone, "With best play")
    pick(phone, "HK")
    expect(phone.get_by_role("img", name="first: Re of coppe, 1 point, led")).to_be_visible()
    assert fits_the_screen(phone)
