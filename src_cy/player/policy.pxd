"""Choosing moves with the network, and playing a game out with each seat seeing only its own."""

from bits cimport Cards, only, suit_of, top_card
from game cimport (
    DONE, OVER, PLAY, PUT_OUT, SEATS, STAGES, Game, Outcome, all_played, legal_moves, make_move,
    outcome_of,
)
from inputs cimport BURIED, Knowledge, knowledge_of
from network cimport MOVE_SCORES, Network, Outputs, evaluate, output


cdef inline int next_alike(const Game* game, const Knowledge* known, int card) noexcept nogil:
    """The next lower card in the hand, if playing it would make no difference, or else -1."""
    cdef Cards gone = all_played(game) & ~game.trick | known.placed[BURIED]
    cdef Cards lower = suit_of(card) & ~gone & ~(2 * only(card) - 1)
    if game.stage != PLAY or not lower or not game.hands[game.turn] & only(top_card(lower)):
        return -1
    return top_card(lower) if game.rules.points[top_card(lower)] == game.rules.points[card] else -1


cdef inline Cards distinct_moves(const Game* game, const Knowledge* known) noexcept nogil:
    """The legal moves, with only the lowest of each run of cards that make no difference."""
    cdef Cards moves = legal_moves(game), rest = moves if game.stage == PLAY else 0
    while rest:
        if next_alike(game, known, top_card(rest)) >= 0:
            moves ^= only(top_card(rest))
        rest &= rest - 1
    return moves


cdef inline int best_move(const Network* network, const Game* game) noexcept nogil:
    cdef Knowledge known = knowledge_of(game)
    cdef Cards moves = distinct_moves(game, &known)
    cdef Outputs out
    cdef int best = top_card(moves)
    if moves == only(best):
        return best
    evaluate(network, game, &known, MOVE_SCORES, MOVE_SCORES, &out)
    while moves:
        if output(&out, MOVE_SCORES, top_card(moves)) > output(&out, MOVE_SCORES, best):
            best = top_card(moves)
        moves &= moves - 1
    return best


cdef inline Outcome play_out(const Network* network, Game* game) noexcept nogil:
    while game.stage != OVER and legal_moves(game):
        make_move(game, best_move(network, game))
    return outcome_of(game)


cdef struct Script:
    # Moves that a seat has fixed in advance. The network makes any others.
    Cards moves[STAGES]
    Cards put_outs[SEATS]  # For each ally, the put-out if it is he who answers the call.


cdef inline Outcome follow_script(const Network* network, Game* game, Script script) noexcept nogil:
    """Plays the game out, with a script for the seat whose turn it is."""
    cdef int seat = game.turn
    cdef Cards fixed, moves
    while game.stage < PLAY and legal_moves(game):
        fixed = script.moves[<int>game.stage] if game.turn == seat else 0
        if game.stage == PUT_OUT and game.turn == seat and game.supplier >= 0:
            fixed = script.put_outs[game.supplier]
        moves = legal_moves(game)
        if fixed & moves:
            make_move(game, top_card(fixed & moves))
        elif fixed and game.stage == PUT_OUT and game.put_out:
            make_move(game, DONE)
        else:
            make_move(game, best_move(network, game))
    if script.moves[<int>PLAY]:
        make_move(game, top_card(script.moves[<int>PLAY]))
    return play_out(network, game)
