"""The explorer says what its answers assume."""

WITH_X = "x..Kx.A .J.Qx.x .Qxx.x."


def test_an_x_stays_open_and_its_range_is_in_the_result(ask):
    assert ask("explore", address={"deal": WITH_X})["address"]["deal"] == WITH_X
    answer = ask("position", deal=WITH_X, taken="12", discard_points="0")
    assert answer["points_range"] == [17, 20]
    assert "from 17 to 20" in answer["result"]
    assert "20 points" in answer["assumed"][1]


def test_the_result_states_what_the_discard_must_hold(ask):
    assert "1 point or more" in ask("position", deal="..KQ6.2 2Q...AK ..AJ.Q7", taken="9")["result"]


def test_the_board_has_a_discard_that_can_be(ask):
    answer = ask("position", deal="5.J42.7.235 J6.6.54.467 72.57.62.QJ", taken="8")
    assert (answer["points"], answer["points_range"]) == (18, [18, 27])
