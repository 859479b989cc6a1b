# Best play, the most testing defence, and the lines that a person would find.
#
# Every choice among equal cards is made by rules that look at the position alone. So a line is the
# same whatever order the search takes.

cdef enum:
    WORTH_A_TRY = 1  # A refutation lets the learner lose this much by leading his card too late.


cdef class Prover:
    """Answers questions about one position, in which our side has a goal.

    The soloist must reach `target`, and the allies must keep him below it.
    """

    cdef object searcher
    cdef bytes points
    cdef Game start
    cdef bint is_soloist
    cdef int target

    def __cinit__(self, searcher, tuple position not None, bint is_soloist, int target):
        self.searcher, self.points, self.start = searcher, position[0], ending(position)
        self.is_soloist, self.target = is_soloist, target

    def right_cards(self):
        """The cards after which our side still meets its goal."""
        return self.cards_that_reach(&self.start, self.target, self.is_soloist)

    def best_line(self, bint is_tested, int most):
        """At most so many cards of the most natural best play, or against the most testing."""
        cdef Game game = self.start
        cdef int value = self.value(&game)
        line = bytearray()
        while game.stage != OVER and len(line) < most:
            if is_tested and not self.is_our_turn(&game):
                line.append(self.defence(&game, value))
            else:
                line.append(self.best_cards(&game, value)[0])
            play_card(&game, line[len(line) - 1])
        return bytes(line)

    def natural_line(self, bytes like not None):
        """Return the simplest play that keeps a won game won, ordered as `like` where possible."""
        cdef Game game = self.start
        cdef int card, value = NO_MERIT
        line = bytearray()
        while game.stage != OVER:
            card = self.natural_card(&game, like, &value)
            line.append(card)
            play_card(&game, card)
        return bytes(line)

    def core(self, Cards answer, int least_tricks):
        """Tricks that the leader can cash first, without changing the one right idea, `answer`."""
        cdef Game now = self.start
        cashed = b""
        while TRICKS - now.tricks > least_tricks and (trick := self.idle_trick(&now, answer)):
            cashed += trick
        return cashed

    cdef bint is_our_turn(self, const Game* game) noexcept:
        return (game.turn == game.soloist) == self.is_soloist

    cdef bint is_settled(self, const Game* game) noexcept:
        return not points_taken(game) < self.target <= points_taken(game) + points_left(game)

    cdef int bound(self, const Game* game, int target) except -1:
        """A lower bound on the soloist's final points that reaches `target`, or an upper one."""
        cdef int taken = points_taken(game)
        if game.stage == OVER or target <= taken:
            return taken
        prize = game.rules.last_trick
        return taken + bound_on(self.searcher, game, self.points, prize, target - taken)

    cdef int value(self, const Game* game) except -1:
        cdef int bound, middle, least = points_taken(game), most = least + points_left(game)
        while least < most:
            middle = (least + most + 1) // 2
            bound = self.bound(game, middle)
            least, most = (bound, most) if bound >= middle else (least, bound)
        return least

    cdef Cards cards_that_reach(self, const Game* game, int target, bint reach) except? 0:
        """The cards after which the soloist reaches `target`, or without `reach` does not."""
        cdef Cards group, rest = legal_moves(game), found = 0
        cdef Game next
        while rest:
            group = first_group(game, rest)
            next, rest = played(game, top_card(group)), rest ^ group
            if (self.bound(&next, target) >= target) == reach:
                found |= group
        return found

    cdef Cards only_idea(self, const Game* game) except? 0:
        """The one group of cards that wins for whoever is in turn, if a beginner misses it."""
        cdef bint is_his = game.turn == game.soloist
        cdef int natural = beginners_card(game)
        cdef Cards group, rest = legal_moves(game), found = 0
        cdef Game next = played(game, natural)
        if first_group(game, rest) == rest or self.is_settled(game):
            return 0
        if (self.bound(game, self.target) >= self.target) != is_his:
            return 0
        if (self.bound(&next, self.target) >= self.target) == is_his:
            return 0
        while rest:
            group = first_group(game, rest)
            next, rest = played(game, top_card(group)), rest ^ group
            if group & only(natural) or (self.bound(&next, self.target) >= self.target) != is_his:
                continue
            if found:
                return 0
            found = group
        return found

    cdef bytes idle_trick(self, Game* now, Cards answer):
        """Plays a master and two natural cards before the current trick, if `answer` survives."""
        cdef bytes table = cards_on_table(now)
        cdef Game game, at_lead = now[0]
        cdef int card, turn
        at_lead.turn, at_lead.trick = after(now.turn, SEATS - len(table)), 0
        at_lead.led = 0
        for turn, card in enumerate(table):
            at_lead.hands[after(at_lead.turn, turn)] |= only(card)
        cdef Cards leads = masters(&at_lead) & ~now.trick & ~answer
        while leads:
            game, cards = played(&at_lead, top_card(leads)), bytearray([top_card(leads)])
            while game.trick:
                cards.append(careful_players_card(&game))
                play_card(&game, cards[len(cards) - 1])
            leads &= leads - 1
            if game.previous_trick & (now.trick | answer):
                continue
            for card in table:
                play_card(&game, card)
            if self.only_idea(&game) & answer:
                now[0] = game
                return bytes(cards)
        return b""

    cdef list best_cards(self, const Game* game, int value):
        """The lowest card of each best group: a careful player's first, and then the cheapest."""
        cdef bint is_his = game.turn == game.soloist
        cdef Cards group, rest = legal_moves(game)
        cdef int top, natural = careful_players_card(game)
        if first_group(game, rest) != rest:
            rest = self.cards_that_reach(game, value if is_his else value + 1, is_his)
        ranked = []
        while rest:
            group = first_group(game, rest)
            top, rest = top_card(group), rest ^ group
            is_other = not group & only(natural)
            ranked.append((is_other, game.rules.points[top], -rank_of(top), lowest_card(group)))
        return [card for _, _, _, card in sorted(ranked)]

    cdef int defence(self, const Game* game, int value) except -1:
        """Of the opponents' best cards, the one that leaves us the most ways to go wrong."""
        cdef Game next
        cdef int ways, most = -1, best = 0
        cards = self.best_cards(game, value)
        for card in cards:
            next = played(game, card)
            ways = self.ways_to_go_wrong(&next, value) if len(cards) > 1 else 0
            if ways > most:
                best, most = card, ways
        return best

    cdef int ways_to_go_wrong(self, const Game* game, int value) except -1:
        """How many distinct cards fail at our next real choice, against the most testing play."""
        cdef Cards wrong, legal = legal_moves(game)
        cdef Game next
        cdef int ways = 0
        if self.is_settled(game):
            return 0
        if self.is_our_turn(game) and first_group(game, legal) != legal:
            wrong = self.cards_that_reach(game, self.target, not self.is_soloist)
            while wrong:
                wrong, ways = wrong ^ first_group(game, wrong), ways + 1
            return ways
        for card in self.best_cards(game, value):
            next = played(game, card)
            ways = max(ways, self.ways_to_go_wrong(&next, value))
        return ways

    cdef object card_values(self, const Game* game, int guess):
        """The soloist's final points after each legal card, by its place in the pack."""
        cdef int his = game.soloist, taken = game.soloist_points, most = taken + points_left(game)
        hands = game.hands[his], game.hands[after(his, 1)], game.hands[after(his, 2)]
        table = (*cards_on_table(game), -1, -1, -1)[:SEATS]
        rest = 0, game.rules.last_trick, taken, most, taken, most, guess, held(game)
        values, query = array("h", bytes(2 * PACK)), (*hands, leader_of(game), *table, *rest)
        self.searcher.solve(self.points, array("q", query), EXACT, True, values)
        return values

    cdef int natural_card(self, const Game* game, bytes like, int* value) except -1:
        """The card that a person would choose. `value` is the last value seen, as a guess."""
        cdef Cards rest = legal_moves(game)
        cdef bint is_his = game.turn == game.soloist, is_ours = self.is_our_turn(game)
        cdef Choice one, soundest, simplest = None
        if first_group(game, rest) == rest:
            return one_of(game, rest)
        values, choices = self.card_values(game, value[0]), []
        while rest:
            one = choice_of(game, first_group(game, rest), like, values)
            choices.append(one)
            rest ^= one.group
        soundest = min(choices, key=Choice.soundness)
        value[0] = soundest.value
        winning = [one for one in choices if (one.value >= self.target) == is_his]
        if winning:
            if self.is_settled(game) and soundest.oddness != STRANGE:
                return soundest.card
            for one in winning:
                if drops_ace(game, one.card):
                    return one.card
            simplest = min(winning, key=Choice.simplicity)
            return simplest.card
        for one in choices:
            if like and is_ours and not game.trick and one.group & only(like[0] & 63):
                return one.card if one.score + WORTH_A_TRY >= soundest.score else soundest.card
        if like or is_ours or [one.score for one in choices].count(soundest.score) == 1:
            return soundest.card
        # Defend as the trainer does, so that the explanation describes what the learner has seen.
        cdef Cards testing = only(self.defence(game, soundest.value))
        for one in choices:
            if one.group & testing and one.oddness <= soundest.oddness:
                return one.card
        return soundest.card


cdef class Choice:
    """A group of cards that play alike, and what a person thinks of it."""

    cdef Cards group
    cdef int card
    cdef int value
    cdef int score  # The value, signed so that whoever plays the card prefers more.
    cdef int oddness
    cdef tuple tie_break

    def soundness(self):
        return -self.score, self.oddness, self.tie_break

    def simplicity(self):
        return self.oddness, -self.score, self.tie_break


cdef Choice choice_of(const Game* game, Cards group, bytes like, values):
    cdef Choice one = Choice.__new__(Choice)
    cdef int place = 0, card = one_of(game, group)
    cdef bint is_cashed = not game.trick and masters(game) & only(card)
    cdef Cards alike = game.hands[game.turn] & suit_of(card) if is_cashed else group
    one.group, one.card, one.value = group, card, values[place_of(card)]
    one.score = one.value if game.turn == game.soloist else -one.value
    one.oddness = oddness(game, lowest_card(group))
    while place < len(like) and not alike & only(like[place] & 63):
        place += 1
    is_other = not group & only(careful_players_card(game))
    if is_cashed:
        one.tie_break = place, is_other, 0, rank_of(card) - RANKS
    else:
        one.tie_break = place, is_other, game.rules.points[card], -rank_of(card)
    return one


cdef inline int one_of(const Game* game, Cards group) noexcept:
    """Of cards that play alike, a player leads the highest master, and otherwise plays low."""
    return top_card(group) if not game.trick and masters(game) & group else lowest_card(group)
