"""The explorer says what its answers assume."""

WITH_X = "x..Kx.A .J.Qx.x .Qxx.x."


def test_an_x_stays_open_and_its_range_is_in_the_result(ask):
    assert ask("deal", deal=WITH_X)["deal"] == WITH_X
    answer = ask("position", deal=WITH_X, taken="12", discard_points="0")
    assert answer["points_range"] == [17, 20]
    assert "from 17 to 20" in answer["result"]
    assert "20 points" in answer["assumed"][1]


def test_the_result_states_what_the_discard_must_hold(ask):
    assert "1 point or more" in ask("position", deal="..KQ6.2 2Q...AK ..AJ.Q7", taken="9")["result"]
