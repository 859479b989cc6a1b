# forwarder
# ruff: noqa
from calabresella.training.feedback import AGAINST_THE_ODDS
from calabresella.training.feedback import HIDDEN_HANDS
from calabresella.training.feedback import lesson

__all__ = ["AGAINST_THE_ODDS", "HIDDEN_HANDS", "lesson"]
