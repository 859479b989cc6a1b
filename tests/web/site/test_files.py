"""The player's files: kept in the browser, and shared with the command line."""

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from calabresella import Progress, book, stats
from tests.browser import in_view, press, sees, touch
from tests.pages import QUICK_DEAL
from tests.web.site.conftest import patient

pytestmark = pytest.mark.slow


def saved(page, name, path):
    with page.expect_download() as download:
        press(page, name)
    download.value.save_as(path)
    return path


def load_progress(page, path):
    page.once("dialog", lambda question: question.accept())
    page.get_by_label("Load progress").set_input_files(path)


def test_two_tabs_add_to_the_command_lines_progress_and_hand_it_back(page, address, run, tmp_path):
    run("puzzle", "train", "--count", 1, input="solution\n")
    (tried,) = Progress().first_tries()
    one, another, *_ = (puzzle for puzzle in book("britannica") if puzzle.id != tried.puzzle)
    page.goto(f"{address}train.html?id={one.id}")
    sees(page, "You begin at level")
    press(page, "Save progress")
    expect(page.locator("#alert")).to_contain_text("no progress to save yet")
    load_progress(page, Progress().path)
    sees(page, "0 of 1 solved")
    (tmp_path / "notes.txt").write_text("Thursday at eight")
    load_progress(page, tmp_path / "notes.txt")
    expect(page.locator("#alert")).to_contain_text("nothing was changed")

    other = patient(page.context.new_page())
    other.has_touch = False
    other.goto(f"{address}train.html?id={another.id}")
    sees(other, "0 of 1 solved")
    press(page, "Show the solution")
    sees(page, "0 of 2 solved")
    press(other, "Show the solution")
    sees(other, "0 of 3 solved")
    file = saved(page, "Save progress", tmp_path / "saved.sqlite")
    assert stats(Progress(file)).total.tried == 3


def test_a_match_survives_a_reload_and_goes_to_the_command_line_and_back(
    phone, address, run, tmp_path
):
    table, words = phone.locator(".table"), phone.locator(".dock button.word")
    phone.goto(f"{address}match.italian.it.html")
    touch(phone.locator("main button.primary"))
    expect(words.first).to_be_visible()
    in_view(phone, ".table", ".dock")
    before = table.text_content()
    phone.reload()
    expect(words.first).to_be_visible()
    expect(table).to_have_text(before)

    file = saved(phone, "Salva in un file", tmp_path / "match.json")
    resumed = run("play", "--file", file, input="quit\n")
    assert (resumed.exit_code, resumed.stderr) == (0, "")
    run("play", "--rules", "foster", "--save", tmp_path / "other.json", input="quit\n")
    phone.locator("main input[type=file]").set_input_files(tmp_path / "other.json")
    sees(phone, "Regole Foster")


def test_a_workbook_is_read(page, address, tmp_path):
    workbook = Workbook()
    for row in [("deal", "soloist"), (QUICK_DEAL, "first"), (QUICK_DEAL, "dealer")]:
        workbook.active.append(row)
    workbook.save(tmp_path / "evening.xlsx")
    page.goto(f"{address}game.html")
    page.get_by_label("Open a file").set_input_files(tmp_path / "evening.xlsx")
    sees(page, "dealer is the soloist")


def test_a_browser_that_refuses_storage_says_so_and_still_plays(page, address, host, tmp_path):
    storage = host.version / "storage.js"
    refusal = "indexedDB.open = () => { throw new DOMException('denied', 'SecurityError'); };\n"
    storage.write_text(refusal + storage.read_text("utf-8"), "utf-8")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    page.goto(f"{address}train.html")
    press(page, "Show the solution")
    sees(page, "0 of 1 solved")
    expect(page.locator(".unkept")).to_contain_text("refuses to store")
    file = saved(page, "Save progress", tmp_path / "saved.sqlite")
    assert stats(Progress(file)).total.tried == 1
