# forwarder
# ruff: noqa
from calabresella.engine.solver import collects

__all__ = ["collects"]
