"""The compiled loops that make and prove puzzles, behind the game's own types."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from calabresella.engine import _puzzles
from calabresella.engine._puzzles import TooHard as TooHard
from calabresella.engine._search import Searcher
from calabresella.engine.player import compiled_rules, move_numbers, network_weights
from calabresella.engine.query import bits, cards_in
from calabresella.engine.solver import Line, Solver, pool_of
from calabresella.game import PACK, Card, Contract, Deal, Exchange, Hand, Position, Rules, Side
from calabresella.game.seats import SEATS

_CARDS = dict(zip(move_numbers(PACK), PACK, strict=True))
_CONTRACTS = (None, *Contract)
_NO_LIMIT = 1 << 62


def usual_card(position: Position, *, is_careful: bool) -> Card:
    """Return the card that a beginner would play, or a careful player."""
    return _CARDS[_puzzles.usual_card(_compiled(position), is_careful)]


def oddness(position: Position, card: Card) -> int:
    """Return how unusual a card looks: 0 if natural, 1 if it takes thought, and 2 if strange."""
    return _puzzles.oddness_of(_compiled(position), move_numbers([card])[0])


class OpenPlay:
    """The play from a position, in which `side` wants the soloist to reach `target`, or not to."""

    def __init__(self, position: Position, side: Side, target: int, solver: Solver) -> None:
        self._asked = _searcher(solver), _compiled(position), side is Side.SOLOIST
        self._prover = _puzzles.Prover(*self._asked, min(max(target, 0), 9999))

    def right_cards(self) -> Hand:
        """Return the cards after which the side still meets its goal."""
        return cards_in(self._prover.right_cards())

    def best_line(self, *, is_tested: bool, most: int = len(PACK)) -> Line:
        """Return the most natural best play. With `is_tested` the defence is the most testing."""
        return _line(self._prover.best_line(is_tested, most))

    def natural_line(self, like: Sequence[Card] = ()) -> Line:
        """Return the simplest play that keeps a won game won, ordered as `like` where possible."""
        return _line(self._prover.natural_line(move_numbers(like)))

    def idle_tricks(self, answer: Hand, least_tricks: int) -> Line:
        """Return tricks that the leader could cash first, with `answer` still the only idea."""
        return _line(self._prover.core(bits(answer), least_tricks))

    def events(
        self, takes: Iterable[Card], wins: Iterable[Card], last: bool, effort: int | None = None
    ) -> _puzzles.EventSearch:
        """Return a search for one of these events, which raises `TooHard` beyond `effort`."""
        effort = _NO_LIMIT if effort is None else effort
        return _puzzles.EventSearch(*self._asked, bits(set(takes)), bits(set(wins)), last, effort)


class RandomGame:
    """The deal of a seed, as the network bids and exchanges it, in `contract` if that is given."""

    def __init__(self, rules: Rules, contract: Contract | None, seed: int) -> None:
        self._rules, number = rules, _CONTRACTS.index(contract) if contract else -1
        self._game = _puzzles.RandomGame(network_weights(), compiled_rules(rules), number, seed)

    @cached_property
    def deal(self) -> Deal:
        first, second, dealer = map(cards_in, self._game.dealt)
        return Deal((first, second, dealer))

    @cached_property
    def exchange(self) -> Exchange:
        call, give, discard = map(cards_in, self._game.exchange[2:])
        return Exchange(discard, *call, *give)

    @cached_property
    def start(self) -> Position:
        """The position at the first lead."""
        soloist, contract = SEATS[self._game.exchange[0]], _CONTRACTS[self._game.exchange[1]]
        return self.deal.start(soloist, self.exchange, rules=self._rules, contract=contract)

    def puzzles(self, tricks: range, sides: Collection[Side], solver: Solver) -> list[Line]:
        """Return the play up to each position where one idea wins, and a beginner misses it."""
        points, turns = bytes(self._rules.points.by_card), (side in sides for side in Side)
        found = self._game.puzzles(_searcher(solver), points, tricks[0], tricks[-1], *turns)
        return list(map(_line, dict.fromkeys(found)))


def _compiled(position: Position) -> tuple[bytes, list[int], int, int, bytes, int, int]:
    points, hands = bytes(position.rules.points.by_card), list(map(bits, position.hands))
    seats = position.soloist.place, position.leader.place
    return points, hands, *seats, move_numbers(position.trick), position.taken, position.prize


def _searcher(solver: Solver) -> Searcher:
    worker = pool_of(solver).workers[0]
    worker.watch()
    return worker.searcher


def _line(numbers: bytes) -> Line:
    return tuple(map(_CARDS.__getitem__, numbers))
