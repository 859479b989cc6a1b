"""The compiled search, behind the game's own types."""

from calabresella.engine.crew import OutOfTime, Stopped, all_cores
from calabresella.engine.solver import DEFAULT_MEMORY, Solver

__all__ = ["DEFAULT_MEMORY", "OutOfTime", "Solver", "Stopped", "all_cores"]
