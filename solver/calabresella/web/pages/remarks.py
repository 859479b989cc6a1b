"""What a report says of each decision."""

from collections.abc import Iterator

from calabresella.analysis.review import ExchangeReview, Play
from calabresella.bot.review import HiddenVerdict, Judgement
from calabresella.game import Rules, Side
from calabresella.text import Message, joined, msg, series
from calabresella.views.hindsight import error_in_words
from calabresella.views.mistakes import exchange_verdict
from calabresella.views.words import amount_in_words, choice_in_words, signed


def exchange_remark(exchange: ExchangeReview, rules: Rules, *, is_decisive: bool) -> Message:
    made = msg("He chose to {exchange}.", exchange=choice_in_words(exchange.made))
    parts = [made, _exchange_cost(exchange, rules)]
    if exchange.is_mistake:
        best, points = choice_in_words(exchange.best), exchange.best.points
        parts += _consequences(exchange, is_decisive=is_decisive)
        parts.append(msg("Best was to {exchange}, for {points}.", exchange=best, points=points))
    return joined(parts)


def card_remark(play: Play, *, is_played: bool, is_decisive: bool) -> Message:
    if play.is_mistake:
        better, points = series(play.best, either=True), play.before.points
        best = msg("After {cards} he takes {points}.", cards=better, points=points)
        if not play.cost:
            best = msg("Best was {cards}.", cards=better)
        return joined([_cost(play), *_consequences(play, is_decisive=is_decisive), best])
    if len(play.cards) == 1:
        remark = msg("The only legal card.")
    elif len(play.best) == len(play.cards):
        remark = msg("Every legal card comes to the same.")
    elif others := play.best.without(play.card):
        remark = msg("As good as {cards}.", cards=series(others, either=True))
    else:
        remark = msg("The one best card.")
    return remark if is_played else joined([msg("Best play, not from the table."), remark])


def foresight(judged: Judgement) -> Message | None:
    """The answer to "could I have known?"."""
    if judged.verdict is HiddenVerdict.SOUND:
        return None
    if judged.verdict is HiddenVerdict.UNLUCKY:
        said = [
            msg("No: from what he had seen, no other card was clearly better. It was bad luck.")
        ]
    elif judged.verdict is HiddenVerdict.ERROR:
        said = [msg("Yes: it was an error."), error_in_words(judged)]
    else:
        said = [msg("It cost nothing this time, but that was luck."), error_in_words(judged)]
    return joined([*said, msg("This is an estimate.")])


def _exchange_cost(exchange: ExchangeReview, rules: Rules) -> Message:
    """The sentence on a cappotto gives the two payments, so they are left out here."""
    if not exchange.is_mistake or exchange.before.cappotto == exchange.after.cappotto:
        return exchange_verdict(rules, exchange)
    if not exchange.cost:
        return msg("It costs no points.")
    cost = amount_in_words(rules, exchange.cost)
    if exchange.proved:
        return msg("It cost {cost}.", cost=cost)
    return msg("It cost at least {cost}.", cost=cost)


def _cost(play: Play) -> Message:
    if not play.cost:
        return msg("It costs no points.")
    values = {"cost": amount_in_words(play.position.rules, play.cost), "points": play.points}
    if play.side is Side.SOLOIST:
        return msg("It costs him {cost}: the soloist now takes {points}.", **values)
    return msg("It costs the allies {cost}: the soloist now takes {points}.", **values)


def _consequences(made: Play | ExchangeReview, *, is_decisive: bool) -> Iterator[Message]:
    """What the points alone do not show."""
    paid = {"now": signed(made.after.payment or 0), "best": signed(made.before.payment or 0)}
    if made.before.cappotto and not made.after.cappotto:
        yield msg("It loses the cappotto: the soloist's payment is {now}, not {best}.", **paid)
    elif made.after.cappotto and not made.before.cappotto:
        yield msg("It allows a cappotto: the soloist's payment is {now}, not {best}.", **paid)
    if is_decisive:
        yield msg("This lost the game.")
