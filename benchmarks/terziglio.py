"""python -m benchmarks.terziglio: the tables of docs/terziglio.md.

Every figure is the evaluator's gain for a move, in stakes of a chiamo, averaged over random hands.
A hand gets few samples, because the mean over many hands is what matters.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random

import click

from calabresella import TERZIGLIO, Bid, Bot, Contract, Deal, GameState, Seat, Solver, Stage
from calabresella.bot.estimates import Mean
from calabresella.bot.evaluator import Effort, evaluate_moves
from calabresella.game import Card, Hand, Move, Observation, Rank, Suit

Habit = Callable[[Observation], Card | None]
"""A way to choose a card. It gives None for a hand to which it does not apply."""

SOLVER = Solver(1, 8)
CLUB = Bot(strength="club")
BIDS = (Bid.PASS, Bid.CHIAMO, Bid.SOLO)
LEAST_COUNT, MOST_COUNT = 2, 8


def gains(seen: Observation, moves: Sequence[Move]) -> dict[Move, float]:
    found = evaluate_moves(seen, Effort(samples=24, moves=0), also=moves, solver=SOLVER)
    return {estimate.move: estimate.gain for estimate in found.estimates}


def print_bids(hands: int) -> None:
    rows: dict[int, list[dict[Move, float]]] = defaultdict(list)
    for state in islice(new_games("bids"), hands):
        seen = state.seen_by(Seat.FIRST)
        tops = sum({Rank.THREE: 2, Rank.TWO: 1}.get(card.rank, 0) for card in seen.hand)
        rows[min(max(tops, LEAST_COUNT), MOST_COUNT)].append(gains(seen, BIDS))
    print("| Count | Hands | Pass | Chiamo | Solo |\n|---|---:|---:|---:|---:|")
    for tops, found in sorted(rows.items()):
        means = (shown([hand[bid] for hand in found]) for bid in BIDS)
        print(f"| {tops} | {len(found)} | {' | '.join(means)} |")


def print_habits(turns: Iterator[Observation], habits: Mapping[str, Habit]) -> None:
    """Prints what each habit gains over the network's own choice, where the habit applies."""
    gaps: dict[str, list[float]] = {name: [] for name in habits}
    for seen in turns:
        usual = CLUB.choose(seen)
        chosen = {name: card for name, habit in habits.items() if (card := habit(seen))}
        found = gains(seen, [usual, *chosen.values()])
        for name, card in chosen.items():
            gaps[name].append(found[card] - found[usual])
    print("\n| Habit | Hands | Gain |\n|---|---:|---:|")
    for name, each in gaps.items():
        print(f"| {name} | {len(each)} | {shown(each)} |")


def shown(values: Sequence[float]) -> str:
    if len(values) < 2:
        return ""
    mean = Mean.of(values)
    return f"{mean.value:+.2f} ± {mean.stderr:.2f}"


def new_games(name: str) -> Iterator[GameState]:
    rng = Random(f"terziglio {name}")
    return (GameState(Deal.random(rng), TERZIGLIO) for _ in count())


def chiamo_turns(stage: Stage, by_soloist: bool) -> Iterator[Observation]:
    """The first turn of that stage, in games in which the network bid a chiamo."""
    for state in new_games(f"{stage} {by_soloist}"):
        while (seat := state.to_act) and state.stage not in (stage, Stage.PLAY):
            state = state.after(CLUB.choose(state.seen_by(seat)))
        if seat and state.contract is Contract.CHIAMO and (seat is state.soloist) == by_soloist:
            yield state.seen_by(seat)


def holds(hand: Hand, suit: Suit, rank: Rank) -> bool:
    return Card.of(suit, rank) in hand


def suits_by_length(hand: Hand) -> list[Suit]:
    return sorted(Suit, key=lambda suit: -len(hand.of_suit(suit)))


def call(rank: Rank, *, holding: Rank | None = None, shortest: bool = False) -> Habit:
    def habit(seen: Observation) -> Card | None:
        hand = seen.hand
        suits = [
            suit
            for suit in suits_by_length(hand)
            if not holds(hand, suit, rank) and (holding is None or holds(hand, suit, holding))
        ]
        return Card.of(suits[-shortest], rank) if suits else None

    return habit


def lead(rank: Rank, *, lacking: Rank | None = None) -> Habit:
    def habit(seen: Observation) -> Card | None:
        hand = seen.hand
        suits = [
            suit
            for suit in suits_by_length(hand)
            if holds(hand, suit, rank) and (lacking is None or not holds(hand, suit, lacking))
        ]
        return Card.of(suits[0], rank) if suits else None

    return habit


def lead_low(suit_of: Callable[[Observation], Suit]) -> Habit:
    def habit(seen: Observation) -> Card | None:
        cards = [*seen.hand.of_suit(suit_of(seen))]
        return cards[-1] if cards else None

    return habit


def shortest_held(seen: Observation) -> Suit:
    return [suit for suit in suits_by_length(seen.hand) if seen.hand.of_suit(suit)][-1]


CALLS = {
    "The three of a suit in which you hold the two": call(Rank.THREE, holding=Rank.TWO),
    "The three of your longest suit that lacks it": call(Rank.THREE),
    "The three of your shortest suit that lacks it": call(Rank.THREE, shortest=True),
    "The two of a suit in which you hold the three": call(Rank.TWO, holding=Rank.THREE),
}
LEADS = {
    "A three, from your longest suit that has one": lead(Rank.THREE),
    "A two without its three": lead(Rank.TWO, lacking=Rank.THREE),
    "An ace without its three": lead(Rank.ACE, lacking=Rank.THREE),
    "The lowest of your longest suit": lead_low(lambda seen: suits_by_length(seen.hand)[0]),
    "The lowest of your shortest suit": lead_low(shortest_held),
    "The lowest of the suit that was called": lead_low(lambda seen: seen.call.suit),
}


@click.command(help=__doc__)
@click.option("--hands", default=400, show_default=True, help="Of each kind. Bids get four times.")
def main(hands: int) -> None:
    print_bids(4 * hands)
    print_habits(islice(chiamo_turns(Stage.CALL, True), hands), CALLS)
    for by_soloist in (True, False):
        print_habits(islice(chiamo_turns(Stage.PLAY, by_soloist), hands), LEADS)


if __name__ == "__main__":
    main()
