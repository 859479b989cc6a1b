"""What every trainer tells the learner: how a try ended, the puzzle's lesson, and hints."""

from calabresella.analysis.choice import Choice
from calabresella.game import Card, Hand, Position, Side
from calabresella.puzzles import words
from calabresella.puzzles.explaining.telling import explanation_of
from calabresella.puzzles.model import ExchangePuzzle, Goal, Puzzle, SafetyPuzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.safety.explain import explanation
from calabresella.puzzles.safety.problem import problem_of
from calabresella.text import Message, joined, msg, plural, series

AGAINST_THE_ODDS = msg(
    "The puzzle's answer depends on seeing all the cards. With the other hands hidden, "
    "another card would be the better play, by an estimate from sampled deals."
)


def lesson(puzzle: Puzzle, shown: Position | None = None) -> str:
    """A puzzle's explanation, which is translatable unless another release wrote it.

    A safety puzzle's is worked out afresh, so that its example is true of the layout `shown`, or
    else of the puzzle's own. A text that a teacher wrote has no `wording`, and is kept.
    """
    if isinstance(puzzle, SafetyPuzzle) and puzzle.wording:
        problem, shown = problem_of(puzzle), shown or puzzle.position
        if problem.safe_cards() == puzzle.answers and puzzle.tempting not in puzzle.answers:
            return explanation(problem, puzzle.answers, puzzle.tempting, shown, small_solver())
    return explanation_of(puzzle).text


def success(goal: Goal, end: Position) -> Message:
    if goal.side is Side.SOLOIST:
        return msg("You make {points}.", points=words.figure(end.rules, end.taken))
    return msg("You hold him to {points}.", points=words.figure(end.rules, end.taken))


def failure(goal: Goal, card: Card, end: Position) -> Message:
    values = {"card": card, "points": words.figure(end.rules, end.taken)}
    if goal.side is Side.SOLOIST:
        return msg("After {card} you make only {points}.", **values)
    return msg("After {card} he makes {points}.", **values)


def failure_for_example(goal: Goal, card: Card, end: Position) -> Message:
    """Reports a wrong card by the score of the line shown, which is not that of best play."""
    values = {"card": card, "points": words.figure(end.rules, end.taken)}
    if goal.side is Side.SOLOIST:
        return msg("After {card} you fall short: in this line you make {points}.", **values)
    return msg("After {card} he gets home: in this line he makes {points}.", **values)


def failure_of_choice(puzzle: ExchangePuzzle, choice: Choice, end: Position) -> Message:
    """Reports a wrong exchange by the score of the line shown, which may not be best play."""
    return msg(
        "After choice {number} you fall short: in this line you make {points}.",
        number=puzzle.choices.index(choice) + 1,
        points=words.figure(end.rules, end.taken),
    )


Hints = tuple[str, str, str]


def idea_hint(puzzle: Puzzle) -> Message | None:
    """Return the first hint: the theme, or a safety puzzle's danger. None if there is neither."""
    if isinstance(puzzle, SafetyPuzzle):
        return msg(
            "Find the lie of the cards that would beat {card}, and guard against it.",
            card=puzzle.tempting,
        )
    theme = next(iter(puzzle.themes), None)
    return msg("The theme is {theme}: {idea}.", theme=theme, idea=theme.idea) if theme else None


def card_hints(position: Position, right: Hand, best: Card, opening: str | None = None) -> Hints:
    """Three ever plainer hints: `opening` or the number of right cards, the suit, the card."""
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
        idea_hint(puzzle) or msg("Only one choice makes the game."),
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
