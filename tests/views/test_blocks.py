from calabresella.text import msg
from calabresella.views.blocks import Grid, Right, Verdict, blocks_data
from calabresella.views.terminal.screen import Screen

GRID = Grid(["Bid", Right("Wins"), "Why"], [["solo", "7%", "w" * 30]], bold=[0], optional=[2])


def test_a_terminal_leaves_out_optional_columns_only_if_it_is_too_narrow(capsys):
    screen = Screen()
    for width, is_whole in ((60, True), (30, False)):
        screen.width = width
        screen.show(Verdict(msg("Payment")), GRID)
        shown = capsys.readouterr().out
        assert "Payment" in shown
        assert "solo    7%" in shown
        assert ("Why" in shown) is is_whole


def test_a_page_gets_no_empty_lines_and_no_optional_columns():
    verdict, grid = blocks_data([Verdict("Pass."), "", GRID])
    assert verdict == {"kind": "verdict", "text": "Pass."}
    assert (grid["rows"], grid["right"], grid["bold"]) == ([["solo", "7%"]], [False, True], [0])
