"""A safety puzzle in words: its score, and what the learner can infer."""

from collections.abc import Sequence
from dataclasses import replace

from calabresella.game import Card, Seat, Side
from calabresella.puzzles import words
from calabresella.puzzles.safety.problem import Problem
from calabresella.text import Message, joined, msg, series


def standing(problem: Problem, cards: Sequence[Card] = ()) -> Message:
    """The score after `cards`, without the discard's points if the learner has not seen them."""
    now = problem.after(cards)
    if problem.knows_discard or not now.rules.discard_counts:
        return words.standing(problem.goal, now)
    bonus = now.rules.amount(now.rules.last_trick)
    prize = msg(
        "The last trick brings {bonus} and the discard, which you have not seen.", bonus=bonus
    )
    return joined([words.score(problem.goal, now), prize])


def inferences(problem: Problem, cards: Sequence[Card] = ()) -> list[Message]:
    """Return sentences that say what the learner can infer about the other two hands."""
    voids = replace(problem.fitting.observation, play=(*problem.origin.play, *cards)).voids
    unseen, give, told = problem.unseen(cards), problem.origin.exchange.give, []
    suits = {card.suit for card in problem.may_hold(problem.others, cards)}
    for seat, hand in unseen.known.items():
        if lacking := [suit for void, suit in voids if void is seat and suit in suits]:
            told.append(
                msg(
                    "{seat:cap} showed out of {suits}.",
                    seat=name_of(problem, seat),
                    suits=series(lacking),
                )
            )
        if give in hand and problem.goal.side is Side.SOLOIST:
            holder = name_of(problem, seat)
            told.append(
                msg("You gave {holder} {card}, and he still has it.", holder=holder, card=give)
            )
    return told


def name_of(problem: Problem, seat: Seat) -> Message:
    """What the learner calls another player."""
    if problem.goal.side is Side.SOLOIST:
        return words.seat_name(seat)
    return msg("the soloist") if seat is problem.position.soloist else msg("your partner")
