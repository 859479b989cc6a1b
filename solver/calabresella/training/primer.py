"""The rules of the game in a few lines, as they stand under one rule set."""

from calabresella.game import PACK, Card, Rank, Rules, Suit
from calabresella.puzzles.words import figure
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
        msg(
            "{points} for each {cards}",
            points=figure(rules, points),
            cards=series(cards, either=True),
        )
        for points in sorted(set(rules.points.by_card), reverse=True)
        if (cards := _worth(rules, points))
    )
    unit = msg("Cards are counted in points.")
    if rules.counts_thirds:
        unit = msg("Cards are counted in thirds, of which three make a point.")
    return joined([unit, msg("Those in your tricks score {worth}.", worth=worth)])


def last_trick(rules: Rules) -> Message:
    prize = rules.amount(rules.last_trick)
    return msg("The last trick is worth {prize} besides its cards.", prize=prize)


def discard(rules: Rules) -> Message:
    if not rules.discard_counts:
        owner = msg("It scores for nobody.")
    elif rules.discard_to_soloist:
        owner = msg("It scores for the player who chose it.")
    else:
        owner = msg("Whoever wins the last trick scores those cards too.")
    return joined([msg("Four cards stay out of the play, face down: the discard."), owner])


def winning(rules: Rules) -> Message:
    sides = msg("One player, the soloist, plays alone. The two allies are the other side.")
    values = {"target": rules.terms().target(rules.total), "total": rules.amount(rules.total)}
    if not rules.discard_counts and not rules.points_to_win:
        needs = msg("To win, the soloist must score more than they do.")
    else:
        needs = msg("To win, the soloist needs {target} of the {total}.", **values)
    return joined([sides, needs])


def _worth(rules: Rules, points: int) -> list[Rank | Card]:
    """The ranks that are worth so much, and single cards where the suits differ."""
    cards = [card for card in PACK if rules.points[card] == points]
    ranks = [rank for rank in Rank if sum(card.rank is rank for card in cards) == len(Suit)]
    return [*ranks, *(card for card in cards if card.rank not in ranks)]
