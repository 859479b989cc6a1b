"""Coverage-guided fuzzing of the parsers: `python -m tests.fuzz records -max_total_time=200`.

It needs atheris. The first argument is one of `PARSERS`, and the rest go to libFuzzer.
Any input must give an InputError or a result that reads back unchanged, within five
seconds.
"""

import gc
import io
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from unittest.mock import patch
from urllib.parse import parse_qsl

from calabresella.analysis.dealing.constraints import Constraints, Place
from calabresella.bot.bots import Bot
from calabresella.bot.match import BotMatch
from calabresella.engine import Layouts
from calabresella.formats import settings as usual
from calabresella.formats.deal_files import read_account, read_deals
from calabresella.formats.settings import load_rules
from calabresella.game import Deal, InputError, Pack, Seat, options, parse_cards, parse_hand
from calabresella.game.house_rules import rules_from_dict
from calabresella.game.record import Record
from calabresella.game.rules import FOSTER, RULE_SETS
from calabresella.game.state import play_out
from calabresella.puzzles.explaining.telling import explanation_of
from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.model import Kind
from calabresella.puzzles.stored import from_json, to_json
from calabresella.text.language import catalogue
from calabresella.views.data.match import match_text, parse_match
from calabresella.views.terminal.typed import in_english
from calabresella.views.voices import PageVoice
from calabresella.web.api.address import address_of, record_at
from calabresella.web.api.request import Config

ROOT = Path(__file__).parent.parent
SAMPLE_FOLDERS = [ROOT / "examples", ROOT / "tests/known/files", ROOT / "tests/formats/format_1"]
READERS = (
    "calabresella.game",
    "calabresella.formats",
    "calabresella.analysis.dealing.constraints",
    "calabresella.engine.layouts",
    "calabresella.puzzles.stored",
    "calabresella.puzzles.explanation",
    "calabresella.puzzles.seat",
    "calabresella.web.api.address",
    "calabresella.views.data.match",
)
TYPED = [
    "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ 4.6.4.7",
    "♦KQx ♣2 / S:2Q C:AK | DA, JD, ♣Q, x♣",
    "-.-.1096.2 2C...AR ..AF.C7",
    "RD,CD 2S,CS AB,7B",
    "♠3♥A ♠2♥4 ♦76",
    "asso di coppe, re di denari, the queen of clubs",
    "primo passo, secondo chiedo, dealer: pass",
    "Anna (first), Bice (dealer) e Carlo (secondo)",
]
SEEN = [
    "second: 32A7.3K5.2QJ.64\nstock: SQ H2 D5 CA\ntake: H2\ncall: D3\nfrom: dealer\nplay: SK S3 S4",
    "rules: terziglio\nauction: passo solissimo\ndealer: 2J74.AKQ.32.3K6\nplay: H3 H4 HQ D7 DJ",
    "rules: terziglio\nfirst: 2J74.AKQ.32.3K6\ncontract: chiamo\ncall: S3\nfrom: second\n"
    "give: S4\nstock: SK H3 D4 C4\ndiscard: C6 S7 C4 D4\nplay: S3 S5 S6",
]
SETTINGS = ['format = 1\nrules = "foster"\npack = "italian"\nlang = "it"\n', "lang = 'it_CH'"]
CONSTRAINTS = ["S3 S2 Hx spades=5+ points=10-14", "32x.?.A.- shape=4332, threes<=1 longest=4"]
ADDRESSES = [
    "deal=..KQ6.2+2Q...AK+..AJ.Q7&taken=14&discard-points=1&play=C2+CK&players=Anna;Bice;Carlo",
    "deal=AQ6.275.QJ.2A75+2J74.AKQ.32.3K6+35.J64.AK765.QJ&auction=pass+play&call=S3&give=S4"
    '&discard=C6+S7+C4+D4&rules=club&house-rules={"base":"foster","last_trick":4}',
]
WORKBOOK = ROOT / "tests/known/files/book.xlsx"
SHEET = "xl/worksheets/sheet1.xml"


def notation(data, _folder):
    text = data.decode(errors="replace")
    for pack in Pack:
        for parse in options.PARSERS.values():
            with suppress(InputError):
                parse(text, pack)
        if cards := attempt(parse_cards, text, pack):
            assert parse_cards(" ".join(cards)) == cards
        if hand := attempt(parse_hand, text, pack):
            assert parse_hand(str(hand), pack) == hand
        if record := attempt(Record.parse, text, pack):
            assert Deal.parse(str(record.deal), pack) == record.deal


def records(data, folder):
    path = folder / "deals.txt"
    path.write_bytes(data)
    for row in attempt(lambda: list(read_deals(path))) or ():
        if row.record is None:
            assert row.error.startswith("line ")
        elif position := attempt(row.record.position):
            path.write_text(str(row.record), "utf-8", "replace")
            (again,) = read_deals(path)
            assert (again.record.deal, again.record.play) == (row.record.deal, row.record.play)
            assert again.record.position().result(0) == position.result(0)


def seen(data, folder):
    """A game as one seat wrote it down. Some layout must fit whatever is accepted."""
    (folder / "game.txt").write_bytes(data)
    if account := attempt(read_account, folder / "game.txt"):
        for seat in Seat:
            if observation := attempt(account.seen_by, seat):
                assert Layouts(observation).count > 0


def workbooks(data, folder):
    """The data is a worksheet's XML, since hardly any change to a zip file gets past its sums."""
    packed = io.BytesIO()
    with zipfile.ZipFile(WORKBOOK) as book, zipfile.ZipFile(packed, "w") as changed:
        for name in book.namelist():
            changed.writestr(name, data if name == SHEET else book.read(name))
    (folder / "book.xlsx").write_bytes(packed.getvalue())
    for row in attempt(lambda: list(read_deals(folder / "book.xlsx"))) or ():
        assert row.record or "line " in row.error


def matches(data, _folder):
    if match := attempt(parse_match, data.decode(errors="replace")):
        assert parse_match(match_text(match)) == match
        assert sum(match.score) == 0
        assert match.is_deal_over or match.observation


def moves(data, _folder):
    """Lines typed in a match, for every seat, after one that names the rules."""
    name, *lines = data.decode(errors="replace").split("\n")
    match = BotMatch(RULE_SETS.get(name, RULE_SETS["terziglio"]))
    for line in lines:
        match = attempt(match.after, in_english(line)) or match
    assert parse_match(match_text(match)) == match


def constraints(data, _folder):
    for pack in Pack:
        attempt(Constraints.parse, {Place.FIRST: data.decode(errors="replace")}, FOSTER, pack)


def addresses(data, _folder):
    """What follows the # in a link to a page."""
    site, address = Config(progress=None), dict(parse_qsl(data.decode(errors="replace")))
    if (record := attempt(record_at, address, site, Pack.FRENCH)) and attempt(record.position):
        again = record_at(address_of(record, site), site, Pack.FRENCH)
        assert again.position() == record.position()


def settings(data, folder):
    (folder / "settings.toml").write_bytes(data)
    with patch.object(usual, "settings_file", lambda: folder / "settings.toml"):
        for read in (usual.usual_rules, usual.usual_pack, usual.usual_language):
            attempt(read)


def rules(data, folder):
    (folder / "club.toml").write_bytes(data)
    if read := attempt(load_rules, "club.toml", folder):
        assert rules_from_dict(read.as_settings(), read.name) == read


def puzzles(data, folder):
    (folder / "puzzles.jsonl").write_bytes(data)
    for puzzle in attempt(read_puzzles, folder / "puzzles.jsonl") or ():
        assert from_json(to_json(puzzle)) == puzzle
        assert all(check_puzzle(puzzle))
        if puzzle.kind is not Kind.SEAT:
            told = explanation_of(puzzle)
            for words in (told.text, *told.more, *(branch.label for branch in told.branches)):
                assert isinstance(PageVoice(catalogue=catalogue("it")).say(words), str)


def attempt(parse, *args):
    try:
        return parse(*args)
    except InputError as error:
        assert 0 < len(str(error)) < 600, "a message must be short enough to read"
        return None


def samples(parser):
    texts = {
        notation: TYPED,
        seen: SEEN,
        settings: SETTINGS,
        constraints: CONSTRAINTS,
        addresses: ADDRESSES,
    }
    if parser in texts:
        return [text.encode() for text in texts[parser]]
    if parser is workbooks:
        with zipfile.ZipFile(WORKBOOK) as book:
            return [book.read(SHEET)]
    if parser is matches:
        return [match_text(match).encode() for match in played_matches()]
    if parser is moves:
        games = ((each.rules.name, *each.state.moves[:9]) for each in played_matches())
        return ["\n".join(map(as_typed, game)).encode() for game in games]
    if parser is puzzles:
        old = (
            (ROOT / "tests/releases/samples/0.1.0/puzzles/puzzles.jsonl")
            .read_bytes()
            .splitlines()[:4]
        )
        books = [ROOT / f"puzzles/foster{kind}.jsonl" for kind in ("", "-safety", "-seat")]
        return [*old, *(min(book.read_bytes().splitlines(), key=len) for book in books)]
    paths = sorted(path for folder in SAMPLE_FOLDERS for path in folder.iterdir())
    return [path.read_bytes() for path in paths if (path.suffix == ".toml") == (parser is rules)]


def played_matches():
    for rule_set in RULE_SETS.values():
        match = BotMatch(rule_set)
        match = match.after(match.observation.auction.legal_bids[1])
        yield BotMatch(
            rule_set, played=(play_out(match.state, dict.fromkeys(Seat, Bot(strength="beginner"))),)
        )


def as_typed(move):
    return move if isinstance(move, str) else " ".join(move)


OF_TEXT = (notation, moves, constraints, addresses)
OF_FILES = (records, seen, workbooks, matches, settings, rules, puzzles)
PARSERS = {parser.__name__: parser for parser in (*OF_TEXT, *OF_FILES)}


def instrument(atheris):
    """Only our own readers guide the fuzzer: to instrument all that is loaded takes minutes."""
    for thing in gc.get_objects():
        if isinstance(thing, FunctionType) and str(thing.__module__).startswith(READERS):
            atheris.instrument_func(thing)


def main():
    import atheris

    parser = PARSERS[sys.argv[1]]
    with tempfile.TemporaryDirectory() as name:
        folder, corpus = Path(name), Path(name) / "corpus"
        corpus.mkdir()
        for number, sample in enumerate(samples(parser)):
            (corpus / str(number)).write_bytes(sample)
            parser(sample, folder)  # What is imported on first use must be instrumented too.
        instrument(atheris)
        flags = ["-timeout=5", "-max_len=4096", *sys.argv[2:], str(corpus)]
        atheris.Setup([sys.argv[0], *flags], lambda data: parser(data, folder))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
