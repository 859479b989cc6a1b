# forwarder
# ruff: noqa
from calabresella.puzzles.safety.problem import problem_of

__all__ = ["problem_of"]
