"""What people play without looking ahead, when they can see every hand.

Stored puzzles are checked against the beginner and the careful player, who must not change.
"""

from bits cimport Cards, count, highest, only, suit_of, top_card
from game cimport SEATS, Game, after, legal_moves

cdef enum:
    ACE = 2
    RANKS = 10
    WORTH_OF_A_TOP_CARD = 2

# How unusual a card would look to a careful player.
cdef enum:
    NATURAL
    THOUGHTFUL  # A duck, an overtake, or a low lead by a player who holds masters.
    STRANGE  # The card gives up a top card or an ace.


cdef inline int rank_of(int card) noexcept:
    return card & 15


cdef inline Cards higher_than(int card) noexcept:
    return suit_of(card) & (only(card) - 1)


cdef inline Cards lower_than(int card) noexcept:
    return suit_of(card) & ~(2 * only(card) - 1)


cdef inline int lowest_card(Cards cards) noexcept:
    while cards & (cards - 1):
        cards &= cards - 1
    return top_card(cards)


cdef inline Cards held(const Game* game) noexcept:
    return game.hands[0] | game.hands[1] | game.hands[2]


cdef inline bint is_opponent(const Game* game, int seat) noexcept:
    """Whether `seat` plays against the seat in turn."""
    return (seat == game.soloist) != (game.turn == game.soloist)


cdef inline Cards first_group(const Game* game, Cards cards) noexcept:
    """The first of `cards`, and those below it that touch it and have the same points."""
    cdef int card = top_card(cards)
    cdef Cards group = only(card), below = (held(game) | game.trick) & lower_than(card)
    while highest(below) & cards and game.rules.points[top_card(below)] == game.rules.points[card]:
        group |= highest(below)
        below &= below - 1
    return group


cdef inline Cards masters(const Game* game) noexcept:
    """The cards of the seat in turn that no other hand can beat."""
    cdef Cards rest = game.hands[game.turn], others = held(game) & ~rest, found = 0
    while rest:
        if not others & higher_than(top_card(rest)):
            found |= highest(rest)
        rest &= rest - 1
    return found


cdef inline bint is_safe(const Game* game, int card) noexcept:
    """Whether no opponent who has yet to play to this trick can beat `card`."""
    cdef int turns, seat
    for turns in range(1, SEATS - count(game.trick)):
        seat = after(game.turn, turns)
        if is_opponent(game, seat) and game.hands[seat] & higher_than(card):
            return False
    return True


cdef inline bint is_partners_trick(const Game* game) noexcept:
    return not is_opponent(game, game.winner) and is_safe(game, game.best_card)


cdef inline Cards sure_winners(const Game* game) noexcept:
    """Any higher card in last seat, and otherwise only a master."""
    cdef Cards higher = legal_moves(game) & higher_than(game.best_card)
    return higher if count(game.trick) == SEATS - 1 else higher & masters(game)


cdef inline int cheapest(const Game* game, Cards cards) noexcept:
    """The card of fewest points, counting a three or a two as dearer than a court card."""
    cdef int card, cost, best = -1, least = 0
    while cards:
        card, cards = top_card(cards), cards & (cards - 1)
        cost = max(game.rules.points[card], WORTH_OF_A_TOP_CARD if rank_of(card) < ACE else 0)
        cost = RANKS * cost - rank_of(card)
        if best < 0 or cost < least:
            best, least = card, cost
    return best


cdef inline int richest(const Game* game, Cards cards) noexcept:
    cdef int card, worth, best = -1, most = -1
    while cards:
        card, cards = top_card(cards), cards & (cards - 1)
        worth = RANKS * game.rules.points[card] + rank_of(card)
        if worth > most:
            best, most = card, worth
    return best


cdef inline int usual_lead(const Game* game) noexcept:
    """The highest master, or else the cheapest card of the longest suit."""
    cdef Cards hand = game.hands[game.turn], rest = masters(game), longest = 0
    cdef int card, merit, best = -1, most = 0
    while rest:
        card, rest = top_card(rest), rest & (rest - 1)
        merit = count(hand & suit_of(card)) - (RANKS + 1) * rank_of(card)
        if best < 0 or merit > most:
            best, most = card, merit
    if best >= 0:
        return best
    for card in range(0, 64, 16):
        if count(hand & suit_of(card)) > most:
            longest, most = 0, count(hand & suit_of(card))
        if count(hand & suit_of(card)) == most:
            longest |= hand & suit_of(card)
    return cheapest(game, longest)


cdef inline int beginners_card(const Game* game) noexcept:
    if not game.trick:
        return usual_lead(game)
    cdef Cards winners = 0 if is_partners_trick(game) else sure_winners(game)
    return cheapest(game, winners if winners else legal_moves(game))


cdef inline int careful_players_card(const Game* game) noexcept:
    if not game.trick:
        return usual_lead(game)
    cdef Cards rich = sure_winners(game), threes_and_twos = 0x0003000300030003ULL
    if is_partners_trick(game):
        rich = legal_moves(game) & ~masters(game) & ~threes_and_twos
    return richest(game, rich) if rich else cheapest(game, legal_moves(game))


cdef inline int oddness(const Game* game, int card) noexcept:
    cdef Cards legal = legal_moves(game), rest = legal, winners = 0
    cdef bint is_top = (masters(game) & only(card)) != 0, is_lowest = not legal & lower_than(card)
    cdef int rank = rank_of(card)
    if not game.trick:
        if is_top:
            return NATURAL
        if rank <= ACE and not is_lowest:
            return STRANGE if rank == ACE else THOUGHTFUL
        return THOUGHTFUL if masters(game) else NATURAL
    cdef bint overtakes = (higher_than(game.best_card) & only(card)) != 0, has_lower = False
    if is_partners_trick(game):
        if rank < ACE and not overtakes:
            return STRANGE
        return THOUGHTFUL if overtakes or (is_top and rank != ACE) else NATURAL
    while rest:
        if highest(rest) & higher_than(game.best_card) and is_safe(game, top_card(rest)):
            winners |= highest(rest)
        has_lower |= rank_of(top_card(rest)) > rank
        rest &= rest - 1
    if winners & only(card):
        return NATURAL
    if rank <= ACE and has_lower:
        return STRANGE
    if not suit_of(game.best_card) & only(card) and guards_ace(game, card):
        return STRANGE
    return THOUGHTFUL if winners or is_top or not is_lowest else NATURAL


cdef inline bint guards_ace(const Game* game, int card) noexcept:
    cdef Cards suit = game.hands[game.turn] & suit_of(card)
    cdef int top = top_card(suit), higher = count(held(game) & higher_than(top))
    return rank_of(top) == ACE and top != card and count(suit) == higher + 1


cdef inline bint drops_ace(const Game* game, int card) noexcept:
    """Whether a card is a master led from enough high cards to catch an opponent's ace."""
    cdef int seat, ace = (card & 48) + ACE
    if game.trick or card >= ace or not masters(game) & only(card):
        return False
    for seat in range(SEATS):
        if is_opponent(game, seat) and game.hands[seat] & only(ace):
            return count(game.hands[seat] & suit_of(ace)) <= count(
                game.hands[game.turn] & higher_than(ace)
            )
    return False
