"""Rules of thumb that pick a few plans worth solving from the tens of thousands that are legal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, product

from calabresella.analysis.dealing import Place
from calabresella.bot.advice.guess import guess
from calabresella.bot.advice.plan import Plan
from calabresella.bot.advice.question import Question
from calabresella.game import Card, Hand, Rank, Suit
from calabresella.game.rules import STOCK_SIZE

SIZE = 24
_SAMENESS = 0.15
"""What a plan's guess loses for each listed plan with its call, its give or its number of cards."""


def plans(question: Question) -> dict[Plan, float]:
    """The plans to try, the most promising first, each with a guess at its payment."""
    if question.stock and question.put_out:
        takes = map(Hand, combinations(question.stock, len(question.put_out)))
        return {Plan(question.call, question.give, question.put_out, take=t): 0 for t in takes}
    return _varied(dict(_candidates(question)))


def put_outs(question: Question, call: Card | None, give: Card | None) -> list[Hand]:
    """The sensible put-outs after this call and give, the most promising first."""
    guesses = _guesses(question, call, give)
    return sorted(guesses, key=guesses.__getitem__, reverse=True)


def gives(hand: Hand) -> list[Card]:
    """The lowest card of each suit: a higher one would only help the ally."""
    return [cards[-1] for suit in Suit if (cards := hand.of_suit(suit))]


def spare_cards(hand: Hand) -> Iterator[Hand]:
    """One to four cards from the bottom of the suits. An ace may go too, to be won back last."""
    for parts in product(*(_spare_in_suit(hand.of_suit(suit)) for suit in Suit)):
        if 1 <= sum(map(len, parts)) <= STOCK_SIZE:
            yield Hand(card for part in parts for card in part)


def _spare_in_suit(cards: Hand) -> list[Hand]:
    lowest = [Hand(cards[::-1][:number]) for number in range(min(len(cards), STOCK_SIZE) + 1)]
    aces = [card for card in cards if card.rank is Rank.ACE]
    with_ace = [low.plus(ace) for ace in aces for low in lowest if ace not in low]
    return list(dict.fromkeys(lowest + with_ace))


def _candidates(question: Question) -> Iterator[tuple[Plan, float]]:
    for call, give in _calls_and_gives(question):
        if question.game.terms.is_blind:
            yield from _blind(question, call, give)
        else:
            yield from _with_stock_in_hand(question, call, give)


def _calls_and_gives(question: Question) -> Iterator[tuple[Card | None, Card | None]]:
    calls = question.calls
    for call in calls:
        if not question.is_answered(call):
            # Calling a card that is known to lie in the stock is the same as not calling.
            if call is None or len(calls) == 1:
                yield call, None
        elif question.fixed_give:
            yield call, question.fixed_give
        else:
            yield from ((call, give) for give in gives(question.holding(None, None)))


def _blind(
    question: Question, call: Card | None, give: Card | None
) -> Iterator[tuple[Plan, float]]:
    exceptions: dict[Place, Hand] = {}
    if give and Place.STOCK in question.answers(call):
        exceptions[Place.STOCK] = put_outs(question, None, None)[0]
    for cards, worth in _guesses(question, call, give).items():
        others = tuple(each for each in exceptions.items() if each[1] != cards)
        yield Plan(call, give, cards, others), worth


def _with_stock_in_hand(
    question: Question, call: Card | None, give: Card | None
) -> Iterator[tuple[Plan, float]]:
    guesses, stock = _guesses(question, call, give), question.stock
    if stock is None:
        yield Plan(call, give), max(guesses.values())
        return
    for cards, worth in guesses.items():
        if len(cards) == STOCK_SIZE:
            yield Plan(call, give, cards.without(*stock), take=stock.without(*cards)), worth


def _guesses(question: Question, call: Card | None, give: Card | None) -> dict[Hand, float]:
    holding, points = question.holding(call, give), question.game.rules.points
    return {cards: guess(holding, give, cards, points) for cards in spare_cards(holding)}


def _varied(guesses: Mapping[Plan, float]) -> dict[Plan, float]:
    """The best guesses, but not all of one sort, since the guesses may be wrong."""
    left = {plan: _traits(plan) for plan in guesses}
    listed: dict[Plan, float] = {}
    seen = Counter[object]()
    while left and len(listed) < SIZE:
        plan = max(left, key=lambda p: guesses[p] - _SAMENESS * sum(seen[t] for t in left[p]))
        listed[plan] = guesses[plan]
        seen.update(left.pop(plan))
    return listed


def _traits(plan: Plan) -> tuple[object, ...]:
    return ("call", plan.call), ("give", plan.give), ("size", len(plan.put_out))
