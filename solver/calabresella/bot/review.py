"""A played game from each player's own seat: which mistakes were errors, and which bad luck."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from math import inf

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.bot import efforts
from calabresella.bot.advice import check_limits
from calabresella.bot.bots import evaluate_hint, obvious_move
from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Evaluation, Mean
from calabresella.bot.evaluator import evaluate_moves
from calabresella.engine import NetworkView, Solver
from calabresella.game import (
    NO_CALL,
    PACK,
    Bid,
    Card,
    GameState,
    IllegalError,
    Move,
    Observation,
    Record,
    Seat,
    Side,
    Stage,
    payments,
)
from calabresella.game.position import trick_winner, winning_card
from calabresella.text import Remedy, Word, msg, msg_in


class Motive(Enum):
    CASH = auto()
    """He leads a card that no card still in play can beat."""
    LEAD = auto()
    """He leads any other card."""
    WIN = auto()
    """He beats the cards on the table."""
    SUPPORT = auto()
    """He plays under his partner, who is winning the trick so far."""
    DUCK = auto()
    """He leaves the trick to an opponent, though he could beat him."""
    FOLLOW = auto()
    """He follows suit, and cannot beat the opponent."""
    THROW = auto()
    """He cannot follow suit, and an opponent is winning the trick so far."""


def motive_of(seen: Observation, card: Card) -> Motive:
    """Return what a card does, if the player whose turn it is plays it."""
    if not seen.trick:
        unplayed = set(PACK).difference(seen.hand, seen.play)
        held = (each for each in unplayed if seen.whereabouts[each] != {None})
        return Motive.LEAD if any(each.beats(card) for each in held) else Motive.CASH
    best = winning_card(seen.trick)
    if card.beats(best):
        return Motive.WIN
    if seen.side is Side.ALLIES and trick_winner(seen.trick, seen.leader) is not seen.soloist:
        return Motive.SUPPORT
    if card.suit is not best.suit:
        return Motive.THROW
    return Motive.DUCK if any(each.beats(best) for each in seen.legal_cards) else Motive.FOLLOW


_NO_WHOLE_GAME = msg(
    "an ending does not tell what each player had seen: that takes the whole game."
)


class HiddenVerdict(Word):
    SOUND = msg_in("verdict", "sound")
    ERROR = msg_in("verdict", "error")
    """The move was clearly behind from its player's own seat, and it cost."""
    UNLUCKY = msg_in("verdict", "unlucky")
    """The move cost, but its player could not have known."""
    LUCKY = msg_in("verdict", "lucky")
    """The move was clearly behind, but it cost nothing."""

    @staticmethod
    def of(*, is_worse: bool, cost: bool) -> "HiddenVerdict":
        if is_worse:
            return HiddenVerdict.ERROR if cost else HiddenVerdict.LUCKY
        return HiddenVerdict.UNLUCKY if cost else HiddenVerdict.SOUND


@dataclass(frozen=True, slots=True)
class Judgement:
    """One bid, step of the exchange or card, judged by what its player had seen."""

    seen: Observation
    move: Move
    wise: tuple[Move, ...]
    """The best move from the player's seat, with any cards that play just as it does. The move
    that a hint gives always counts as best."""
    evaluation: Evaluation[Move] | None
    """The comparison of the moves, or None if a quick look found no better move to compare."""
    cost: bool = False
    """Whether the move cost anything in this deal."""

    @property
    def is_worse(self) -> bool:
        return self.is_against(self.move)

    @property
    def verdict(self) -> HiddenVerdict:
        return HiddenVerdict.of(is_worse=self.is_worse, cost=self.cost)

    @property
    def behind(self) -> Mean:
        """What the move gives away on average, in each ally's payment or for a bid in his gain."""
        if self.move in self.wise or not self.evaluation:
            return Mean(0.0, 0.0)
        gain, stderr = self.evaluation.of(self.move).gain_behind
        payers = 2 if self.seen.stage is not Stage.AUCTION and self.seen.side is Side.SOLOIST else 1
        return Mean(gain / payers, stderr / payers)

    @property
    def points_behind(self) -> float:
        """The points of his side that the move gives away on average."""
        if self.move in self.wise or not self.evaluation:
            return 0.0
        return max(self.evaluation.of(self.move).points_behind, 0.0)

    def is_against(self, move: Move) -> bool:
        """Whether a move, his own or another, was found to be clearly behind the wise one."""
        compared = self.evaluation.estimates if self.evaluation and move not in self.wise else ()
        return any(each.is_worse for each in compared if each.move == move)


@dataclass(frozen=True, slots=True, kw_only=True)
class CardJudgement(Judgement):
    play: Play
    """The review of this card with all cards seen."""


@dataclass(frozen=True, slots=True)
class ExchangeJudgement:
    steps: tuple[Judgement, ...]
    """The call, the give, and the discard or the put-out and the take, as far as he had them."""
    verdict: HiddenVerdict


@dataclass(frozen=True, slots=True, repr=False)
class HiddenReview:
    """The verdicts on a game's choices. A seat that was not asked for has none."""

    review: Review
    bids: tuple[Judgement, ...]
    exchange: ExchangeJudgement | None
    plays: tuple[CardJudgement | None, ...]
    """There is one item for each of the review's plays."""

    @property
    def remarkable(self) -> list[CardJudgement]:
        """The cards that were judged, and were not simply sound."""
        return [each for each in self.plays if each and each.verdict is not HiddenVerdict.SOUND]

    @property
    def errors(self) -> tuple[CardJudgement, ...]:
        """The cards that were errors."""
        return tuple(each for each in self.remarkable if each.verdict is HiddenVerdict.ERROR)

    @property
    def judgements(self) -> list[Judgement]:
        """Every choice that was judged, in the order of the game."""
        steps = self.exchange.steps if self.exchange else ()
        return [*self.bids, *steps, *filter(None, self.plays)]

    def of(self, play: Play) -> CardJudgement | None:
        return next((each for each in self.plays if each and each.move is play.card), None)

    def __repr__(self) -> str:
        judged, deal = sum(map(bool, self.plays)), self.review.record.deal
        return f"<HiddenReview of {deal}: cards judged: {judged}, errors: {len(self.errors)}>"


def seats_to_judge(record: Record, asked: Seat | None = None) -> list[Seat]:
    """Return the seat `asked` for, or all whose view the record tells. There must be one."""
    if record.deal.is_ending:
        raise IllegalError(_NO_WHOLE_GAME).mended_by(Remedy.drop("hidden"))
    seats = []
    for seat in [asked] if asked else Seat:
        with suppress(IllegalError):
            seats.append(record.seen_by(seat).seat)
    if not seats:
        record.seen_by(asked or record.soloist.after())  # Its refusal says what is missing.
    return seats


def review_hidden(
    review: Review,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    seats: Iterable[Seat] = Seat,
    progress: Callable[[float], None] | None = None,
    solver: Solver | None = None,
) -> HiddenReview:
    """Judge each bid, step of the exchange and card of `seats` by what its player had seen.

    Two moves are compared in `samples` layouts, which `seed` draws. `seconds` is shared among the
    choices, and `progress` is told the share done. The move that a hint gives is never blamed.
    """
    check_limits(samples, seconds)
    seats = set(map(Seat.parse, [seats] if isinstance(seats, str) else seats))
    record = review.record
    views = {seat: record.seen_by(seat) for seat in seats}
    steps = list(_exchange_steps(record)) if review.exchange and record.soloist in seats else []
    choices = len(seats) + len(steps) + sum(play.seat in seats for play in review.plays)
    judge = Judge(solver or Solver(), samples, seed, seconds / (choices or 1) if seconds else inf)

    gains = payments(record.soloist, review.result.payment or 0)
    bids = [judge.bid(record, seat, gains[seat]) for seat in Seat if seat in seats]
    exchange = judge.exchange(steps, review.exchange) if steps and review.exchange else None
    plays: list[CardJudgement | None] = []
    for turn, play in enumerate(review.plays):
        seen = views.get(play.seat)
        plays.append(judge.card(seen.before(turn), play) if seen else None)
        if progress:
            progress(len(plays) / len(review.plays))
    return HiddenReview(review, tuple(filter(None, bids)), exchange, tuple(plays))


@dataclass(frozen=True, slots=True)
class Judge:
    """The evaluator with the review's efforts. `samples` and `seconds` are for each choice."""

    solver: Solver
    samples: int | None = None
    seed: int = 0
    seconds: float = inf

    def bid(self, record: Record, seat: Seat, gain: int) -> Judgement | None:
        """Judge the bid of a seat that ended with `gain`. None if the record has no bid of his."""
        if not (bid := _bid_of(record, seat)):
            return None
        judged = self.move(*bid)
        # Par would take a search of every game, so a bad bid is said to cost if he gained less
        # than the wise bid does on average.
        fell_short = bool(judged.evaluation and gain < judged.evaluation.best.gain)
        return replace(judged, cost=judged.is_worse and fell_short)

    def exchange(
        self, steps: Iterable[tuple[Observation, Move]], made: ExchangeReview
    ) -> ExchangeJudgement:
        judged = [self.move(seen, move) for seen, move in steps]
        is_worse = any(step.is_worse for step in judged)
        # A bad exchange is lucky only if it is proved that no other would have done better.
        cost = made.is_mistake or (is_worse and not made.proved)
        return ExchangeJudgement(
            tuple(replace(step, cost=cost and step.is_worse) for step in judged),
            HiddenVerdict.of(is_worse=is_worse, cost=cost),
        )

    def card(self, seen: Observation, play: Play) -> CardJudgement:
        # An explanation or a drill may teach any card that did better with open cards, so each
        # of those is judged from his seat too.
        own, is_soloist = play.after.merit, play.side is Side.SOLOIST
        merits = {card: result.merit for card, result in play.cards.items()}
        better = [c for c, merit in merits.items() if (merit > own if is_soloist else merit < own)]
        judged = self.move(seen, play.card, better)
        return CardJudgement(
            seen, play.card, judged.wise, judged.evaluation, play.is_mistake, play=play
        )

    def move(self, seen: Observation, move: Move, others: Sequence[Card] = ()) -> Judgement:
        """Judge a move at any stage, beside the best move that is found and any `others`."""
        view, look = NetworkView(seen), self._limited(efforts.REVIEW_LOOK.at(seen))

        def alike(one: Move) -> tuple[Move, ...]:
            lowest = view.lowest_alike(one)
            return tuple(c for c in seen.legal_cards if view.lowest_alike(c) is lowest) or (one,)

        own, rival = alike(move), obvious_move(view, look)
        if rival is None:
            # The look has a seed of its own, or a move that it chose by chance would be flattered.
            rival = evaluate_moves(seen, look, seed=self.seed + 1, solver=self.solver).best.move
        if rival in own and not others:
            return Judgement(seen, move, own, None)
        effort = self._limited(efforts.REVIEW_COMPARISON)
        compare = partial(evaluate_moves, seen, effort, seed=self.seed, solver=self.solver)
        found = compare(also=[move, rival, *others])
        if found.of(move).is_worse:
            # Two samples can disagree. The hint, which he may have seen, then has the last word.
            if (hinted := evaluate_hint(seen, self.solver).best.move) in own:
                return Judgement(seen, move, own, found)
            if hinted not in alike(rival):
                beside_hint = compare(also=[move, hinted, *others])
                found = beside_hint if beside_hint.of(move).is_worse else found
        return Judgement(seen, move, alike(found.best.move), found)

    def _limited(self, effort: Effort) -> Effort:
        """Return the effort with its share of the time, and scaled in step with `samples`."""
        scale = self.samples / efforts.REVIEW_COMPARISON.samples if self.samples else 1
        samples, solved = (max(round(scale * n), 2) for n in (effort.samples, effort.solved))
        return replace(effort, samples=samples, solved=solved, seconds=self.seconds / 2)


def choices_of(record: Record, seat: Seat) -> Iterator[tuple[Observation, Move]]:
    """Yield each move that a record tells of a seat, with what he had seen when he made it."""
    if record.deal.is_ending:
        raise IllegalError(_NO_WHOLE_GAME)
    if bid := _bid_of(record, seat):
        yield bid
    if record.is_passed_out:
        return
    seen = record.seen_by(seat)
    if record.exchange and seat is record.soloist:
        yield from _exchange_steps(record)
    for turn, (player, card) in enumerate(seen.plays):
        if player is seat:
            yield seen.before(turn), card


def _bid_of(record: Record, seat: Seat) -> tuple[Observation, Move] | None:
    bids = record.auction.bids if record.auction else ()
    # A record with no auction may still name the soloist's contract. He is then judged as if
    # those before him had passed, provided that the hands are as they were dealt.
    is_as_dealt = record.discard is not None or not record.terms.exchanges
    if not bids and record.contract and seat is record.soloist and is_as_dealt:
        bids = (*[Bid.PASS] * seat.place, Bid.to_play(record.contract))
    if seat.place >= len(bids):
        return None
    dealt = record.deal.hand(seat) if record.exchange_known else record.seen_by(seat).dealt
    seen = Observation(seat=seat, dealt=dealt, rules=record.rules, bids=bids[: seat.place])
    return seen, bids[seat.place]


def _exchange_steps(record: Record) -> Iterator[tuple[Observation, Move]]:
    """Yield each move of the soloist's exchange, with what he had seen when he made it."""
    made = GameState.from_record(record)
    uncalled = replace(record, call=None, give=None, discard=None, play=())
    call = made.call or NO_CALL
    seen = GameState.from_record(uncalled).seen_by(record.soloist)
    # Where he must call, a record may still say "none" for a card that lay in the stock.
    if seen.stage is Stage.CALL and call in seen.legal_moves:
        yield seen, call
    moves: dict[Stage, Move | None] = {
        Stage.GIVE: made.give,
        Stage.PUT_OUT: made.put_out,
        Stage.TAKE: record.deal.stock.without(*made.discard or ()),
        Stage.DISCARD: made.discard,
    }
    state = GameState.from_record(replace(uncalled, call=call))
    while move := moves.get(state.stage):
        yield state.seen_by(record.soloist), move
        state = state.after(move)
