"""Trying several moves in the same layouts, and weighing the three opinions of them."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import hypot
from random import Random
from typing import Generic

from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import MOST_UNPROVED, Estimate, Evaluation, Mean, Option
from calabresella.engine import (
    Layout,
    Layouts,
    NetworkView,
    Outcomes,
    Script,
    Solver,
    each_card_results,
)
from calabresella.game import PACK, Card, Contract, Observation, Seat, Side, Stage
from calabresella.game.rules import STOCK_SIZE

# In the ranking, each opinion is weighed by how precise it is, with one solved layout as the unit.
PLAY_OUT_WEIGHT = 1 / 8
"""A play-out is noisier than a solved layout, because its players guess right or wrong by luck."""
NETWORK_WEIGHT = 7
"""The network's own scores are about as precise as seven solved layouts."""
MOST_BLIND_SHARE = 0.3
"""The network plays worse than the expert does, so play-outs have at most this share of the say."""

LEAST_SAMPLES = 12
"""With fewer samples, a standard error is itself too rough to call a move worse."""
_FIRST_ROUND, _LARGEST_ROUND = 16, 1024
_MOST_LISTED = 400
"""If no more layouts fit than this, and than the effort allows, every one of them is tried."""
_SOLVING_COST = {12: 10, 11: 6, 10: 3, 9: 1.6}
"""With these numbers of tricks left solving is slow, so this many times fewer are solved."""


@dataclass(slots=True)
class _Results:
    """What one move brought the seat that asks, with an item for each layout."""

    gains: list[float] = field(default_factory=list)
    points: list[float] = field(default_factory=list)
    soloist_points: list[float] = field(default_factory=list)

    def add(self, ends: Outcomes, seat: Seat) -> None:
        place = seat.place
        for soloist, points, total, payment in zip(*ends, strict=True):
            self.gains.append(2 * payment if soloist == place else -payment)
            self.points.append(points if soloist == place else total - points)
        self.soloist_points += ends.points

    def raise_to(self, gain: float, points: int, side: Side) -> None:
        """Raises each result to at least this gain and these points for the asker's side."""
        for at, made in enumerate(self.points):
            more = max(points - made, 0)
            self.gains[at], self.points[at] = max(self.gains[at], gain), made + more
            self.soloist_points[at] += more if side is Side.SOLOIST else -more


_Measure = Callable[[_Results], Sequence[float]]


class Trial(Generic[Option]):
    """Compares some options, each of which has a script of the moves that it fixes."""

    def __init__(
        self,
        view: NetworkView,
        layouts: Layouts,
        scripts: Mapping[Option, Script],
        effort: Effort,
        solver: Solver,
        scores: Mapping[Option, float],
    ) -> None:
        self.view, self.layouts, self.scripts = view, layouts, scripts
        self.seen, self.effort, self.solver = view.observation, effort, solver
        self.scores = scores
        """How far behind its best the network puts each option, if it has scored them all."""
        self.running = list(scripts)
        self.drawn: list[Layout] = []
        self.chances: list[float] | None = None
        self.played = {option: _Results() for option in scripts}
        self.solved = {option: _Results() for option in scripts}
        self.safe: set[Option] = set()
        self.unit = _unit_of(self.seen)
        self.is_staked = self.seen.stage is not Stage.AUCTION and self.seen.terms.pays_stake

    def run(
        self, seed: int, weighted: bool, progress: Callable[[float], None] | None
    ) -> Evaluation[Option]:
        seen, effort, layouts = self.seen, self.effort, self.layouts
        most_solved = effort.solved / _SOLVING_COST.get(len(seen.hand), 1)
        most_solved *= seen.stage is Stage.PLAY and len(self.scripts) > 1
        size = max(effort.samples, most_solved)
        if layouts.count <= min(size, _MOST_LISTED):
            self.drawn = list(layouts.all())
            odds = self.view.likelihoods(layouts, self.drawn) if weighted else [1.0] * layouts.count
            total = sum(odds)
            self.chances = [each / total for each in odds]
            self._try(layouts.count, layouts.count if most_solved else 0)
            return self._evaluation()

        rng = Random(f"{seed} {seen.dealt} {seen.stage} {len(seen.play)}")
        stream, began, share, done = rng.getrandbits(63), time.monotonic(), 0.0, 0.0
        while done < 1 and (len(self.running) > 1 or not (effort.drops_moves and self.drawn)):
            # The rounds grow, so that an easy choice ends soon and a long one has few pauses.
            share = min(share + min(max(share / 2, _FIRST_ROUND / size), _LARGEST_ROUND / size), 1)
            played = max(round(share * effort.samples), 2)
            solved = max(round(max(share, done) * most_solved), 2) if most_solved else 0
            numbers = range(len(self.drawn), max(played, solved))
            if weighted:
                self.drawn += self.view.draw(layouts, stream, numbers, self.solver)
            else:
                self.drawn += [layouts.uniform(rng) for _ in numbers]
            self._try(played, solved)
            if effort.drops_moves:
                self._drop_moves()
            done = max(share, (time.monotonic() - began) / effort.seconds)
            if progress:
                progress(min(done, 1))
        return self._evaluation()

    def _try(self, played: int, solved: int) -> None:
        """Plays out and solves the running options, up to these numbers of layouts in all."""
        seat, first = self.seen.seat, self.running[0]
        is_first_round = not self.played[first].gains
        scripts = [self.scripts[option] for option in self.running]
        fresh = self.drawn[len(self.played[first].gains) : played]
        ends = self.view.play_out(scripts, fresh, self.solver)
        for option, outcomes in zip(self.running, ends, strict=True):
            self.played[option].add(outcomes, seat)
        cards: dict[Card, Option] = {one: one for one in self.running if isinstance(one, Card)}
        if fresh := self.drawn[len(self.solved[first].gains) : solved]:
            self._solve(fresh, cards)
        if is_first_round and self.seen.stage is Stage.PLAY:
            self._prove_safe_cards(cards)
        # The network may miss the winning plan after a safe card, but the plan exists. So every
        # play-out of a safe card counts as won.
        least_win = self.unit / 2 if self.is_staked else 1 + (self.seen.side is Side.SOLOIST)
        for option in self.safe:
            self.played[option].raise_to(least_win, _points_to_win(self.seen), self.seen.side)

    def _solve(self, layouts: list[Layout], cards: Mapping[Card, Option]) -> None:
        positions = [*map(self.layouts.position, layouts)]
        results = each_card_results(self.solver, positions, cards)
        soloists = [self.seen.soloist.place] * len(positions)
        totals = [position.total for position in positions]
        for card, option in cards.items():
            points = [each[card].points for each in results]
            payments = [each[card].payment or 0 for each in results]
            self.solved[option].add(Outcomes(soloists, points, totals, payments), self.seen.seat)

    def _prove_safe_cards(self, cards: Mapping[Card, Option]) -> None:
        # A card that loses in one layout with open cards cannot be safe, so it needs no search.
        hopeful = [card for card, one in cards.items() if min([1, *self.solved[one].gains]) > 0]
        if hopeful and self.effort.proof_nodes:
            needed, nodes = _points_to_win(self.seen), self.effort.proof_nodes
            safe = self.view.safe_cards(self.layouts, hopeful, needed, nodes)
            self.safe = {cards[card] for card in safe}

    def _drop_moves(self) -> None:
        best = self._best()
        # A few samples may all agree by chance, so the standard error alone is not trusted.
        doubt = 0.2 * self.unit / self._weight_of(best)

        def is_out(option: Option) -> bool:
            behind = self._behind(best, option)
            return behind.value > 1.5 * behind.stderr + doubt

        self.running = [option for option in self.running if not is_out(option)]

    def _best(self) -> Option:
        options, first = self.running, self.running[0]
        if self.is_staked and (safe := [one for one in options if one in self.safe]):
            # More points are no reason to risk a stake that is safe. Only a cappotto can be.
            gaps = {one: self._gap(safe[0], one, _gains).value for one in options}
            options = [one for one in options if one in safe or gaps[one] < 0]
        return min(options, key=lambda option: self._behind(first, option).value)

    def _weight_of(self, option: Option) -> float:
        return len(self.solved[option].gains) + PLAY_OUT_WEIGHT * len(self.played[option].gains)

    def _behind(self, best: Option, option: Option) -> Mean:
        """How far an option is behind another in the ranking."""
        weight = 400 if self.chances else min(self._weight_of(best), self._weight_of(option))
        # Whether a stake is won says little in a few layouts, so the points count too at first.
        worth = self.is_staked * self.unit / (10 + weight)

        def merits(results: _Results) -> list[float]:
            return [gain + worth * n for gain, n in zip(results.gains, results.points, strict=True)]

        gap = self._gap(best, option, merits if worth else _gains)
        if not self.scores:
            return gap
        share = NETWORK_WEIGHT / (NETWORK_WEIGHT + weight)
        by_network = self.unit * (self.scores[option] - self.scores[best])
        return Mean((1 - share) * gap.value + share * by_network, (1 - share) * gap.stderr)

    def _blind_gap(self, best: Option, option: Option, measure: _Measure) -> Mean:
        return Mean.of_gaps(measure(self.played[best]), measure(self.played[option]), self.chances)

    def _gap(self, best: Option, option: Option, measure: _Measure) -> Mean:
        """How far an option is behind another, in the play-outs and the solved layouts together."""
        blind = self._blind_gap(best, option, measure)
        if not (count := len(self.solved[option].gains)):
            return blind
        solved = Mean.of_gaps(
            measure(self.solved[best]), measure(self.solved[option]), self.chances
        )
        share = 1 if self.chances else 1 - count / self._weight_of(option)
        share = min(share, MOST_BLIND_SHARE)
        return Mean(
            share * blind.value + (1 - share) * solved.value,
            hypot(share * blind.stderr, (1 - share) * solved.stderr),
        )

    def _evaluation(self) -> Evaluation[Option]:
        best = self._best()

        # After the best, the options are listed in the order of the figures that are shown.
        def place(option: Option) -> tuple[float, ...]:
            gaps = (self._blind_gap(best, option, each).value for each in (_gains, _points))
            return option != best, *(round(gap, 9) for gap in gaps)

        return Evaluation(
            observation=self.seen,
            estimates=tuple(
                self._estimate(best, option) for option in sorted(self.scripts, key=place)
            ),
            layouts=tuple(self.drawn),
            samples=len(self.played[best].gains),
            chances=tuple(self.chances) if self.chances else None,
            fitting=self.layouts.count,
        )

    def _estimate(self, best: Option, option: Option) -> Estimate[Option]:
        results, is_safe = self.played[option], option in self.safe
        behind, in_points = (self._blind_gap(best, option, each) for each in (_gains, _points))
        wins = Mean.of([gain > 0 for gain in results.gains], self.chances).value
        wins = 1.0 if is_safe else min(wins, MOST_UNPROVED)
        gain, gap = Mean.of(results.gains, self.chances), max(behind.value, 0.0)
        # A bidder is given the figures of the soloist that he would be.
        is_soloist = self.seen.side is Side.SOLOIST or self.seen.stage is Stage.AUCTION
        # The soloist gains the payment from each of two allies, and an ally loses it once.
        payments = 2 if is_soloist else -1
        return Estimate(
            move=option,
            points=Mean.of(results.soloist_points, self.chances).value,
            payment=gain.value / payments,
            stderr=gain.stderr / abs(payments),
            win_rate=wins if is_soloist else min(1 - wins, MOST_UNPROVED),
            own_points=Mean.of(results.points, self.chances).value,
            gain=gain.value,
            gain_stderr=gain.stderr,
            own_win_rate=wins,
            behind=gap / abs(payments),
            behind_stderr=behind.stderr / abs(payments),
            gain_behind=Mean(gap, behind.stderr),
            points_behind=in_points.value,
            is_worse=self._is_worse(best, option),
            is_safe=is_safe,
        )

    def _is_worse(self, best: Option, option: Option) -> bool:
        def is_behind(measure: _Measure, least: float) -> bool:
            # The figures that are shown come from the play-outs, so they must agree.
            is_shown = self._blind_gap(best, option, measure).value >= least
            return is_shown and self._gap(best, option, measure).exceeds(least)

        if not self.chances and len(self.played[option].gains) < LEAST_SAMPLES:
            return False
        least = _least_gap(self.seen, self.unit)
        if not self.is_staked:
            return is_behind(_gains, least)
        if option in self.safe:
            return False
        behind = self._blind_gap(best, option, _gains).value
        if best in self.safe and behind > 0:
            return True
        # Once a stake is won or lost whatever is played, the points still tell cards apart.
        return is_behind(_gains, least) or (0 <= behind < least and is_behind(_points, 1))


def _gains(results: _Results) -> list[float]:
    return results.gains


def _points(results: _Results) -> list[float]:
    return results.points


def _unit_of(seen: Observation) -> float:
    """The gain that a difference of 1 in the network's scores stands for.

    For a stake it is the difference between winning and losing. See `value_for` in self_play.pxi.
    """
    rules = seen.rules
    if seen.stage is Stage.AUCTION:
        return 2 * (rules.stake(Contract.SOLO) if rules.has_contracts else rules.total)
    from_each_ally = 2 * rules.stake(seen.contract) if seen.contract else rules.total
    return from_each_ally * (2 if seen.side is Side.SOLOIST else 1)


def _least_gap(seen: Observation, unit: float) -> float:
    """A choice that is behind the best by less than this gain counts as equally good."""
    share = 0.03 if seen.rules.has_contracts else 1 / 70
    return unit * share * (1 if seen.stage is Stage.PLAY else 2)


def _points_to_win(seen: Observation) -> int:
    """The points with which the seat's side wins, whatever the discard holds."""
    rules, total = seen.rules, seen.rules.total
    worths = sorted(rules.points[card] for card in seen.discard or PACK)
    total -= 0 if rules.discard_counts else sum(worths[:STOCK_SIZE])
    target = seen.terms.target(total)
    if not seen.terms.pays_stake:
        return target
    if seen.side is Side.ALLIES:
        return total + 1 - target
    # A soloist with no trick loses even if a discard that is his reaches the target.
    return max(target, rules.banked(sum(worths[-STOCK_SIZE:])) + 1)
