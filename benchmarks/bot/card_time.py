"""The bot's time against a release's plain sampler: python -m benchmarks.bot.card_time"""

import json
import subprocess
from time import process_time

import click

from benchmarks.bot.games import plain_games, plain_positions, seen_at
from calabresella.bot.bot import Bot
from calabresella.engine import Solver
from calabresella.game import Position

# Only the solving is timed, not the drawing of layouts, which favours the plain sampler.
_IN_THE_RELEASE = """
import json, sys, time
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, Card, Position, Seat, parse_hand
positions = [
    Position(rules=BRITANNICA, hands=tuple(map(parse_hand, hands)), soloist=Seat(soloist),
             leader=Seat(leader), trick=tuple(map(Card, trick)), taken=taken, discard_points=out)
    for hands, soloist, leader, trick, taken, out in json.load(sys.stdin)
]
solver = Solver(1, 32)
solver.card_values(positions[-1])
began = time.process_time()
for position in positions:
    solver.card_values(position)
print(time.process_time() - began)
"""


def _fields(at: Position) -> list[object]:
    return [[*map(str, at.hands)], at.soloist, at.leader, at.trick, at.taken, at.discard_points]


@click.command()
@click.argument("python")
@click.option("--games", default=20, show_default=True)
def main(python: str, games: int) -> None:
    """Time both at the same choices, game by game. PYTHON has the release installed."""
    bot, own, plain, cards = Bot(0, Solver(1, 32)), 0.0, 0.0, 0
    for game in plain_games(games):
        views = [seen for turn in range(36) if len((seen := seen_at(game, turn)).legal_cards) > 1]
        began = process_time()
        for seen in views:
            bot.choose_card(seen)
        own += process_time() - began
        asked = json.dumps([_fields(at) for seen in views for at in plain_positions(seen, "time")])
        command = [python, "-I", "-c", _IN_THE_RELEASE]
        plain += float(subprocess.check_output(command, input=asked, text=True))
        cards += len(views)
    print(f"{cards} choices: the bot {1000 * own / cards:.0f} ms each,", end=" ")
    print(f"the plain sampler {1000 * plain / cards:.0f} ms, a ratio of {own / plain:.2f}")


if __name__ == "__main__":
    main()
