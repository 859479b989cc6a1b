"""The player's files: kept in the browser, and shared with the command line."""

import time
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from calabresella import Progress, book, stats
from tests.browser import fits_the_screen, in_view, press, sees, touch
from tests.pages import QUICK_DEAL
from tests.web.site.conftest import RELEASE_0_2, patient

pytestmark = pytest.mark.slow


OLD_FILES = RELEASE_0_2 / "player"
STORE_AS_RELEASE_0_2 = """(files) => new Promise((done) => {
    const request = indexedDB.open("calabresella /club/cards/");
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    request.onsuccess = () => {
        const change = request.result.transaction("files", "readwrite");
        for (const file of files)
            change.objectStore("files").put({ ...file, bytes: Uint8Array.from(file.bytes) });
        change.oncomplete = () => done();
    };
})"""
# It stands in for iOS: while `isCut` is set, every connection is closed as soon as it opens.
CUT_CONNECTIONS = """
const [connections, plainOpen] = [[], indexedDB.open.bind(indexedDB)];
self.closeAll = () => connections.forEach((connection) => connection.close());
indexedDB.open = (...name) => {
    const request = plainOpen(...name);
    request.addEventListener("success", () => {
        connections.push(request.result);
        if (self.isCut) closeAll();
    });
    return request;
};
"""


def saved(page, name, path):
    with page.expect_download() as download:
        # A key cannot miss the button, which moves down while the page fills.
        page.get_by_role("button", name=name, exact=True).first.press("Enter")
    download.value.save_as(path)
    return path


def backed_up(page, folder):
    """The folder into which a new backup has been unpacked."""
    with ZipFile(saved(page, "Save a backup", folder.with_suffix(".zip"))) as backup:
        backup.extractall(folder)
    return folder


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def load_backup(page, path):
    page.get_by_label("Load a backup").set_input_files(path)


def store_as_release_0_2(page, address):
    """The match under Terziglio's rules was played last, though its name comes first."""
    files = [
        {"path": f"/player/{name.as_posix()}", "bytes": list(content), "time": 1e3 * time.time()}
        for name, content in contents(OLD_FILES).items()
    ]
    for file in files:
        file["time"] -= 1e4 if b"terziglio" in bytes(file["bytes"]) else 1e5
    blank = {"body": "<link rel=icon href=data:,>", "content_type": "text/html"}
    page.route("**/blank", lambda route: route.fulfill(**blank))
    page.goto(f"{address}blank")
    page.evaluate(STORE_AS_RELEASE_0_2, files)


def before_storage_starts(host, script):
    storage = host.version / "storage.js"
    storage.write_text(script + storage.read_text("utf-8"), "utf-8")


def test_two_tabs_add_to_the_command_lines_progress_and_hand_it_back(page, address, run, tmp_path):
    run("puzzle", "train", "--count", 1, input="solution\n")
    (tried,) = Progress().first_tries()
    one, another, *_ = (puzzle for puzzle in book("britannica") if puzzle.id != tried.puzzle)
    page.goto(f"{address}train.html?id={one.id}")
    sees(page, "You begin at level")
    press(page, "Save a backup")
    expect(page.locator("#alert")).to_contain_text("no progress to save yet")
    load_backup(page, Progress().path)
    sees(page, "0 of 1 solved")
    (tmp_path / "notes.txt").write_text("Thursday at eight")
    load_backup(page, tmp_path / "notes.txt")
    expect(page.locator("#alert")).to_contain_text("nothing was changed")

    other = patient(page.context.new_page())
    other.has_touch = False
    other.goto(f"{address}train.html?id={another.id}")
    sees(other, "0 of 1 solved")
    press(page, "Solution")
    sees(page, "0 of 2 solved")
    press(other, "Solution")
    sees(other, "0 of 3 solved")
    file = backed_up(page, tmp_path / "backup") / "progress.sqlite"
    assert stats(Progress(file)).total.tried == 3


def test_a_match_survives_a_reload_and_goes_to_the_command_line_and_back(
    phone, address, run, tmp_path
):
    table, words = phone.locator(".table"), phone.locator(".dock button.word")
    phone.goto(f"{address}match.html?lang=it")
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
    refusal = "indexedDB.open = () => { throw new DOMException('denied', 'SecurityError'); };\n"
    before_storage_starts(host, refusal)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    page.goto(f"{address}train.html")
    press(page, "Solution")
    sees(page, "0 of 1 solved")
    expect(page.locator(".unkept")).to_contain_text("not storing")
    file = backed_up(page, tmp_path / "backup") / "progress.sqlite"
    assert stats(Progress(file)).total.tried == 1


def test_what_release_0_2_stored_opens_whole_and_one_file_brings_it_all_back(
    page, phone, address, tmp_path
):
    store_as_release_0_2(page, address)
    page.goto(f"{address}match.html")
    sees(page, "Terziglio rules")
    assert contents(backed_up(page, tmp_path / "backup")).keys() == contents(OLD_FILES).keys()

    phone.goto(f"{address}train.html")
    sees(phone, "You begin at level")
    load_backup(phone, tmp_path / "backup.zip")
    sees(phone, "0 of 1 solved")
    assert contents(backed_up(phone, tmp_path / "again")) == contents(tmp_path / "backup")


def test_progress_is_replaced_only_if_he_agrees(page, address):
    questions = []

    def refuse(question):
        questions.append(question.message)
        question.dismiss()

    page.goto(f"{address}train.html")
    press(page, "Solution")
    sees(page, "0 of 1 solved")
    page.goto(f"{address}train.html?id={book('britannica')[40].id}")
    press(page, "Solution")
    sees(page, "0 of 2 solved")
    page.once("dialog", refuse)
    with page.expect_event("dialog"):
        load_backup(page, OLD_FILES / "progress.sqlite")
    page.reload()
    sees(page, "0 of 2 solved")
    assert "tried: 2" in questions[0]
    page.once("dialog", lambda question: question.accept())
    load_backup(page, OLD_FILES / "progress.sqlite")
    sees(page, "0 of 1 solved")


def test_saving_goes_on_after_connections_are_closed_and_makes_up_what_it_missed(
    page, address, host
):
    def give_up(place):
        script = """async (id) => (await import("api")).ask("give-up", { id })"""
        page.evaluate(script, book("britannica")[place].id)

    before_storage_starts(host, CUT_CONNECTIONS)
    page.goto(f"{address}train.html")
    sees(page, "You begin at level")
    (worker,) = page.workers
    worker.evaluate("closeAll()")
    give_up(40)
    expect(page.locator(".unkept")).to_have_count(0)
    worker.evaluate("self.isCut = true")
    give_up(41)
    expect(page.locator(".unkept")).to_be_visible()
    worker.evaluate("self.isCut = false")
    give_up(42)
    expect(page.locator(".unkept")).to_have_count(0)
    page.reload()
    sees(page, "0 of 3 solved")


def test_a_page_that_could_not_read_the_stored_progress_never_writes_over_it(
    page, address, host, tmp_path
):
    store_as_release_0_2(page, address)
    before_storage_starts(host, CUT_CONNECTIONS + "self.isCut = true;")
    page.goto(f"{address}train.html?id={book('britannica')[40].id}")
    press(page, "Solution")
    sees(page, "0 of 1 solved")
    page.workers[0].evaluate("self.isCut = false")
    own = backed_up(page, tmp_path / "own") / "progress.sqlite"
    assert Progress(own).first_tries()[0].puzzle == book("britannica")[40].id
    expect(page.locator(".unkept")).to_be_visible()
    page.goto(f"{address}index.html")
    expect(page.locator(".unkept")).to_be_visible()
    page.workers[0].evaluate("self.isCut = false")
    assert contents(backed_up(page, tmp_path / "stored")) == contents(OLD_FILES)


def test_a_backup_is_offered_once_he_has_something_to_lose_and_until_he_answers(
    phone, address, tmp_path
):
    offer = phone.locator(".backup-offer")
    phone.add_init_script("navigator.storage.persist = async () => !(window.hasAsked = true)")
    phone.goto(f"{address}match.html")
    sees(phone, "Start a match")
    assert (offer.count(), phone.evaluate("window.hasAsked")) == (0, None)
    press(phone, "Start a match")
    expect(phone.locator(".backup-offer")).to_be_visible()
    assert phone.evaluate("window.hasAsked")
    phone.goto(f"{address}index.html")
    expect(offer).to_be_in_viewport()
    assert fits_the_screen(phone)
    assert len(contents(backed_up(phone, tmp_path / "backup"))) == 1
    expect(offer).to_have_count(0)
    phone.goto(f"{address}train.html")
    press(phone, "Solution")
    sees(phone, "0 of 1 solved")
    assert offer.count() == 0
    phone.add_init_script("const now = Date.now; Date.now = () => now() + 2 * 24 * 3600e3")
    phone.reload()
    press(phone, "Not now")
    expect(offer).to_have_count(0)


def test_no_backup_is_offered_where_the_storage_is_persistent(page, address):
    page.add_init_script("navigator.storage.persisted = async () => true")
    store_as_release_0_2(page, address)
    page.goto(f"{address}train.html")
    sees(page, "0 of 1 solved")
    assert page.locator(".backup-offer").count() == 0
