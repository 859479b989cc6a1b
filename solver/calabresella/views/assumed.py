"""What a result assumes, in words for any medium."""

from collections.abc import Iterator, Mapping

from calabresella.analysis.assumptions import Assumptions
from calabresella.game import Record, Result
from calabresella.game.record import Assumed
from calabresella.text import Message, Remedy, joined, msg, plural
from calabresella.views.words import amount_in_words, points_in_words, result_in_words

_EMPTY_DISCARD = msg("With no point in the discard:")
_AS_FILLED = msg("With the x as filled in:")


def caveats(record: Record) -> Iterator[Message]:
    """For an analysis that takes the x as filled in and an unknown discard as empty."""
    if record.filled:
        yield msg("The x are a guess: other small cards may give other results.")
    if Assumed.DISCARD_POINTS in record.assumed:
        yield msg(
            "The discard is taken to hold no point: with points in it the results may differ."
        ).mended_by(Remedy.add("discard_points"))


def verdict(record: Record, result: Result, found: Assumptions) -> Iterator[Message]:
    """The result of `record.position()`, with the conditions under which it holds."""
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
    # Points in the discard never harm him, so he wins with every number from the first that wins.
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
    """The soloist's worst filling and his best, if they differ."""
    for record, result in (found.range_ends or ()) if Assumed.SMALL_CARDS in found.assumed else ():
        game = str(record.deal)
        if record.play:
            game = msg("{deal} after {play}", deal=game, play=record.play)
        taken = points_in_words(record.rules, result.points)
        yield msg("One filling for {taken}: {game}", taken=taken, game=game)


def scope_of_cards(record: Record, found: Assumptions) -> Iterator[Message]:
    """What the values of the cards and the line assume, even where the result does not."""
    if record.filled:
        yield msg("The values of the cards and the line hold only for the x as filled in.")
    if _is_discard_open(found):
        yield msg("The values of the cards and the line count no point in the discard.")


def in_brief(found: Assumptions) -> Iterator[Message]:
    """The same conditions, as clauses for a deal that has one line."""
    if Assumed.NO_EXCHANGE in found.assumed:
        yield msg("with no exchange")
    if Assumed.DISCARD_POINTS in found.assumed:
        yield msg("if no point is in the discard")
    if Assumed.SMALL_CARDS in found.assumed and found.points_range:
        least, most = found.points_range
        yield msg("from {least} to {most} with other cards for the x", least=least, most=most)
    elif Assumed.SMALL_CARDS in found.assumed:
        yield msg("other cards for the x may change it")


def counts(deals: Mapping[Assumed, int]) -> Iterator[Message]:
    """How many results of a file rest on each assumption."""
    if count := deals.get(Assumed.NO_EXCHANGE):
        yield plural(
            "{count} deal has no discard, and is played with no exchange.",
            "{count} deals have no discard, and are played with no exchange.",
            count,
        ).mended_by(Remedy.use("exchange"))
    if count := deals.get(Assumed.DISCARD_POINTS):
        yield plural(
            "{count} ending does not give the points in its discard, which are taken as none.",
            "{count} endings do not give the points in their discards, which are taken as none.",
            count,
        )
    if count := deals.get(Assumed.SMALL_CARDS):
        yield plural(
            "{count} result may depend on which cards the x are.",
            "{count} results may depend on which cards the x are.",
            count,
        )
