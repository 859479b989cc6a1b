# forwarder
# ruff: noqa
from calabresella.puzzles.explaining.card import CardExplainer as Reasoner

__all__ = ["Reasoner"]
