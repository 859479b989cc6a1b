"""Finding puzzles from one seat in random deals and in a player's errors, and checking them."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf, sqrt
from random import Random

from calabresella.analysis.rule_of_thumb import strength
from calabresella.bot.bots import Bot, Strength
from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Evaluation
from calabresella.bot.evaluator import evaluate_moves, likely_moves
from calabresella.engine import NetworkView, Solver
from calabresella.game import Bid, Deal, GameState, Hand, Move, Observation, Rank, Side, Stage
from calabresella.puzzles.making.compose import compared
from calabresella.puzzles.making.generate import Wanted
from calabresella.puzzles.model import puzzle_id
from calabresella.puzzles.seat.explain import explanation, reason_for
from calabresella.puzzles.seat.model import Decision, Odds, SeatPuzzle
from calabresella.text import Message, Remedy, msg

GRADING, WORDING, DEALS_AT_A_TIME = 1, 1, 8
STANDARD_ERRORS = 4
"""A wrong move is behind the answer by at least this many standard errors."""

_FIRST_LOOK = Effort(samples=100, moves=2, margin=0.04)
"""The look that chooses the answer. The layouts that then confirm it are fresh ones."""
_SAMPLES = {Decision.BID: 1000, Decision.CALL: 1000, Decision.LEAD: 700}
_LEAST_SCORE_GAP, _NEAR_SCORE = 0.09, 0.04
"""Nothing is sampled unless the network puts the natural move far behind its own, and no card of
another suit near it."""
_LEAST_WINS, _LEAST_WIN_GAP = 0.35, 0.08
_LEAST_TRICKS, _MOST_TRICKS_SOLVED, _MOST_CALLS = 5, 7, 4
_BOLD_BIDS = {Bid.SOLISSIMO: 32, Bid.SOLO: 22, Bid.CHIAMO: 16, Bid.PLAY: 16}
_LEVELS = (0.2, 0.3, 0.42, 0.6)
"""The steps from level 5 to 1, as the answer's lead in standard deviations of a single deal."""


def conflicts(wanted: Wanted) -> Iterator[Message]:
    if wanted.themes:
        yield msg("puzzles from one seat have no themes.").mended_by(Remedy.drop("theme"))


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> SeatPuzzle | None:
    """A puzzle for a decision that is drawn at random. Only a later card is held to `tricks`."""
    decision = rng.choice(list(Decision))

    def fits(seen: Observation, reason: Message) -> bool:
        is_long_enough = decision is not Decision.CARD or len(seen.hand) in wanted.tricks
        is_contract = wanted.contract in (None, seen.contract)
        return wanted.side in (None, _side(seen)) and is_long_enough and is_contract

    puzzle = find(GameState(Deal.random(rng), wanted.rules), decision, fits, rng, solver)
    return puzzle if puzzle and wanted.allows(puzzle) else None


def find(
    game: GameState,
    decision: Decision,
    fits: Callable[[Observation, Message], bool],
    rng: Random,
    solver: Solver,
) -> SeatPuzzle | None:
    """The first puzzle for `decision` as the network plays `game`.

    `fits` is asked about each position and its reason, before anything is sampled.
    """
    order = list(Decision)
    while game.to_act and len((seen := game.seen_by(game.to_act)).hand) >= _LEAST_TRICKS:
        if order.index(now := Decision.at(seen)) > order.index(decision):
            break
        view = NetworkView(seen)
        scores = likely_moves(view, 2 if now is Decision.DISCARD else 40)
        game = game.after(best := next(iter(scores)))
        tempting = _natural_move(seen, best) if now is decision else best
        if scores.get(view.lowest_alike(tempting), inf) < _LEAST_SCORE_GAP:
            continue
        good = {card.suit for card in seen.legal_cards if scores.get(card, inf) < _NEAR_SCORE}
        is_fit = len(good) < 2 and (why := reason_for(seen, best, tempting)) and fits(seen, why)
        if is_fit and (puzzle := _confirmed(seen, tempting, [*scores], rng, solver)):
            return puzzle
    return None


def judged(
    seen: Observation, moves: Sequence[Move], seed: int, solver: Solver, times: int = 1
) -> Evaluation[Move]:
    """Compares the moves as a puzzle's are compared, or in so many `times` as many layouts."""
    samples = _SAMPLES.get(Decision.at(seen), 400)
    solved = 40 if len(seen.hand) <= _MOST_TRICKS_SOLVED else 0
    effort = Effort(samples=times * samples, moves=0, solved=times * solved)
    return evaluate_moves(seen, effort, also=moves, seed=seed, solver=solver)


def puzzle_from(found: Evaluation[Move], tempting: Move, *, is_own: bool = False) -> SeatPuzzle:
    """The puzzle that an evaluation makes. A player's own error stands as the review judged it."""
    seen, errors = found.observation, 0 if is_own else STANDARD_ERRORS
    figures = {each.move: (each.own_win_rate, *each.gain_behind) for each in found.estimates}
    odds = {move: Odds(*(round(n, 3) for n in three)) for move, three in figures.items()}
    wrong = [m for m, o in odds.items() if found.of(m).is_worse and o.behind >= errors * o.stderr]
    _, behind, stderr = odds[tempting]
    lead = behind / (stderr * sqrt(found.samples)) if stderr else inf
    puzzle = SeatPuzzle(
        id=_id(seen),
        rules=seen.rules,
        side=_side(seen),
        seen=seen,
        odds=odds,
        samples=found.samples,
        answers=tuple(move for move in odds if move not in wrong),
        tempting=tempting,
        is_own=is_own,
        level=1 + len(_LEVELS) - bisect(_LEVELS, lead),
        explanation="",
        wording=WORDING,
    )
    return replace(puzzle, explanation="".join(explanation(puzzle).text))


def faults(puzzle: SeatPuzzle, solver: Solver) -> Iterator[str]:
    """Checks that the answers follow from the stored figures. It does not sample them again."""
    yield from compared("id", puzzle.id, _id(puzzle.seen))
    if puzzle.tempting in puzzle.answers or puzzle.odds[puzzle.answers[0]].behind:
        yield msg("the first answer must be the best of the `odds`, and `tempting` no answer")
    for move, (_, behind, stderr) in puzzle.odds.items():
        if not (move in puzzle.answers or puzzle.is_own or behind >= STANDARD_ERRORS * stderr):
            yield msg("{move} is not behind by four standard errors", move=move)
    if puzzle.wording == WORDING and puzzle.explanation != explanation(puzzle).text:
        yield msg("the explanation is not that of these figures (use `note` for your own words)")


def worked_again(puzzle: SeatPuzzle, solver: Solver) -> SeatPuzzle | None:
    """The puzzle in today's words, or None if it no longer has a reason. Nothing is sampled."""
    worded = replace(puzzle, explanation="".join(explanation(puzzle).text), wording=WORDING)
    return worded if reason_for(puzzle.seen, puzzle.answers[0], puzzle.tempting) else None


def _natural_move(seen: Observation, best: Move) -> Move:
    """The beginner's move. He seldom overbids, so if his bid is right a bolder one tempts."""
    move = Bot(strength=Strength.BEGINNER).choose(seen)
    bold = (bid for bid, need in _BOLD_BIDS.items() if strength(seen.hand) >= need)
    is_right_bid = move == best and seen.stage is Stage.AUCTION
    return next((bid for bid in bold if bid in seen.legal_moves), move) if is_right_bid else move


def _confirmed(
    seen: Observation, tempting: Move, likely: list[Move], rng: Random, solver: Solver
) -> SeatPuzzle | None:
    seed = rng.getrandbits(32)
    look = evaluate_moves(seen, _FIRST_LOOK, also=[tempting], seed=seed, solver=solver)
    best, behind = look.best.move, look.of(tempting).gain_behind
    is_promising = behind.value > 1.5 * behind.stderr and _decides_games(look, tempting)
    if not (is_promising and reason_for(seen, best, tempting)):
        return None
    found = judged(seen, [best, tempting, *_other_moves(seen, best, likely)], seed + 1, solver)
    if found.best.move != best or not _decides_games(found, tempting):
        return None
    puzzle = puzzle_from(found, tempting)
    # Where the ranking and the play-outs disagree, there is no one answer to teach.
    gaps = [found.best.own_win_rate - found.of(move).own_win_rate for move in puzzle.answers]
    is_clear = tempting not in puzzle.answers and all(-0.03 < g < _LEAST_WIN_GAP for g in gaps)
    return puzzle if is_clear and 2 * len(puzzle.answers) <= len(puzzle.moves) else None


def _other_moves(seen: Observation, best: Move, likely: list[Move]) -> Sequence[Move]:
    if isinstance(best, Hand):
        # Two other habits at the table: to get rid of the lowest cards, or of the shortest suits.
        lowest = sorted(seen.hand, key=lambda card: -card.rank)
        shortest = sorted(lowest, key=lambda c: (c.rank < Rank.ACE, len(seen.hand.of_suit(c.suit))))
        return [Hand(cards[: len(best)]) for cards in (lowest, shortest)]
    return likely[:_MOST_CALLS] if seen.stage is Stage.CALL else seen.legal_moves


def _decides_games(found: Evaluation[Move], tempting: Move) -> bool:
    least = max(found.of(tempting).own_win_rate + _LEAST_WIN_GAP, _LEAST_WINS)
    return found.observation.stage is Stage.AUCTION or found.best.own_win_rate >= least


def _side(seen: Observation) -> Side:
    """A bid is filed under the soloist's side, since it decides whether to be him."""
    return Side.SOLOIST if seen.stage is Stage.AUCTION else seen.side


def _id(seen: Observation) -> str:
    exchange = seen.call, seen.supplier, seen.give, seen.stock, seen.put_out, seen.take
    game = seen.seat, seen.dealt, seen.stage, seen.soloist, seen.contract, *seen.bids
    return puzzle_id(seen.rules, "seat", *game, *exchange, seen.discard, *seen.play)
