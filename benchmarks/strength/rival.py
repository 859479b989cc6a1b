"""Run by another release's Python: its expert bot answers each observation on standard input."""

import json
import sys
import time

from calabresella import Bid, Bot, Card, Contract, Hand, Observation, Seat, Stage, load_rules

_READERS = {
    **dict.fromkeys(("seat", "soloist", "supplier"), Seat),
    **dict.fromkeys(("call", "give"), Card),
    **dict.fromkeys(("dealt", "stock", "put_out", "take", "discard"), lambda c: Hand(map(Card, c))),
    "rules": load_rules,
    "stage": Stage,
    "contract": Contract,
    "bids": lambda bids: tuple(map(Bid, bids)),
    "play": lambda cards: tuple(map(Card, cards)),
}

bot = Bot()
for line in sys.stdin:
    told = {key: value for key, value in json.loads(line).items() if value is not None}
    seen = Observation(**{key: _READERS[key](value) for key, value in told.items()})
    began = time.process_time()
    move = bot.choose(seen)
    print(json.dumps([move, time.process_time() - began]), flush=True)
