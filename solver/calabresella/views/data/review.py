# forwarder
# ruff: noqa
from calabresella.views.data.analyses import PASSED_OUT, REVIEW

__all__ = ["PASSED_OUT", "REVIEW"]
