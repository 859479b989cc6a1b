"""Sentences on what a result assumes, when a record leaves something unsaid.

A record may write small cards as x, which are then filled in, or leave an ending's discard out.
"""

from collections.abc import Iterator

from calabresella.analysis.assumptions import Assumptions
from calabresella.game import Record, Result, Rules
from calabresella.game.record import Assumed
from calabresella.text import Message, Remedy, joined, msg, series
from calabresella.views.phrases import points_in_words, result_in_words

NO_DISCARD = msg("No discard fits: too few points are left for it beside those taken.")


def caveats(record: Record) -> Iterator[Message]:
    """Yield the warnings for an analysis that guesses the x or the points in the discard."""
    if record.filled:
        yield msg("The x are a guess: other small cards may give other results.")
    if record.guessed:
        yield msg(
            "The last cards of {seats} are a guess: other cards may give other results.",
            seats=series(record.guessed),
        )
    if Assumed.DISCARD_POINTS in record.assumed:
        yield msg(
            "The discard is taken to hold as few points as it can: more may change the results."
        ).mended_by(Remedy.add("discard_points"))


def if_guessed(record: Record, said: Message) -> Message:
    """Make a statement on open cards conditional, if the record's last cards are a guess."""
    return msg("If the guess is right: {said}", said=said) if record.guessed else said


def verdict(record: Record, result: Result, found: Assumptions) -> Iterator[Message]:
    """Yield what is true of every possible x and discard, and then `result` with its conditions."""
    if not found.is_possible:
        yield NO_DISCARD
        return
    rules, is_open = record.rules, Assumed.SMALL_CARDS in found.assumed
    if is_open and not found.ends_by_discard:
        yield msg("The result may depend on which cards the x are: there are too many to try.")
    elif is_open or len(found.by_discard) > 1:
        yield joined([_points(record, found), *_who_wins(rules, found)])
    held = sorted({points for points, _ in found.cases})
    if len(held) > 1:
        most = rules.amount(held[-1])
        said = msg("The discard can hold from {least} to {most}.", least=held[0], most=most)
        yield said.mended_by(Remedy.add("discard_points"))
    elif any(found.by_discard):
        yield msg("The discard must hold {amount}.", amount=rules.amount(held[0]))
    start, is_over = record.start(), record.position().is_over
    outcome = result_in_words(start, result, past=is_over)
    conditions = _conditions(rules, found, with_x=is_open)
    yield msg("With {what}: {result}", what=conditions, result=outcome) if conditions else outcome
    if record.filled and not is_open:
        yield msg("That holds whichever small cards the x are.")


def _conditions(rules: Rules, found: Assumptions, *, with_x: bool) -> Message | None:
    """Name the one case that a result is for, as in "no point in the discard"."""
    parts = [msg("the x as filled in")] if with_x else []
    if Assumed.DISCARD_POINTS in found.assumed and list(found.by_discard) != [0]:
        parts.append(_in_discard(rules, min(found.by_discard, default=0)))
    return series(parts) if parts else None


def _in_discard(rules: Rules, points: int) -> Message:
    if not points:
        return msg("no point in the discard")
    return msg("{amount} in the discard", amount=rules.amount(points))


def _points(record: Record, found: Assumptions) -> Message:
    points = [result.points for _, result in found.cases]
    least, most, soloist = min(points), max(points), record.soloist
    if least == most:
        taken = points_in_words(record.rules, most)
        return msg("{soloist:cap} takes {taken} in every case.", soloist=soloist, taken=taken)
    causes = [msg("the discard")] if len(found.by_discard) > 1 else []
    if Assumed.SMALL_CARDS in found.assumed:
        causes.append(msg("which cards the x are"))
    return msg(
        "{soloist:cap} takes from {least} to {most}, depending on {causes}.",
        soloist=soloist,
        least=least,
        most=record.rules.amount(most),
        causes=series(causes),
    )


def _who_wins(rules: Rules, found: Assumptions) -> Iterator[Message]:
    paid = [(points, each.payment) for points, each in found.cases if each.payment is not None]
    wins = [points for points, payment in paid if payment > 0]
    others = [points for points, payment in paid if payment <= 0]
    if not (wins and others):
        if paid:
            yield msg("He wins in every case.") if wins else msg("He cannot win.")
        return
    needed, sure = min(wins), [points for points in wins if points > max(others)]
    if needed in sure:
        amount = rules.amount(needed)
        yield msg("He wins with {amount} or more in the discard, but not with less.", amount=amount)
        return
    yield msg("The x can decide who wins.")
    if needed > min(others):
        yield msg("He needs at least {what}.", what=_in_discard(rules, needed))
    if sure:
        yield msg("He is sure to win with at least {what}.", what=_in_discard(rules, min(sure)))


def range_ends(found: Assumptions) -> Iterator[Message]:
    """Yield his worst and best fillings of the x, with the least discard in which they matter."""
    if not (Assumed.SMALL_CARDS in found.assumed and (ends := found.ends_by_discard)):
        return
    held = max(ends, key=lambda points: _matters(*(end.result for end in ends[points])))
    for record, result in ends[held]:
        game: object = str(record.deal)
        if record.play:
            game = msg("{deal} after {play}", deal=game, play=record.play)
        taken = points_in_words(record.rules, result.points)
        if len(ends) > 1:
            taken = msg("{taken} with {what}", taken=taken, what=_in_discard(record.rules, held))
        yield msg("One filling for {taken}: {game}", taken=taken, game=game)


def _matters(worst: Result, best: Result) -> tuple[bool, bool]:
    """Return a sort key: another winner matters most, and then another result."""
    return (worst.payment or 0) <= 0 < (best.payment or 0), worst != best


def scope_of_cards(record: Record, found: Assumptions) -> Iterator[Message]:
    """Yield what the cards' values and the best line assume, even if the result is certain."""
    if what := _conditions(record.rules, found, with_x=bool(record.filled)):
        yield msg("The values of the cards and the line hold only with {what}.", what=what)


def in_brief(rules: Rules, found: Assumptions) -> Iterator[Message]:
    """Yield the assumptions as short clauses, for output that has one line for each deal."""
    if Assumed.NO_EXCHANGE in found.assumed:
        yield msg("with no exchange")
    if what := _conditions(rules, found, with_x=Assumed.SMALL_CARDS in found.assumed):
        yield msg("with {what}", what=what)
    if found.whole_range and len(set(found.whole_range)) > 1:
        least, most = found.whole_range
        yield msg("from {least} to {most} over all cases", least=least, most=most)
