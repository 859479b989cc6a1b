"""What the mistakes of a reviewed game cost, in points and in payment, as messages."""

from collections.abc import Iterator

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.game import Rules, Side
from calabresella.text import Message, joined, msg, series
from calabresella.views.words import amount_in_words, by_seat, signed


def play_in_words(play: Play) -> Message:
    """Such as: Second's ♠K in trick 4."""
    return msg(
        "{seat:cap}'s {card} in trick {trick}", seat=play.seat, card=play.card, trick=play.trick
    )


def exchange_verdict(rules: Rules, exchange: ExchangeReview) -> Message:
    if not exchange.is_mistake:
        if exchange.proved:
            return msg("No exchange was better.")
        return msg("No better exchange was found.")
    if not exchange.payment_cost:
        return joined([_points_of_exchange(rules, exchange), msg("The payment is the same.")])
    return joined([_points_of_exchange(rules, exchange), _payment_moved(exchange)])


def _payment_moved(step: Play | ExchangeReview) -> Message:
    before, after = (signed(result.payment or 0) for result in (step.before, step.after))
    return msg("It moved the payment from {before} to {after}.", before=before, after=after)


def _points_of_exchange(rules: Rules, exchange: ExchangeReview) -> Message:
    cost = amount_in_words(rules, exchange.cost)
    if not exchange.cost and exchange.before.cappotto != exchange.after.cappotto:
        return msg("It cost no points, but it decided the cappotto.")
    if not exchange.cost:
        return msg("It cost him no points, but it left the allies more.")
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
    """The mistakes that decided who wins, and a cappotto."""
    step = review.decisive
    if isinstance(step, ExchangeReview):
        yield msg("The exchange lost the game: {points} could be made.", points=step.before.points)
    elif isinstance(step, Play):
        yield _lost_game(step)
    elif review.plays and not review.mistakes:
        yield msg("Every card was a best one.")
    elif review.plays and review.start.score_known:
        yield msg("No mistake changed who wins.")
    yield from filter(None, map(cappotto_note, review.mistakes))


def _lost_game(play: Play) -> Message:
    values = {
        "play": play_in_words(play),
        "better": series(play.best, either=True),
        "points": play.before.points,
    }
    if play.side is Side.SOLOIST:
        return msg("{play} lost the game: {better} makes {points}.", **values)
    return msg("{play} lost the game: {better} holds him to {points}.", **values)


def cappotto_note(play: Play) -> Message | None:
    """For a card that threw away a cappotto or allowed one, which its points do not show."""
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
