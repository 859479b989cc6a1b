"""How likely a careful player is to choose each card, by fitted odds that need no search.

A card's odds depend only on what all have seen and on his cards of that suit. So the odds of a
holding are worked out once, for all the layouts that share it.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import exp
from typing import NamedTuple

from calabresella.bot.layouts import bits
from calabresella.bot.weights import SHIFTS, SUIT, ranks_in, score
from calabresella.game import Card, Seat, Suit, winning_card
from calabresella.game.observation import Observation

_NOT_TO_BEAT = -1


class Situation(NamedTuple):
    """What everybody knows about one suit at one turn."""

    role: str
    act: str
    """To lead, follow or throw."""
    table: str
    """His place in the trick, and who is winning it."""
    history: str
    is_late: bool
    live: int
    """The cards that may be in a hand."""
    to_beat: int
    points: tuple[int, ...]


class Turn(NamedTuple):
    seat: Seat
    card: Card
    gone: int
    """The cards played before it."""
    situations: tuple[Situation | None, ...]
    """For each suit that he could choose from."""


def card_odds(seen: Observation) -> dict[Card, float]:
    """Of each card that this seat may play."""
    legal = seen.legal_cards
    (turn,) = turns(replace(seen, play=(*seen.play, legal[0])), len(seen.play))
    return {
        card: odds(situation, bits(legal) >> SHIFTS[card.suit] & SUIT)[card.rank]
        for card in legal
        if (situation := turn.situations[card.suit])
    }


def turns(seen: Observation, start: int = 0) -> Iterator[Turn]:
    """The cards played from `start` on, each with what its player had before him."""
    buried = bits(seen.stock.without(*seen.take)) if seen.stock and seen.take else 0
    openers: dict[Suit, Seat] = {}
    voids: set[tuple[Seat, Suit]] = set()
    gone = 0
    for at, (seat, card) in enumerate(seen.plays):
        trick = seen.plays[at - at % len(Seat) : at]
        if at >= start:
            situations = _situations(seen, at, gone | buried, openers, voids)
            yield Turn(seat, card, gone, tuple(situations))
        if not trick:
            openers.setdefault(card.suit, seat)
        elif card.suit is not trick[0][1].suit:
            voids.add((seat, trick[0][1].suit))
        gone |= 1 << card.order


def _situations(
    seen: Observation, at: int, dead: int, openers: dict[Suit, Seat], voids: set[tuple[Seat, Suit]]
) -> Iterator[Situation | None]:
    (seat, card), trick = seen.plays[at], seen.play[at - at % len(Seat) : at]
    role, table = "soloist" if seat is seen.soloist else "ally", "lead"
    act = "lead" if not trick else "follow" if card.suit is trick[0].suit else "throw"
    to_beat = _NOT_TO_BEAT
    if trick:
        best = winning_card(trick)
        winner = seen.plays[at - len(trick) + trick.index(best)][0]
        higher = ~dead >> SHIFTS[best.suit] & ((1 << best.rank) - 1)
        is_ours = seen.soloist not in (seat, winner)
        table = f"{len(trick)} {'ours' if is_ours else 'theirs'}"
        table += " high" if len(trick) == 1 and not higher else ""
        to_beat = best.rank if act == "follow" else _NOT_TO_BEAT
    for suit, shift in zip(Suit, SHIFTS, strict=True):
        if act == "follow" and suit is not card.suit:
            yield None
            continue
        history = "called" if seen.call and seen.call.suit is suit else "new"
        if opener := openers.get(suit):
            history = "his" if opener is seen.soloist else "theirs"
        history = "void" if (seen.soloist, suit) in voids else history
        points = seen.rules.points.by_card[shift : shift + 10]
        yield Situation(role, act, table, history, at >= 21, ~dead >> shift & SUIT, to_beat, points)


@lru_cache(1 << 15)
def odds(situation: Situation, held: int) -> dict[int, float]:
    """Of each rank that he holds in the suit."""
    return {rank: exp(score("habits", each)) for rank, each in features(situation, held)}


def features(situation: Situation, held: int) -> Iterator[tuple[int, list[str]]]:
    ranks, others = ranks_in(held), situation.live & ~held
    if not ranks:
        return
    doing, length = f"{situation.role} {situation.act}", min(len(ranks), 5)
    when = f"{doing} {situation.table}"
    over = (others & ((1 << ranks[0]) - 1)).bit_count()
    # His best card outlasts those above it if he has as many cards to throw under them.
    guard = "master" if not over else f"spare {max(min(len(ranks) - 1 - over, 1), -1)}"
    against = min((others.bit_count() + 1) // 2, 3)
    for place, rank in enumerate(ranks):
        above, points = (
            min((others & ((1 << rank) - 1)).bit_count(), 2),
            min(situation.points[rank], 3),
        )
        is_lowest, beats = rank == ranks[-1], rank < situation.to_beat
        end = "only" if length == 1 else "low" if is_lowest else "mid" if place else "high"
        lower = rank if is_lowest else ranks[place + 1]
        touches = not is_lowest and not others & ((1 << lower) - (1 << rank))
        dearer = (points > situation.points[lower]) - (points < situation.points[lower])
        yield (
            rank,
            [
                f"{when} points {points} beats {beats}",
                f"{when} above {above} beats {beats}",
                f"{when} {end} beats {beats}",
                f"{doing} points {points} above {above}",
                f"{doing} points {points} {end}",
                f"{doing} {end} {guard}",
                f"{doing} length {length} master {not over} lowest {is_lowest}",
                f"{doing} against {against} master {not above} late {situation.is_late}",
                f"{doing} suit {situation.history} master {not above}",
                f"{doing} touches {touches} dearer {dearer}",
                f"touches {touches} dearer {dearer}",
            ],
        )
