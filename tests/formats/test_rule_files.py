from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.formats.settings import load_rules
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Card, InputError
from calabresella.game.house_rules import rules_from_dict
from tests.strategies import house_rules

FROZEN = Path(__file__).parent / "format_1"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "club.toml").write_bytes(text.encode(encoding, "replace"))
        return load_rules("club.toml", tmp_path)

    return load


def test_a_file_of_the_first_format_still_opens():
    assert load_rules("club.toml", FROZEN) == replace(
        TERZIGLIO,
        name="club.toml",
        soloist_leads=True,
        points=TERZIGLIO.points.changed({Card.D7: 2}),
        stakes=(2, 5, 10),
    )


def test_a_file_starts_from_britannica_and_overrides_what_it_lists(load):
    assert load("last_trick = 1") == replace(BRITANNICA, name="club.toml", last_trick=1)
    assert load("[points]\n3 = 1\n2 = 1").points == FOSTER.points
    assert load("[points]\nr = 2").points[Card.HK] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(load, encoding):
    text = "# Circolo di Forlì\r\nbase\xa0= “Foster”\r\n"
    assert load(text, encoding) == replace(FOSTER, name="club.toml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("last_trik = 1", "'last_trik': did you mean last_trick"),
        ("base = foster", "not TOML"),
        ('base = "skat"', "not a rule set"),
        ('last_trick = "3"', "last_trick must be a whole number"),
        ("last_trick = true", "last_trick must be a whole number"),
        ("last_trick = -1", "last_trick.*0 to 99"),
        ("discard_counts = 0", "true or false"),
        ('opening_lead = "dealer"', "opening_lead"),
        ("[points]\n9 = 1", "'9' in .points. is not a rank"),
        ("[points]\nA = 10", "0 to 9"),
        ("[points]\nK = 1\nR = 2", "twice"),
        ("[stakes]\nsolo = 3", "needs base"),
        ('base = "terziglio"\n[stakes]\ndividete = 3', "dividete"),
        ('base = "terziglio"\n[stakes]\nsolo = 0', "stakes.solo"),
        ("format = 2", "upgrade"),
        pytest.param("a = " + "[\n" * 5000, "not TOML", id="deep"),
        pytest.param("#" * 70_000, "64 KiB", id="long"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(load, text, words):
    with pytest.raises(InputError, match=f"^club.toml: .*{words}"):
        load(text)


@given(house_rules())
def test_rules_survive_being_a_plain_dict(rules):
    assert rules_from_dict(rules.as_settings(), rules.name) == rules


KEYS = [
    "base",
    "last_trick",
    "discard_counts",
    "opening_lead",
    "points",
    "stakes",
    "A",
    "solo",
    "x",
]
VALUES = [
    "0",
    "3",
    "-1",
    "1e9",
    "nan",
    "true",
    '"terziglio"',
    '""',
    "{}",
    "[1]",
    "{A = 1}",
    "1979-05-27",
]
LINES = (
    st.builds("{} = {}".format, st.sampled_from(KEYS), st.sampled_from(VALUES))
    | st.builds("[{}]".format, st.sampled_from(KEYS))
    | st.text(max_size=8)
)


@settings(max_examples=200)
@given(st.lists(LINES, max_size=4))
def test_any_file_gives_rules_or_a_clear_error(load, lines):
    try:
        rules = load("\n".join(lines))
    except InputError as error:
        assert str(error).startswith("club.toml: ")
    else:
        assert rules_from_dict(rules.as_settings(), rules.name) == rules
