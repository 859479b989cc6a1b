"""How hard the evaluator works for the expert bot, for a hint and for the hidden review.

The three differ only in these amounts of work. Each is fixed and not timed, so that a seed always
repeats its answer. A whole deal takes about 0.1 ms to play out, so before the first lead 100
samples of one move take about 10 ms.
"""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from calabresella.game import Observation, Stage

ENDING_TRICKS = 5
"""With this few tricks left a play-out is cheap, and a safe card that the network overlooks can
be proved. So every card is then tried."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """How much work the evaluator does. Unless it has `seconds`, a seed repeats its answer."""

    samples: int
    """The most layouts in which a move is played out."""
    moves: int = 4
    """How many of the network's best moves are compared."""
    margin: float = inf
    """A move whose score is this far behind the best move's is not looked at."""
    drops_moves: bool = False
    """Whether a move is no longer tried once it is clearly behind, which leaves its odds rough."""
    solved: int = 0
    """How many layouts are solved with open cards. The first four tricks get fewer."""
    proof_nodes: int = 0
    """The most cards that the search for a proof of a safe card may play."""
    seconds: float = inf


class Efforts(NamedTuple):
    before_play: Effort
    """The effort for a bid, or for a step of the exchange."""
    card: Effort

    def at(self, seen: Observation) -> Effort:
        if seen.stage is not Stage.PLAY:
            return self.before_play
        if len(seen.hand) > ENDING_TRICKS:
            return self.card
        return replace(self.card, moves=ENDING_TRICKS, margin=inf)


# A person waits for two bots to move between his own turns.
EXPERT = Efforts(
    before_play=Effort(samples=400, moves=6, margin=0.1, drops_moves=True),
    card=Effort(samples=24, moves=4, margin=0.1, drops_moves=True, solved=200, proof_nodes=100_000),
)

# A hint shows the figures of the next best moves too, so it has no margin and drops no move. The
# review works out the hint for each move that it is about to blame, so a dearer hint slows it.
HINT = Efforts(
    before_play=Effort(samples=160, moves=4),
    card=Effort(samples=160, moves=4, solved=120, proof_nodes=100_000),
)

# The review has about 30 choices, and should take under a second for them all. So it first takes a
# quick look for the best move, and only if that is not the player's does it compare the two.
REVIEW_LOOK = Efforts(
    before_play=Effort(samples=96, moves=3, margin=0.1, drops_moves=True),
    card=Effort(samples=16, moves=3, margin=0.1, drops_moves=True, solved=48, proof_nodes=20_000),
)
REVIEW_COMPARISON = Effort(samples=160, moves=0, solved=80, proof_nodes=100_000)
