# forwarder
# ruff: noqa
from calabresella.views.data.review import PASSED_OUT

__all__ = ["PASSED_OUT"]
