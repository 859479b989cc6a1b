"""Drawing deals so that every deal that meets the constraints is equally likely."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from calabresella.analysis.dealing.constraints import Constraints, Limit, Place
from calabresella.analysis.dealing.counting import CountedDeals, TooManyStates
from calabresella.game import BRITANNICA, Card, Deal, Hand, IllegalError, Pack, Rules
from calabresella.game.rules import HAND_SIZE
from calabresella.text import Message, joined, msg, series

_TRIALS = 200
_ENOUGH_SUCCESSES = 10
_MOST_FAILED_COUNTS = 2
_LAST_TRIALS = 10_000


def random_deals(
    count: int = 1,
    *,
    seed: int | None = None,
    first: str = "",
    second: str = "",
    dealer: str = "",
    stock: str = "",
    rules: Rules = BRITANNICA,
    pack: Pack = Pack.FRENCH,
    tricks: int = HAND_SIZE,
) -> Iterator[Deal]:
    """Yield `count` random deals, which are the same for the same `seed`.

    `first`, `second`, `dealer` and `stock` each take cards and limits: "S3 spades=5+ points=10-14".
    Fewer `tricks` give endings. The rules say what the cards' points are.
    A larger count begins with the same deals.
    """
    texts = dict(zip(Place, (first, second, dealer, stock), strict=True))
    source, rng = Dealer(Constraints.parse(texts, rules, pack, tricks)), Random(seed)
    return (source.deal(rng) for _ in range(count))


class Dealer:
    """A source of random deals that meet some constraints. Impossible ones are refused at once.

    A limit that random deals often meet is handled by rejection sampling. The rarer limits are
    built into the draw by `CountedDeals`. Both methods keep all deals equally likely.
    """

    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        self._deals = CountedDeals(constraints, ())
        for limits in _related(constraints.limits):
            if self._contradict(limits):
                raise self._impossible(limits)
        self._count_rare_limits()
        rng = Random(0)
        if all(self._failed(self._deals.draw(rng)) for _ in range(_LAST_TRIALS)):
            raise IllegalError(
                msg(
                    "no deal was found in which {constraints}. "
                    "Such deals are impossible or very rare: loosen a limit.",
                    constraints=self._described(constraints.limits),
                )
            )

    def deal(self, rng: Random) -> Deal:
        while self._failed(cards := self._deals.draw(rng)):
            pass
        first, second, dealer, _ = (Hand(cards[place]) for place in Place)
        return Deal((first, second, dealer))

    def _failed(self, cards: Mapping[Place, list[Card]]) -> list[Limit]:
        return [limit for limit in self._constraints.limits if not limit.allows(cards[limit.place])]

    def _count_rare_limits(self) -> None:
        counted: list[Limit] = []
        untried, failed_counts = list(self._constraints.limits), 0
        while untried and failed_counts < _MOST_FAILED_COUNTS and (limit := self._rarest(untried)):
            untried.remove(limit)
            try:
                self._deals = CountedDeals(self._constraints, [*counted, limit])
            except TooManyStates:
                untried = [other for other in untried if other.weights != limit.weights]
                failed_counts += 1
                continue
            counted.append(limit)
            if not self._deals.exist:
                raise self._impossible(counted)

    def _rarest(self, limits: list[Limit]) -> Limit | None:
        """Return the limit that trial deals fail most often, or None if enough of them pass all."""
        rng = Random(0)
        trials = [self._failed(self._deals.draw(rng)) for _ in range(_TRIALS)]
        if trials.count([]) >= _ENOUGH_SUCCESSES:
            return None
        failures = Counter(limit for failed in trials for limit in failed)
        return max(limits, key=failures.__getitem__)

    def _impossible(self, limits: list[Limit]) -> IllegalError:
        # The message names only limits that the contradiction needs.
        for limit in limits[:-1]:
            others = [other for other in limits if other is not limit]
            if self._contradict(others):
                limits = others
        fault = msg(
            "it is impossible that {constraints}. A hand has {cards} cards and the stock 4, "
            "from a pack with 10 of each suit and 4 of each rank.",
            constraints=self._described(limits),
            cards=self._constraints.tricks,
        )
        return IllegalError(joined([fault, *_all_points(limits)]))

    def _contradict(self, limits: list[Limit]) -> bool:
        try:
            return not CountedDeals(self._constraints, limits).exist
        except TooManyStates:
            return False

    def _described(self, limits: Sequence[Limit]) -> Message:
        clauses = []
        for place in Place:
            texts = [limit.text for limit in limits if limit.place is place]
            if wanted := [*self._constraints.fixed(place), *texts]:
                clauses.append(msg("{place} has {wanted}", place=place, wanted=wanted))
        return series(clauses)


def _related(limits: Sequence[Limit]) -> list[list[Limit]]:
    """Group the limits by place and by what they count, since contradictions usually lie there."""
    groups: dict[object, list[Limit]] = {}
    for limit in limits:
        for key in (limit.place, limit.weights):
            groups.setdefault(key, []).append(limit)
    return list(groups.values())


def _all_points(limits: list[Limit]) -> list[Message]:
    totals = [
        sum(limit.weights) for limit in limits if limit.text.lower().startswith(("points", "punti"))
    ]
    return [msg("There are {total} points in its cards.", total=total) for total in totals[:1]]
