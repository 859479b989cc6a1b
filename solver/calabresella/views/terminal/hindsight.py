"""This file goes once terminal/review.py shows `hidden_blocks` itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calabresella.bot.review import HiddenReview
from calabresella.views.hindsight import hidden_blocks

if TYPE_CHECKING:
    from calabresella.views.terminal.screen import Screen


def show_hindsight(screen: Screen, hidden: HiddenReview) -> None:
    screen.show(*hidden_blocks(hidden))
