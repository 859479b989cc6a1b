"""After a game, advice, a match and the course, in a real browser."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from calabresella.bot.advice import advise
from calabresella.game import Contract, Record, Seat
from calabresella.puzzles.files import read_puzzles
from calabresella.web.api import advice
from tests.browser import button, heading, in_view, pick, press, sees, touch
from tests.pages import ENDING, MARKUP, QUICK_DEAL, page_data, played_game

SOLO = {"contract": Contract.SOLO}
"""The other contracts would take long to compare."""
RECORD = f"deal: {ENDING}\ntaken: 14\ndiscard-points: 1\nplayers: Ugo, Anna, Pia\nplay: C2 CK C7"


def is_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert [(one["id"], [node["html"] for node in one["nodes"][:3]]) for one in serious] == []


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def test_a_pasted_game_is_reviewed_varied_and_saved(sized, address):
    sized.goto(f"{address}game")
    sized.get_by_label("Paste one game").fill(RECORD)
    press(sized, "Review it")
    sees(sized, "Trick 1: Ugo plays")
    expect(heading(sized, "Why")).to_be_visible()
    touch(sized.locator(".mistakes button").first)
    in_view(sized, ".table", ".dock")
    pick(sized, "DK")
    expect(heading(sized, "A variation")).to_be_visible()
    in_view(sized, ".table", ".dock")
    press(sized, "4. Review")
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
    settled = ask("settled", seat="dealer", **told).json["address"]
    page.route("**/api/drills*", lambda route: None)
    page.goto(f"{address}?step=review&{urlencode(settled)}")
    sees(page, "par for the hands as played")
    sees(page, "Each seat as soloist")
    press(page, "Drills")
    press(page, "Cancel")
    sees(page, "Nothing was saved.")
    expect(button(page, "Drills")).to_be_enabled()


def test_on_a_phone_the_first_prompt_leads_to_the_cards(phone, address):
    phone.goto(f"{address}game")
    press(phone, "Show the cards")
    in_view(phone, ".pack")
    phone.get_by_role("textbox", name="Your hand").fill("3A..K.")
    expect(phone.locator(".seat [data-card]")).to_have_count(3)
    expect(phone.locator(".fault")).to_be_empty()


def test_on_a_phone_a_typed_hand_leads_on_to_the_cards(phone, address):
    phone.goto(f"{address}game")
    phone.get_by_role("textbox", name="Your hand").fill(QUICK_DEAL.split()[0])
    sees(phone, "That is your whole hand.")
    press(phone, "Go on")
    in_view(phone, ".table", ".dock")


@pytest.mark.slow
def test_a_game_is_clicked_in_and_gets_par_and_could_i_have_known(page, address):
    game = played_game()
    page.goto(f"{address}game?rules=terziglio")
    pick(page, *game.deal.hand(Seat.FIRST), *game.deal.stock, *game.discard, game.play[0])
    sees(page, "click the card that second played")
    press(page, "Undo")
    sees(page, "Trick 1: click your own card")
    for card in game.play:
        pick(page, card)
        expect(page.locator(f".played[data-key={card}]")).to_be_visible()
    press(page, "Review my game")
    sees(page, "Each seat as soloist")
    press(page, "Could I have known?")
    sees(page, "Errors: first")
    touch(page.locator(".mistakes button:has-text('Trick'):has(em)").first)
    expect(heading(page, "Could I have known?")).to_be_visible()
    is_accessible(page)


def test_a_call_that_is_corrected_forgets_who_answered_it(page, address):
    page.goto(f"{address}game?seat=second&hand=S2+SJ+S7+S4+HA+HK+HQ+D3+D2+C3+CK+C6")
    holder = page.get_by_label("Who answered the call")
    press(page, "Call")
    pick(page, "D3")
    expect(holder).to_have_value("second")
    press(page, "Call")
    pick(page, "S3")
    expect(holder).to_have_value("")
    sees(page, "Click the four cards of the stock.")
    expect(page.locator(".seat button")).to_have_count(0)


def test_the_menus_show_the_seats_and_rules_that_an_address_means(page, address):
    page.goto(f"{address}game?seat=2&soloist=Dealer&rules=Foster")
    for label, value in {"Your seat": "second", "Soloist": "dealer", "Rules": "foster"}.items():
        assert page.get_by_label(label, exact=True).input_value() == value


def test_advice_that_is_refused_says_why_in_its_place(page, address):
    page.goto(f"{address}advice?rules=terziglio&seat=second&first-said=solissimo")
    page.get_by_role("textbox", name="Your hand").fill(QUICK_DEAL.split()[0])
    press(page, "Advise me")
    expect(page.locator(".advice")).to_contain_text("second cannot outbid first")
    page.faults.clear()


def test_the_play_waits_for_a_hand(page, address):
    page.goto(f"{address}game?rules=terziglio&contract=solissimo")
    press(page, "Play")
    sees(page, "The play begins once")
    page.get_by_role("textbox", name="Your hand").fill(QUICK_DEAL.split()[0])
    sees(page, "Trick 1: click your own card")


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
    in_view(sized, ".advice .goal", ".dock")


@pytest.mark.slow
def test_advice_on_the_bid_compares_the_contracts(page, address, monkeypatch):
    monkeypatch.setattr(advice, "_SAMPLES", 2)
    page.goto(f"{address}advice?rules=terziglio&seat=second")
    page.get_by_role("textbox", name="Your hand").fill("2J74.AKQ.32.3K6")
    press(page, "Advise me")
    bids = page.locator(".advice table").filter(has_text="solissimo")
    expect(bids.locator("tbody tr")).to_have_count(4)
    is_accessible(page)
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


def test_the_course_asks_until_he_is_right_and_keeps_his_place(sized, address):
    sized.goto(f"{address}learn")
    sees(sized, "(1 of 3)")
    in_view(sized, ".task", "button[data-card]")
    cards = sized.locator("button[data-card]")
    best, *_, worst = [card.get_attribute("data-card") for card in cards.all()]
    pick(sized, worst)
    press(sized, "Try again")
    pick(sized, best)
    expect(heading(sized, "✓ Solved")).to_be_visible()
    in_view(sized, ".table", ".dock")
    press(sized, "Go on")
    sees(sized, "(2 of 3)")
    in_view(sized, ".task", ".dock")
    sized.goto(f"{address}learn")
    sees(sized, "(2 of 3)")
    touch(sized.locator(".chapters button").last)
    press(sized, "Show the solution")
    expect(heading(sized, "The idea")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("screen", ["page", "phone"])
def test_axe_finds_nothing_serious_on_any_page(request, screen, address, site, run, tmp_path):
    page, deal = request.getfixturevalue(screen), urlencode({"deal": QUICK_DEAL})
    report, puzzles = tmp_path / "report.html", tmp_path / "puzzles.html"
    run("report", ENDING, "--play", "C2", "--title", MARKUP, "--out", report)
    run("puzzle", "export", "--count", 2, "--out", puzzles)
    ready = {
        "": "Enter a deal",
        f"?step=exchange&{deal}": "Play the best exchange",
        f"?{deal}&play=S7&pack=italian": "With best play",
        f"?step=review&{deal}&play=D2": "Each seat as soloist",
        "game": "From a record",
        "advice": "What you have seen",
        "match": "A new match",
        "learn": "The chapters",
        f"train?id={site.training.puzzles[0].id}": "Your progress",
    }
    for path, text in ready.items():
        page.goto(address + path)
        sees(page, text)
        is_accessible(page)
    pick(page, "C2")
    expect(button(page, "Try again")).to_be_visible()
    is_accessible(page)
    for file in (report, puzzles):
        other = page.context.new_page()
        other.goto(file.as_uri())
        expect(other.locator("main .table")).to_be_visible()
        is_accessible(other)
