import pytest

from calabresella.analysis.dealing import Constraints, Place
from calabresella.game import PACK, InputError, Pack, parse_hand


def wish(text, **options):
    return Constraints.parse({Place.FIRST: text}, **options)


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("spades=5", [5]),
        ("Spades == 5", [5]),
        ("spade=4-6", [4, 5, 6]),
        ("spades=4\u20136", [4, 5, 6]),
        ("spades=8+", [8, 9, 10]),
        ("spades>=9", [9, 10]),
        ("spades\u00a0≥\u00a09", [9, 10]),
        ("spades>9", [10]),
        ("spades<=1", [0, 1]),
        ("spades<1", [0]),
    ],
)
def test_spellings_of_a_limit(text, allowed):
    (limit,) = wish(text).limits
    assert [length for length in range(11) if limit.allows(PACK[:length])] == allowed


@pytest.mark.parametrize(
    ("name", "count"),
    [("hearts", 3), ("denari", 1), ("club", 6), ("threes", 2), ("twos", 0), ("points", 13)],
)
def test_what_a_limit_counts(name, count):
    (limit,) = wish(f"{name}=1").limits
    assert limit.sum(parse_hand("3A.3K4.A.QJ7654")) == count


@pytest.mark.parametrize(
    "text", ["S3 SA HK threes=1", "threes=1, 3s, A♠, kh", "3A.K.. threes=1", "♠3A threes=1 ♥K"]
)
def test_cards_and_limits_mix(text):
    constraints = wish(text)
    assert constraints.fixed(Place.FIRST) == parse_hand("S3 SA HK")
    assert [limit.text for limit in constraints.limits] == ["threes=1"]


def test_italian_cards():
    assert wish("CC bastoni=2", pack=Pack.ITALIAN).fixed(Place.FIRST) == parse_hand("HQ")


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ({"first": "trumps=3"}, ["first", "trumps", "spades"]),
        ({"first": "len(hand)>1"}, ["len(hand)"]),
        ({"second": "spades=1+1"}, ["second", "spades=1+1", "spades=4-6"]),
        ({"first": "spades="}, ["spades="]),
        ({"first": "spades=>3"}, ["spades=>3"]),
        ({"first": "spades>=3-4"}, ["spades>=3-4"]),
        ({"first": "spades=" + "9" * 5000}, ["not a limit"]),
        ({"first": "spades=6-4"}, ["impossible"]),
        ({"first": "spades 5"}, ["SPADES", "spades=5"]),
        ({"first": "S3 S3"}, ["♠3"]),
        ({"first": "S3", "stock": "S3"}, ["♠3", "first", "the stock"]),
        ({"stock": "32AKQ..."}, ["the stock", "5", "4"]),
    ],
)
def test_bad_constraints_are_refused_with_their_cause(texts, words):
    with pytest.raises(InputError) as refusal:
        Constraints.parse({Place(place): text for place, text in texts.items()})
    assert [word for word in words if word not in str(refusal.value)] == []
