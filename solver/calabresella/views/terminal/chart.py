"""The value's course through a game, as a chart with a column for each card."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.analysis.review import Review
from calabresella.text import msg

if TYPE_CHECKING:
    from rich.text import Text

    from calabresella.views.terminal.screen import Screen

_GAP = 5


def draw_course(screen: Screen, review: Review) -> list[Text]:
    """A row for each value that the game passed through, and a line at what wins it."""
    values = [review.opening.points, *(play.points for play in review.plays)]
    if _GAP + len(values) > screen.width and review.is_finished:
        del values[-3:]  # The last trick offers no choice, so nothing is lost with it.
    target = review.start.target if review.start.score_known else None
    step = 2 if _GAP + 2 * len(values) <= screen.width else 1
    lines = []
    for level in sorted(set(values), reverse=True):
        if target is not None and level < target:
            lines.append(_target_line(screen, target, step * len(values)))
            target = None
        wins = review.start.score_known and level >= review.start.target
        colour = "green" if wins else "red" if review.start.score_known else ""
        path = "".join(_stroke(values, at, level, step) for at in range(len(values)))
        lines.append(screen.text(f"{level:{_GAP - 2}}  ") + screen.text(path, colour))
    if target is not None:
        lines.append(_target_line(screen, target, step * len(values)))
    tricks = "".join(f"{play.trick:<{3 * step}}" for play in review.plays[: len(values) - 1 : 3])
    return [*lines, screen.text(" " * (_GAP + step) + tricks, "dim")]


def _stroke(values: list[int], at: int, level: int, step: int) -> str:
    before, after = values[max(at - 1, 0)], values[at]
    if level == after:
        turn = "─" if before == after else "╭" if before < after else "╰"
        return turn + "─" * (step - 1)
    if level == before:
        return ("╯" if before < after else "╮").ljust(step)
    return ("│" if min(before, after) < level < max(before, after) else " ").ljust(step)


def _target_line(screen: Screen, target: int, width: int) -> Text:
    label = " " + screen.look.say(msg("{target} wins", target=target))
    return screen.text(" " * _GAP + "·" * max(width - len(label), 3) + label, "dim")
