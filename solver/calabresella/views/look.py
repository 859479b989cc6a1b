# forwarder
# ruff: noqa
from calabresella.views.voices import CardVoice as Look, Sign, harmless, stored_explanation

__all__ = ["Look", "Sign", "harmless", "stored_explanation"]
