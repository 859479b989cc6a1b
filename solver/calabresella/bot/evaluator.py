"""The one judgement from one seat, behind the bots, the hints, the advice and the review.

It draws layouts as the network expects the unseen cards to lie. In each it makes a move, and the
network then plays the deal out for all three seats, each seeing only its own cards. That gives the
odds at a real table. To rank the moves it adds two other opinions: the network's own scores, and
the exact solver's values in some of the layouts. docs/hidden.md has the reasons and the limits.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import hypot, inf
from random import Random
from typing import Generic, TypeVar

from calabresella import engine
from calabresella.bot.candidates import likely_moves
from calabresella.bot.estimates import Evaluation, Mean, MoveEstimate
from calabresella.engine import Layout, Layouts, NetworkView, Outcomes, Script, Solver
from calabresella.game import Card, Contract, Hand, IllegalError, Seat, Side
from calabresella.game.errors import require
from calabresella.game.observation import Move, Observation, Stage
from calabresella.game.rules import STOCK_SIZE
from calabresella.text import Remedy, msg

Option = TypeVar("Option")

NETWORK_SAMPLES = 40
"""In the ranking, the network's own score counts as much as this many play-outs."""
SOLVED_SAMPLES = 2.0
"""And one solved layout counts as much as this many."""
MOST_SOLVED_SHARE = 0.4
"""The solver lets everyone guess right, so however many it solves it has only this share."""
POINTS_BESIDE_STAKE = 0.1
"""Where a stake is paid, all the points together are worth this share of winning it."""
LEAST_SAMPLES = 12
"""With fewer, the standard error is itself too rough to call a move worse."""
_FIRST_ROUND = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """How much work the evaluator does. Unless it has `seconds`, a seed repeats its answer."""

    samples: int
    """The most layouts in which a move is played out."""
    moves: int = 4
    """How many of the network's best moves are compared."""
    margin: float = inf
    """A move whose score is this far behind the best one's is not looked at."""
    drops_moves: bool = False
    """Whether a move is no longer played out once it is clearly behind. That saves time, but
    leaves its figures rough."""
    solved: int = 0
    """How many layouts are also solved with open cards. Early tricks take longer, and get fewer."""
    proof_nodes: int = 0
    """The most that the proof of a safe card may take."""
    seconds: float = inf


@dataclass(slots=True)
class _Figures:
    """The results of one move for the seat that asks, with an item for each layout."""

    gains: list[float] = field(default_factory=list)
    points: list[float] = field(default_factory=list)
    soloist_points: list[float] = field(default_factory=list)

    def add(self, ends: Outcomes, seat: Seat) -> None:
        place = seat.place
        for soloist, points, total, payment in zip(*ends, strict=True):
            self.gains.append(2 * payment if soloist == place else -payment)
            self.points.append(points if soloist == place else total - points)
        self.soloist_points += ends.points


def evaluate_moves(
    seen: Observation,
    effort: Effort,
    *,
    also: Iterable[Move] = (),
    seed: int = 0,
    solver: Solver,
    known: Mapping[Card, Seat | None] | None = None,
    weighted: bool = True,
    progress: Callable[[float], None] | None = None,
) -> Evaluation[Move]:
    """The sensible moves of the seat whose turn it is, and `also` those named, best first.

    `known` places some unseen cards. Unless the layouts are `weighted` by the network, all are
    equally likely. `progress` is told the share of the work that is done.
    """
    require_turn(seen)
    view = NetworkView(seen)
    scores = likely_moves(view, max(effort.moves, len(seen.hand) * (seen.stage is Stage.PLAY)))
    moves = [move for move, behind in scores.items() if behind <= effort.margin][: effort.moves]
    stands_for = {move: move for move in moves} | {move: view.lowest_alike(move) for move in also}
    scripts = {move: Script(((seen.stage, move),)) for move in stands_for.values()}
    trial = _Trial(view, Layouts(seen, known), scripts, effort, solver)
    if all(move in scores for move in scripts):
        trial.scores = scores
    trial.run(seed, weighted, progress)
    found = trial.evaluation()
    estimates = [
        replace(each, move=move)
        for each in found.estimates
        for move, tried in stands_for.items()
        if tried == each.move
    ]
    return replace(found, estimates=tuple(estimates))


def evaluate_scripts(
    seen: Observation,
    scripts: Mapping[Option, Script],
    effort: Effort,
    *,
    seed: int = 0,
    solver: Solver,
    known: Mapping[Card, Seat | None] | None = None,
    progress: Callable[[float], None] | None = None,
) -> Evaluation[Option]:
    """The same for choices of several moves, such as a call with its give and its put-out."""
    require_turn(seen)
    trial = _Trial(NetworkView(seen), Layouts(seen, known), scripts, effort, solver)
    trial.run(seed, True, progress)
    return trial.evaluation()


def require_turn(seen: Observation) -> None:
    require(seen, Observation, "record.seen_by(seat) gives one")
    if seen.stage is Stage.OVER:
        raise IllegalError(msg("the game is over, so there is no card to choose."))
    if seen.to_act is not seen.seat:
        raise IllegalError(
            msg("{other} is to play, not {seat}.", other=seen.to_act, seat=seen.seat)
        ).mended_by(Remedy.change("seat"), Remedy.change("play"))


class _Trial(Generic[Option]):
    """Several choices, tried in the same layouts."""

    def __init__(
        self,
        view: NetworkView,
        layouts: Layouts,
        scripts: Mapping[Option, Script],
        effort: Effort,
        solver: Solver,
    ) -> None:
        self.view, self.layouts, self.scripts = view, layouts, scripts
        self.seen, self.effort, self.solver = view.observation, effort, solver
        self.running = list(scripts)
        self.drawn: list[Layout] = []
        self.chances: list[float] | None = None
        self.played = {option: _Figures() for option in scripts}
        self.solved: dict[Option, _Figures] = {}
        self.scores: Mapping[Option, float] = {}
        self.safe: set[Option] = set()
        self.unit = _unit_of(self.seen)
        is_staked = self.seen.stage is not Stage.AUCTION and self.seen.terms.pays_stake
        self.point_worth = is_staked * POINTS_BESIDE_STAKE * self.unit / self.seen.rules.total

    def run(self, seed: int, weighted: bool, progress: Callable[[float], None] | None) -> None:
        effort, layouts, began = self.effort, self.layouts, time.monotonic()
        rng = Random(f"{seed} {self.seen.dealt} {self.seen.stage} {len(self.seen.play)}")
        stream = rng.getrandbits(63)
        if layouts.count <= min(effort.samples, _MOST_LISTED):
            every = list(layouts.all())
            odds = self.view.likelihoods(layouts, every) if weighted else [1.0] * len(every)
            total = sum(odds)
            self.chances = [each / total for each in odds]
            self._play_out(every)
        done = 1.0 if self.chances else 0.0
        while done < 1 and (len(self.running) > 1 or not (effort.drops_moves and self.drawn)):
            # The rounds grow, so that an easy choice ends soon and a long one has few pauses.
            start = len(self.drawn)
            size = min(max(start // 2, _FIRST_ROUND), _LARGEST_ROUND, effort.samples - start)
            if weighted:
                self._play_out(
                    self.view.draw(layouts, stream, range(start, start + size), self.solver)
                )
            else:
                self._play_out([layouts.uniform(rng) for _ in range(size)])
            if effort.drops_moves:
                self._drop_moves()
            done = max(
                len(self.drawn) / effort.samples, (time.monotonic() - began) / effort.seconds
            )
            if progress:
                progress(min(done, 1))
        if self.seen.stage is Stage.PLAY:
            self._prove_safe_cards()
            self._solve(began + 1.2 * effort.seconds)

    def evaluation(self) -> Evaluation[Option]:
        best = self._best()
        order = sorted(self.scripts, key=lambda one: (one != best, self._behind(best, one).value))
        return Evaluation(
            observation=self.seen,
            estimates=tuple(self._estimate(best, option) for option in order),
            layouts=tuple(self.drawn),
            chances=tuple(self.chances) if self.chances else None,
            fitting=self.layouts.count,
        )

    def _play_out(self, layouts: list[Layout]) -> None:
        scripts = [self.scripts[option] for option in self.running]
        ends = self.view.play_out(scripts, layouts, self.solver)
        for option, outcomes in zip(self.running, ends, strict=True):
            self.played[option].add(outcomes, self.seen.seat)
        self.drawn += layouts

    def _drop_moves(self) -> None:
        best = self._best()
        # A few samples may all agree by chance, so the standard error alone is not trusted.
        doubt = self.unit / len(self.drawn)
        self.running = [
            one for one in self.running if not self._behind(best, one).exceeds(doubt, errors=DROP)
        ]

    def _prove_safe_cards(self) -> None:
        """A play-out may go astray after a safe card. The player need not, so it counts as won."""
        seen = self.seen
        cards: dict[Card, Option] = {one: one for one in self.scripts if isinstance(one, Card)}
        hopeful = [card for card, one in cards.items() if self._win_rate(one) > 0.2]
        if not (hopeful and self.effort.proof_nodes):
            return
        least_win = self.unit / 2 if seen.terms.pays_stake else 1 + (seen.side is Side.SOLOIST)
        needed = _points_to_win(seen)
        for card in self.view.safe_cards(self.layouts, hopeful, needed, self.effort.proof_nodes):
            self.safe.add(option := cards[card])
            figures = self.played[option]
            figures.gains = [max(gain, least_win) for gain in figures.gains]
            if option not in self.running:
                self.running.append(option)

    def _solve(self, deadline: float) -> None:
        tricks = len(self.seen.hand)
        count = int(self.effort.solved / _SOLVING_COST.get(tricks, 1))
        if len(self.running) < 2 or count < 2:
            return
        cards = {one: one for one in self.running if isinstance(one, Card)}
        solved = {option: _Figures() for option in self.running}
        layouts = self.drawn if self.chances else self.drawn[:count]
        for start in range(0, len(layouts), 16):
            positions = [*map(self.layouts.position, layouts[start : start + 16])]
            results = engine.each_card_results(self.solver, positions, cards)
            soloists = [self.seen.soloist.place] * len(positions)
            totals = [position.total for position in positions]
            for card, option in cards.items():
                points = [each[card].points for each in results]
                payments = [each[card].payment or 0 for each in results]
                solved[option].add(Outcomes(soloists, points, totals, payments), self.seen.seat)
            if not self.chances and time.monotonic() > deadline:
                break
        self.solved = solved

    def _best(self) -> Option:
        first = self.running[0]
        return min(self.running, key=lambda option: self._behind(first, option).value)

    def _behind(self, best: Option, option: Option) -> Mean:
        """By the ranking's measure: the gain, and where a stake is paid a little for each point."""
        gap = self._mixed_gap(best, option, self._merits)
        if not self.scores or self.chances:
            return gap
        samples = min(len(self.played[one].gains) for one in (best, option))
        share = NETWORK_SAMPLES / (NETWORK_SAMPLES + samples)
        by_network = self.unit * (self.scores[option] - self.scores[best])
        return Mean((1 - share) * gap.value + share * by_network, (1 - share) * gap.stderr)

    def _merits(self, figures: _Figures) -> Sequence[float]:
        if not self.point_worth:
            return figures.gains
        worth = self.point_worth
        return [
            gain + worth * points
            for gain, points in zip(figures.gains, figures.points, strict=True)
        ]

    def _mixed_gap(
        self, best: Option, option: Option, measure: Callable[[_Figures], Sequence[float]]
    ) -> Mean:
        """How far one choice is behind another, in the play-outs and with open cards together."""
        blind = Mean.of_gaps(measure(self.played[best]), measure(self.played[option]), self.chances)
        if best not in self.solved or option not in self.solved:
            return blind
        high, low = measure(self.solved[best]), measure(self.solved[option])
        solved, weight = Mean.of_gaps(high, low, self.chances), SOLVED_SAMPLES * len(high)
        share = min(weight / (weight + len(self.drawn)), MOST_SOLVED_SHARE)
        return Mean(
            (1 - share) * blind.value + share * solved.value,
            hypot((1 - share) * blind.stderr, share * solved.stderr),
        )

    def _win_rate(self, option: Option) -> float:
        return Mean.of([gain > 0 for gain in self.played[option].gains], self.chances).value

    def _estimate(self, best: Option, option: Option) -> MoveEstimate[Option]:
        figures, is_safe = self.played[option], option in self.safe
        behind = self._mixed_gap(best, option, lambda each: each.gains)
        in_points = self._mixed_gap(best, option, lambda each: each.points)
        least = _least_gap(self.seen, self.unit)
        # Once a stake is won or lost whatever he plays, the points still tell cards apart.
        is_worse = behind.exceeds(least) or (
            bool(self.point_worth) and behind.value < least and in_points.exceeds(1)
        )
        is_sure = bool(self.chances) or len(figures.gains) >= LEAST_SAMPLES
        return MoveEstimate(
            move=option,
            gain=Mean.of(figures.gains, self.chances),
            win_rate=1.0 if is_safe else min(self._win_rate(option), _MOST_UNPROVED),
            points=Mean.of(figures.points, self.chances).value,
            soloist_points=Mean.of(figures.soloist_points, self.chances).value,
            behind=Mean(max(behind.value, 0.0), behind.stderr),
            points_behind=in_points.value,
            is_worse=is_worse and is_sure and not (is_safe and self.seen.terms.pays_stake),
            is_safe=is_safe,
        )


DROP = 2.0
_MOST_LISTED = 400
_LARGEST_ROUND = 1024
_MOST_UNPROVED = 0.99
_SOLVING_COST = {12: 16, 11: 8, 10: 4, 9: 2}


def _unit_of(seen: Observation) -> float:
    """The gain that one unit of the network's scores stands for: see self_play.pxi."""
    rules = seen.rules
    if seen.stage is Stage.AUCTION:
        return 2 * (rules.stake(Contract.SOLO) if rules.has_contracts else rules.total)
    from_each_ally = 2 * rules.stake(seen.contract) if seen.contract else rules.total
    return from_each_ally * (2 if seen.side is Side.SOLOIST else 1)


def _least_gap(seen: Observation, unit: float) -> float:
    """A choice that gains less than the best by less than this is as good as the best."""
    share = 0.03 if seen.rules.has_contracts else 1 / 70
    return unit * share * (1 if seen.stage is Stage.PLAY else 2)


def _points_to_win(seen: Observation) -> int:
    """Those with which his side wins, whatever the discard holds."""
    rules, total = seen.rules, seen.rules.total
    if not rules.discard_counts:
        buried = seen.discard or Hand()
        total -= (
            rules.points.of(buried) if buried else sum(sorted(rules.points.by_card)[:STOCK_SIZE])
        )
    if seen.side is Side.SOLOIST or not seen.terms.pays_stake:
        return seen.terms.target(total)
    return total + 1 - seen.terms.target(total)
