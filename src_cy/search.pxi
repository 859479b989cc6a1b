# Zero-window, fail-soft alpha-beta.

cdef struct Search:
    Layout layout
    Table table
    Proof proof
    uint64_t nodes
    uint64_t next_look
    uint64_t last_node
    bint stopped
    void* owner
    int hint
    Order order
    Suits suits


cdef uint16_t new_suit(Search* search, Cards live, int suit) noexcept nogil:
    cdef Suits* suits = &search.suits
    suits.size[suit] += 1
    study_suit(
        &suits.known[suit][suits.size[suit]], &search.order.weights, &search.layout,
        live & suit_of(16 * suit), 16 * suit,
    )
    return suits.size[suit]


cdef inline void find_suits(Search* search, Lead* lead) noexcept nogil:
    cdef uint16_t* place
    cdef int suit
    for suit in range(4):
        place = &search.suits.place[suit][(lead.goal.live >> 16 * suit) & 0x3ff]
        if not place[0]:
            place[0] = new_suit(search, lead.goal.live, suit)
        lead.suits[suit] = &search.suits.known[suit][place[0]]


cdef int from_lead(Search* search, int leader, int tricks, int target, int left) noexcept nogil:
    cdef Layout* layout = &search.layout
    cdef Lead lead
    cdef Trick trick = Trick(0, 0, 0, 0, 0)
    cdef Key key
    cdef int bound, i
    cdef int[3] hint = [63, -OPT[1], 63]
    STAT[16 + tricks] += 1
    if tricks == 1 and not layout.shape & 0xf000f000f000f000ULL:
        for i in range(3):
            add_card(&trick, &layout.worth, leader, top_card(layout.hands[leader]))
            leader = next_seat(leader)
        search.proof.ranked = won_by_rank(&trick)
        search.proof.counted = trick.cards | only(PRIZE)
        return left if trick.winner == SOLOIST else 0
    if tricks == 0:
        search.proof.ranked = 0
        search.proof.counted = only(PRIZE)
        return left if leader == SOLOIST else 0
    lead.goal = Goal(leader, tricks, target, left, in_hands(layout))
    find_suits(search, &lead)
    bound = sure_points(layout, &lead.goal, lead.suits, &search.proof)
    if bound:
        return bound if leader == SOLOIST else left - bound
    make_key(&key, layout, &lead.goal)
    bound = look_up(&search.table, &key, layout, &lead.goal, &search.proof, hint)
    if bound != MISS:
        return bound
    if search.nodes >= search.next_look:
        look_around(search)
    find_context(&lead)
    STAT[32 + tricks] += 1
    bound = try_cards(search, &lead, &trick, 0, leader, hint)
    if not search.stopped:
        store(&search.table, &key, layout, &lead.goal, &search.proof, bound, hint[2])
    return bound


cdef int from_second(Search* search, const Lead* lead, const Trick* trick, int seat) noexcept nogil:
    return try_cards(search, lead, trick, 1, seat, NULL)


cdef int from_third(Search* search, const Lead* lead, const Trick* trick, int seat) noexcept nogil:
    return try_cards(search, lead, trick, 2, seat, NULL)


cdef inline int after_trick(Search* search, const Goal* goal, const Trick* trick) noexcept nogil:
    cdef Proof* proof = &search.proof
    cdef int won = trick.points if trick.winner == SOLOIST else 0
    cdef int target = goal.target - won, left = goal.left - trick.points, bound
    if target <= 0 or target > left:
        proof.ranked = proof.counted = 0
        bound = 0 if target <= 0 else left
    else:
        bound = from_lead(search, trick.winner, goal.tricks - 1, target, left)
    proof.ranked |= won_by_rank(trick)
    proof.takes_trick = (trick.winner == SOLOIST) == (bound >= target)
    proof.counted |= trick.cards if proof.takes_trick else 0
    return won + bound


cdef inline int after_card(Search* search, const Lead* lead, const Trick* before, int turn, int seat, int card) noexcept nogil:
    cdef Layout* layout = &search.layout
    cdef Cards hand = layout.hands[seat]
    cdef uint64_t shape = layout.shape
    cdef int prize = layout.prize, bound
    cdef Cards discarded = remove_card(layout, seat, card)
    cdef Trick trick = before[0]
    add_card(&trick, &layout.worth, seat, card)
    search.nodes += 1
    if turn == 0:
        bound = from_second(search, lead, &trick, next_seat(seat))
    elif turn == 1:
        bound = from_third(search, lead, &trick, next_seat(seat))
    else:
        bound = after_trick(search, &lead.goal, &trick)
    search.proof.counted |= discarded if search.proof.counted & only(PRIZE) else 0
    layout.hands[seat], layout.shape, layout.prize = hand, shape, prize
    return bound


cdef inline int try_cards(Search* search, const Lead* lead, const Trick* trick, int turn, int seat, int* hint) noexcept nogil:
    cdef Layout* layout = &search.layout
    cdef const Goal* goal = &lead.goal
    cdef Proof* proof = &search.proof
    cdef Cards hand = layout.hands[seat]
    cdef Cards follows = hand & trick.suit
    cdef Cards untried = follows if follows else hand
    cdef int role = turn if follows or turn == 0 else turn + 2
    cdef Moves moves
    cdef Proof whole = Proof(0, 0, True)
    cdef int card, bound, margin, least = 9999, other, richer, m, i, fails = 0
    cdef int[16] failed
    cdef int* history = search.order.history[seat][role]
    cdef Cards alike, run, top, equal, rest, y, x, pair
    if turn and not untried & (untried - 1):
        return after_card(search, lead, trick, turn, seat, top_card(untried))
    cdef Cards cards = distinct(layout, goal.live, untried)
    score_cards(&moves, &search.order, layout, lead, trick, turn, seat, role, cards)
    if turn == 0 and hint[0] != 63:
        card = top_card(scatter(only(hint[0]), hand))
        for i in range(moves.size):
            if moves.scored[i] & 63 == card:
                moves.scored[i] += 64 * OPT[8]
    while untried:
        card = pick_card(&moves) if moves.size else top_card(untried)
        x = only(card)
        if not untried & x:
            continue
        bound = after_card(search, lead, trick, turn, seat, card)
        margin = goal.target - 1 - bound if seat == SOLOIST else bound - goal.target
        if margin < 0 or search.stopped:
            if turn == 0:
                hint[2] = count(hand & (x - 1))
            STAT[6] += 1
            if fails:
                STAT[7] += 1
                history[card] += (OPT[9] - history[card]) * goal.tricks >> OPT[6]
                for i in range(fails):
                    history[failed[i]] += (-OPT[9] - history[failed[i]]) * goal.tricks >> OPT[6]
            return bound
        failed[fails] = card
        fails += 1
        untried ^= x
        least = min(least, margin)
        whole.ranked |= proof.ranked
        whole.counted |= proof.counted
        whole.takes_trick &= proof.takes_trick
        alike = untried & suit_of(card)
        if not alike:
            continue
        top = down_to(proof.ranked)
        run = run_of(card, hand, goal.live ^ hand)
        alike &= run if x & top else run | ~top
        while alike:
            other = top_card(alike)
            y = only(other)
            alike ^= y
            richer = layout.worth.of[other] - layout.worth.of[card]
            if richer > 0:
                m = margin + richer * (proof.takes_trick - ((proof.counted & y) != 0))
            else:
                m = margin + richer * ((proof.counted & x) != 0)
            if m >= 0:
                untried ^= y
                least = min(least, m)
                pair = x | y
                whole.ranked |= pair if pair & top else 0
                whole.counted |= (y if proof.counted & x else 0) | (x if proof.counted & y else 0)
    proof[0] = whole
    return goal.target - 1 - least if seat == SOLOIST else goal.target + least
