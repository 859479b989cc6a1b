"""The card players' terms that explanations use, each with its meaning for a newcomer."""

import re
from enum import StrEnum

from calabresella.text import Message, msg


class Term(StrEnum):
    MASTER = "master"
    CASH = "cash"
    GUARD = "guard"
    DISCARD = "discard"
    DUCK = "duck"
    ENTRY = "entry"
    EXIT = "exit"
    SMEAR = "smear"
    FINESSE = "finesse"
    SQUEEZE = "squeeze"
    THROW_IN = "throw-in"
    UNBLOCK = "unblock"
    BARE = "bare"
    STOPPER = "stopper"
    SET_UP = "set up"

    @property
    def meaning(self) -> Message:
        return _MEANINGS[self]


def terms_in(text: str) -> tuple[Term, ...]:
    """The terms that a text uses, in order. A `Message` is searched in its English form."""
    found = ((match.start(), term) for term in Term if (match := _said(term).search(text.lower())))
    return tuple(term for _, term in sorted(found))


def _said(term: Term) -> re.Pattern[str]:
    # "The discard" is the four cards left out, and not this term.
    stems = {Term.DISCARD: "throw(?!-in)", Term.GUARD: "(un)?guard"}
    return re.compile(rf"\b{stems.get(term, term)}")


_MEANINGS = {
    Term.MASTER: msg("A master is a card that no card still in play can beat in its suit."),
    Term.CASH: msg("To cash a card is to lead it when nobody can beat it."),
    Term.GUARD: msg(
        "A guard is a card that you play under a higher one, to keep your better card."
    ),
    Term.DISCARD: msg(
        "To throw a card is to play it to a trick of another suit, when you cannot follow."
    ),
    Term.DUCK: msg("To duck is to play low to a trick that you could take."),
    Term.ENTRY: msg("An entry is a card that takes a trick and so gives its hand the lead."),
    Term.EXIT: msg("An exit is a card that you lead to lose the trick, and the lead with it."),
    Term.SMEAR: msg("To smear is to drop points on your partner's trick."),
    Term.FINESSE: msg(
        "A finesse takes a trick with a lesser card, because the hand with the higher one "
        "has already played."
    ),
    Term.SQUEEZE: msg("A squeeze makes a player throw a card when he needs all that he holds."),
    Term.THROW_IN: msg("A throw-in gives a player the lead when leading costs him."),
    Term.UNBLOCK: msg(
        "To unblock is to get rid of a high card that would take a trick from your partner."
    ),
    Term.BARE: msg("A card is bare when its hand has no other of that suit."),
    Term.STOPPER: msg("A stopper is a card that takes a trick in the other side's long suit."),
    Term.SET_UP: msg("To set up a card is to make it master, by drawing those above it."),
}
