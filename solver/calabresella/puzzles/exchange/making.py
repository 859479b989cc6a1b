"""Finding exchange puzzles in random deals, and proving stored ones again."""

from collections.abc import Iterator, Sequence
from random import Random

from calabresella.analysis.choice import Choice, choice_of
from calabresella.analysis.rule_of_thumb import least_useful
from calabresella.engine import Solver
from calabresella.game import Deal, Exchange, ExchangeRules, Position, Rank, Rules, Seat, Side
from calabresella.puzzles import facts
from calabresella.puzzles.explaining.exchange import exchange_outline, theme_explains_gain
from calabresella.puzzles.explaining.explanation import explained
from calabresella.puzzles.making import compose
from calabresella.puzzles.making.compose import told
from calabresella.puzzles.making.faults import (
    WRONG_ID,
    claim_faults,
    compared,
    differences,
    line_faults,
)
from calabresella.puzzles.making.games import random_game
from calabresella.puzzles.making.levels import choices_in
from calabresella.puzzles.making.wanted import Wanted
from calabresella.puzzles.model import LEVELS, ExchangePuzzle, Goal, Puzzle, Theme, puzzle_id
from calabresella.puzzles.proving.proof import ExchangeProof
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.themes import exchange as exchange_themes
from calabresella.puzzles.themes.exchange import unsoundness
from calabresella.puzzles.words import choice_label
from calabresella.text import Message, Remedy, msg

GRADING = compose.GRADING
WORDING = facts.WORDING
DEALS_AT_A_TIME = 1
_LEAST_LEVEL = 3
_SEVERAL = 3
_CHOICES = 4
_WITHIN_REACH = 6
_NEAR_MISS = 1
_OFFERED = (3, 4)


def conflicts(wanted: Wanted) -> Iterator[Message]:
    if wanted.side is Side.ALLIES:
        yield msg("only the soloist exchanges.").mended_by(Remedy.drop("side"))
    if max(wanted.levels or LEVELS) < _LEAST_LEVEL:
        yield msg("exchange puzzles have levels 3 to 5.").mended_by(Remedy.change("level"))
    if Theme.RIGHT_CALL in wanted.themes and not wanted.rules.terms(wanted.contract).may_call:
        yield msg(
            "right-call needs a call, but terziglio's puzzles are played as solo. "
            "Foster's rules count alike."
        ).mended_by(Remedy.add("rules", "foster"))
    for theme in wanted.themes:
        if theme in (Theme.BURY, Theme.RIGHT_CALL) and not wanted.rules.discard_counts:
            yield msg("{theme} needs rules in which the discard counts: choose shape.", theme=theme)


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> Puzzle | None:
    deal, exchange, start = random_game(wanted, rng)
    found = _exchange_puzzles(wanted, deal, exchange, start, rng, solver)
    return next(filter(wanted.allows, found), None)


def worked_again(puzzle: ExchangePuzzle, solver: Solver) -> Puzzle | None:
    prover = Prover(puzzle.goal, solver)
    exchanges = puzzle.answers[0].exchange, puzzle.tempting.exchange
    proof = ExchangeProof(prover, puzzle.rules, puzzle.deal, puzzle.soloist, *exchanges)
    offered = [choice.exchange for choice in puzzle.choices]
    return exchange_puzzle(proof, offered) if is_fit_exchange(proof) else None


def faults(puzzle: ExchangePuzzle, solver: Solver) -> Iterator[str]:
    yield from _exchange_faults(puzzle, Prover(puzzle.goal, solver))
    yield from claim_faults(puzzle, solver)


def is_fit_exchange(proof: ExchangeProof) -> bool:
    found = exchange_themes.exchange_themes(proof)
    return bool(found) and theme_explains_gain(proof, found) and not unsoundness(proof)


def _exchange_puzzles(
    wanted: Wanted, deal: Deal, natural: Exchange, start: Position, rng: Random, solver: Solver
) -> Iterator[Puzzle]:
    def start_after(exchange: Exchange) -> Position:
        return deal.start(start.soloist, exchange, rules=wanted.rules)

    def wins(exchange: Exchange) -> bool:
        return solver.reaches(start_after(exchange), start_after(exchange).target)

    if wins(natural):
        return
    allowed = deal.exchange_rules(start.soloist, start.terms)
    sought = wanted.themes or tuple(exchange_themes.PATTERNS)
    families = [_other_calls(allowed, natural)] if Theme.RIGHT_CALL in sought else []
    if sought != (Theme.RIGHT_CALL,) and solver.reaches(start, start.target - _WITHIN_REACH):
        families.append(_other_discards(allowed, natural, start))
    for family in families:
        right = next(filter(wins, family), None)
        if right is None:
            continue
        goal = Goal(Side.SOLOIST, start_after(right).target)
        others = [one for one in family if one is not right and not wins(one)][: _CHOICES - 2]
        offered = [natural, right, *others]
        proof = ExchangeProof(
            Prover(goal, solver), wanted.rules, deal, start.soloist, right, natural
        )
        if not others or any(start_after(one).target != goal.target for one in offered):
            continue
        has_theme = any(exchange_themes.PATTERNS[theme](proof) for theme in sought)
        if has_theme and is_fit_exchange(proof):
            rng.shuffle(offered)
            yield from filter(None, [exchange_puzzle(proof, offered)])


def _other_calls(allowed: ExchangeRules, natural: Exchange) -> list[Exchange]:
    """The exchanges with the natural give and discard, and with another call or none."""
    if natural.give is None or natural.call in natural.discard:
        return []
    calls = [Exchange(natural.discard, call, natural.give) for call in allowed.calls]
    return [*(one for one in calls if one != natural), Exchange(natural.discard)]


def _other_discards(allowed: ExchangeRules, natural: Exchange, start: Position) -> list[Exchange]:
    """The natural exchange with its most useful discard swapped for an ace or a suit's lowest."""
    pool = allowed.pool(natural.call, natural.give)
    fourth = [card for card in least_useful(pool, len(pool)) if card in natural.discard][-1]
    three, hand = natural.discard.without(fourth), start.hand(start.soloist)
    cards = [
        card
        for card in least_useful(hand, len(hand))
        if card is not natural.call and card.suit is not fourth.suit
        if card.rank is Rank.ACE or (card.rank > Rank.ACE and card is hand.of_suit(card.suit)[-1])
    ]
    cards.sort(key=lambda card: card.rank is not Rank.ACE)
    discards = [three.plus(card) for card in cards]
    return [
        Exchange(discard, natural.call, natural.give)
        for discard in discards
        if discard != allowed.forbidden_discard
    ]


def exchange_puzzle(proof: ExchangeProof, offered: Sequence[Exchange]) -> ExchangePuzzle | None:
    """The puzzle that offers these exchanges, or None if no theme explains the answer."""
    themes = exchange_themes.exchange_themes(proof)
    if not themes:
        return None
    choices = {exchange: _choice(proof, exchange) for exchange in offered}
    return ExchangePuzzle(
        id=exchange_id(proof.rules, proof.deal, proof.seat, offered, proof.goal.target),
        rules=proof.rules,
        side=Side.SOLOIST,
        deal=proof.deal,
        soloist=proof.seat,
        target=proof.goal.target,
        choices=tuple(choices.values()),
        answers=tuple(one for one in choices.values() if proof.goal.is_met(one.points)),
        tempting=choices[proof.wrong],
        line=proof.prover.main_line(proof.main.start),
        themes=tuple(themes),
        level=exchange_level(proof),
        **told(explained(proof, exchange_outline(proof, themes, list(choices.values())))),
    )


def exchange_id(
    rules: Rules, deal: Deal, soloist: Seat, offered: Sequence[Exchange], target: int
) -> str:
    facts = [f"{one.call} {one.give} {one.discard}" for one in offered]
    return puzzle_id(rules, deal, soloist, *facts, target)


def _choice(proof: ExchangeProof, exchange: Exchange) -> Choice:
    start = proof.deal.start(proof.seat, exchange, rules=proof.rules)
    allowed = proof.deal.exchange_rules(proof.seat, start.terms)
    result = start.result(proof.prover.solver.value(start))
    return choice_of(allowed, exchange, result)


def exchange_level(proof: ExchangeProof) -> int:
    """Rates an exchange at 3, or higher if the play is hard and the wrong choice nearly wins."""
    only_moves = sum(0 < wrong == groups - 1 for wrong, groups in choices_in(proof))
    if only_moves < _SEVERAL:
        return 3
    return 5 if proof.goal.target - proof.refutation.points <= _NEAR_MISS else 4


def _exchange_faults(puzzle: ExchangePuzzle, prover: Prover) -> Iterator[str]:
    offered = [choice.exchange for choice in puzzle.choices]
    values = {choice: prover.solver.value(puzzle.after(choice)) for choice in puzzle.choices}
    right = tuple(choice for choice, points in values.items() if puzzle.goal.is_met(points))
    misvalued = [choice for choice, points in values.items() if choice.points != points]
    for choice in misvalued:
        yield msg(
            '"{choice}" makes {points}, not {stored}',
            choice=choice_label(choice),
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
        dealt = puzzle.rules, puzzle.deal, puzzle.soloist
        if puzzle.id != exchange_id(*dealt, offered, puzzle.target):
            yield WRONG_ID
        if puzzle.grading == GRADING:
            proof = ExchangeProof(prover, *dealt, right[0].exchange, puzzle.tempting.exchange)
            again = exchange_puzzle(proof, offered)
            yield from differences(puzzle, again) if again else [msg("no theme explains it")]
            yield from filter(None, [unsoundness(proof)])
        else:
            yield from line_faults(puzzle, prover)
