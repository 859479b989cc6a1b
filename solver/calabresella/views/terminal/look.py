# forwarder
# ruff: noqa
from calabresella.views.blocks import Right
from calabresella.views.voices import (
    DataVoice as DataLook,
    FileVoice as FileLook,
    TerminalVoice as TerminalLook,
)

__all__ = ["Right", "DataLook", "FileLook", "TerminalLook"]
