# forwarder
# ruff: noqa
from calabresella.game.account import Blanks

__all__ = ["Blanks"]
