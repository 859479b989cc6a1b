"""Why a card is safe, or is not. Every statement here is first proved over all the layouts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from calabresella.analysis.policies import is_master
from calabresella.engine import Solver
from calabresella.game import Card, Hand, Position, Rank, Seat, winning_card
from calabresella.puzzles import words
from calabresella.puzzles.safety.problem import Problem
from calabresella.text import Message, joined, msg, series

SAFETY_WORDING = 4
"""The version of safety explanations. Raise it whenever a puzzle would get other words."""

_BONUS = 1000
"""More points than a whole game has, so that only the event that pays it can supply it."""
_LONGEST_CONDITION = 3

Placing = tuple[Seat, Card]


def explanation(
    problem: Problem, answers: Hand, tempting: Card, shown: Position, solver: Solver
) -> Message:
    """Why `tempting` is not safe and `answers` are, to be read beside the layout `shown`."""
    return joined(
        [
            *inferences(problem),
            _danger(problem, (tempting,), shown, solver),
            *_plan(problem, (tempting,), answers),
        ]
    )


def reason(problem: Problem, cards: Sequence[Card], shown: Position, solver: Solver) -> Message:
    """Why the last of `cards` is not safe, and what was, to be read beside the layout `shown`."""
    before = cards[:-1]
    plan = _plan(problem, cards, problem.safe_cards(before))
    return joined([*inferences(problem, before), _danger(problem, cards, shown, solver), *plan])


def inferences(problem: Problem, cards: Sequence[Card] = ()) -> list[Message]:
    """Return sentences that say what the soloist can infer about the allies' hands."""
    soloist = problem.position.soloist
    voids = replace(problem.fitting.observation, play=(*problem.origin.play, *cards)).voids
    told, counted = [], []
    for seat, hand in problem.unseen(cards).known.items():
        (other,) = set(Seat) - {seat, soloist}
        names = {"holder": words.seat_name(seat), "other": words.seat_name(other)}
        shown = [card for card in hand if (other, card.suit) in voids]
        if shown:
            told.append(
                msg(
                    "{other:cap} showed out of {suits}, so {holder} has {cards}.",
                    suits=series(dict.fromkeys(card.suit for card in shown)),
                    cards=series(shown),
                    **names,
                )
            )
        if (give := problem.origin.exchange.give) in (rest := hand.without(*shown)):
            told.append(msg("You gave {holder} {card}, and he still has it.", card=give, **names))
        if rest := Hand(card for card in rest if card is not give):
            counted.append(msg("That leaves {cards} for {holder}.", cards=series(rest), **names))
    return told + counted


def _danger(problem: Problem, cards: Sequence[Card], shown: Position, solver: Solver) -> Message:
    """Says in how many layouts the last of `cards` fails, with an example if `shown` is one."""
    made, rules = problem.open_values(cards, solver), problem.position.rules
    failing = [layout for layout, points in made.items() if points < problem.target]
    facts = {"card": cards[-1], "layouts": len(made), "failing": len(failing)}
    if not failing:
        return msg(
            "{card} leaves you a guess: you could make the game in each of the {layouts} layouts "
            "if you saw it, but no one plan makes it in all.",
            **facts,
        )
    if len(failing) == len(made):
        most = words.figure(rules, max(made.values()))
        return msg(
            "{card} fails however the cards lie: you make at most {most}.", most=most, **facts
        )
    count = msg("The rest can lie in {layouts} ways, and {card} fails in {failing}.", **facts)
    if shown not in failing:
        return count
    unplaced = problem.unseen(cards).either
    condition, within = _plainest_condition(unplaced, shown, list(made), failing)
    example = msg(
        "If {holdings}, you then make at most {most}.",
        holdings=_holdings(condition),
        most=words.figure(rules, max(made[layout] for layout in within)),
    )
    return joined([count, example])


def _plainest_condition(
    unplaced: Hand, shown: Position, layouts: Sequence[Position], failing: Sequence[Position]
) -> tuple[Sequence[Placing], list[Position]]:
    """The fewest cards whose holders in `shown` ensure failure, and the layouts that agree."""
    placings = {
        (seat, card): frozenset(at for at, one in enumerate(layouts) if card in one.hand(seat))
        for card in sorted(unplaced, key=lambda card: card.rank)
        for seat in Seat
        if card in shown.hand(seat)
    }
    bad = {at for at, layout in enumerate(layouts) if layout in failing}
    for size in range(1, _LONGEST_CONDITION + 1):
        for condition in combinations(placings, size):
            where = frozenset.intersection(*(placings[one] for one in condition))
            if where <= bad:
                return condition, [layouts[at] for at in where]
    ally, _ = next(iter(placings))
    return [(seat, card) for seat, card in placings if seat is ally], [shown]


def _holdings(condition: Sequence[Placing]) -> Message:
    return series(
        msg("{seat} has {cards}", seat=words.seat_name(seat), cards=series(cards))
        for seat in Seat
        if (cards := Hand(card for holder, card in condition if holder is seat))
    )


def _plan(problem: Problem, cards: Sequence[Card], answers: Hand) -> Iterator[Message]:
    """What to play in place of the last of `cards`, and what that makes sure of."""
    before, wrong, card = cards[:-1], cards[-1], answers[-1]
    least = min(problem.assured((*before, one)) for one in answers)
    now = problem.after(before)
    yield _move(now, card, series(answers, either=True))
    if is_master(now, wrong):
        yield msg("That keeps your master, {card}, for later.", card=wrong)
    points = words.figure(now.rules, least)
    if len(now.interchangeable(answers)) == 1 and (gains := _sure_gains(problem, before, card)):
        yield msg(
            "However the cards lie, you can then be sure of {gains}, and of {points} in all.",
            gains=series(gains),
            points=points,
        )
    else:
        yield msg("However the cards lie, you can then be sure of {points}.", points=points)


def _move(now: Position, card: Card, cards: Message) -> Message:
    if not now.trick:
        others = (one for seat in Seat if seat is not now.soloist for one in now.hand(seat))
        if any(other.beats(card) for other in others):
            return msg("Lead {cards} instead, ready to lose this trick.", cards=cards)
        return msg("Cash {cards} instead.", cards=cards)
    best = winning_card(now.trick)
    if card.suit is not best.suit:
        return msg("Throw {cards} instead.", cards=cards)
    if not card.beats(best) and any(one.beats(best) for one in now.legal_cards):
        return msg("Duck with {cards} instead.", cards=cards)
    return msg("Play {cards} instead.", cards=cards)


def _sure_gains(problem: Problem, before: Sequence[Card], card: Card) -> list[Message | Card]:
    """The last trick and aces that one plan is sure of, along with all the assured points."""
    now, cards = problem.after(before), (*before, card)
    aces = Hand(one for held in (*now.hands, now.trick) for one in held if one.rank is Rank.ACE)
    assured, bonuses = problem.assured(cards), dict[Card | None, int]()
    for gain in (None, *aces):
        tried = bonuses | {gain: _BONUS}
        if problem.is_sure_of(cards, assured + sum(tried.values()), tried):
            bonuses = tried
    return [gain or msg("the last trick") for gain in bonuses]
