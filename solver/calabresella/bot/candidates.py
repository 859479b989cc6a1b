"""The moves worth a closer look, by the network's scores."""

from calabresella.engine import NetworkView
from calabresella.game import Card, Hand
from calabresella.game.observation import Move, Stage

_SEVERAL_CARDS = (Stage.PUT_OUT, Stage.TAKE, Stage.DISCARD)


def likely_moves(view: NetworkView, most: int) -> dict[Move, float]:
    """The network's best moves, best first, each with how far its score is behind the first's.

    Of several cards that make no difference in the play, only the lowest is listed.
    """
    if view.observation.stage in _SEVERAL_CARDS:
        return _likely_sets(view, most)
    behind = _behind(view, ())
    return {move: behind[move] for move in sorted(behind, key=behind.__getitem__)[:most]}


def _likely_sets(view: NetworkView, most: int) -> dict[Move, float]:
    """A beam search, since the network picks the cards of such a move one at a time."""
    whole: dict[Move, float] = {}
    beam: list[tuple[float, tuple[Move, ...]]] = [(0.0, ())]
    while beam:
        longer: dict[frozenset[Move], tuple[float, tuple[Move, ...]]] = {}
        for lost, picked in beam:
            if not (choices := _behind(view, picked)):
                whole[Hand(card for card in picked if isinstance(card, Card))] = lost
            for move, behind in choices.items():
                step = lost + behind, (*picked, move)
                longer[frozenset(step[1])] = min(step, longer.get(frozenset(step[1]), step))
        beam = sorted(longer.values())[:most]
    return {move: whole[move] for move in sorted(whole, key=whole.__getitem__)[:most]}


def _behind(view: NetworkView, picked: tuple[Move, ...]) -> dict[Move, float]:
    scores = {m: score for m, score in view.scores(picked).items() if m is view.lowest_alike(m)}
    best = max(scores.values(), default=0.0)
    return {move: best - score for move, score in scores.items()}
