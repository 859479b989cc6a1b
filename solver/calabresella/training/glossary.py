"""The card player's words, each explained once, when the learner first meets it."""

from collections.abc import Iterable

from calabresella.puzzles.terms import terms_in
from calabresella.text import Message
from calabresella.training.progress import Mark, Progress


def new_terms(texts: Iterable[str], progress: Progress) -> list[Message]:
    """The meanings of those words in `texts` that he has not met. From now on he has met them."""
    used = dict.fromkeys(term for text in texts for term in terms_in(text))
    met = progress.marked(Mark.TERM) if used else []
    if new := [term for term in used if term not in met]:
        progress.mark(Mark.TERM, *new)
    return [term.meaning for term in new]
