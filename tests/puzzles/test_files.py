"""Puzzle files: what is written is read again, and what is not a puzzle is refused."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.game import BRITANNICA, FOSTER, PACK, TERZIGLIO, InputError
from calabresella.puzzles.files import (
    add_puzzle,
    book,
    from_fosters_books,
    read_puzzles,
    restated,
    select,
    write_puzzles,
)
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.model import Theme
from calabresella.puzzles.stored import from_json, to_dict, to_json
from tests.puzzles.positions import DUCK, FROZEN, SOLVER, SQUEEZE, altered, frozen, made, shipped

TEXT = (FROZEN / "puzzles.jsonl").read_text("utf-8")
SHARED_KEYS = {"format", "id", "rules", "kind", "side", "deal", "soloist", "target", "answers"}
SHARED_KEYS |= {"line", "themes", "level", "explanation"}
PLAY_KEYS = {"leader", "play", "taken", "discard_points"}


def test_the_first_release_s_file_is_written_again_as_it_was(tmp_path):
    write_puzzles(tmp_path / "copy.jsonl", frozen().values())
    assert (tmp_path / "copy.jsonl").read_text("utf-8") == TEXT


def test_each_kind_has_its_keys():
    play, exchange = (set(to_dict(frozen()[name])) for name in ("generated", "exchange"))
    assert play >= SHARED_KEYS | PLAY_KEYS
    assert exchange >= SHARED_KEYS | {"choices"}
    assert not exchange & PLAY_KEYS


def test_the_deal_still_holds_the_cards_on_the_table():
    stored = to_dict(made(DUCK))
    assert (stored["deal"], list(stored["play"])) == ("..2A.A J..76. ..34.Q", ["D2", "D7"])


def test_house_rules_are_stored_whole():
    rules = from_json(to_json(frozen()["house rules"])).rules
    assert (rules.name, rules.last_trick, rules.soloist_leads) == ("club.toml", 4, True)


def test_the_id_follows_the_position_and_what_the_rules_say():
    assert made(DUCK).id == "417712c3ea"
    assert made(replace(DUCK, rules=replace(BRITANNICA, name="ours.toml"))).id == made(DUCK).id
    assert made(replace(DUCK, rules=replace(BRITANNICA, soloist_leads=True))).id != made(DUCK).id
    assert made(replace(DUCK, taken=7)).id != made(DUCK).id


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.rstrip().encode(),
        ("# Lesson one\n\n" + TEXT.replace("\n", " \n\n")).encode(),
    ],
    ids=["byte-order mark", "UTF-16", "CRLF", "no last newline", "comments and empty lines"],
)
def test_a_file_is_read_however_an_editor_saved_it(saved, tmp_path):
    (tmp_path / "saved").write_bytes(saved)
    assert read_puzzles(tmp_path / "saved") == list(frozen().values())


def test_a_key_of_a_later_release_is_passed_over():
    assert from_json(altered(made(DUCK), rating=1500)) == made(DUCK)


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("own", {"format": 2}, "format 1, not 2: upgrade"),
        ("own", {"format": None}, "`format`"),
        ("own", {"id": "../other"}, r"\$.id"),
        ("own", {"rules": "whist"}, "whist"),
        ("own", {"rules": {"last_trik": 3}}, "last_trick"),
        ("own", {"level": 6}, r"\$.level"),
        ("own", {"themes": ["coup"]}, "coup"),
        ("own", {"answers": []}, r"\$.answers"),
        ("own", {"answers": ["CQ"]}, "must follow diamonds"),
        ("own", {"side": "soloist"}, "at a turn of the soloist"),
        ("own", {"taken": 30}, "only 35"),
        ("own", {"line": ["D4"]}, "stops short"),
        ("own", {"line": ["D4", "S3"]}, "`line` cannot be played"),
        ("own", {"kind": "exchange"}, "has no `leader`"),
        ("exchange", {"kind": "play"}, "no `choices`"),
        ("exchange", {"answers": ["S3"]}, "among the `choices`"),
    ],
)
def test_a_line_that_is_no_puzzle_is_refused_with_the_cause(name, changes, words):
    with pytest.raises(InputError, match=words):
        from_json(altered(frozen()[name], **changes))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no puzzle"),
        ("# only a comment\n", "holds no puzzle"),
        ("..2A.A J..76. ..34.Q\n", "line 1: this is not a puzzle"),
        ("[" * 60_000, "line 1: this is not a puzzle"),
        (TEXT + TEXT[:200], "line 6: this is not a puzzle"),
        (TEXT + "x" * 70_000, "line 6: it is over 64 KiB"),
    ],
    ids=["empty", "a comment", "a deal", "deep", "cut off", "long"],
)
def test_a_bad_file_is_refused_with_its_line(text, words, tmp_path):
    (tmp_path / "bad").write_text(text, "utf-8")
    with pytest.raises(InputError, match=words):
        read_puzzles(tmp_path / "bad")


def test_adding_a_puzzle_keeps_the_other_lines_and_refuses_a_repeat(tmp_path):
    path = tmp_path / "lesson.jsonl"
    path.write_text(f"# Lesson one\n{altered(made(DUCK), rating=1500)}", "utf-8")
    before = path.read_text("utf-8")
    add_puzzle(path, made(SQUEEZE))
    with pytest.raises(InputError, match="already"):
        add_puzzle(path, made(SQUEEZE))
    assert path.read_text("utf-8") == f"{before}\n{to_json(made(SQUEEZE))}\n"


def test_a_book_is_chosen_by_its_count():
    assert {puzzle.rules for puzzle in book(replace(TERZIGLIO, cappotto=3))} == {TERZIGLIO}
    assert {puzzle.rules for puzzle in book(replace(BRITANNICA, points=FOSTER.points))} == {FOSTER}
    with pytest.raises(InputError, match="no book is shipped"):
        book(replace(FOSTER, last_trick=0))


def test_puzzles_that_terziglio_once_shared_are_found_by_their_ids():
    old = [shipped("foster")[0], book(FOSTER, "safety")[0]]
    assert from_fosters_books({"gone", *(puzzle.id for puzzle in old)}) == old


def test_a_book_takes_house_rules_only_where_they_play_alike():
    club = replace(TERZIGLIO, name="club", calls="highest")
    rules = {(one.kind, one.rules.name) for one in restated(book(club), club)}
    assert rules == {("play", "club"), ("exchange", "terziglio")}


def test_selecting_by_theme_level_and_id():
    generated, own, house, drill, exchange = puzzles = list(frozen().values())
    assert select(puzzles, themes=[Theme.DUCK, Theme.BURY]) == [own, exchange]
    assert select(puzzles, themes=[house.main_theme, Theme.DUCK], levels=[3])[0] == house
    assert select([own, replace(drill, themes=(Theme.EXIT, Theme.DUCK))], themes=[Theme.DUCK]) == [
        own
    ]
    assert select(puzzles, ids=[drill.id, generated.id, drill.id]) == [drill, generated]
    with pytest.raises(InputError, match="the theme duck and level 5"):
        select(puzzles, themes=[Theme.DUCK], levels=[5])
    with pytest.raises(InputError, match="no puzzle has the id 'abc'"):
        select(puzzles, ids=["abc"])


def places(value, path=()):
    """The path to each value inside a JSON value."""
    inner = value.items() if isinstance(value, dict) else ()
    for key, one in enumerate(value) if isinstance(value, list) else inner:
        yield (*path, key)
        yield from places(one, (*path, key))


words = st.sampled_from([*PACK, *Theme, "first", "dealer", "allies", "exchange", "terziglio"])
plain = st.none() | st.booleans() | st.integers(-1, 40) | st.integers() | st.text() | words
anything = st.recursive(plain, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner))


@st.composite
def lines_with_another_value(draw):
    stored = holder = json.loads(draw(st.sampled_from(TEXT.splitlines())))
    *path, last = draw(st.sampled_from(list(places(stored))))
    for key in path:
        holder = holder[key]
    if draw(st.integers(0, 5)):
        holder[last] = draw(plain | anything)
    else:
        del holder[last]
    return json.dumps(stored)


@settings(max_examples=300)
@given(lines_with_another_value())
def test_any_value_in_any_place_is_refused_or_can_be_checked(line):
    try:
        puzzle = from_json(line)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert from_json(to_json(puzzle)) == puzzle
        assert all(check_puzzle(puzzle, solver=SOLVER))


@settings(max_examples=60)
@given(
    command=st.sampled_from(["check", "solve", "list", "train"]),
    line=st.sampled_from(TEXT.splitlines()[:4]).map(str.encode),
    start=st.integers(0, 600),
    length=st.integers(0, 20),
    patch=st.binary(max_size=8),
)
@pytest.mark.slow
def test_damaged_bytes_never_crash_a_command(run, tmp_path, command, line, start, length, patch):
    (tmp_path / "damaged").write_bytes(line[:start] + patch + line[start + length :])
    done = run("puzzle", command, tmp_path / "damaged", input="show\n")
    assert done.exit_code in (0, 1, 2)
    assert done.exit_code != 2 or (done.stdout, done.stderr.count("Error:")) == ("", 1)
    assert "\x1b" not in done.stdout + done.stderr


def test_puzzles_that_are_added_at_once_are_all_kept(tmp_path):
    puzzles = [replace(made(DUCK), id=str(number)) for number in range(24)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda puzzle: add_puzzle(tmp_path / "lesson", puzzle), puzzles))
    assert sorted(int(puzzle.id) for puzzle in read_puzzles(tmp_path / "lesson")) == [*range(24)]
