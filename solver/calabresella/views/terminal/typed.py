"""The words that a person may type at a prompt, in any of our languages."""

from calabresella.text import in_any_language, msg_in

TYPED = {
    "hint": msg_in("typed", "hint"),
    "help": msg_in("typed", "help"),
    "quit": msg_in("typed", "quit"),
    "undo": msg_in("typed", "undo"),
    "seen": msg_in("typed", "seen"),
    "score": msg_in("typed", "score"),
    "save": msg_in("typed", "save"),
    "export": msg_in("typed", "export"),
    "show": msg_in("typed", "show"),
    "skip": msg_in("typed", "skip"),
    "rules": msg_in("typed", "rules"),
    "retry": msg_in("typed", "retry"),
}
_WITH_AN_ARGUMENT = ("save", "export", "retry")


def in_english(line: str) -> str:
    """Translate the command that begins a typed line into English. Other lines are unchanged."""
    word, space, rest = line.partition(" ")
    for english, message in TYPED.items():
        if word.lower() in in_any_language(message) and (not rest or english in _WITH_AN_ARGUMENT):
            return english + space + rest
    return line
