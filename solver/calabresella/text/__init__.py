"""Things to tell a person, kept as messages until a `Voice` puts them into words."""

from calabresella.text.message import (
    Message,
    Remedy,
    joined,
    msg,
    msg_in,
    number,
    plural,
    quoted,
    series,
)
from calabresella.text.voice import Voice, Word, in_any_language

__all__ = [
    "Message",
    "Remedy",
    "Voice",
    "Word",
    "in_any_language",
    "joined",
    "msg",
    "msg_in",
    "number",
    "plural",
    "quoted",
    "series",
]
