"""A review from each player's own seat, as messages. Every figure here is an estimate."""

from collections.abc import Iterator

from calabresella.bot.review import (
    ExchangeJudgement,
    HiddenReview,
    HiddenVerdict,
    Judgement,
)
from calabresella.game import Record, Seat
from calabresella.text import Message, joined, msg, series
from calabresella.views.advice import figure
from calabresella.views.mistakes import play_in_words
from calabresella.views.words import amount_in_words, by_seat

MEANINGS = {
    HiddenVerdict.ERROR: msg("An error was clearly behind from his own seat, and it cost."),
    HiddenVerdict.UNLUCKY: msg("An unlucky card cost, but he could not have known."),
    HiddenVerdict.LUCKY: msg("A lucky card was clearly behind, but this time it cost nothing."),
}


def remarkable(hidden: HiddenReview) -> list[Judgement]:
    return [each for each in hidden.plays if each and each.verdict is not HiddenVerdict.SOUND]


def error_in_words(judgement: Judgement) -> Message:
    """What he could have known, and how much it mattered."""
    play, advice = judgement.play, judgement.advice
    assert advice, "a forced card is no error"
    own = advice.of(play.card)
    values: dict[str, object] = {"play": play_in_words(play), "wise": advice.best.card}
    if own.behind < 0.05:
        amount = amount_in_words(play.position.rules, round(judgement.behind, 1))
        gap = msg("{play} gives away about {amount} against {wise}.", amount=amount, **values)
    else:
        values["payment"] = figure(own.behind, own.behind_stderr or None, 1)
        gap = msg("{play} is behind {wise} by {payment} in payment.", **values)
    shares = {"own": f"{own.win_rate:.0%}", "best": f"{advice.best.win_rate:.0%}"}
    odds = msg(
        "The soloist wins {own} of the layouts after it, and {best} after {wise}.",
        wise=advice.best.card,
        **shares,
    )
    return joined([gap, *[odds] * (shares["own"] != shares["best"]), *advice.inferences])


def exchange_in_hindsight(record: Record, judged: ExchangeJudgement) -> Message:
    if judged.verdict is HiddenVerdict.SOUND:
        return msg("The exchange was sound.")
    if judged.verdict is HiddenVerdict.UNLUCKY:
        return msg("The exchange was unlucky: from his seat, no clearly better one was found.")
    if judged.verdict is HiddenVerdict.ERROR:
        verdict = msg("The exchange was an error.")
    else:
        verdict = msg("The exchange was lucky.")
    better = msg(
        "It was wiser to {steps}. That pays {payment} more on average.",
        steps=_wise_steps(record, judged),
        payment=figure(judged.behind, judged.stderr or None, 1),
    )
    return joined([verdict, better])


def _wise_steps(record: Record, judged: ExchangeJudgement) -> Message:
    if judged.take is not None:
        return msg("take {take}", take=judged.take)
    if not judged.put_out:
        return msg("call {call}", call=judged.call) if judged.call else msg("call no card")
    give = [msg("give {give}", give=judged.give)] if judged.give else []
    if record.terms.is_blind:
        return series([*give, msg("put out {put_out}", put_out=judged.put_out)])
    return series([*give, msg("discard {discard}", discard=judged.put_out)])


def errors_by_seat(hidden: HiddenReview) -> dict[Seat, int]:
    """For each seat that was judged, the soloist's exchange included."""
    judged = [(each.play.seat, each.verdict) for each in hidden.plays if each]
    if hidden.exchange:
        judged.append((hidden.review.start.soloist, hidden.exchange.verdict))
    seats = {seat for seat, _ in judged}
    return {seat: judged.count((seat, HiddenVerdict.ERROR)) for seat in Seat if seat in seats}


def conclusions(hidden: HiddenReview) -> Iterator[Message]:
    decisive = hidden.review.decisive
    for each in remarkable(hidden):
        if each.play is decisive and each.verdict is HiddenVerdict.UNLUCKY:
            yield msg("The card that lost the game was bad luck, and no error.")
        elif each.play is decisive:
            yield msg("The card that lost the game was an error: he could have known.")
    if errors := errors_by_seat(hidden):
        yield msg("Errors: {errors}.", errors=by_seat(errors))
