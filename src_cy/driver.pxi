# Finds exact merits by repeated zero-window searches, as in MTD(f), for many positions in turn.
#
# A merit is the soloist's final points, or one step beyond them for a cappotto.

from libc.stdint cimport int16_t, int64_t, uint64_t
from libc.string cimport memset

from bits cimport Cards, count, only, suit_of, top_card
from features cimport SUIT_ROWS, SuitFeatures, Vector, Weights, features_of, suit_rows
from board cimport SOLOIST, Worth
from move_ordering cimport representatives
from suit_cache cimport forget_suit
from transposition cimport clear_table


cpdef enum:
    ALLIES_CAPPOTTO = -1
    NO_MERIT = -2  # This stands for no guess, or for the merit of a card not asked about.
    A_POINT = 256  # An estimate counts one point as this many units.


cpdef enum:
    # A query asks for one of these two kinds of answer.
    EXACT = 0  # The exact merit. The query's `target` is only a first guess.
    BOUND = 1  # A lower bound that reaches `target`, or an upper bound that misses it.


cdef enum:
    USUAL_TOTAL = 35  # The estimate was fitted on games with this total of points.
    MOST_MERIT = 4000
    # With fewer tricks than this, clearing the history takes as long as solving the position.
    TRICKS_WORTH_A_NEW_HISTORY = 8
    # With more tricks than this, the previous layout's table entries cost more time than they save.
    TRICKS_WORTH_AN_OLD_TABLE = 9
    # The searches of an exchange share one history until they have played this many cards.
    NODES_FOR_A_HISTORY = 2000


cdef struct Query:
    Cardplay play
    int64_t prize
    int64_t taken
    int64_t all_points  # The soloist's total if he takes all that is left.
    int64_t least
    int64_t most
    int64_t target
    Cards cards  # The cards whose merits are wanted. Illegal cards are ignored.


cdef struct Scoring:
    # The points of each card, with the move-ordering weights that were fitted for those points.
    Worth worth
    const Weights* weights


cdef struct Driver:
    Search search
    Scoring points
    Scoring cards  # This scoring gives every card one point, which finds a cappotto.
    const Scoring* in_use
    const int16_t* estimates
    uint64_t history_began  # The count of nodes when an exchange last cleared the history.


cdef int check_query(const Query* query) except -1:
    check_cardplay(&query.play, query.prize)
    if not (
        ALLIES_CAPPOTTO <= query.least <= query.most <= MOST_MERIT
        and 0 <= query.taken <= query.all_points <= MOST_MERIT
    ):
        raise ValueError(f"merits go from {ALLIES_CAPPOTTO} to {MOST_MERIT}, the least first")
    return 0


cdef void forget_suits(Search* search) noexcept nogil:
    cdef int suit
    for suit in range(4):
        forget_suit(&search.suits, suit)


cdef void forget(Search* search) noexcept nogil:
    clear_table(&search.table)
    forget_suits(search)
    memset(&search.order.history, 0, sizeof(search.order.history))


cdef void use_scoring(Driver* driver, const Scoring* scoring) noexcept nogil:
    """Switch the cards' points. Table entries stay valid, as each records the points it used."""
    if driver.in_use != scoring:
        driver.in_use = scoring
        driver.search.board.worth, driver.search.order.weights = scoring.worth, scoring.weights
        forget_suits(&driver.search)


cdef int bound_on(Driver* driver, const Query* query, int64_t target) noexcept nogil:
    """Return a lower bound on the merit that reaches `target`, or an upper bound that does not."""
    cdef const Cardplay* play = &query.play
    cdef int cards
    if target <= query.least:
        return query.least
    if target > query.most:
        return query.most
    if query.taken < target <= query.all_points:
        use_scoring(driver, &driver.points)
        return query.taken + search_root(&driver.search, play, query.prize, target - query.taken)
    use_scoring(driver, &driver.cards)
    if target <= query.taken:
        return query.taken if search_root(&driver.search, play, 0, 1) else ALLIES_CAPPOTTO
    cards = count(play.hands[0] | play.hands[1] | play.hands[2]) + turn_of(play)
    return query.most if search_root(&driver.search, play, 0, cards) == cards else query.all_points


cdef int estimate(Driver* driver, const Cardplay* play) noexcept nogil:
    """Estimate a full deal's value by adding a fitted weight for each feature of each suit."""
    cdef const Vector* rows[SUIT_ROWS]
    cdef Root root
    cdef SuitFeatures features
    cdef int suit, i, total = 0
    use_scoring(driver, &driver.points)
    set_up_root(&root, &driver.search, play, 0, 0)
    for suit in range(4):
        features = root_features(&root, suit)
        suit_rows(rows, driver.points.weights, &features)
        for i in range(SUIT_ROWS):
            total += driver.estimates[rows[i] - <const Vector*>driver.points.weights]
    return total


cdef inline bint is_usual_deal(const Query* query) noexcept nogil:
    cdef int cards = count(query.play.hands[0] | query.play.hands[1] | query.play.hands[2])
    return query.all_points == USUAL_TOTAL and cards > 3 * (MOST_TRICKS - 1)


cdef int first_guess(Driver* driver, const Query* query) noexcept nogil:
    """Guess a merit from the estimate, the prize and the lead, by a fit to 1,240 solved deals.

    The guess is a point high on purpose: a target is cheaper to refute than to prove.
    """
    cdef double guess = 1.13 * estimate(driver, &query.play) / <int>A_POINT + 0.3 * query.prize
    return max(<int>(guess + (0.5 if query.play.leader == SOLOIST else -1.3)), 0)


cdef int merit_of(Driver* driver, const Query* query, int guess) noexcept nogil:
    """Find the exact merit by growing steps from `guess`, or by bisection if there is no guess."""
    cdef int least = query.least, most = query.most, step = 0, bound, middle
    if guess == NO_MERIT and is_usual_deal(query):
        guess = first_guess(driver, query)
    cdef int target = (least + most + 1) >> 1 if guess == NO_MERIT else guess
    while least < most and not driver.search.stopped:
        target = min(max(target, least + 1), most)
        bound = bound_on(driver, query, target)
        if bound >= target:
            least, target = bound, bound + 1 + step // 2
        else:
            most, target = bound, bound - max(step - 1, 0) // 2
        step += 1
        middle = (least + most + 1) >> 1
        if guess == NO_MERIT:
            target = middle
        else:
            target = min(target, middle) if bound == least else max(target, middle)
    return least


cdef int solve_query(Driver* driver, const Query* query, int ask, int guess) noexcept nogil:
    if ask == EXACT:
        return merit_of(driver, query, guess)
    return bound_on(driver, query, query.target)


cdef inline int place_of(int card) noexcept nogil:
    """Return a card's index in the pack, from 0 to 39."""
    return card - 6 * (card >> 4)


cdef Cards wanted_cards(const Query* query) noexcept nogil:
    cdef const Cardplay* play = &query.play
    cdef int turn = turn_of(play)
    cdef Cards hand = play.hands[(play.leader + turn) % 3]
    cdef Cards follows = hand & suit_of(play.played[0]) if turn else 0
    return (follows if follows else hand) & query.cards


cdef inline Query after(const Query* query, int card) noexcept nogil:
    cdef Query child = query[0]
    cdef int turn = turn_of(&query.play)
    child.play.hands[(query.play.leader + turn) % 3] ^= only(card)
    child.play.played[turn] = card
    return child


cdef int solve_cards(
    Driver* driver, const Query* query, int ask, int guess, int16_t* merits
) noexcept nogil:
    """Write a merit for each of the 40 cards, and return one as a guess for a similar position."""
    cdef Cards hands[3]
    cdef Cards wanted = wanted_cards(query), rest, searched
    cdef Query child
    cdef int card, merit = guess
    for card in range(40):
        merits[card] = NO_MERIT
    use_scoring(driver, &driver.points)
    hands_at_lead(hands, &query.play)
    searched = rest = representatives(&driver.search.board, hands[0] | hands[1] | hands[2], wanted)
    while rest:
        card, rest = top_card(rest), rest & (rest - 1)
        child = after(query, card)
        merit = merits[place_of(card)] = solve_query(driver, &child, ask, merit)
    # A card that was not searched is equivalent to the card above it, and takes its merit.
    while wanted:
        card, wanted = top_card(wanted), wanted & (wanted - 1)
        if searched & only(card):
            merit = merits[place_of(card)]
        merits[place_of(card)] = merit
    return merit


cdef inline bint share_a_hand(const Query* one, const Query* other) noexcept nogil:
    return (
        one.play.hands[0] == other.play.hands[0]
        or one.play.hands[1] == other.play.hands[1]
        or one.play.hands[2] == other.play.hands[2]
    )


cdef void clear_stale(Search* search, const Query* query, const Query* previous) noexcept nogil:
    """Clear table entries and history that would slow this query. A first query keeps the table."""
    cdef int tricks = count(query.play.hands[1])
    cdef bint is_new_deal = previous != NULL and not share_a_hand(query, previous)
    if is_new_deal or (previous != NULL and tricks > TRICKS_WORTH_AN_OLD_TABLE):
        clear_table(&search.table)
    if tricks >= TRICKS_WORTH_A_NEW_HISTORY:
        memset(search.order.history.in_context, 0, sizeof(search.order.history.in_context))
        if previous != NULL:
            memset(search.order.history.anywhere, 0, sizeof(search.order.history.anywhere))


cdef void solve_all(
    Driver* driver, const Query* queries, Py_ssize_t size, int ask, bint by_card, int16_t* merits
) noexcept nogil:
    """Solve each query in turn. If two neighbours share a hand, one's merit is the next's guess."""
    cdef const Query* query
    cdef Py_ssize_t i
    cdef int guess = NO_MERIT
    for i in range(size):
        query = queries + i
        clear_stale(&driver.search, query, query - 1 if i else NULL)
        if is_usual_deal(query) or (i and not share_a_hand(query, query - 1)):
            guess = NO_MERIT
        if query.target != NO_MERIT:
            guess = min(max(query.target, ALLIES_CAPPOTTO), MOST_MERIT)
        if by_card:
            guess = solve_cards(driver, query, ask, guess, merits + 40 * i)
        else:
            guess = merits[i] = solve_query(driver, query, ask, guess)
        if driver.search.stopped:
            return


cdef Py_ssize_t refute_all(
    Driver* driver, const Query* queries, Py_ssize_t size, uint64_t budget, int* bound
) noexcept nogil:
    """Return how many of the first queries miss their targets, and the next one's `bound`."""
    cdef Search* search = &driver.search
    cdef Py_ssize_t i
    for i in range(size):
        if search.nodes >= driver.history_began + NODES_FOR_A_HISTORY:
            memset(search.order.history.in_context, 0, sizeof(search.order.history.in_context))
            driver.history_began = search.nodes
        allow_nodes(search, budget if queries[i].play.spare else 0)
        bound[0] = bound_on(driver, queries + i, queries[i].target)
        if search.stopped or bound[0] >= queries[i].target:
            return i
    return size
