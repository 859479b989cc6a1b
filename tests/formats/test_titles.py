"""Whatever is passed over is named, and a number after # is no comment."""

import pytest

from tests.formats.test_misreads import A, B, read


@pytest.mark.parametrize(
    "title",
    [
        "Thursday",
        "12/03/2026",
        "Asta passo gioco",
        "*Punti presi:* 14",
        "12/03/26, 21:14 - Anna: auction: pass play",
        "Di mano 2",
        "Deal #1 soloist: second",
        "Deal #1",
    ],
)
@pytest.mark.parametrize("below", [A, f"deal: {A}", f"name,deal\nAnna,{A}"])
def test_every_title_is_named(title, below):
    games, said = read(f"# A comment\n{title}\n{below}")
    assert games == ["A"]
    assert said.startswith("line 2: ")
    assert title[:4] in said


def test_a_title_that_looked_like_a_header_is_named():
    for below in (f"deal: {A}", f"name,deal\nAnna,{A}"):
        assert "line 1: 'Deal,3 March'" in read(f"Deal, 3 March\n{below}")[1]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"#1 {A}\n# 2. {B}", ["A", "B"]),
        ("#1 ♠A / ♠2 / ♥4\nDeal #2 ♠K / ♠2 / ♥4", ["ending", "ending"]),
        (f"{A}\nplay:\n#1 D6 DK D7\n# 2 S4 SJ S5 # well played", ["A D6 DK D7 S4 SJ S5"]),
        (f"{A}\nplay: #1 D6 DK D7 #2: S4", ["A D6 DK D7 S4"]),
        (f"deal,play,soloist\n{A},D6 DK D7 #2 S4,#2", ["A second D6 DK D7 S4"]),
        ("#3 {2}\n#1 {0}\n#2 {1}".format(*A.split()), ["A"]),
        (f"Deal\n{A}", ["A"]),
    ],
)
def test_numbered_deals_and_tricks_are_read(text, games):
    assert read(text) == (games, "")


@pytest.mark.parametrize(
    ("text", "games", "line"),
    [
        (f"Club night, table #1: {A}\n{B}", ["error", "B"], 1),
        (f"{A}\nplay: D6 DK D7\n#2 S4 SJ Z5", ["A D6 DK D7"], 3),
        (f"{A}\n#1 D6 DK D7", ["A", "error"], 2),
        (f"deal: {A}\n#1 soloist: second", ["error"], 2),
        (f"{A}\n# 12 March, second table\n{B}", ["A", "B"], 2),
        (f"{A}\nsoloist: 2 # 3 would do better", ["A second"], 2),
        (f"#{A}\n{B}", ["B"], 1),
        (f"name,deal\nAnna,{A}\n#2nd evening", ["A"], 3),
    ],
)
def test_a_numbered_line_that_is_not_read_is_named(text, games, line):
    found, said = read(text)
    assert found == games
    assert f"line {line}: " in said
