"""A plain proof of safety over explicit sets of layouts. It uses nothing of the product.

Cards are their spellings, and a layout is the three hands in the order of the seats.
"""

from functools import cache
from itertools import combinations

RANKS, SEATS = "32AKQJ7654", ["first", "second", "dealer"]
POINTS = {
    "britannica": dict(zip(RANKS, [2, 0, 3, 1, 1, 1, 0, 0, 0, 0], strict=True)),
    "foster": dict(zip(RANKS, [1, 1, 3, 1, 1, 1, 0, 0, 0, 0], strict=True)),
}
POINTS["terziglio"] = POINTS["foster"]


def hands_of(deal):
    return [
        {suit + rank for suit, ranks in zip("SHDC", hand.split("."), strict=True) for rank in ranks}
        for hand in deal.split()
    ]


def legal(hand, trick):
    return {card for card in hand if trick and card[0] == trick[0][0]} or hand


def winner(trick, leader):
    best = min((card for card in trick if card[0] == trick[0][0]), key=lambda c: RANKS.index(c[1]))
    return (leader + trick.index(best)) % 3


def layouts(stored):
    """For a soloist, each split of the allies' cards with which they could have played so."""
    soloist, origin, leader, turns = SEATS.index(stored["soloist"]), stored["origin"], 0, []
    for at in range(0, len(origin["play"]), 3):
        trick = origin["play"][at : at + 3]
        turns += [((leader + n) % 3, card, trick[0][0]) for n, card in enumerate(trick)]
        leader = winner(trick, leader)
    now = [hand - set(stored["play"]) for hand in hands_of(stored["deal"])]
    one, other = (seat for seat in range(3) if seat != soloist)
    suppliers = [n for n, hand in enumerate(hands_of(origin["deal"])) if origin["call"] in hand]
    unseen = now[one] | now[other]
    for cards in combinations(sorted(unseen), len(now[one])):
        hands = {soloist: now[soloist], one: set(cards), other: unseen - set(cards)}
        revoked = (
            card[0] != led and any(held[0] == led for held in hands[seat])
            for seat, card, led in turns
        )
        keeps_give = origin["give"] not in unseen or origin["give"] in hands[suppliers[0]]
        if keeps_give and not any(revoked):
            yield tuple(frozenset(hands[seat]) for seat in range(3))


def winning_cards(stored, possible):
    """The first cards with which one plan wins the game in all the `possible` layouts.

    The learner's partner, if he has one, may play any card.
    """
    soloist, points = SEATS.index(stored["soloist"]), POINTS[stored["rules"]]
    first_leader, table = SEATS.index(stored["leader"]), tuple(stored["play"])
    learner = (first_leader + len(table)) % 3

    @cache
    def wins(possible, leader, trick, needed, left):
        """The soloist needs `needed` more points, and `left` are still to be won."""
        if not 0 < needed <= left:
            return (needed <= 0) is (learner == soloist)
        seat = (leader + len(trick)) % 3
        cards = sorted(set().union(*(legal(hands[seat], trick) for hands in possible)))
        outcomes = (wins_with(card, possible, leader, trick, needed, left) for card in cards)
        return any(outcomes) if seat == learner else all(outcomes)

    def wins_with(card, possible, leader, trick, needed, left):
        seat = (leader + len(trick)) % 3
        possible = frozenset(
            (*hands[:seat], hands[seat] - {card}, *hands[seat + 1 :])
            for hands in possible
            if card in legal(hands[seat], trick)
        )
        trick = (*trick, card)
        if len(trick) < 3:
            return wins(possible, leader, trick, needed, left)
        leader = winner(trick, leader)
        worth = sum(points[one[1]] for one in trick) if any(next(iter(possible))) else left
        return wins(possible, leader, (), needed - worth * (leader == soloist), left - worth)

    held = sum(points[card[1]] for hand in hands_of(stored["deal"]) for card in hand)
    score = stored["target"] - stored["taken"], held + 3 + stored["discard_points"]
    possible = frozenset(possible)
    cards = legal(next(iter(possible))[learner], table)
    return {card for card in cards if wins_with(card, possible, first_leader, table, *score)}
