# forwarder
# ruff: noqa
from calabresella.bot.bots import Bot, Strength, play_out

__all__ = ["Bot", "Strength", "play_out"]
