"""Trying several plans on the same samples."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from calabresella.bot.advice.budget import Budget, Round
from calabresella.bot.advice.plan import Declaration, Plan
from calabresella.bot.advice.samples import Samples
from calabresella.bot.advice.scores import guesses
from calabresella.engine import Solver
from calabresella.game import Deal

Figure = TypeVar("Figure")


class Trial(Generic[Figure]):
    """Each plan meets the same deals. The first are solved, and many more may be guessed."""

    def __init__(
        self,
        game: Declaration,
        samples: Samples,
        plans: Iterable[Plan],
        solve: Callable[[Declaration, Sequence[Plan], Deal, Solver], Sequence[Figure]],
    ) -> None:
        self.game, self._samples, self._solve = game, samples, solve
        self.solved: dict[Plan, list[Figure]] = {plan: [] for plan in plans}
        self.guessed: dict[Plan, list[float]] = {plan: [] for plan in self.solved}
        self.size = 0
        """How many deals are solved."""

    @property
    def is_exact(self) -> bool:
        return self._samples.every is not None and self.size == len(self._samples.every)

    def keep(self, plans: Iterable[Plan]) -> None:
        self.solved = {plan: self.solved[plan] for plan in plans}
        self.guessed = {plan: self.guessed[plan] for plan in self.solved}

    def run(self, round_: Round, budget: Budget) -> None:
        work = partial(self._solve, self.game, tuple(self.solved))
        for row in budget.solve(round_, work, self._samples, self.size):
            for figures, figure in zip(self.solved.values(), row, strict=True):
                figures.append(figure)
            self.size += 1

    def guess(self, deals: int, end: float | None) -> None:
        """Go on guessing up to this many deals. Past the `end`, only those that are solved."""
        plans, solver = tuple(self.guessed), Solver(1, 1)
        done = len(self.guessed[plans[0]])
        more = islice(self._samples.starting_at(done), max(deals, self.size, done) - done)
        for number, deal in enumerate(more, done):
            if number >= self.size and end is not None and time.monotonic() > end:
                break
            for plan, guess in zip(plans, guesses(self.game, plans, deal, solver), strict=True):
                self.guessed[plan].append(guess)
