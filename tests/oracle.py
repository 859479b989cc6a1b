"""Plain minimax over every legal card: no pruning, no table, and nothing from the engine."""


def value(position):
    """The soloist's final points with best play. Four tricks take about a second."""
    if position.is_over:
        return position.taken
    choose = max if position.to_play is position.soloist else min
    return choose(card_values(position).values())


def card_values(position):
    return {card: value(position.play([card])) for card in position.legal_cards}
