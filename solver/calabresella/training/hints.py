"""Three hints for a decision, each plainer than the last. None goes back on another."""

from calabresella.game import Card, Hand, Position
from calabresella.puzzles import words
from calabresella.puzzles.model import ExchangePuzzle, Theme
from calabresella.text import Message, joined, msg, plural, series

Hints = tuple[str, str, str]


def theme_hint(theme: Theme) -> Message:
    return msg("The theme is {theme}: {idea}.", theme=theme, idea=theme.idea)


def card_hints(position: Position, right: Hand, best: Card, opening: str | None = None) -> Hints:
    """`opening` or how many cards are right, then the suit, and then the card."""
    legal = position.legal_cards
    if right == legal:
        return (
            msg("Any card will do here."),
            msg("No suit is wrong here."),
            msg("Play any card, such as {card}.", card=best),
        )
    count = plural(
        "{count} of your {legal} cards will do.",
        "{count} of your {legal} cards will do.",
        len(right),
        legal=len(legal),
    )
    return (
        opening or joined([count, words.last_trick_worth(position)]),
        _suit_hint(position, right, best),
        msg("Play {card}.", card=best),
    )


def exchange_hints(puzzle: ExchangePuzzle) -> Hints:
    answer = puzzle.answers[0]
    right = answer.exchange
    others = [choice.exchange for choice in puzzle.choices if choice not in puzzle.answers]
    if own := right.discard.without(*(card for other in others for card in other.discard)):
        suit = msg("Discard one more card in {suit}.", suit=own[0].suit)
    elif all(other.call is right.call for other in others):
        suit = msg("Look at what each choice leaves in your hand.")
    elif right.call:
        suit = msg("Call in {suit}.", suit=right.call.suit)
    else:
        suit = msg("You need not call at all.")
    return (
        theme_hint(puzzle.themes[0]) if puzzle.themes else msg("Only one choice makes the game."),
        suit,
        msg("Take choice {number}.", number=puzzle.choices.index(answer) + 1),
    )


def _suit_hint(position: Position, right: Hand, best: Card) -> Message:
    if any(card.suit is not best.suit for card in right):
        return msg("More than one suit has a right card, and {suit} is one.", suit=best.suit)
    if any(card.suit is not best.suit for card in position.legal_cards):
        return msg("The suit is {suit}.", suit=best.suit)
    wrong = next(group for group in position.interchangeable() if group[0] not in right)
    return msg(
        "The suit is {suit}, but not {cards}.", suit=best.suit, cards=series(wrong, either=True)
    )
