"""The card players' terms that explanations use, each with its meaning for a newcomer."""

import re

from calabresella.text import msg

MEANINGS = {
    "master": msg("A master is a card that no card still in play can beat in its suit."),
    "cash": msg("To cash a card is to lead it when nobody can beat it."),
    "guard": msg("A guard is a card that you play under a higher one, to keep your better card."),
    "discard": msg(
        "To throw a card is to play it to a trick of another suit, when you cannot follow."
    ),
    "duck": msg("To duck is to play low to a trick that you could take."),
    "entry": msg("An entry is a card that takes a trick and so gives its hand the lead."),
    "exit": msg("An exit is a card that you lead to lose the trick, and the lead with it."),
    "smear": msg("To smear is to drop points on your partner's trick."),
    "finesse": msg(
        "A finesse takes a trick with a lesser card, because the hand with the higher one "
        "has already played."
    ),
    "squeeze": msg("A squeeze makes a player throw a card when he needs all that he holds."),
    "throw-in": msg("A throw-in gives a player the lead when leading costs him."),
    "unblock": msg(
        "To unblock is to get rid of a high card that would take a trick from your partner."
    ),
    "bare": msg("A card is bare when its hand has no other of that suit."),
    "stopper": msg("A stopper is a card that takes a trick in the other side's long suit."),
    "set up": msg("To set up a card is to make it master, by drawing those above it."),
}
# "The discard" is the four cards left out, and not this term.
_STEMS = {"discard": "throw(?!-in)", "guard": "(un)?guard"}


def terms_in(text: str) -> list[str]:
    """The terms that a text uses, in order. A `Message` is searched in its English form."""
    found = {term: re.search(rf"\b{_STEMS.get(term, term)}", text.lower()) for term in MEANINGS}
    starts = {term: match.start() for term, match in found.items() if match}
    return sorted(starts, key=starts.__getitem__)
