# forwarder
# ruff: noqa
from calabresella.views.voices import PageVoice as PageLook

__all__ = ["PageLook"]
