"""The rules of the play in a few lines, as they stand under one rule set."""

from calabresella.game import PACK, Card, Rank, Rules, Suit, whole_points
from calabresella.text import Message, joined, msg, series


def primer(rules: Rules) -> list[Message]:
    return [card_order(), following(), card_points(rules), last_trick(rules), winning(rules)]


def card_order() -> Message:
    return msg(
        "In every suit the order from high to low is {cards}. There are no trumps.",
        cards=[Card.of(Suit.SPADES, rank) for rank in Rank],
    )


def following() -> Message:
    return msg(
        "You must follow suit if you can, but need not try to win. The highest card of the suit "
        "led wins the trick, and its player leads to the next."
    )


def card_points(rules: Rules) -> Message:
    worth = series(
        msg("{points} for each {cards}", points=points, cards=series(cards, either=True))
        for points in sorted(set(rules.points.by_card), reverse=True)
        if (cards := _worth(rules, points))
    )
    if rules.counts_thirds:
        return msg("The cards in your tricks score, in thirds of a point, {worth}.", worth=worth)
    return msg("The cards in your tricks score {worth}.", worth=worth)


def last_trick(rules: Rules) -> Message:
    if not rules.discard_counts:
        return msg(
            "The last trick is worth {bonus} besides its cards. The discard scores for nobody.",
            bonus=rules.last_trick,
        )
    if rules.discard_to_soloist:
        return msg(
            "The last trick is worth {bonus} besides its cards. The discard is the soloist's.",
            bonus=rules.last_trick,
        )
    return msg(
        "The last trick is worth {bonus} besides its cards, and wins the discard too: "
        "the four cards that were left out of the play.",
        bonus=rules.last_trick,
    )


def winning(rules: Rules) -> Message:
    sides = msg("The soloist plays alone against two allies.")
    target = rules.terms().target(rules.total)
    values = {"target": target, "total": rules.total}
    if not rules.discard_counts and not rules.points_to_win:
        needs = msg("He needs more than half of the points.")
    elif rules.counts_thirds:
        needs = msg(
            "He needs {target} of the {total} thirds, which is {whole} whole points.",
            whole=whole_points(target),
            **values,
        )
    else:
        needs = msg("He needs {target} of the {total} points.", **values)
    return joined([sides, needs])


def _worth(rules: Rules, points: int) -> list[Rank | Card]:
    """The ranks that are worth so much, and single cards where the suits differ."""
    cards = [card for card in PACK if rules.points[card] == points]
    ranks = [rank for rank in Rank if sum(card.rank is rank for card in cards) == len(Suit)]
    return [*ranks, *(card for card in cards if card.rank not in ranks)]
