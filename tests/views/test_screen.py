import sys
from types import SimpleNamespace

import rich.console

from calabresella.game import Card, Seat
from calabresella.text import msg
from calabresella.views.blocks import Grid, Right
from calabresella.views.terminal.screen import Screen

LEAD = msg("{seat:cap} leads {card}.", seat=Seat.SECOND, card=Card.HK)


def test_the_old_windows_console_gets_styles_through_rich(monkeypatch, capsys):
    drawn = []
    renderer = SimpleNamespace(legacy_windows_render=lambda segments, _: drawn.extend(segments))
    monkeypatch.setitem(sys.modules, "rich._windows_renderer", renderer)
    monkeypatch.setitem(sys.modules, "rich._win32_console", SimpleNamespace(LegacyWindowsTerm=id))
    screen = Screen()
    screen.console.legacy_windows = True
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "get_fileno", lambda _: 1, raising=False)
    screen.show(LEAD)
    assert "".join(segment.text for segment in drawn) == "Second leads ♥K.\n"
    assert [text for text, style, _ in drawn if style and style.color] == ["♥K"]
    assert capsys.readouterr().out == ""


def test_no_line_ends_in_padding(capsys):
    screen = Screen()
    table = screen.table(Right("Cost"), "A long heading")
    table.add_row("1", "x")
    screen.show(table, "", LEAD)
    assert capsys.readouterr().out.splitlines()[2:] == ["   1  x", "", "Second leads ♥K."]


def test_a_players_name_stays_text(capsys):
    Screen().naming(["Anna", "[red]hearts ♠3\x1b[2J", "Carla"]).show(LEAD)
    assert capsys.readouterr().out == "[red]hearts ♠3?[2J leads ♥K.\n"


def test_a_table_that_is_too_wide_folds_its_widest_column_and_loses_nothing(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "16")
    screen = Screen()
    table = screen.table(Right("Cost"), "Cards")
    table.add_row("1", "S3 S2 SA SK SQ")
    screen.show(table)
    assert capsys.readouterr().out.splitlines()[2:] == ["   1  S3 S2 SA", "      SK SQ"]


def test_a_table_leaves_out_its_optional_column_only_if_it_is_too_wide(monkeypatch, capsys):
    for columns, is_shown in ((11, True), (10, False)):
        monkeypatch.setenv("COLUMNS", str(columns))
        Screen().show(Grid(["Cost", "Cards"], [["1", "S3"]], optional=[1]))
        assert ("Cards" in capsys.readouterr().out) is is_shown
