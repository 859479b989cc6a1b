"""Fits what the bids, the exchange and the play tell of a hand, and what to bid."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from benchmarks.bot.choices import Choice
from benchmarks.bot.games import played_deal, seen_at
from calabresella.analysis.rule_of_thumb import likely_soloist, rule_of_thumb
from calabresella.bot import habits
from calabresella.bot.bot import Bot
from calabresella.bot.exchanging import worth_for
from calabresella.bot.layouts import Layouts, bits
from calabresella.bot.likelihood import BeforePlay
from calabresella.bot.sampling import swapped
from calabresella.bot.weights import SHIFTS, SUIT
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Contract, Deal, GameState, Record, Seat
from calabresella.game.observation import Stage

_SWAPS = 60


def bids(deals: int) -> dict[str, float]:
    """For each game, the line from the worth of a dealt hand to its value after the exchange."""
    solver, weights = Solver(1, 32), {}
    for contract in (None, *Contract):
        worths, values = [], []
        for number in range(deals):
            rules = TERZIGLIO if contract else (BRITANNICA, FOSTER)[number % 2]
            record = replace(played_deal(f"bids {number}", rules, contract), call=None, give=None)
            state = _exchanged(GameState.from_record(replace(record, discard=None)))
            seen = state.seen_by(record.soloist)
            worths.append(worth_for(seen)(bits(seen.dealt), 0))
            values.append(solver.value(state.record.start()))
        line = np.polyfit(worths, values, 1)
        spread = np.std(np.polyval(line, worths) - values)
        for name, weight in {"slope": line[0], "base": line[1], "spread": spread}.items():
            weights[f"{contract or 'play'} {name}"] = float(weight)
    return weights


def exchanges(deals: int) -> Iterator[Choice]:
    """The true layout against one with two cards swapped, from each ally's seat."""
    for number in range(deals):
        rng = Random(f"exchanges {number}")
        if (state := _begun(rng)) is None:
            continue
        record = state.record
        first, second, dealer = map(bits, record.start().hands)
        truth = (first, second, dealer, bits(record.discarded))
        for ally in (state.soloist.after(1), state.soloist.after(2)):
            layouts = Layouts(state.seen_by(ally))
            clues, cards = BeforePlay(layouts), [1 << card.order for card in layouts.unseen]
            true = Counter(clues.features(truth))
            for other in filter(None, (swapped(layouts, truth, cards, rng) for _ in range(_SWAPS))):
                false = Counter(clues.features(other))
                yield list((true - false).elements()), list((false - true).elements())


def cards(games: Iterable[Record]) -> Iterator[Choice]:
    """The card played against the other legal ones."""
    for game in games:
        hands = list(map(bits, game.start().hands))
        for turn in habits.turns(seen_at(game, len(game.play) - 1)):
            hand = hands[turn.seat.place] & ~turn.gone
            options = {
                shift + rank: features
                for shift, situation in zip(SHIFTS, turn.situations, strict=True)
                if situation
                for rank, features in habits.features(situation, hand >> shift & SUIT)
            }
            if len(options) > 1:
                yield options.pop(turn.card.order), *options.values()


def _begun(rng: Random) -> GameState | None:
    """A game at the first lead. The bot and the rule of thumb share the bids and the exchanges."""
    deal, rules = Deal.random(rng), rng.choice([BRITANNICA, FOSTER, TERZIGLIO])
    state = GameState(deal, rules)
    if rng.random() < 0.5:
        while state.stage is Stage.AUCTION:
            state = state.after(Bot().choose(state.seen_by(state.to_act or Seat.FIRST)))
    else:
        contract = rng.choice(rules.contracts)
        state = GameState.from_record(
            Record(deal=deal, rules=rules, contract=contract, soloist=likely_soloist(deal))
        )
    if state.stage is Stage.OVER:
        return None
    if rng.random() < 0.5:
        return _exchanged(state)
    made = rule_of_thumb(deal, state.soloist, state.terms)
    record = Record(deal=deal, rules=rules, contract=state.contract, soloist=state.soloist)
    record = replace(record, call=made.call, give=made.give, discard=made.discard)
    return GameState.from_record(replace(record, auction=state.auction if state.bids else None))


def _exchanged(state: GameState) -> GameState:
    while state.position is None:
        state = state.after(Bot().choose(state.seen_by(state.soloist)))
    return state
