"""Duplicate matches between two players, with the time that each takes over a card."""

import json
import subprocess
import time
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from calabresella import Bot, Deal, Move, Observation, Record, Rules, Seat, Solver, duplicate
from tools.played_deals import likely_soloist, rule_of_thumb


class Timed:
    """One of our bots by its strength, or by its path the Python of another release."""

    def __init__(self, name: str) -> None:
        self.name, self.seconds, self.choices = name, 0.0, 0

    def choose(self, observation: Observation) -> Move | str:
        move, seconds = (_ask_rival if "/" in self.name else _ask_bot)(self.name, observation)
        if len(observation.legal_cards) > 1:
            self.seconds, self.choices = self.seconds + seconds, self.choices + 1
        return move


def one_round(ours: str, theirs: str, rules: str, whole: bool, name: str) -> dict[str, Any]:
    """The margin over three deals, so that each seat plays alone once, and each player's time."""
    named, rng, players = Rules.named(rules), Random(name), (Timed(ours), Timed(theirs))
    deals = [Deal.random(rng) for _ in Seat]
    games = deals if whole else [_played(deal, named) for deal in deals]
    margin = duplicate(*players, games, named).margin
    return {"margin": margin, "times": [(each.seconds, each.choices) for each in players]}


def _played(deal: Deal, rules: Rules) -> Record:
    """The strongest hand is the soloist, and has exchanged by the rule of thumb."""
    record = Record(deal=deal, rules=rules, soloist=likely_soloist(deal))
    made = rule_of_thumb(deal, record.soloist, record.terms)
    return replace(record, call=made.call, give=made.give, discard=made.discard)


def _ask_bot(strength: str, observation: Observation) -> tuple[Move, float]:
    bot, began = _bot(strength), time.process_time()
    return bot.choose(observation), time.process_time() - began


def _ask_rival(python: str, observation: Observation) -> tuple[str, float]:
    told = {field.name: getattr(observation, field.name) for field in fields(observation)}
    rival = _rival(python)
    print(json.dumps(told | {"rules": observation.rules.name}), file=rival.stdin, flush=True)
    move, seconds = json.loads(rival.stdout.readline())
    return move if isinstance(move, str) else " ".join(move), seconds


@cache
def _bot(strength: str) -> Bot:
    return Bot(0, Solver(1, 32), strength)


@cache
def _rival(python: str) -> subprocess.Popen[str]:
    command = [python, "-I", Path(__file__).with_name("rival.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
