# forwarder
# ruff: noqa
from calabresella.analysis.time_limits import usual_seconds

__all__ = ["usual_seconds"]
