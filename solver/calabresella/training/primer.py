"""The rules of the game in a few lines, as they stand under one rule set."""

from calabresella.game import PACK, Card, Rank, Rules, Suit
from calabresella.text import Message, joined, msg, series


def primer(rules: Rules) -> list[Message]:
    play = [joined([card_order(), msg("There are no trumps.")]), following(), card_points(rules)]
    return [*play, joined([last_trick(rules), discard(rules)]), winning(rules)]


def card_order() -> Message:
    cards = [Card.of(Suit.SPADES, rank) for rank in Rank]
    return msg("From high to low the order is {cards}.", cards=cards)


def following() -> Message:
    return msg(
        "You must follow suit: play a card of the suit that was led, if you have one. "
        "The highest card of that suit wins."
    )


def card_points(rules: Rules) -> Message:
    worth = series(
        msg("{points} for each {cards}", points=points, cards=series(cards, either=True))
        for points in sorted(set(rules.points.by_card), reverse=True)
        if (cards := _worth(rules, points))
    )
    if rules.counts_thirds:
        return msg(
            "The score is kept in thirds of a point. The cards in your tricks score {worth}.",
            worth=worth,
        )
    return msg("The score is kept in points. The cards in your tricks score {worth}.", worth=worth)


def last_trick(rules: Rules) -> Message:
    return msg("The last trick is worth {bonus} besides its cards.", bonus=rules.last_trick)


def discard(rules: Rules) -> Message:
    if not rules.discard_counts:
        owner = msg("It scores for nobody.")
    elif rules.discard_to_soloist:
        owner = msg("It scores for the player who chose it.")
    else:
        owner = msg("Whoever wins the last trick scores those cards too.")
    return joined([msg("Four cards stay out of the play, face down: the discard."), owner])


def winning(rules: Rules) -> Message:
    sides = msg("One player, the soloist, plays alone. The other two are the allies.")
    values = {"target": rules.terms().target(rules.total), "total": rules.total}
    if not rules.discard_counts and not rules.points_to_win:
        needs = msg("To win, the soloist must score more than they do.")
    elif rules.counts_thirds:
        needs = msg("To win, the soloist needs {target} of the {total} thirds.", **values)
    else:
        needs = msg("To win, the soloist needs {target} of the {total} points.", **values)
    return joined([sides, needs])


def _worth(rules: Rules, points: int) -> list[Rank | Card]:
    """The ranks that are worth so much, and single cards where the suits differ."""
    cards = [card for card in PACK if rules.points[card] == points]
    ranks = [rank for rank in Rank if sum(card.rank is rank for card in cards) == len(Suit)]
    return [*ranks, *(card for card in cards if card.rank not in ranks)]
