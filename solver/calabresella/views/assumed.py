"""Sentences on what a result assumes, when a record leaves something unsaid.

A record may write small cards as x, which are then filled in, or leave an ending's discard out.
"""

from collections.abc import Iterator, Mapping

from calabresella.analysis.assumptions import Assumptions
from calabresella.game import Record, Result
from calabresella.game.record import Assumed
from calabresella.text import Message, Remedy, joined, msg
from calabresella.views.words import amount_in_words, points_in_words, result_in_words

_EMPTY_DISCARD = msg("With no point in the discard:")
_AS_FILLED = msg("With the x as filled in:")


def caveats(record: Record) -> Iterator[Message]:
    """Yield the warnings for an analysis that guesses the x and counts no point in the discard."""
    if record.filled:
        yield msg("The x are a guess: other small cards may give other results.")
    if Assumed.DISCARD_POINTS in record.assumed:
        yield msg(
            "The discard is taken to hold no point: with points in it the results may differ."
        ).mended_by(Remedy.add("discard_points"))


def verdict(record: Record, result: Result, found: Assumptions) -> Iterator[Message]:
    """Yield the result of `record.position()`, with the conditions under which it holds."""
    rules, is_open = record.rules, Assumed.SMALL_CARDS in found.assumed
    if _is_discard_open(found):
        yield _EMPTY_DISCARD
    if is_open and found.points_range:
        yield msg(
            "{soloist:cap} takes from {least} to {most}, depending on which cards the x are.",
            soloist=record.soloist,
            least=found.points_range[0],
            most=amount_in_words(rules, found.points_range[1]),
        )
    elif is_open:
        yield msg("The result may depend on which cards the x are: there are too many to try.")
    outcome = result_in_words(record.start(), result, past=record.position().is_over)
    yield joined([_AS_FILLED, outcome]) if is_open else outcome
    if record.filled and not is_open:
        yield msg("That holds whichever small cards the x are.")
    if _is_discard_open(found) and found.by_discard:
        sentences = _other_discards(record, result, found.by_discard)
        said = joined([_AS_FILLED, *sentences] if record.filled else sentences)
        matters = set(found.by_discard.values()) != {result}
        yield said.mended_by(Remedy.add("discard_points")) if matters else said


def _is_discard_open(found: Assumptions) -> bool:
    return Assumed.DISCARD_POINTS in found.assumed and list(found.by_discard) != [0]


def _other_discards(
    record: Record, result: Result, by_discard: Mapping[int, Result]
) -> Iterator[Message]:
    rules, least, most = record.rules, min(by_discard), max(by_discard)
    amount = amount_in_words(rules, most)
    if least == most:
        yield msg("The discard must hold {amount}.", amount=amount)
    else:
        yield msg("The discard can hold from {least} to {most}.", least=least, most=amount)
    # More points in the discard never harm the soloist, so the least that wins tells it all.
    wins = [points for points, other in by_discard.items() if (other.payment or 0) > 0]
    if set(by_discard.values()) == {result}:
        yield msg("The result is the same whatever it holds.")
    elif wins and wins[0] > least:
        needed = amount_in_words(rules, wins[0])
        yield msg("He wins with {amount} or more in it, but not with less.", amount=needed)
    elif wins:
        yield msg("He wins whatever it holds.")
    elif result.payment is not None:
        yield msg("He cannot win, whatever it holds.")
    if (taken := by_discard[most].points) != result.points:
        yield msg(
            "With {amount} in it he takes {taken}.",
            amount=amount,
            taken=points_in_words(rules, taken),
        )


def range_ends(found: Assumptions) -> Iterator[Message]:
    """Yield the soloist's worst and best ways of filling in the x, if their results differ."""
    for record, result in (found.range_ends or ()) if Assumed.SMALL_CARDS in found.assumed else ():
        game = str(record.deal)
        if record.play:
            game = msg("{deal} after {play}", deal=game, play=record.play)
        taken = points_in_words(record.rules, result.points)
        yield msg("One filling for {taken}: {game}", taken=taken, game=game)


def scope_of_cards(record: Record, found: Assumptions) -> Iterator[Message]:
    """Yield what the cards' values and the best line assume, even if the result is certain."""
    if record.filled:
        yield msg("The values of the cards and the line hold only for the x as filled in.")
    if _is_discard_open(found):
        yield msg("The values of the cards and the line count no point in the discard.")


def in_brief(found: Assumptions) -> Iterator[Message]:
    """Yield the assumptions as short clauses, for output that has one line for each deal."""
    if Assumed.NO_EXCHANGE in found.assumed:
        yield msg("with no exchange")
    if Assumed.DISCARD_POINTS in found.assumed:
        yield msg("if no point is in the discard")
    if Assumed.SMALL_CARDS in found.assumed and found.points_range:
        least, most = found.points_range
        yield msg("from {least} to {most} with other cards for the x", least=least, most=most)
    elif Assumed.SMALL_CARDS in found.assumed:
        yield msg("other cards for the x may change it")
