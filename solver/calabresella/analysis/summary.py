"""Means over the deals of a file, in constant memory."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from calabresella.game import Result, Rules
from calabresella.game.record import Assumed


@dataclass(slots=True)
class Summary:
    rules: dict[str, Rules] = field(default_factory=dict)
    """The rule sets that the deals used, by name."""
    deals: int = 0
    """How many deals have a result. The mean of the points is taken over these."""
    paid: int = 0
    """How many deals have a known payment. The mean payment and the win rate are over these."""
    wins: int = 0
    cappotti: int = 0
    unproved: int = 0
    passed_out: int = 0
    bad: int = 0
    assumed: Counter[Assumed] = field(default_factory=Counter)
    """How many of the results rest on each assumption."""
    _points: int = 0
    _payments: int = 0

    def add(
        self, rules: Rules, result: Result, assumed: Iterable[Assumed] = (), *, proved: bool = True
    ) -> None:
        self.rules.setdefault(rules.name, rules)
        self.deals += 1
        self.assumed.update(assumed)
        self.unproved += not proved
        self.cappotti += result.cappotto
        self._points += result.points
        if result.payment is not None:
            self.paid += 1
            self.wins += result.payment > 0
            self._payments += result.payment

    @property
    def points(self) -> float | None:
        """The mean points. None if there are no deals, or if their rules count in unlike units."""
        units = {rules.counts_thirds for rules in self.rules.values()}
        return self._points / self.deals if len(units) == 1 else None

    @property
    def payment(self) -> float | None:
        return self._payments / self.paid if self.paid else None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.paid if self.paid else None
