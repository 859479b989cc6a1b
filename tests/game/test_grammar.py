from calabresella.game.grammar import capitalised, counted, series


def test_only_one_thing_is_singular():
    assert [counted(number, "card") for number in (0, 1, 2)] == ["0 cards", "1 card", "2 cards"]
    assert [counted(time, "second") for time in (1.0, 0.5)] == ["1 second", "0.5 seconds"]
    assert counted(1_000_000, "deal") == "1000000 deals"


def test_a_series_has_its_joint_before_the_last_item():
    assert [series("abc"[:length], "or") for length in (1, 2, 3)] == ["a", "a or b", "a, b or c"]


def test_a_capital_letter_leaves_the_cards_alone():
    assert capitalised("call ♠A") == "Call ♠A"
