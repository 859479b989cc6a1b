"""Results as plain data, in the keys that JSON output promises."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from calabresella.analysis.exchange import Choice

Data = dict[str, Any]


def choice_data(choice: Choice) -> Data:
    return {
        "call": choice.exchange.call,
        "give": choice.exchange.give,
        "discard": list(choice.exchange.discard),
        "put_out": list(choice.put_out),
        "take": list(choice.take),
        "points": choice.points,
        "payment": choice.payment,
    }


def print_json(data: Mapping[str, Any]) -> None:
    """One object on one line, written at once so that Ctrl-C leaves no half of it."""
    sys.stdout.write(json.dumps(data) + "\n")
    sys.stdout.flush()
