"""The words that every view of a puzzle shares: its task, score, answer and technical terms."""

import re

from calabresella.analysis.choice import Choice
from calabresella.game import Position, Rules, Seat, Side
from calabresella.puzzles.model import ExchangePuzzle, Goal, PlayPuzzle, Puzzle, SafetyPuzzle
from calabresella.text import Message, joined, msg, series
from calabresella.text.message import Template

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
    "stranded": msg("A winner is stranded when its hand never gets the lead to cash it."),
    "set up": msg("To set up a card is to make it master, by drawing those above it."),
}
"""The card players' terms that explanations use, each with its meaning for a newcomer."""
# "The discard" is the four cards left out, and not this term.
_STEMS = {"discard": "throw(?!-in)", "guard": "(un)?guard", "stopper": "stop", "stranded": "strand"}


def seat_name(seat: Seat) -> Message:
    """A seat's name in a sentence. A view that knows the players' names can put them in."""
    return Message(Template("{seat:the}"), {"seat": seat})


def figure(rules: Rules | None, points: int) -> Message | int:
    """An amount as a bare number, or with its unit if that is thirds."""
    return rules.amount(points) if rules and rules.counts_thirds else points


def task(puzzle: Puzzle) -> Message:
    """Who the learner is and what he must do."""
    rules, soloist = puzzle.rules, seat_name(puzzle.soloist)
    if isinstance(puzzle, SafetyPuzzle):
        return _safety_task(puzzle)
    if puzzle.side is Side.ALLIES:
        return msg(
            "You play both allies, {allies}. Hold {soloist} to {points}.",
            allies=series(seat_name(seat) for seat in Seat if seat is not puzzle.soloist),
            soloist=soloist,
            points=rules.amount(puzzle.target - 1),
        )
    you = msg("You are {soloist}, the soloist.", soloist=soloist)
    share = {"target": puzzle.target, "total": rules.amount(puzzle.position.total)}
    if not isinstance(puzzle, ExchangePuzzle):
        return joined([you, msg("Take {target} of the {total}.", **share)])
    bonus, is_blind = figure(rules, rules.last_trick), puzzle.position.terms.is_blind
    return joined(
        [
            you,
            msg("Which exchange takes {target} of the {total}?", **share),
            msg("The last trick is worth {bonus} and the discard.", bonus=bonus)
            if rules.discard_counts
            else msg("The last trick is worth {bonus}.", bonus=bonus),
            *[msg("The stock is shown, as it would not be at the table.")] * is_blind,
        ]
    )


def _safety_task(puzzle: SafetyPuzzle) -> Message:
    rules, soloist = puzzle.rules, seat_name(puzzle.soloist)
    if puzzle.side is Side.SOLOIST:
        return msg(
            "You are {soloist}, the soloist. Take {target}, however the unseen cards lie.",
            soloist=soloist,
            target=rules.amount(puzzle.target),
        )
    return msg(
        "You are {seat}, an ally. Hold {soloist} to {points}, however the unseen cards lie and "
        "whatever your partner plays.",
        seat=seat_name(puzzle.position.seat_in_turn),
        soloist=soloist,
        points=rules.amount(puzzle.target - 1),
    )


def standing(goal: Goal, position: Position) -> Message:
    """How many more points are needed, and what the last trick is worth."""
    return joined([score(goal, position), last_trick_worth(position)])


def score(goal: Goal, position: Position) -> Message:
    """How many points the soloist has, and how many more our side needs."""
    taken, needed = figure(position.rules, position.taken), goal.needed(position)
    left = position.rules.amount(position.points_left)
    values = {"taken": taken, "needed": needed, "left": left}
    if goal.side is Side.SOLOIST:
        if needed <= 0:
            return msg("You have {taken} and need no more.", taken=taken)
        if needed == position.points_left:
            return msg("You have {taken} and need all {left} left.", taken=taken, left=left)
        return msg("You have {taken} and need {needed} of the {left} left.", **values)
    if needed <= 0:
        return msg("He has {taken}, so you need no more.", taken=taken)
    if needed == position.points_left:
        return msg("He has {taken}, so you need all {left} left.", taken=taken, left=left)
    return msg("He has {taken}, so you need {needed} of the {left} left.", **values)


def last_trick_worth(position: Position) -> Message:
    rules = position.rules
    prize = figure(rules, position.prize)
    if position.prize == rules.last_trick:
        return msg("The last trick is worth {prize} besides its cards.", prize=prize)
    return msg(
        "The last trick is worth {prize} besides its cards ({bonus}, and {rest} in the discard).",
        prize=prize,
        bonus=rules.last_trick,
        rest=position.prize - rules.last_trick,
    )


def answer(puzzle: Puzzle) -> Message:
    """The right cards, or the right exchange with its number."""
    if isinstance(puzzle, PlayPuzzle):
        return series(puzzle.answers, either=True)
    assert isinstance(puzzle, ExchangePuzzle)
    return msg("choice {number}", number=puzzle.choices.index(puzzle.answers[0]) + 1)


def choice_label(choice: Choice) -> Message:
    """An exchange, as a player would say it."""
    call, give, discard = choice.exchange.call, choice.exchange.give, choice.exchange.discard
    if give:
        return msg("Call {call}, give {give}, discard {cards}", call=call, give=give, cards=discard)
    if call:
        return msg("Call {call} (in the stock), discard {cards}", call=call, cards=discard)
    return msg("Discard {cards}", cards=discard)


def terms_in(text: str) -> list[str]:
    """The terms that a text uses, in order. A `Message` is searched in its English form."""
    found = {term: re.search(rf"\b{_STEMS.get(term, term)}", text.lower()) for term in MEANINGS}
    starts = {term: match.start() for term, match in found.items() if match}
    return sorted(starts, key=starts.__getitem__)
