"""Finding exchange puzzles in random deals, and proving stored ones again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from calabresella.analysis.choice import choice_of
from calabresella.analysis.rule_of_thumb import least_useful
from calabresella.engine import RandomGame, Solver
from calabresella.game import Deal, Exchange, ExchangeRules, Position, Rank, Rules, Seat, Side, Suit
from calabresella.puzzles import facts, words
from calabresella.puzzles.exchange.explain import Offer, explanation, is_proved, visible_reason
from calabresella.puzzles.making.compose import (
    WRONG_ID,
    claim_faults,
    compared,
    differences,
    line_faults,
)
from calabresella.puzzles.making.generate import Wanted
from calabresella.puzzles.model import ExchangePuzzle, Goal, Theme, puzzle_id
from calabresella.puzzles.proving.prover import Prover
from calabresella.text import Message, Remedy, joined, msg

GRADING = 3
WORDING = facts.WORDING
DEALS_AT_A_TIME = 16
_OFFERED = (3, 4)
_CLOSE = 3


def conflicts(wanted: Wanted) -> Iterator[Message]:
    terms = wanted.rules.terms(wanted.contract)
    if wanted.side is Side.ALLIES:
        yield msg("only the soloist exchanges.").mended_by(Remedy.drop("side"))
    if not terms.exchanges:
        yield msg("a solissimo has no exchange.").mended_by(Remedy.change("contract"))
    if Theme.RIGHT_CALL in wanted.themes and wanted.contract and not terms.may_call:
        yield msg("only a chiamo has a call.").mended_by(Remedy.change("contract"))
    if Theme.BURY in wanted.themes and not wanted.rules.discard_counts:
        yield msg(
            "{theme} needs rules in which the discard counts: choose shape.", theme=Theme.BURY
        )


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> ExchangePuzzle | None:
    game = RandomGame(wanted.rules, wanted.contract, rng.getrandbits(64))
    deal, natural, start = game.deal, game.exchange, game.start
    allowed = deal.exchange_rules(start.soloist, start.terms)

    @cache
    def after(exchange: Exchange) -> Position:
        return deal.start(start.soloist, exchange, rules=start.rules, contract=start.contract)

    @cache
    def wins(exchange: Exchange) -> bool:
        return solver.reaches(after(exchange), after(exchange).target)

    themes, calls, discards = set(wanted.themes or Theme), [], []
    if not start.terms.exchanges:
        return None
    if Theme.RIGHT_CALL in themes and natural.give and not wins(natural):
        calls = _calls(allowed, natural)
    if themes != {Theme.RIGHT_CALL} and _is_close(start, wins(natural), solver):
        discards = _discards(allowed, natural)
    for family in (calls, discards):
        starts = {exchange: after(exchange) for exchange in family}
        for right in family:
            offer = _offer(starts, right, themes, wins, solver)
            if offer and (puzzle := exchange_puzzle(deal, _shuffled(offer, rng), solver)):
                return puzzle if wanted.allows(puzzle) else None
    return None


def worked_again(puzzle: ExchangePuzzle, solver: Solver) -> ExchangePuzzle | None:
    return exchange_puzzle(puzzle.deal, Offer.of(puzzle), solver)


def faults(puzzle: ExchangePuzzle, solver: Solver) -> Iterator[str]:
    yield from _choice_faults(puzzle, solver)
    yield from claim_faults(puzzle, solver)


def exchange_puzzle(deal: Deal, offer: Offer, solver: Solver) -> ExchangePuzzle | None:
    """The puzzle of an offer whose right exchange alone wins, or None if no reason is proved."""
    start, reason = offer.starts[offer.right], visible_reason(offer)
    prover, rules = Prover(Goal(Side.SOLOIST, start.target), solver), start.rules
    if not reason or not (told := explanation(offer, reason, prover)):
        return None
    allowed = deal.exchange_rules(start.soloist, start.terms)
    choices = {
        exchange: choice_of(allowed, exchange, after.result(solver.value(after)))
        for exchange, after in offer.starts.items()
    }
    scores = joined(
        msg("Choice {number} takes {points}.", number=number, points=rules.amount(one.points))
        for number, one in enumerate(choices.values(), 1)
    )
    return ExchangePuzzle(
        id=exchange_id(rules, deal, start.soloist, choices, start.target),
        rules=rules,
        contract=start.contract,
        side=Side.SOLOIST,
        deal=deal,
        soloist=start.soloist,
        target=start.target,
        choices=tuple(choices.values()),
        answers=(choices[offer.right],),
        tempting=choices[offer.tempting],
        line=prover.plain_line(start),
        themes=(reason.theme,),
        level=reason.level,
        grading=GRADING,
        **replace(told, more=(scores,)).puzzle_fields(),
    )


def exchange_id(
    rules: Rules, deal: Deal, soloist: Seat, offered: Iterable[Exchange], target: int
) -> str:
    facts = [f"{one.call} {one.give} {one.discard}" for one in offered]
    return puzzle_id(rules, deal, soloist, *facts, target)


def _is_close(start: Position, is_won: bool, solver: Solver) -> bool:
    """Whether a game is near enough to its target for one card of the discard to decide it."""
    return solver.reaches(start, start.target + (_CLOSE if is_won else -_CLOSE)) is not is_won


def _calls(allowed: ExchangeRules, natural: Exchange) -> list[Exchange]:
    """The natural exchange, and then the same give and discard with each suit's best call."""
    if natural.call in natural.discard:
        return []
    best = (
        card
        for suit in Suit
        for card in allowed.terms.callable_cards(allowed.dealt).of_suit(suit)[:1]
    )
    calls = [card for card in best if card in allowed.calls and card is not natural.call]
    calls.sort(key=lambda card: card.rank)
    family = [natural, *(Exchange(natural.discard, call, natural.give) for call in calls)]
    may_decline = len(family) < min(_OFFERED) and not allowed.terms.must_call
    return [*family, Exchange(natural.discard)] if may_decline else family


def _discards(allowed: ExchangeRules, natural: Exchange) -> list[Exchange]:
    """Three cards of the natural discard with each plausible fourth, the most natural first."""
    pool = allowed.pool(natural.call, natural.give)
    three = [card for card in least_useful(pool, len(pool)) if card in natural.discard][:3]
    hand = pool.without(*three)
    discards = (
        pool.without(*hand).plus(card)
        for card in least_useful(hand, len(hand))
        if card.rank is Rank.ACE or (card.rank > Rank.ACE and card is hand.of_suit(card.suit)[-1])
    )
    legal = (discard for discard in discards if discard != allowed.forbidden_discard)
    return [Exchange(discard, natural.call, natural.give) for discard in legal]


def _offer(
    starts: dict[Exchange, Position],
    right: Exchange,
    themes: set[Theme],
    wins: Callable[[Exchange], bool],
    solver: Solver,
) -> Offer | None:
    """A winning exchange with two or three that visibly lose, one of them more natural than it."""
    order, rivals = list(starts), []
    for rival in order:
        # Where the discard's points belong to nobody, each discard has a target of its own.
        if rival != right and starts[rival].target == starts[right].target:
            pair = Offer({one: starts[one] for one in (right, rival)}, right, rival)
            if (reason := visible_reason(pair)) and reason.theme in themes:
                rivals.append((pair, reason))
    if len(rivals) + 1 < min(_OFFERED) or not wins(right):
        return None
    # Many a long card or guard is not needed, but any other reason must hold against all rivals.
    if any(wins(pair.tempting) for pair, reason in rivals if reason.theme is not Theme.SHAPE):
        return None
    proved = (one for one, why in rivals if not wins(one.tempting) and is_proved(one, why, solver))
    tempting = next(proved, None)
    if not tempting or not _is_more_natural(tempting.tempting, right, order):
        return None
    # A fourth call would be too poor to tempt anyone.
    others = islice(proved, 2 if tempting.own_cards() else 1)
    wrong = [pair.tempting for pair in (tempting, *others)]
    offer = Offer({one: starts[one] for one in (right, *wrong)}, right, wrong[0])
    return offer if len(offer.starts) in _OFFERED else None


def _is_more_natural(exchange: Exchange, other: Exchange, order: list[Exchange]) -> bool:
    """Whether an exchange comes earlier in `order` than another, or discards smaller cards."""
    own, others = (sum(card.rank for card in one.discard) for one in (exchange, other))
    return own > others or order.index(exchange) < order.index(other)


def _shuffled(offer: Offer, rng: Random) -> Offer:
    return replace(offer, starts=dict(rng.sample(list(offer.starts.items()), len(offer.starts))))


def _choice_faults(puzzle: ExchangePuzzle, solver: Solver) -> Iterator[str]:
    offered = [choice.exchange for choice in puzzle.choices]
    values = {choice: solver.value(puzzle.after(choice)) for choice in puzzle.choices}
    right = tuple(choice for choice, points in values.items() if puzzle.goal.is_met(points))
    misvalued = [choice for choice, points in values.items() if choice.points != points]
    for choice in misvalued:
        yield msg(
            '"{choice}" makes {points}, not {stored}',
            choice=words.choice_label(choice),
            points=values[choice],
            stored=choice.points,
        )
    if puzzle.target != puzzle.position.target:
        yield from compared("target", puzzle.target, puzzle.position.target)
    elif len(set(offered)) != len(offered) or len(offered) not in _OFFERED:
        yield msg("it must offer three or four different choices")
    elif len(right) != 1 or puzzle.answers != right or puzzle.tempting in right:
        yield msg(
            "the answer is not the one choice that reaches the target {target}",
            target=puzzle.target,
        )
    elif not misvalued:
        if puzzle.id != exchange_id(
            puzzle.rules, puzzle.deal, puzzle.soloist, offered, puzzle.target
        ):
            yield WRONG_ID
        if puzzle.grading == GRADING:
            again = worked_again(puzzle, solver)
            yield from differences(puzzle, again) if again else [msg("no theme explains it")]
        else:
            yield from line_faults(puzzle, Prover(puzzle.goal, solver))
