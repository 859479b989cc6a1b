"""Recognising the themes of the play, as patterns in the main line and the refutation.

A theme's function returns the card that the theme is about, or None. Most then check a
counterfactual: the right card's gain must halve if the theme's cause is taken away. Every theme is
about the first decision. Tests of the position come first, as the lines are slow to work out.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from calabresella.analysis.policies import is_master, is_safe
from calabresella.game import Card, Hand, Position, Rank, Seat, Side
from calabresella.puzzles.model import MOST_THEMES, Theme
from calabresella.puzzles.proving.proof import PlayProof


def play_themes(proof: PlayProof) -> dict[Theme, Card]:
    """The themes that hold, the most particular first, each with the card that it is about."""
    found: dict[Theme, Card] = {}
    for theme, pattern in PATTERNS.items():
        if len(found) < MOST_THEMES and (card := pattern(proof)):
            found[theme] = card
    return found


def bank(proof: PlayProof) -> Card | None:
    """Either card wins the trick, and the one worth more points is lost if it is kept."""
    right, wrong, points = proof.right, proof.wrong, proof.rules.points
    if right.suit is not wrong.suit or points[right] <= points[wrong] or proof.is_discard:
        return None
    if not (is_safe(proof.position, right) and is_safe(proof.position, wrong)):
        return None
    both_win = proof.main.winners[0] is right and proof.could_win
    is_lost = both_win and proof.refutation.scorer(right) is proof.them
    return right if is_lost and proof.depends_on_points({right: points[wrong]}) else None


def smear(proof: PlayProof) -> Card | None:
    """A card worth more points goes on the partner's trick, and is lost if it is kept."""
    right, points = proof.right, proof.rules.points
    if proof.us is Side.SOLOIST or proof.is_lead or points[right] <= points[proof.wrong]:
        return None
    is_partners = proof.main.tricks[0].winner is _third(proof.seat, proof.position.soloist)
    is_certain = is_partners and is_safe(proof.position, proof.main.winners[0])
    is_lost = is_certain and proof.refutation.scorer(right) is proof.them
    return right if is_lost and proof.depends_on_points({right: 0}) else None


def unblock(proof: PlayProof) -> Card | None:
    """The partner's lower card, which wins only if our high one is out of its way."""
    right, wrong = proof.right, proof.wrong
    if proof.us is Side.SOLOIST or not (right.beats(wrong) or proof.is_discard):
        return None
    partner = _third(proof.seat, proof.position.soloist)
    lower = [card for card in proof.position.hand(partner) if right.beats(card)]
    if not lower or right not in proof.refutation.winners[1:]:
        return None
    main, refutation = proof.main, proof.refutation
    if proof.extra_tricks(proof.us, right.suit) <= 0:
        return None
    freed = (card for card in main.winners[1:] if card in lower)
    return next((card for card in freed if card not in refutation.winners), None)


def finesse(proof: PlayProof) -> Card | None:
    """Finds an opponent's higher card, whose holder plays before our lower card wins the trick."""
    if proof.is_discard or len(proof.position.trick) == len(Seat) - 1:
        return None
    if proof.is_lead and proof.us is Side.SOLOIST:
        return None
    main, position = proof.main, proof.position
    trick, winner = main.tricks[0], main.winners[0]
    place = trick.cards.index(winner)
    if not place or main.side(winner) is proof.them or winner is proof.refutation.winners[0]:
        return None
    victim = trick.leader.after(place - 1)
    higher = [card for card in position.hand(victim) if card.beats(winner)]
    if position.side(victim) is proof.us or not higher or higher[0] in trick.cards:
        return None
    # Without a card over the higher one this is only a cheap trick, and no finesse.
    if not any(card.beats(higher[0]) for card in position.hand(trick.winner)):
        return None
    other = position.hand(_third(victim, trick.winner)).without(proof.right, proof.wrong)
    smalls = [card for card in other if winner.beats(card)] or [
        card for card in other if card.rank >= Rank.SEVEN
    ]
    return higher[0] if smalls and depends_on_place(proof, higher[0], smalls[-1]) else None


def squeeze(proof: PlayProof) -> Card | None:
    """Finds an opponent's discard on our winners that costs him only because it cannot wait."""
    main = proof.main
    # A discard in the last two tricks is no squeeze, since waiting a trick could not help.
    tricks = main.tricks[:-2]
    is_cashing = proof.is_lead and is_master(proof.position, proof.right)
    run = list(takewhile(lambda trick: is_cashing and trick.winner is proof.seat, tricks))
    for trick in (trick for trick in tricks if main.start.side(trick.winner) is proof.us):
        for card in trick.cards:
            if main.side(card) is proof.us or not main.is_thrown(card) or card in main.start.trick:
                continue
            gains_trick = proof.extra_tricks(proof.us, card.suit) > 0
            costs = gains_trick or any(ace.suit is card.suit for ace in proof.aces_won)
            suits = {held.suit for held in main.before(card).legal_cards}
            is_pressed = trick in run or (costs and main.guarded_by(card))
            if is_pressed and len(suits) > 1 and depends_on_timing(proof, card):
                return card
    return None


def throw_in(proof: PlayProof) -> Card | None:
    """The card that an opponent leads to us, after we have chosen to give him the lead."""
    found = proof.throw_in
    if not found:
        return None
    if found.entered < 0 or proof.main.tricks[found.entered].cards[0] in proof.position.trick:
        return found.lead
    # The throw-in is not due to the right card if the same lead follows the tempting card too.
    refutation = proof.refutation
    comes_anyway = refutation.is_led(found.lead) and refutation.scorer(found.lead) is proof.us
    is_same = comes_anyway and refutation.taker(found.lead) is proof.main.taker(found.lead)
    return None if is_same else found.lead


def duck(proof: PlayProof) -> Card | None:
    """The opponent's card that is allowed to win a trick which we could have taken."""
    if proof.is_lead or proof.is_discard or not proof.wrong.beats(proof.right):
        return None
    return proof.main.winners[0] if proof.could_win and _loses_trick(proof) else None


def long_suit(proof: PlayProof) -> Card | None:
    """Finds the last small card that wins because we lose a trick in its suit now."""
    suit = proof.right.suit
    held = proof.position.hand(proof.seat).of_suit(suit)
    smalls = [card for card in held if card.rank >= Rank.SEVEN]
    smalls = [card for card in smalls if not is_master(proof.position, card)]
    if proof.is_discard or len(held) < 3 or not smalls or not _loses_trick(proof):
        return None
    main, refutation = proof.main, proof.refutation
    # Losing this trick is no choice if the tempting card loses it as well.
    if not proof.is_lead and refutation.side(refutation.winners[0]) is proof.them:
        return None
    if proof.extra_tricks(proof.us, suit) <= 0:
        return None
    set_up = [card for card in main.winners if card in smalls and main.is_led(card)]
    fewer = sum(card in smalls for card in refutation.winners) < len(set_up)
    return set_up[-1] if fewer else None


def ace_guard(proof: PlayProof) -> Card | None:
    """Finds our ace that must win this very trick, or that the tempting card leaves unguarded."""
    right, wrong, position = proof.right, proof.wrong, proof.position
    if right.rank is Rank.ACE and is_safe(position, right) and proof.main.winners[0] is right:
        return right if right in proof.aces_at_stake else None
    ace = Card.of(wrong.suit, Rank.ACE)
    if ace not in position.hand(proof.seat) or not ace.beats(wrong) or right.suit is ace.suit:
        return None
    return ace if proof.refutation.taker(ace).beats(ace) and ace in proof.aces_at_stake else None


def ace_capture(proof: PlayProof) -> Card | None:
    """Finds an opponent's ace that our three or two catches only after the right card."""
    main = proof.main
    caught = (ace for ace in proof.aces_at_stake if main.taker(ace).beats(ace))
    return next((ace for ace in caught if main.side(ace) is proof.them), None)


def second_hand_high(proof: PlayProof) -> Card | None:
    """We cover an opponent's lead, where a low card would leave the trick to a lesser card."""
    position, right = proof.position, proof.right
    if len(position.trick) != 1 or position.side(position.leader) is proof.us:
        return None
    if not (right.beats(position.trick[0]) and right.beats(proof.wrong)):
        return None
    cheap = proof.refutation.winners[0]
    return right if cheap is not proof.wrong and right.beats(cheap) else None


def entry(proof: PlayProof) -> Card | None:
    """Finds the card that wins this trick for the ally to whom the lead is worth more."""
    if proof.us is Side.SOLOIST or _loses_trick(proof):
        return None
    winner, otherwise = proof.main.tricks[0].winner, proof.refutation.tricks[0].winner
    other_ally = _third(winner, proof.position.soloist)
    if otherwise is not other_ally or not depends_on_lead(proof, other_ally):
        return None
    return proof.main.winners[0]


def keep_guard(proof: PlayProof) -> Card | None:
    """Finds our card that stops the opponents' suit, unless we throw a card of that suit."""
    suit = proof.wrong.suit
    if not proof.is_discard or proof.right.suit is suit:
        return None
    main, refutation = proof.main, proof.refutation
    if proof.extra_tricks(proof.them, suit) >= 0:
        return None
    held = proof.position.hand(proof.seat).of_suit(suit)
    stoppers = (card for card in held if card in main.winners and card not in refutation.winners)
    run = [card for card in refutation.winners_of(proof.them, suit) if card not in main.winners]
    return next((card for card in stoppers if card.beats(run[-1])), None)


def exit_first(proof: PlayProof) -> Card | None:
    """Finds the winner that we are tempted to cash, but should keep until we have lost a trick."""
    if not proof.is_lead or not is_master(proof.position, proof.wrong) or not _loses_trick(proof):
        return None
    return proof.wrong if proof.wrong in proof.main.winners and proof.has_clear_gain else None


def last_trick(proof: PlayProof) -> Card | None:
    """Finds our card that wins the last trick, at the price of points or tricks before it."""
    if not proof.wins_last_trick:
        return None
    main, refutation, score = proof.main, proof.refutation, proof.goal.score
    gives_up_points = score(main.tricks[-2].taken) < score(refutation.tricks[-2].taken)
    gives_up_trick = _loses_trick(proof) and refutation.side(refutation.winners[0]) is proof.us
    if (gives_up_points or gives_up_trick) and proof.depends_on_last_trick:
        return main.winners[-1]
    return None


PATTERNS: dict[Theme, Callable[[PlayProof], Card | None]] = {
    Theme.BANK: bank,
    Theme.SMEAR: smear,
    Theme.UNBLOCK: unblock,
    Theme.FINESSE: finesse,
    Theme.SQUEEZE: squeeze,
    Theme.THROW_IN: throw_in,
    Theme.DUCK: duck,
    Theme.ACE_GUARD: ace_guard,
    Theme.LONG_SUIT: long_suit,
    Theme.SECOND_HAND_HIGH: second_hand_high,
    Theme.ENTRY: entry,
    Theme.KEEP_GUARD: keep_guard,
    Theme.ACE_CAPTURE: ace_capture,
    Theme.EXIT: exit_first,
    Theme.LAST_TRICK: last_trick,
}


def _loses_trick(proof: PlayProof) -> bool:
    return proof.main.side(proof.main.winners[0]) is proof.them


def _third(one: Seat, other: Seat) -> Seat:
    return next(seat for seat in Seat if seat not in (one, other))


def depends_on_lead(proof: PlayProof, seat: Seat) -> bool:
    """Whether the gap halves if, after the main line's first trick, `seat` leads instead."""
    moved = replace(proof.main.after_trick(0), leader=seat)
    return proof.halves(proof.gap_between(moved, proof.position.play(proof.wrong)))


def depends_on_place(proof: PlayProof, high: Card, small: Card) -> bool:
    """Whether the gap halves if two cards of different hands change places."""
    position = proof.position
    for out, into in ((high, small), (small, high)):
        seat = proof.main.seat(out)
        position = _with_hand(position, seat, position.hand(seat).without(out).plus(into))
    return proof.halves(proof.gap_between(position.play(proof.right), position.play(proof.wrong)))


def depends_on_timing(proof: PlayProof, discard: Card) -> bool:
    """Whether the gap halves if the player of `discard` may wait a trick before he chooses it.

    The engine needs hands of equal length, so that one trick is searched here.
    """
    victim, goal = proof.main.seat(discard), proof.goal
    after = proof.main.after_trick(proof.main.number(discard))
    wrong_points = proof.prover.values(proof.position)[proof.wrong]
    worth = after.rules.points
    ours = after.leader is after.soloist
    waiting = _with_hand(after, victim, after.hand(victim).plus(discard))
    waiting = replace(waiting, taken=after.taken - ours * worth[discard])

    def is_held(position: Position, cards_to_go: int) -> bool:
        if not cards_to_go:
            return any(is_held_by(position, card) for card in position.hand(victim))
        turns = position.interchangeable()
        results = (is_held(position.play(group[0]), cards_to_go - 1) for group in turns)
        return all(results) if goal.is_our_turn(position) else any(results)

    def is_held_by(position: Position, card: Card) -> bool:
        position = _with_hand(position, victim, position.hand(victim).without(card))
        position = replace(position, taken=position.taken + ours * worth[card])
        return proof.halves(goal.score(proof.prover.solver.value(position) - wrong_points))

    return is_held(waiting, len(Seat))


def _with_hand(position: Position, seat: Seat, hand: Hand) -> Position:
    first, second, dealer = (hand if one is seat else position.hand(one) for one in Seat)
    return replace(position, hands=(first, second, dealer))
