"""The one judgement from one seat, behind the bots, the hints, the advice and the review.

It draws layouts as the network expects the unseen cards to lie. In each it makes a move, and the
network then plays the deal out for all three seats, each seeing only its own cards. That gives the
odds at a real table. To rank the moves it adds two other opinions: the network's own scores, and
the exact solver's values in some of the layouts. docs/hidden.md has the reasons and the limits.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Evaluation, Option
from calabresella.bot.trial import Trial
from calabresella.engine import Layouts, NetworkView, Script, Solver
from calabresella.game import Card, Hand, IllegalError, Seat
from calabresella.game.errors import require
from calabresella.game.observation import Move, Observation, Stage
from calabresella.text import Remedy, msg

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


def evaluate_moves(
    seen: Observation,
    effort: Effort,
    *,
    also: Iterable[Move] = (),
    seed: int = 0,
    solver: Solver,
    weighted: bool = True,
) -> Evaluation[Move]:
    """The sensible moves of the seat whose turn it is, and `also` those named, best first.

    Unless the layouts are `weighted` by the network, all are equally likely.
    """
    require_turn(seen)
    view = NetworkView(seen)
    scores = likely_moves(view, max(effort.moves, len(seen.hand) * (seen.stage is Stage.PLAY)))
    moves = [move for move, behind in scores.items() if behind <= effort.margin][: effort.moves]
    stands_for = {move: move for move in moves} | {move: view.lowest_alike(move) for move in also}
    scripts = {move: Script(((seen.stage, move),)) for move in stands_for.values()}
    # A named discard may be one that the network never reached, and then none is ranked by score.
    is_scored = all(move in scores for move in scripts)
    trial = Trial(view, Layouts(seen), scripts, effort, solver, scores if is_scored else {})
    found = trial.run(seed, weighted, None)
    estimates = [
        replace(each, move=move)
        for each in found.estimates
        for move, tried in stands_for.items()
        if tried == each.move
    ]
    return replace(found, estimates=tuple(estimates))


def evaluate_scripts(
    seen: Observation,
    scripts: Mapping[Option, Script],
    effort: Effort,
    *,
    seed: int = 0,
    solver: Solver,
    known: Mapping[Card, Seat | None] | None = None,
    progress: Callable[[float], None] | None = None,
) -> Evaluation[Option]:
    """Compare choices of several moves each, such as a call with its give and its put-out.

    `known` places some unseen cards. `progress` is told the share of the work that is done.
    """
    require_turn(seen)
    trial = Trial(NetworkView(seen), Layouts(seen, known), scripts, effort, solver, {})
    return trial.run(seed, True, progress)


def require_turn(seen: Observation) -> None:
    require(seen, Observation, "record.seen_by(seat) gives one")
    require(seen.seat, Seat, "give Seat.FIRST, not its name")
    if seen.stage is Stage.OVER:
        raise IllegalError(msg("the game is over, so there is no card to choose."))
    if seen.to_act is not seen.seat:
        raise IllegalError(
            msg("{other} is to play, not {seat}.", other=seen.to_act, seat=seen.seat)
        ).mended_by(Remedy.change("seat"), Remedy.change("play"))
