# Proving that a side can reach its points and also force an event, such as capturing an ace.
#
# The search knows only points, so the event becomes a bonus b on its card (or on the last trick),
# and the side's need N becomes N + b. A side that does both collects N + b, so a "no" is a
# disproof. A "yes" is a proof if all the other points together are fewer than N + b, since N + b
# then cannot be had without the card. Points may be struck out to make that so, which only makes
# the task harder. A card holds at most 9 points, so sometimes neither test decides. Then one trick
# is searched here by minimax, and the tests are tried again.

from bits cimport in_every_suit

cdef enum:
    MOST_POINTS = 9
    CHEAP_TRICKS = 7  # A search costs twice as much of the effort for each trick beyond these.


class TooHard(Exception):
    """The effort allowed was not enough to prove or disprove a claim."""


cdef struct Scoring:
    char points[PACK]
    int prize


cdef class EventSearch:
    """Searches for a way for a side to force any one of several events.

    The side may win a trick that holds a card of `takes`, win a trick with a card of `wins`, or win
    the `last_trick`. `effort` limits the calls of the search, so that a proof is given up at the
    same point on every machine.
    """

    cdef object searcher
    cdef Game start
    cdef bint is_soloist
    cdef Cards takes
    cdef Cards wins
    cdef bint last_trick
    cdef int64_t effort
    cdef dict results

    def __cinit__(
        self, searcher, tuple position not None, bint is_soloist, Cards takes, Cards wins,
        bint last_trick, int64_t effort
    ):
        self.searcher, self.start, self.is_soloist = searcher, ending(position), is_soloist
        self.takes, self.wins, self.last_trick = takes, wins, last_trick
        self.effort, self.results = effort, {}
        if is_soloist:
            # The soloist takes a card of his own only if that card wins its trick.
            self.takes |= wins & self.start.hands[self.start.soloist]

    def holds(self, int needed):
        """Whether one strategy both forces an event and takes `needed` of the points left."""
        return self.start.stage != OVER and self.can_do_both(&self.start, needed)

    cdef bint can_force(self, const Game* game) except -1:
        """Whether the side can take an event's card, or the last trick, at whatever cost."""
        cdef Scoring scoring
        cdef Cards cards = (self.takes | self.wins) & (held(game) | game.trick)
        memset(scoring.points, 0, PACK)
        scoring.prize = self.last_trick
        while cards:
            scoring.points[place_of(top_card(cards))] = 1
            cards &= cards - 1
        return self.collects(game, scoring, 1)

    cdef bint can_do_both(self, const Game* game, int needed) except -1:
        if game.trick:
            return self.minimax(game, needed)
        key = held(game), game.turn, max(needed, 0)
        if key not in self.results:
            self.results[key] = self.is_possible(game, needed) and (
                self.is_certain(game, needed) or self.minimax(game, needed)
            )
        return self.results[key]

    cdef bint is_possible(self, const Game* game, int needed) except -1:
        """The test by a bonus that can disprove the claim, and never prove it."""
        cdef Scoring scoring = scoring_of(game)
        cdef Cards cards = (self.takes | self.wins) & (held(game) | game.trick)
        cdef int bonus = 0
        if not self.can_force(game):
            return False
        if count(cards) == 1 and not self.last_trick:
            bonus = MOST_POINTS - game.rules.points[top_card(cards)]
            scoring.points[place_of(top_card(cards))] = MOST_POINTS
        elif not cards:
            bonus = points_left(game) - scoring.prize + 1
            scoring.prize += bonus
        return self.collects(game, scoring, needed + bonus)

    cdef bint is_certain(self, const Game* game, int needed) except -1:
        """The test by a bonus that can prove the claim. It assumes that `is_possible` passed."""
        cdef Scoring scoring = scoring_of(game)
        cdef Cards cards = self.takes & held(game)
        cdef int card, target, bonus = points_left(game) - scoring.prize + 1
        if needed <= 0 and not self.wins & ~self.takes & held(game):
            return True
        scoring.prize += bonus
        if self.last_trick and self.collects(game, scoring, max(needed, 0) + bonus):
            return True
        while cards:
            card, cards = top_card(cards), cards & (cards - 1)
            target = max(needed - game.rules.points[card], 0) + MOST_POINTS
            if self.collects(game, self.needing(game, card, target), target):
                return True
        return False

    cdef Scoring needing(self, const Game* game, int card, int target) noexcept:
        """A scoring in which `card` has the most points, and `target` cannot be had without it."""
        cdef Scoring scoring = scoring_of(game)
        cdef int place, rank, struck
        cdef int excess = points_left(game) - game.rules.points[card] - target + 1
        cdef Cards cards, hand, ours = game.hands[game.soloist]
        ours = ours if self.is_soloist else held(game) & ~ours
        # The side is least likely to take its opponents' high cards, so those are struck out first.
        for hand in (held(game) & ~ours, ours):
            for rank in range(RANKS):
                cards = hand & in_every_suit(only(rank)) & ~only(card)
                while cards and excess > 0:
                    place, cards = place_of(top_card(cards)), cards & (cards - 1)
                    struck = min(scoring.points[place], excess)
                    scoring.points[place] -= struck
                    excess -= struck
        scoring.points[place_of(card)] = MOST_POINTS
        scoring.prize -= max(excess, 0)
        return scoring

    cdef bint minimax(self, const Game* game, int needed) except -1:
        cdef bint result, is_ours = (game.turn == game.soloist) == self.is_soloist
        cdef Cards rest = legal_moves(game), named = self.takes | self.wins
        cdef Game next
        cdef int card
        while rest:
            # Only the highest of equal cards is tried, but an event's card equals no other.
            card = top_card(rest)
            rest ^= only(card) if named & only(card) else first_group(game, rest & ~named)
            next = played(game, card)
            if next.trick:
                result = not is_ours or self.is_possible(&next, needed)
                result = result and self.minimax(&next, needed)
            else:
                result = self.after_trick(&next, needed)
            if result == is_ours:
                return result
        return not is_ours

    cdef bint after_trick(self, const Game* game, int needed) except -1:
        cdef Cards events = self.wins & only(game.best_card) | self.takes & game.previous_trick
        cdef bint has_happened = events != 0
        if (game.winner == game.soloist) == self.is_soloist:
            needed -= points_in(&game.rules, game.previous_trick)
            if game.stage == OVER:
                return needed <= game.rules.last_trick and (has_happened or self.last_trick)
            if has_happened:
                return self.collects(game, scoring_of(game), needed)
        return game.stage != OVER and self.can_do_both(game, needed)

    cdef bint collects(self, const Game* game, Scoring scoring, int needed) except -1:
        """Whether the side takes `needed` points with best play, under this scoring."""
        cdef int place, left = scoring.prize
        for place in range(PACK):
            left += scoring.points[place]
        if not 0 < needed <= left:
            return needed <= 0
        self.effort -= 1 << max(TRICKS - game.tricks - CHEAP_TRICKS, 0)
        if self.effort < 0:
            raise TooHard
        # The search empties its table whenever the highest card value changes, so a card that is
        # out of play is always given the highest value.
        place = place_of(top_card(whole_pack() & ~held(&self.start) & ~self.start.trick))
        scoring.points[place] = MOST_POINTS
        cdef int his = needed if self.is_soloist else left - needed + 1
        cdef int bound = bound_on(self.searcher, game, scoring.points[:PACK], scoring.prize, his)
        return (bound >= his) == self.is_soloist


cdef Scoring scoring_of(const Game* game) noexcept:
    """The usual points, for the cards that are still in play."""
    cdef Scoring scoring
    cdef Cards cards = held(game) | game.trick
    memset(scoring.points, 0, PACK)
    scoring.prize = game.rules.last_trick
    while cards:
        scoring.points[place_of(top_card(cards))] = game.rules.points[top_card(cards)]
        cards &= cards - 1
    return scoring
