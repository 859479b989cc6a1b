"""Looking through one random deal for a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from calabresella.analysis.policies import beginner, club_player
from calabresella.analysis.rule_of_thumb import least_useful, likely_soloist, rule_of_thumb
from calabresella.engine import Solver
from calabresella.game import (
    BRITANNICA,
    Card,
    Deal,
    Exchange,
    ExchangeRules,
    Position,
    Rank,
    Rules,
    Side,
)
from calabresella.puzzles.explaining.card import CardExplainer
from calabresella.puzzles.explaining.exchange import theme_explains_gain
from calabresella.puzzles.making.compose import exchange_puzzle, play_puzzle
from calabresella.puzzles.making.levels import REAL_CHOICES, play_level
from calabresella.puzzles.model import LEVELS, Goal, Kind, Origin, Puzzle, Theme
from calabresella.puzzles.proving.proof import ExchangeProof, PlayProof
from calabresella.puzzles.proving.prover import Prover, is_met
from calabresella.puzzles.safety.making import safety_puzzle
from calabresella.puzzles.themes import exchange as exchange_themes
from calabresella.puzzles.themes import play as themes
from calabresella.puzzles.themes.exchange import unsoundness

TRICKS = range(3, 13)
USUAL_TRICKS = range(3, 10)
TRICKS_AT_LEVEL = {
    1: range(3, 5),
    2: range(3, 7),
    3: range(4, 13),
    4: range(5, 13),
    5: range(8, 13),
}
"""The lengths of ending that each level allows. An easy ending that is longer is dropped."""

_FOOLS_CLUB_PLAYER = 3
_CHOICES = 4
_WITHIN_REACH = 6
_LOW_LEADS = 0.4


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted:
    """The constraints on the puzzles to be generated. An empty tuple allows anything."""

    rules: Rules = BRITANNICA
    kind: Kind = Kind.PLAY
    side: Side | None = None
    themes: tuple[Theme, ...] = ()
    levels: tuple[int, ...] = ()
    tricks: range = USUAL_TRICKS

    def allows(self, puzzle: Puzzle) -> bool:
        has_theme = bool(set(self.themes or Theme) & set(puzzle.themes))
        is_explained = has_theme or self.kind is Kind.SAFETY
        return is_explained and self.allows_level(puzzle.level)

    def allows_level(self, level: int) -> bool:
        return level in (self.levels or TRICKS_AT_LEVEL)

    def allows_tricks(self, tricks: int) -> bool:
        levels = self.levels or TRICKS_AT_LEVEL
        return tricks in self.tricks and any(tricks in TRICKS_AT_LEVEL[one] for one in levels)

    def allows_side(self, side: Side) -> bool:
        return self.side in (None, side) and any(side in one.sides for one in self.themes or Theme)


def puzzle_in_deal(wanted: Wanted, seed: int, solver: Solver, number: int) -> Puzzle | None:
    """The puzzle of the deal that `seed` and `number` name, if it has one."""
    rng = Random(f"{seed}/{number}")
    deal = Deal.random(rng)
    soloist = likely_soloist(deal)
    exchange = rule_of_thumb(deal, soloist, wanted.rules.terms())
    start = deal.start(soloist, exchange, rules=wanted.rules)
    if wanted.kind is Kind.EXCHANGE:
        found = _exchange_puzzles(wanted, deal, exchange, start, rng, solver)
        return next(filter(wanted.allows, found), None)
    passed = list(moments(wanted, start, rng))
    if wanted.kind is Kind.PLAY:
        rng.shuffle(passed)
    make = partial(_play_puzzle, wanted) if wanted.kind is Kind.PLAY else safety_puzzle
    made = (make(position, Origin(deal, exchange, played), solver) for position, played in passed)
    return next((puzzle for puzzle in made if puzzle and wanted.allows(puzzle)), None)


def _play_puzzle(wanted: Wanted, now: Position, origin: Origin, solver: Solver) -> Puzzle | None:
    if min(wanted.levels or LEVELS) >= _FOOLS_CLUB_PLAYER and not _is_hard(now, solver):
        return None
    proof = proof_of_one_idea(now, solver)
    if proof and any(themes.PATTERNS[one](proof) for one in wanted.themes or themes.PATTERNS):
        explainer = CardExplainer(proof)
        if wanted.allows_level(level := play_level(proof)) and is_fit(explainer, level):
            return play_puzzle(explainer, origin)
    return None


def _is_hard(position: Position, solver: Solver) -> bool:
    """A quick test that levels 3 to 5 need: several legal cards, and a club player's fails."""
    goal = Goal(position.side(position.seat_in_turn), position.target)
    if len(position.legal_cards) < REAL_CHOICES:
        return False
    return not is_met(goal, position.play(club_player(position)), solver)


def is_fit(explainer: CardExplainer, level: int) -> bool:
    """Whether a position is worth a learner's time, and its explanation makes the point."""
    proof = explainer.proof
    if proof.position.tricks_left not in TRICKS_AT_LEVEL[level] or not explainer.themes:
        return False
    is_worth_it = explainer.themes[0] in (Theme.BANK, Theme.SMEAR) or proof.has_clear_gain
    return is_worth_it and not any(explainer.doubts())


def is_fit_exchange(proof: ExchangeProof) -> bool:
    found = exchange_themes.exchange_themes(proof)
    return bool(found) and theme_explains_gain(proof, found) and not unsoundness(proof)


def moments(
    wanted: Wanted, start: Position, rng: Random
) -> Iterator[tuple[Position, tuple[Card, ...]]]:
    """The positions that three ordinary players pass through while the game is still open."""
    position, played = start, list[Card]()
    goal = Goal(Side.SOLOIST, start.target)
    while position.to_play and position.tricks_left >= wanted.tricks.start:
        if not position.trick and goal.is_settled(position):
            return
        side = position.side(position.to_play)
        if wanted.allows_tricks(position.tricks_left) and wanted.allows_side(side):
            yield position, tuple(played)
        played.append(_ordinary_card(position, rng))
        position = position.play(played[-1])


def _ordinary_card(position: Position, rng: Random) -> Card:
    """The club player's card, or now and then a low lead, which sets the next hand a problem."""
    if not position.trick and rng.random() < _LOW_LEADS:
        lowest = {card.suit: card for card in position.legal_cards}.values()
        if low := [card for card in lowest if card.rank > Rank.ACE]:
            return rng.choice(low)
    return club_player(position)


def proof_of_one_idea(position: Position, solver: Solver) -> PlayProof | None:
    """A proof if just one card or its equals wins the game, and a beginner's card does not."""
    if position.to_play is None or len(position.legal_cards) == 1:
        return None
    goal, natural = Goal(position.side(position.to_play), position.target), beginner(position)
    if not is_met(goal, position, solver) or is_met(goal, position.play(natural), solver):
        return None
    prover = Prover(goal, solver)
    if len(prover.wrong_groups(position)) != len(position.interchangeable()) - 1:
        return None
    return PlayProof(prover, position, natural)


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
