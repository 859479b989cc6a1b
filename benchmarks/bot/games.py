"""Played deals, the plain sampler, and a game between two kinds of player."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from benchmarks import journal
from calabresella.analysis.rule_of_thumb import likely_soloist, rule_of_thumb
from calabresella.bot.layouts import Layouts
from calabresella.bot.playing import makes_no_difference
from calabresella.engine import Solver, card_values
from calabresella.game import Card, Contract, Deal, Position, Record, Rules, Side, parse_cards
from calabresella.game.observation import Observation

Player = Callable[[Observation], Card]
PLAIN_LAYOUTS = 20
FOLDER = journal.RESULTS / "bot"


def played_deal(name: str, rules: Rules, contract: Contract | None = None) -> Record:
    """The strongest hand of a random deal, after the rule of thumb's exchange."""
    deal = Deal.random(Random(name))
    soloist = likely_soloist(deal)
    made = rule_of_thumb(deal, soloist, rules.terms(contract))
    record = Record(deal=deal, rules=rules, contract=contract, soloist=soloist)
    return replace(record, call=made.call, give=made.give, discard=made.discard)


def benchmark_deal(rules: str, number: int) -> Record:
    """Nothing is fitted on these. Under Terziglio, chiamo and solo take turns."""
    named = Rules.named(rules)
    contract = (Contract.CHIAMO, Contract.SOLO)[number % 2] if named.has_contracts else None
    return played_deal(f"benchmark {rules} {number}", named, contract)


def plain_games(count: int) -> list[Record]:
    """The benchmark's first games between plain samplers."""
    rows = journal.read(FOLDER / "britannica-plain-plain.jsonl")[:count]
    return [
        replace(benchmark_deal("britannica", number), play=parse_cards(row["play"]))
        for number, row in enumerate(rows)
    ]


def mean_and_error(values: Sequence[float], form: str = ".2f") -> str:
    return f"{fmean(values):{form}} ± {stdev(values) / sqrt(len(values)):{form}}"


def plain_positions(seen: Observation, seed: str, count: int = PLAIN_LAYOUTS) -> list[Position]:
    layouts, rng = Layouts(seen), Random(f"{seed} {len(seen.play)}")
    return [layouts.position(layouts.uniform(rng)) for _ in range(count)]


def plain_sampler(solver: Solver, seed: str, count: int = PLAIN_LAYOUTS) -> Player:
    """It solves every card in uniform layouts. Ties go to the fewest points, then the lowest."""

    def choose(seen: Observation) -> Card:
        if makes_no_difference(seen):
            return seen.legal_cards[-1]
        values = card_values(solver, plain_positions(seen, seed, count))
        sign = -1 if seen.side is Side.SOLOIST else 1
        return min(
            seen.legal_cards,
            key=lambda c: (sign * sum(each[c] for each in values), seen.rules.points[c], -c.rank),
        )

    return choose


def seen_at(record: Record, cards: int) -> Observation:
    """What the player of the next card had seen after this many."""
    begun = replace(record, play=record.play[:cards])
    return begun.seen_by(begun.position().seat_in_turn)


def play(record: Record, soloist: Player, allies: Player) -> tuple[Record, dict[Side, list[float]]]:
    """The finished game, and the processor seconds that each side took over each card."""
    seconds: dict[Side, list[float]] = {side: [] for side in Side}
    while not record.position().is_over:
        seen = seen_at(record, len(record.play))
        began = process_time()
        card = (soloist if seen.side is Side.SOLOIST else allies)(seen)
        seconds[seen.side].append(process_time() - began)
        record = replace(record, play=(*record.play, card))
    return record, seconds
