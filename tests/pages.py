"""Deals and puzzles for the tests of the web pages, and reading what a page holds."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace
from functools import cache
from pathlib import Path

from calabresella.game import Card, Record
from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.making.own import make_puzzle

QUICK_DEAL = "32AKQJ7.32AK.2. .QJ7.3AKQJ7.765 65.65.6.32AKQJ4"
"""Its stock is ♠4 ♥4 ♦5 ♦4, and its best exchange is found at once."""
HARD_DEAL = "2K7.3KJ75.37.2Q AQ6..2AJ6.3KJ76 3J54.2AQ64.4.A5"
"""Its chiamo takes some 300 million nodes, so a test has time to cancel the search."""
ENDLESS_SEARCH = {"deal": HARD_DEAL, "rules": "terziglio", "contract": "chiamo"}
ENDING = "..KQ6.2 2Q...AK ..AJ.Q7"
"""With 14 taken and 1 in the discard, ♦K or ♦Q makes 23 and the other cards 15."""
CAPPOTTO = "32AKQJ64.3.32.3 7.2AKQJ.AKQJ.2A 5.7654.765.KQJ7"
"""First takes all the points whatever he leads, but ♠4 gives away a trick of none."""
SAMPLES = Path(__file__).parent / "web" / "puzzles.jsonl"
MARKUP = '</script><img src=x onerror="alert(1)"><b>Niccolò & ♠3 hearts</b>'


@cache
def soloist_puzzle():
    return make_puzzle(Record.parse(ENDING, taken=14, discard_points=1).position())


@cache
def allies_puzzle():
    """The dealer must duck with ♦4."""
    played = (Card.D2, Card.D7)
    record = Record.parse("..2A.A J..76. ..34.Q", taken=8, discard_points=1, play=played)
    return replace(make_puzzle(record.position()), note=MARKUP)


def exchange_puzzle():
    return read_puzzles(SAMPLES)[0]


def branching_puzzle():
    """Five tricks, with dozens of decisions along its winning lines."""
    return read_puzzles(SAMPLES)[1]


def page_data(html, name):
    return [json.loads(text) for text in re.findall(f'data-name="{name}">(.*?)</script>', html)]


def unpacked(branches):
    return json.loads(zlib.decompress(b64decode(branches)))


@cache
def played_game():
    """A whole game under terziglio, in which each player takes his last legal card."""
    record = Record.parse(QUICK_DEAL, rules="terziglio", discard="S4 H4 D5 HK")
    position, cards = record.start(), []
    while not position.is_over:
        cards.append(position.legal_cards[-1])
        position = position.play([cards[-1]])
    return replace(record, play=tuple(cards))
