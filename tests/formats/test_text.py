"""Encodings, and files that are as large as the limits allow."""

import subprocess
import sys

import pytest

from calabresella.formats.deal_files import read_text
from calabresella.formats.settings import load_rules
from calabresella.game import InputError
from tests.formats.test_misreads import A, read

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Nicolò", "Gesù", "È", "D\u2019Alì 5°", "Zoë\xa0Müller"])
@pytest.mark.parametrize("rows_above", [0, 70])
def test_a_name_is_read_in_any_encoding_however_far_down(encoding, name, rows_above):
    text = "deal,name\n" + f"{A},{'x' * 1000}\n" * rows_above + f"{A},{name}\n"
    *_, row = read_text(text.encode(encoding))
    assert row.extra == {"name": name}


@pytest.mark.parametrize("shift", range(3))
def test_a_character_may_lie_across_two_blocks(shift):
    text = "#" + " " * shift + "\n" + f"#{'♠' * 1000}\n" * 30 + "♠A / ♠2 / ♥4"
    assert read(text) == (["ending"], "")


def test_plain_ascii_needs_no_library_for_its_encoding():
    code = (
        "import sys; from calabresella.formats.deal_files import read_text;"
        f"list(read_text({A!r})); sys.exit('charset_normalizer' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("unit", ["2", "A", ",", "e "])
@pytest.mark.parametrize("start", ["", "deal: ", "players: a,"])
def test_the_longest_line_spoils_only_its_own_record(start, unit):
    games, _ = read(f"{A}\n\n{A}\n{start}{unit * (60_000 // len(unit))}z\n\n{A}")
    assert (games[0], games[-1], games.count("error")) == ("A", "A", 1)


@pytest.mark.parametrize(
    "text",
    ["a." * 30_000 + "a = 1", "[" + '"a" . ' * 9_000 + "a]", "last_trick = 0x" + "f" * 60_000],
    ids=len,
)
def test_a_rule_file_with_an_endless_key_or_number_is_refused_before_it_is_parsed(tmp_path, text):
    (tmp_path / "club.toml").write_text(text)
    with pytest.raises(InputError, match="line 1: this is too long"):
        load_rules("club.toml", tmp_path)
