# forwarder
# ruff: noqa
from calabresella.views.summary import summary_in_words

__all__ = ["summary_in_words"]
