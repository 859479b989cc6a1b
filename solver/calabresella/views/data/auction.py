# forwarder
# ruff: noqa
from calabresella.views.data.analyses import PASSED_OUT

__all__ = ["PASSED_OUT"]
