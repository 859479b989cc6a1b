"""What a review says of the exchange and of each card, in the terminal and on a page."""

from collections.abc import Iterator

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.game import Rules, Side
from calabresella.text import Message, joined, msg, series
from calabresella.views.phrases import by_seat, choice_in_words, signed

_LOST_THE_GAME = msg("This lost the game.")


def play_in_words(play: Play) -> Message:
    """Return the name of a card that was played, as in "Second's ♠K in trick 4"."""
    return msg(
        "{seat:cap}'s {card} in trick {trick}", seat=play.seat, card=play.card, trick=play.trick
    )


def in_his_place(play: Play, lesson: str) -> Message:
    """Return a lesson, which calls the card's player "you", for a reader who may not be he."""
    return joined([msg("Put yourself in {seat:the}'s place.", seat=play.seat), lesson])


def exchange_verdict(rules: Rules, exchange: ExchangeReview) -> Message:
    if not exchange.is_mistake:
        found_none = msg("No better exchange was found.")
        return msg("No exchange was better.") if exchange.proved else found_none
    said = [_points_of_exchange(rules, exchange)]
    if exchange.cost and exchange.before.cappotto != exchange.after.cappotto:
        said.append(msg("It also decided the cappotto."))
    paid = _payment_moved(exchange) if exchange.payment_cost else msg("The payment is the same.")
    return joined([*said, paid])


def _payment_moved(step: Play | ExchangeReview) -> Message:
    before, after = (signed(result.payment or 0) for result in (step.before, step.after))
    return msg("It moved the payment from {before} to {after}.", before=before, after=after)


def _points_of_exchange(rules: Rules, exchange: ExchangeReview) -> Message:
    cost = rules.amount(exchange.cost)
    if not exchange.cost and exchange.before.cappotto != exchange.after.cappotto:
        return msg("It cost no points, but it decided the cappotto.")
    if not exchange.cost:
        return msg("It cost the soloist no points, but it left the allies more.")
    if not exchange.proved:
        return msg("It cost at least {cost}.", cost=cost)
    if not exchange.call_cost:
        return msg("It cost {cost}.", cost=cost)
    if exchange.call_cost == exchange.cost:
        return msg("It cost {cost}, all by the choice of call.", cost=cost)
    return msg(
        "It cost {cost}: {call} by the call, {rest} by the cards chosen.",
        cost=cost,
        call=exchange.call_cost,
        rest=exchange.cost - exchange.call_cost,
    )


def turning_points(review: Review) -> Iterator[Message]:
    """Yield a sentence on the mistake that lost the game, and on each that decided a cappotto."""
    step = review.decisive
    if isinstance(step, ExchangeReview):
        yield msg("The exchange lost the game: {points} could be made.", points=step.before.points)
    elif isinstance(step, Play):
        yield _lost_game(step)
    elif review.plays and not review.mistakes:
        yield msg("Every card was a best one.")
    elif review.plays and review.start.score_known:
        yield msg("No mistake changed who wins.")
    yield from filter(None, map(_cappotto_note, review.mistakes))


def _lost_game(play: Play) -> Message:
    values = {
        "play": play_in_words(play),
        "better": series(play.best, either=True),
        "points": play.before.points,
    }
    if play.side is Side.SOLOIST:
        return msg("{play} lost the game: {better} makes {points}.", **values)
    return msg("{play} lost the game: {better} holds the soloist to {points}.", **values)


def _cappotto_note(play: Play) -> Message | None:
    """Return a sentence if the card threw away or allowed a cappotto, which points do not show."""
    if play.before.cappotto == play.after.cappotto:
        return None
    if play.before.cappotto:
        what = msg("{play} threw away a cappotto.", play=play_in_words(play))
    else:
        what = msg("{play} allowed a cappotto.", play=play_in_words(play))
    return joined([what, _payment_moved(play)])


def costs_in_words(review: Review) -> Iterator[Message]:
    costs = by_seat(review.costs)
    if review.start.rules.counts_thirds:
        yield msg("Thirds thrown away: {costs}.", costs=costs)
    else:
        yield msg("Points thrown away: {costs}.", costs=costs)
    if (payments := review.payment_costs) and any(payments.values()):
        yield msg("The same in payment: {costs}.", costs=by_seat(payments))


def exchange_remark(exchange: ExchangeReview, rules: Rules, *, is_decisive: bool) -> Message:
    """Return the comment that a page shows at the exchange."""
    made = msg("The soloist chose to {exchange}.", exchange=choice_in_words(exchange.made))
    parts = [made, exchange_verdict(rules, exchange), *[_LOST_THE_GAME] * is_decisive]
    if exchange.is_mistake:
        best, points = choice_in_words(exchange.best), exchange.best.points
        parts.append(msg("Best was to {exchange}, for {points}.", exchange=best, points=points))
    return joined(parts)


def card_remark(play: Play, *, is_played: bool, is_decisive: bool) -> Message:
    """Return the comment that a page shows at a card, whether played or suggested."""
    if play.is_mistake:
        better, points = series(play.best, either=True), play.before.points
        best = msg("After {cards} the soloist takes {points}.", cards=better, points=points)
        if not play.cost:
            best = msg("Best was {cards}.", cards=better)
        said = [_cost(play), _cappotto_note(play), *[_LOST_THE_GAME] * is_decisive, best]
        return joined(filter(None, said))
    if len(play.cards) == 1:
        remark = msg("The only legal card.")
    elif len(play.best) == len(play.cards):
        remark = msg("Every legal card comes to the same.")
    elif others := play.best.without(play.card):
        remark = msg("As good as {cards}.", cards=series(others, either=True))
    else:
        remark = msg("The one best card.")
    return remark if is_played else joined([msg("Best play, not from the table."), remark])


def _cost(play: Play) -> Message:
    if not play.cost:
        return msg("It costs no points.")
    values = {"cost": play.position.rules.amount(play.cost), "points": play.points}
    if play.side is Side.SOLOIST:
        return msg(
            "It costs {soloist:him} {cost}: the soloist now takes {points}.",
            soloist=play.position.soloist,
            **values,
        )
    return msg("It costs the allies {cost}: the soloist now takes {points}.", **values)
