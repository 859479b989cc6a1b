"""Lines of play that a person would find: the simplest that succeeds against sound defence."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from calabresella.analysis.policies import club_player, is_master, is_safe
from calabresella.game import Card, Position, Rank, Seat, winning_card
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.prover import Prover, play_out

_WORTH_A_TRY = 1
"""The most points that a refutation lets the learner lose by leading the right card too late."""


class Oddness(IntEnum):
    """How unusual a card would look to a club player."""

    NATURAL = 0
    THOUGHTFUL = 1
    """The card is a duck, an overtake, or a low lead by a player who holds masters."""
    STRANGE = 2
    """The card gives up a top card or an ace."""


def oddness(position: Position, card: Card) -> Oddness:
    legal, is_top = position.legal_cards, is_master(position, card)
    if not position.trick:
        if is_top:
            return Oddness.NATURAL
        if card.rank <= Rank.ACE and card is not legal.of_suit(card.suit)[-1]:
            return Oddness.STRANGE if card.rank is Rank.ACE else Oddness.THOUGHTFUL
        return Oddness(any(is_master(position, other) for other in legal))
    best = winning_card(position.trick)
    holder = position.leader.after(position.trick.index(best))
    is_partners = position.side(holder) is position.side(position.seat_in_turn)
    if is_partners and is_safe(position, best):
        if card.rank < Rank.ACE and not card.beats(best):
            return Oddness.STRANGE
        return Oddness(card.beats(best) or (is_top and card.rank is not Rank.ACE))
    winners = [other for other in legal if other.beats(best) and is_safe(position, other)]
    if card in winners:
        return Oddness.NATURAL
    if card.rank <= Rank.ACE and any(other.rank > card.rank for other in legal):
        return Oddness.STRANGE
    if card.suit is not best.suit and _guards_ace(position, card):
        return Oddness.STRANGE
    is_lowest = card is legal.of_suit(card.suit)[-1]
    return Oddness(bool(winners) or is_top or not is_lowest)


def _guards_ace(position: Position, card: Card) -> bool:
    held = position.legal_cards.of_suit(card.suit)
    higher = sum(other.beats(held[0]) for hand in position.hands for other in hand)
    return held[0].rank is Rank.ACE and held[0] is not card and len(held) == higher + 1


def natural_line(prover: Prover, start: Position, *cards: Card, like: Sequence[Card] = ()) -> Line:
    """`cards` and then natural play, which keeps to the order of the line `like` if it can."""
    return Line(start, (*cards, *natural_play(prover, start.play(cards), like)))


def natural_play(prover: Prover, position: Position, like: Sequence[Card] = ()) -> Iterator[Card]:
    return play_out(position, lambda now: _natural_card(prover, now, like))


def _natural_card(prover: Prover, position: Position, like: Sequence[Card]) -> Card:
    groups = position.interchangeable()
    if len(groups) == 1:
        return _one_of(position, groups[0])
    values, goal = prover.values(position), prover.goal
    is_ours, natural = goal.is_our_turn(position), club_player(position)
    cards = {_one_of(position, group): group for group in groups}
    odd = {card: oddness(position, group[-1]) for card, group in cards.items()}
    score = {card: goal.score(values[card]) * (1 if is_ours else -1) for card in cards}

    def tie_break(card: Card) -> tuple[int, bool, int, int]:
        is_cashed = not position.trick and is_master(position, card)
        alike = position.legal_cards.of_suit(card.suit) if is_cashed else cards[card]
        place = min((like.index(one) for one in alike if one in like), default=len(like))
        if is_cashed:
            return place, natural not in cards[card], 0, card.rank - len(Rank)
        return place, natural not in cards[card], position.rules.points[card], -card.rank

    soundest = min(cards, key=lambda card: (-score[card], odd[card], tie_break(card)))
    if winning := [card for card in cards if goal.is_met(values[card]) is is_ours]:
        if goal.is_settled(position) and odd[soundest] is not Oddness.STRANGE:
            return soundest
        if dropping := [card for card in winning if _drops_ace(position, card)]:
            return dropping[0]
        return min(winning, key=lambda card: (odd[card], -score[card], tie_break(card)))
    if like and is_ours and not position.trick and like[0] in position.legal_cards:
        late = next(card for card, group in cards.items() if like[0] in group)
        if score[late] + _WORTH_A_TRY >= score[soundest]:
            return late
    if not like and not is_ours and sum(score[card] == score[soundest] for card in cards) > 1:
        # Defend as the trainer does, so that the explanation describes what the learner has seen.
        defence = prover.defence(position)
        testing = next(card for card in cards if defence in cards[card])
        if odd[testing] <= odd[soundest]:
            return testing
    return soundest


def _drops_ace(position: Position, card: Card) -> bool:
    """Whether a card is a master led from enough high cards to catch an opponent's ace."""
    ace = Card.of(card.suit, Rank.ACE)
    if position.trick or not card.beats(ace) or not is_master(position, card):
        return False
    tops = [one for one in position.legal_cards if one.beats(ace)]
    theirs = (seat for seat in Seat if position.side(seat) is not position.side(position.leader))
    held = (position.hand(seat).of_suit(card.suit) for seat in theirs)
    return any(ace in cards and len(cards) <= len(tops) for cards in held)


def _one_of(position: Position, group: Sequence[Card]) -> Card:
    """Of interchangeable cards, a player leads the highest master and otherwise plays low."""
    return group[0] if not position.trick and is_master(position, group[0]) else group[-1]
