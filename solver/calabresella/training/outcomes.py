# forwarder
# ruff: noqa
from calabresella.training.feedback import AGAINST_THE_ODDS
from calabresella.training.feedback import HIDDEN_HANDS
from calabresella.training.feedback import failure_for_example
from calabresella.training.feedback import failure_of_choice
from calabresella.training.feedback import lesson

__all__ = ["AGAINST_THE_ODDS", "HIDDEN_HANDS", "failure_for_example", "failure_of_choice", "lesson"]
