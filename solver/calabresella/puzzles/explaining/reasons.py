# forwarder
# ruff: noqa
from calabresella.puzzles.explaining.explanation import Explanation
from calabresella.puzzles.explaining.explanation import explain_card

__all__ = ["Explanation", "explain_card"]
