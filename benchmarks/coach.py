"""python -m benchmarks.coach: whether the coach ranks the bots, and finds a planted leak.

Five players in turn take one seat of the same deals against two club bots. The seat goes round,
but the overbidder always speaks first. Under the older rules the first "play" ends the auction, so
from the other seats he would seldom get to bid, and would have no leak to find.
"""

import time
from dataclasses import replace

import click

from calabresella import (
    Bid,
    Bot,
    Deal,
    Move,
    Observation,
    Rules,
    Seat,
    Solver,
    coach,
    play_deal,
)
from calabresella.bot.review import Motive, motive_of

SOLVER = Solver(1)
BEGINNER, CLUB, EXPERT = (Bot(0, SOLVER, name) for name in ("beginner", "club", "expert"))


class Overbidder:
    """An expert who bids one step higher than his hand deserves."""

    def choose(self, seen: Observation) -> Move:
        move = EXPERT.choose(seen)
        if not isinstance(move, Bid):
            return move
        bids = sorted(seen.legal_moves, key=[*Bid].index)
        return bids[min(bids.index(move) + 1, len(bids) - 1)]


class Miser:
    """An expert who always plays his cheapest card to a trick that his partner is winning."""

    def choose(self, seen: Observation) -> Move:
        move = EXPERT.choose(seen)
        if not seen.trick or motive_of(seen, move) is not Motive.SUPPORT:
            return move
        return min(seen.legal_cards, key=lambda card: (seen.rules.points[card], card != move))


PLAYERS = {
    "beginner": BEGINNER,
    "club": CLUB,
    "expert": EXPERT,
    "overbidder": Overbidder(),
    "miser": Miser(),
}


@click.command(help=__doc__)
@click.option("--rules", default="terziglio", show_default=True)
@click.option("--deals", default=30, show_default=True)
@click.option("--first-deal", default=0, help="The seed of the first deal.")
@click.argument("chosen", nargs=-1, type=click.Choice(list(PLAYERS)))
def main(rules: str, deals: int, first_deal: int, chosen: tuple[str, ...]) -> None:
    for name in chosen or PLAYERS:
        records = []
        for number in range(first_deal, first_deal + deals):
            seat = Seat.FIRST if name == "overbidder" else Seat.FIRST.after(number)
            table = dict.fromkeys(Seat, CLUB) | {seat: PLAYERS[name]}
            game = play_deal(Deal.random(number), table, Rules.named(rules))
            names = tuple(name if each is seat else f"club {each}" for each in Seat)
            records.append(replace(game.record, players=names))
        began = time.process_time()
        (report,) = coach(records, name, solver=SOLVER)
        seconds, (loss, stderr) = (time.process_time() - began) / deals, report.loss()
        leaks = ", ".join(
            f"{leak.habit} {leak.cost:.1f} ({len(leak.errors)})" for leak in report.leaks
        )
        print(f"{name:10} {loss:6.2f} ± {stderr:.2f}  {seconds:.2f} s a deal  {leaks}", flush=True)


if __name__ == "__main__":
    main()
