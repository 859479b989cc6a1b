"""The learned player, behind the game's own types: its scores, its layouts and its play-outs."""

import os
import sys
import zlib
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from calabresella.engine import _player
from calabresella.engine.layouts import PLACES, Layout, Layouts
from calabresella.engine.query import Bits, bits
from calabresella.engine.solver import Solver, pool_of
from calabresella.engine.threads import Worker
from calabresella.game import NO_CALL, PACK, Bid, Card, Contract, Hand, Rules, Seat
from calabresella.game.observation import Move, Observation, Stage
from calabresella.game.observation_checks import check_turn
from calabresella.game.seats import SEATS

WEIGHTS = Path(__file__).with_name("fitted") / "network.bin"
"""Little-endian 16-bit numbers, compressed with zlib. `python -m tools.network` writes it."""

_CONTRACTS = (None, *Contract)
_STAGES = tuple(Stage)
_NUMBERS: dict[Move, int] = {card: bits([card]).bit_length() - 1 for card in PACK}
# These are the numbers of PASS, DONE and BID in game.pxd.
_NUMBERS |= {Bid.PASS: 10, NO_CALL: 15}
_NUMBERS |= {Bid.to_play(game): 11 + n for n, game in enumerate(_CONTRACTS)}
_MOVES = {number: move for move, number in _NUMBERS.items()}
_LAYOUTS_AT_ONCE = 64
"""A thread takes this many layouts at a time, and can be stopped between two such batches."""


@dataclass(frozen=True, slots=True)
class Script:
    """Moves that a seat fixes in advance, each with its stage. The network makes any others."""

    moves: tuple[tuple[Stage, Move], ...]
    put_outs: tuple[tuple[Seat, Hand], ...] = ()
    """For an ally, the soloist's put-out if that ally answers the call."""


class Outcomes(NamedTuple):
    """How some games ended, with an item for each game."""

    soloists: Sequence[int]
    """The soloist's place at the table, or -1 if all passed."""
    points: Sequence[int]
    """The soloist's final points."""
    totals: Sequence[int]
    """The points that the two sides shared."""
    payments: Sequence[int]
    """What each ally pays the soloist."""


class NetworkView:
    """What the network makes of an observation. It must be that seat's turn."""

    def __init__(self, observation: Observation) -> None:
        self.observation = seen = observation
        check_turn(seen)
        in_play = seen.stage is Stage.PLAY
        auction = seen.auction if seen.stage is Stage.AUCTION else seen
        self._givable = bits(seen.givable) if in_play else 0
        self._game = _player.SeenGame(
            _network(),
            compiled_rules(seen.rules),
            seat=seen.seat.place,
            hand=bits(seen.before(0).hand if in_play else seen.hand),
            stage=_STAGES.index(seen.stage),
            bids=[*(_NUMBERS[bid] for bid in seen.bids), 0, 0, 0][: len(Seat)],
            soloist=auction.soloist.place if auction.soloist else -1,
            contract=_CONTRACTS.index(auction.contract),
            skips_exchange=in_play and seen.terms.is_blind and not seen.was_made,
            call=_bits_of(seen.call),
            supplier=seen.supplier.place if seen.supplier else -1,
            give=_bits_of(seen.give),
            stock=bits(seen.stock or ()),
            put_out=bits((seen.put_out if seen.terms.is_blind else seen.discard) or ()),
            take=bits(seen.take or ()),
            play=move_numbers(seen.play),
        )

    def scores(self, picked: Sequence[Move] = ()) -> dict[Move, float]:
        """The network's score for each legal move. Only their differences mean anything.

        A move of several cards is scored a card at a time, after those already `picked`, and
        "none" ends a put-out. There are no scores once the picked cards make a whole move.
        """
        return {
            _MOVES[move]: score for move, score in self._game.scores(move_numbers(picked)).items()
        }

    def lowest_alike(self, move: Move) -> Move:
        """In the play, the lowest card in the hand that plays just as this one does."""
        if self.observation.stage is not Stage.PLAY:
            return move
        return _MOVES[self._game.lowest_alike(_NUMBERS[move])]

    def draw(self, layouts: Layouts, seed: int, numbers: range, solver: Solver) -> list[Layout]:
        """Independent draws, each as likely as the network finds it.

        A draw depends only on the seed and its number, however many threads make it.
        """
        words = array("Q", bytes(8 * len(PLACES) * len(numbers)))
        possible, room = _possible(layouts), memoryview(words)

        def draw_from(start: int) -> None:
            part = room[start * len(PLACES) :][: _LAYOUTS_AT_ONCE * len(PLACES)]
            self._game.draw(possible, self._givable, seed, numbers.start + start, part)

        _share_out(draw_from, range(0, len(numbers), _LAYOUTS_AT_ONCE), solver)
        return list(zip(words[::4], words[1::4], words[2::4], words[3::4], strict=True))

    def likelihoods(self, layouts: Layouts, some: Iterable[Layout]) -> list[float]:
        """How likely the network finds each of some layouts. None of them is 0."""
        possible = _possible(layouts)
        return [self._game.likelihood(possible, self._givable, {"cards": one}) for one in some]

    def play_out(
        self, scripts: Sequence[Script], layouts: Sequence[Layout], solver: Solver
    ) -> list[Outcomes]:
        """How each script ends in each layout, when every seat sees only its own cards."""
        words = memoryview(array("Q", chain.from_iterable(layouts)))
        compiled, size = [*map(_compiled_script, scripts)], len(Outcomes._fields)
        ends = [array("i", bytes(4 * size * len(layouts))) for _ in scripts]

        def play_from(start: int) -> None:
            part = words[start * len(PLACES) :][: _LAYOUTS_AT_ONCE * len(PLACES)]
            for script, numbers in zip(compiled, ends, strict=True):
                room = memoryview(numbers)[start * size :][: _LAYOUTS_AT_ONCE * size]
                self._game.play_out(script, self._givable, part, room)

        _share_out(play_from, range(0, len(layouts), _LAYOUTS_AT_ONCE), solver)
        return [Outcomes(*(numbers[at::size] for at in range(size))) for numbers in ends]

    def safe_cards(
        self,
        layouts: Layouts,
        cards: Sequence[Card],
        points: int,
        nodes: int,
        *,
        after: Sequence[Card] = (),
        bonuses: Mapping[Card | None, int] | None = None,
    ) -> Hand:
        """The cards after which one plan gives his side `points` in every layout.

        That holds whatever the other two play. A card whose proof would take more than
        `nodes` is left out. `cards` are those of whoever is in turn once the cards of `after`
        are played. `bonuses` adds points to some cards, or under None to the last trick.
        """
        rules, more = compiled_rules(self.observation.rules), bonuses or {}
        extra = {_NUMBERS[card]: bonus for card, bonus in more.items() if card}
        rules = rules | {
            "points": [worth + extra.get(at, 0) for at, worth in enumerate(rules["points"])],
            "last_trick": rules["last_trick"] + more.get(None, 0),
        }
        played, asked = move_numbers(after), move_numbers(cards)
        safe = self._game.secures(_possible(layouts), rules, played, asked, points, nodes)
        return Hand(card for card in cards if _NUMBERS[card] in safe)


@lru_cache(64)
def compiled_rules(rules: Rules) -> dict[str, Any]:
    """The rules as `Rules` in game.pxd has them."""
    terms, points = rules.terms(), {_NUMBERS[card]: rules.points[card] for card in PACK}
    pays_sweep = terms.pays_stake or terms.payment(1, 1) > 1
    leads = {c: rules.opening_leader(Seat.DEALER, c) is Seat.DEALER for c in rules.contracts}
    return {
        "points": [points.get(number, 0) for number in range(64)],
        "last_trick": rules.last_trick,
        "discard_counts": rules.discard_counts,
        "discard_to_soloist": rules.discard_to_soloist,
        "has_contracts": rules.has_contracts,
        "stakes": [0, *rules.stakes],
        "soloist_leads": [leads.get(contract, any(leads.values())) for contract in _CONTRACTS],
        "points_to_win": rules.points_to_win or 0,
        "cappotto": rules.cappotto if pays_sweep else 1,
        "cappotto_is_points": pays_sweep and not terms.pays_for_all_tricks,
        "stock_shown": rules.stock_shown,
        "give_shown": rules.give_shown,
        "calls_highest": rules.calls == "highest",
    }


@cache
def network_weights() -> memoryview:
    weights = array("h", zlib.decompress(WEIGHTS.read_bytes()))
    if sys.byteorder == "big":
        weights.byteswap()
    return memoryview(weights)


@cache
def _network() -> _player.Player:
    """CALABRESELLA_PORTABLE=1 asks for no vector instructions. The results are the same."""
    is_portable = os.environ.get("CALABRESELLA_PORTABLE") == "1"
    return _player.Player(network_weights(), 0 if is_portable else _player.BEST_INSTRUCTIONS)


def _share_out(work: Callable[[int], None], starts: range, solver: Solver) -> None:
    remaining = iter(starts)

    def take_turns(worker: Worker) -> None:
        for start in remaining:
            worker.watch()
            work(start)

    pool_of(solver).run(take_turns, most=len(starts))


def _compiled_script(script: Script) -> dict[str, list[Bits]]:
    moves = {stage: _bits_of(move) for stage, move in script.moves}
    put_outs = {seat: bits(cards) for seat, cards in script.put_outs}
    return {
        "moves": [moves.get(stage, 0) for stage in Stage],
        "put_outs": [put_outs.get(seat, moves.get(Stage.PUT_OUT, 0)) for seat in SEATS],
    }


def _possible(layouts: Layouts) -> dict[str, list[Bits]]:
    places = layouts.places.items()
    return {"cards": [bits(card for card, at in places if place in at) for place in PLACES]}


def _bits_of(move: Move | None) -> Bits:
    if move is None:
        return 0
    return bits(move) if isinstance(move, Hand) else 1 << _NUMBERS[move]


def move_numbers(moves: Iterable[Move]) -> bytes:
    """Moves of one card or none, as the compiled game numbers them."""
    return bytes(map(_NUMBERS.__getitem__, moves))
