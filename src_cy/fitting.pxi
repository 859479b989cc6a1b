# Lists the rows of weights that a position uses, so that tools/search_weights can fit them.

from bits cimport Cards, suit_of, top_card
from features cimport (
    CARD_ROWS, SUIT_ROWS, TURN_ROWS, SuitFeatures, RoleWeights, Vector, Weights, card_rows,
    features_of, outlook_row, role_of, suit_rows, turn_rows
)
from board cimport Board, legal_cards
from move_ordering cimport representatives
from suit_cache cimport Suit


cdef list numbered(const Weights* weights, const Vector** rows, int number):
    return [rows[i] - <const Vector*>weights for i in range(number)]


cdef SuitFeatures root_features(const Root* root, int suit) noexcept nogil:
    cdef Cards live = root.lead.goal.live & suit_of(16 * suit)
    return features_of(&root.at_lead, live, 16 * suit, root.lead.suits[suit].winners)


cdef list shared_rows(const Search* search, const Root* root, const RoleWeights* role):
    cdef const Weights* weights = search.order.weights
    cdef const Suit* led = root.lead.suits[root.trick.best >> 4]
    cdef const Vector* rows[SUIT_ROWS]
    cdef SuitFeatures features
    turn_rows(
        rows, role, &search.board, &root.lead.goal, &root.trick, root.seat,
        led.master if root.turn else 0, led.rounds if root.turn else 0,
    )
    shared = numbered(weights, rows, TURN_ROWS)
    for suit in range(4):
        features = root_features(root, suit)
        suit_rows(rows, weights, &features)
        shared += numbered(weights, rows, SUIT_ROWS)
    return shared


cdef list own_rows(
    const Search* search, const Root* root, const RoleWeights* role, int card
):
    cdef const Weights* weights = search.order.weights
    cdef const Goal* goal = &root.lead.goal
    cdef const Vector* rows[CARD_ROWS + 1]
    cdef SuitFeatures features = root_features(root, card >> 4)
    card_rows(rows, weights, &root.at_lead, &features, goal.live & suit_of(card), card)
    if root.turn:
        rows[CARD_ROWS] = outlook_row(
            role, &search.board, goal, &root.trick, root.turn, root.seat, card
        )
    return numbered(weights, rows, CARD_ROWS + (root.turn > 0))


cdef tuple rows_for(const Search* search, const Root* root):
    cdef const Board* board = &search.board
    cdef int seat = root.seat, role = role_of(board, &root.trick, root.turn, seat)
    cdef const RoleWeights* weights = &search.order.weights.role[seat][role]
    cdef const Vector* output = &weights.output
    cdef Cards cards = legal_cards(board, &root.trick, seat)
    if not 0 < root.lead.goal.target <= root.lead.goal.left:
        raise ValueError("a target that needs no search has no features")
    cards = representatives(board, root.lead.goal.live, cards)
    own = {}
    while cards:
        own[top_card(cards)] = own_rows(search, root, weights, top_card(cards))
        cards &= cards - 1
    shared = shared_rows(search, root, weights)
    return numbered(search.order.weights, &output, 1)[0], shared, own
