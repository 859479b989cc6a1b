"""A played game against best play: what the call, the exchange and each card cost."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from calabresella.analysis.choice import Choice, choice_of
from calabresella.analysis.exchange import best_exchange
from calabresella.analysis.solve import best_result, evaluate
from calabresella.analysis.time_limits import TimeBudget
from calabresella.drawn import Drawn
from calabresella.engine import Solver, card_results
from calabresella.game import NO_CALL, Card, Hand, Position, Record, Result, Seat, Side


@dataclass(frozen=True, slots=True)
class Play:
    """One card of a game, compared with the other cards that its player could have played."""

    position: Position
    """The position before the card was played."""
    seat: Seat
    card: Card
    cards: Mapping[Card, Result]
    """The result with best play after each legal card."""

    @property
    def side(self) -> Side:
        return self.position.side(self.seat)

    @property
    def trick(self) -> int:
        """The number of the card's trick, counting from 1."""
        return self.position.soloist_tricks + self.position.allies_tricks + 1

    @property
    def before(self) -> Result:
        return best_result(self.position, self.cards)

    @property
    def after(self) -> Result:
        return self.cards[self.card]

    @property
    def points(self) -> int:
        return self.after.points

    @property
    def cost(self) -> int:
        """The points that the card cost its player's side."""
        return abs(self.before.points - self.after.points)

    @property
    def payment_cost(self) -> int | None:
        """What the card cost its side, in the payment of each ally. None if that is unknown."""
        before, after = self.before.payment, self.after.payment
        return None if before is None or after is None else abs(before - after)

    @property
    def best(self) -> Hand:
        before = self.before
        return Hand(card for card, result in self.cards.items() if result == before)

    @property
    def is_mistake(self) -> bool:
        """Whether the card worsened the result. It may cost no points and yet decide a cappotto."""
        return self.after != self.before


@dataclass(frozen=True, slots=True)
class ExchangeReview:
    """The exchange that was made, the best with the same call, and the best of all."""

    made: Choice
    best_for_call: Choice
    best: Choice
    proved: bool
    """This is False if time ran out, so that the exchange's true cost may be greater."""

    @property
    def before(self) -> Result:
        return self.best.result

    @property
    def after(self) -> Result:
        return self.made.result

    @property
    def cost(self) -> int:
        """The points that the exchange lost. It is 0 if the best paid choice takes fewer points."""
        return max(self.best.points - self.made.points, 0)

    @property
    def payment_cost(self) -> int:
        """What the exchange cost the soloist, in the payment of each ally."""
        return self.best.payment - self.made.payment

    @property
    def call_cost(self) -> int:
        """The points lost by the call itself, which no give and discard could have saved."""
        return min(max(self.best.points - self.best_for_call.points, 0), self.cost)

    @property
    def is_mistake(self) -> bool:
        return self.after != self.before


@dataclass(frozen=True, slots=True, repr=False)
class Review(Drawn):
    """A game compared with best play: its exchange, if that is known, and each card played."""

    record: Record
    start: Position
    opening: Result
    """The result with best play from the first lead."""
    exchange: ExchangeReview | None
    plays: tuple[Play, ...]

    @property
    def result(self) -> Result:
        """How the game ended, or will end with best play from where it stopped."""
        return self.plays[-1].after if self.plays else self.opening

    @property
    def points(self) -> int:
        return self.result.points

    @property
    def is_finished(self) -> bool:
        return len(self.plays) == sum(map(len, self.start.hands))

    @property
    def proved(self) -> bool:
        return self.exchange is None or self.exchange.proved

    @property
    def mistakes(self) -> tuple[Play, ...]:
        return tuple(play for play in self.plays if play.is_mistake)

    @property
    def costs(self) -> dict[Seat, int]:
        """What each player cost his own side, the soloist's exchange included."""
        costs = {seat: sum(play.cost for play in self.plays if play.seat is seat) for seat in Seat}
        if self.exchange:
            costs[self.start.soloist] += self.exchange.cost
        return costs

    @property
    def payment_costs(self) -> dict[Seat, int] | None:
        """What each player cost his side in each ally's payment. None if the score is unknown."""
        if not self.start.score_known:
            return None
        costs = dict.fromkeys(Seat, 0)
        for play in self.plays:
            costs[play.seat] += play.payment_cost or 0
        if self.exchange:
            costs[self.start.soloist] += self.exchange.payment_cost
        return costs

    @property
    def decisive(self) -> Play | ExchangeReview | None:
        """The mistake that lost the game: the last one that changed who wins it."""
        steps: list[Play | ExchangeReview | None] = [self.exchange, *self.plays]
        for step in reversed(steps):
            if step and _wins(step.before) != _wins(step.after):
                return step
        return None

    def __repr__(self) -> str:
        return (
            f"<Review of {self.record.deal}: points={self.points}, "
            f"cards played: {len(self.plays)}, mistakes: {len(self.mistakes)}>"
        )


def review(
    record: Record,
    *,
    seconds: float | None = None,
    progress: Callable[[float], None] | None = None,
    solver: Solver | None = None,
) -> Review:
    """Return a Review of what the exchange and each card of `record` cost. It may be unfinished.

    `seconds` limits the search for a better exchange, and `progress` is called with the share done.
    """
    solver = solver or Solver()
    return with_exchange(review_cards(record, solver), seconds, progress, solver)


def review_cards(record: Record, solver: Solver) -> Review:
    """Return a Review of the cards alone, which takes far less time than that of the exchange."""
    record.position()  # An illegal card is refused before any search.
    start = record.start()
    plays = tuple(judged_plays(start, record.play, solver))
    opening = plays[0].before if plays else evaluate(start, solver=solver)
    return Review(record, start, opening, None, plays)


def judged_plays(position: Position, cards: tuple[Card, ...], solver: Solver) -> Iterator[Play]:
    """Yield each of `cards`, played in turn from `position`, with what every legal card makes."""
    for card in cards:
        yield Play(position, position.seat_in_turn, card, card_results(solver, position))
        position = position.play(card)


def with_exchange(
    game: Review, seconds: float | None, progress: Callable[[float], None] | None, solver: Solver
) -> Review:
    """Return a review of the cards with that of the exchange added, if the game has one."""
    record, time = game.record, TimeBudget(seconds)
    if not (exchange := record.exchange):
        return game
    deal, soloist, contract = record.deal, record.soloist, game.start.contract
    allowed = record.exchange_rules
    made = choice_of(allowed, exchange, game.opening)
    search = partial(
        best_exchange, deal, soloist, rules=record.rules, contract=contract, solver=solver
    )
    report = (lambda step: progress(step.done)) if progress else None
    any_call = search(seconds=time.part(0.8 if allowed.calls else 1), progress=report)
    best = _better(made, any_call)
    # Calling a card that lies in the stock is the same as not calling.
    call = exchange.call if exchange.give else None
    if best is made or best.exchange.call == call:
        return replace(game, exchange=ExchangeReview(made, best, best, any_call.proved))
    same_call = search(call=call or NO_CALL, seconds=time.part(1))
    best_for_call = _better(made, same_call)
    proved = any_call.proved and same_call.proved
    best = _better(best_for_call, best)
    return replace(game, exchange=ExchangeReview(made, best_for_call, best, proved))


def _wins(result: Result) -> bool:
    return (result.payment or 0) > 0


def _better(own: Choice, other: Choice) -> Choice:
    return max(own, other, key=lambda choice: (choice.payment, choice.result.merit))
