"""A puzzle from one seat in words: the task, the hints, the answer, and how a wrong move fails."""

from typing import NamedTuple

from calabresella.bot.efforts import REVIEW_COMPARISON
from calabresella.bot.evaluator import evaluate_moves
from calabresella.engine import PLACES, Layouts, NetworkView, Outcomes, Script, Solver, cards_at
from calabresella.game import NO_CALL, Bid, Card, Hand, IllegalError, Move, Observation, Seat, Stage
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind, in_prose
from calabresella.puzzles.seat.model import Decision, SeatPuzzle
from calabresella.puzzles.seat.reasons import reason_for
from calabresella.text import Message, joined, msg, series

_TELLING_GAP = 5
"""Two percentages of wins that are nearer than this do not show why a move is better."""
_EXAMPLES = 400

_TASKS = {
    Stage.AUCTION: msg("What do you bid?"),
    Stage.CALL: msg("What do you call?"),
    Stage.GIVE: msg("Which card do you give?"),
    Stage.PUT_OUT: msg("What do you put out?"),
    Stage.TAKE: msg("What do you take from the stock?"),
    Stage.DISCARD: msg("What do you discard?"),
    Stage.PLAY: msg("Which card do you play?"),
}
_HINTS = {
    Decision.BID: msg("Count your long suits and your stoppers, and not only your high cards."),
    Decision.CALL: msg("Which suit can you not stop, and which can you run?"),
    Decision.DISCARD: msg("Which cards can win tricks, and which points could be caught?"),
    Decision.LEAD: msg("Which cards do you need to keep, to win the lead back?"),
    Decision.CARD: msg("Count the cards that are still out, and plan for the last trick."),
}


class Failure(NamedTuple):
    """A typical layout in which a move fails."""

    hands: dict[Seat | None, Hand]
    """The cards as they lie when he chooses. Under None are the stock or the discard."""
    text: Message


class Reply(NamedTuple):
    is_right: bool
    verdict: Message
    failure: Failure | None
    """How his move fails, or if that was right, how the tempting move does."""


def task(puzzle: SeatPuzzle) -> Message:
    seen = puzzle.seen
    own = [msg("This is from one of your own games.")] * puzzle.is_own
    is_lead = seen.stage is Stage.PLAY and not seen.trick
    question = msg("What do you lead?") if is_lead else _TASKS[seen.stage]
    return joined([*own, msg("You are {seat}.", seat=seen.seat), question])


def move_in_words(seen: Observation, move: Move) -> Message:
    """A move as an order, such as "Call ♠3"."""
    cards = series(move) if isinstance(move, Hand) else move
    if move in (Bid.PASS, NO_CALL):
        return msg("Pass") if move is Bid.PASS else msg("Do not call")
    if seen.stage is Stage.PLAY and not seen.trick:
        return msg("Lead {cards}", cards=cards)
    return {
        Stage.AUCTION: msg("Say “{bid}”", bid=move),
        Stage.CALL: msg("Call {cards}", cards=cards),
        Stage.GIVE: msg("Give {cards}", cards=cards),
        Stage.PUT_OUT: msg("Put out {cards}", cards=cards),
        Stage.TAKE: msg("Take {cards}", cards=cards),
        Stage.DISCARD: msg("Discard {cards}", cards=cards),
        Stage.PLAY: msg("Play {cards}", cards=cards),
    }[seen.stage]


def hints(puzzle: SeatPuzzle) -> tuple[str, str, str]:
    """Three hints, each plainer than the last: what to think about, what to avoid, the answer."""
    avoid = msg("The answer is not {move}.", move=_named(puzzle.tempting))
    return _HINTS[puzzle.decision], avoid, _answer(puzzle)


def explanation(puzzle: SeatPuzzle) -> Explanation:
    """The answer, its reason if one can be named, and its odds beside the tempting move's."""
    reason = reason_for(puzzle.seen, puzzle.answers[0], puzzle.tempting)
    text = joined([_answer(puzzle), *filter(None, [reason]), _odds(puzzle)])
    more = [msg("The estimate is from {count} layouts, played out by bots.", count=puzzle.samples)]
    if others := [*map(_named, puzzle.answers[1:])]:
        more.insert(0, msg("Too near it to fault: {moves}.", moves=series(others, either=True)))
    own = tuple(card for card in puzzle.seen.hand if reason and card.symbol in reason)
    return Explanation(text, marks=(Mark(MarkKind.KEY, own[:3]),) if own else (), more=tuple(more))


def reply(puzzle: SeatPuzzle, move: Move, solver: Solver) -> Reply:
    """Judges any legal move. One that the puzzle has not compared is compared now."""
    seen, best = puzzle.seen, puzzle.answers[0]
    if move not in seen.legal_moves:
        offered = series(map(_named, puzzle.moves), either=True)
        raise IllegalError(msg("you cannot do that here: choose {moves}.", moves=offered))
    is_right = move in puzzle.answers
    if move not in puzzle.odds:
        found = evaluate_moves(seen, REVIEW_COMPARISON, also=[best, move], solver=solver)
        is_right = not found.of(move).is_worse
    verdict = msg("Right.") if move == best else msg("Right: that is too near the best to fault.")
    if not is_right:
        verdict = msg("No: that is clearly worse.")
    wrong = puzzle.tempting if is_right else move
    return Reply(is_right, verdict, failure(puzzle, wrong, solver))


def failure(puzzle: SeatPuzzle, wrong: Move, solver: Solver) -> Failure | None:
    """Plays out the answer and `wrong` in sampled layouts, and finds one that tells them apart."""
    seen, best = puzzle.seen, puzzle.answers[0]
    view = NetworkView(seen)
    layouts = view.draw(Layouts(seen), 0, range(_EXAMPLES), solver)
    scripts = [Script(((seen.stage, view.lowest_alike(move)),)) for move in (best, wrong)]
    right, worse = (_gains(ends, seen.seat) for ends in view.play_out(scripts, layouts, solver))
    pairs = list(zip(right, worse, strict=True))
    # Layouts in which the game changes hands teach most, and the median one is no freak.
    is_decisive = any(a > b and a * b <= 0 for a, b in pairs)
    swings = {at: a - b for at, (a, b) in enumerate(pairs) if a * b <= 0 or not is_decisive}
    if not (costly := sorted((at for at in swings if swings[at] > 0), key=swings.__getitem__)):
        return None
    at = costly[len(costly) // 2]
    text = msg(
        "Here you score {worse:+} with {wrong}, and {right:+} with the answer. Such a swing comes "
        "in about {often} layouts in 100, and the opposite one in {seldom}.",
        wrong=_named(wrong),
        worse=worse[at],
        right=right[at],
        often=round(100 * len(costly) / _EXAMPLES),
        seldom=round(100 * sum(swing < 0 for swing in swings.values()) / _EXAMPLES),
    )
    return Failure({place: cards_at(layouts[at], place) for place in PLACES}, in_prose(text))


def _gains(ends: Outcomes, seat: Seat) -> list[int]:
    games = zip(ends.soloists, ends.payments, strict=True)
    return [2 * paid if soloist == seat.place else -paid for soloist, paid in games]


def _answer(puzzle: SeatPuzzle) -> Message:
    return joined([move_in_words(puzzle.seen, puzzle.answers[0]), "."], "")


def _named(move: Move) -> Message | Card:
    if isinstance(move, Hand):
        return series(move)
    if isinstance(move, Bid):
        return msg("“{bid}”", bid=move)
    return move if isinstance(move, Card) else msg("no call")


def _odds(puzzle: SeatPuzzle) -> Message:
    best, wrong = puzzle.odds[puzzle.answers[0]], puzzle.odds[puzzle.tempting]
    often, seldom = (min(round(100 * each.win_rate), 99) for each in (best, wrong))
    if puzzle.answers[0] is Bid.PASS:
        return msg("As soloist you would win an estimated {often} deals in 100.", often=seldom)
    # Bids differ in their stakes, so the one that wins more often need not be the better.
    rival = msg("against {seldom} with {move}", seldom=seldom, move=_named(puzzle.tempting))
    if puzzle.decision is Decision.BID or often - seldom < _TELLING_GAP:
        values = {"gain": wrong.behind, "move": _named(puzzle.tempting)}
        rival = msg("and score {gain:.1f} more on average than with {move}", **values)
    return msg("You win an estimated {often} deals in 100, {rival}.", often=often, rival=rival)
