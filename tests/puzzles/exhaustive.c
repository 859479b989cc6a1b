/* A claim proved by trying every legal card. It shares no code and no pruning with the engine.
 * A card is 10 * suit + rank, and of two cards in a suit the smaller number wins. */

#include <stdint.h>
#include <string.h>

typedef uint64_t Cards;
#define ONLY(card) ((Cards)1 << (card))
#define SLOT_BITS 22

typedef struct {
    int points[40], soloist, prize, target, for_soloist, last_trick;
    Cards takes, wins;
} Claim;

typedef struct {
    Cards hands[3];
    int leader, table[3], played, taken, left, happened;
} State;

/* The result for each position at a lead that was met under the current claim. */
static struct { uint64_t key; uint32_t claim, result; } known[1 << SLOT_BITS];
static uint32_t claims;

static Cards legal(const State *now) {
    Cards hand = now->hands[(now->leader + now->played) % 3];
    Cards follows = now->played ? hand & (Cards)0x3ff << now->table[0] / 10 * 10 : 0;
    return follows ? follows : hand;
}

static State after(const Claim *claim, State now, int card) {
    now.hands[(now.leader + now.played) % 3] ^= ONLY(card);
    now.table[now.played++] = card;
    if (now.played < 3) return now;
    int best = 0, is_last = !now.hands[0], points = is_last ? claim->prize : 0;
    Cards trick = 0;
    for (int turn = 0; turn < 3; turn++) {
        card = now.table[turn];
        if (card / 10 == now.table[0] / 10 && card < now.table[best]) best = turn;
        points += claim->points[card];
        trick |= ONLY(card);
    }
    now.leader = (now.leader + best) % 3, now.played = 0, now.left -= points;
    if (now.leader == claim->soloist) now.taken += points;
    if ((now.leader == claim->soloist) == claim->for_soloist)
        now.happened |= trick & claim->takes || ONLY(now.table[best]) & claim->wins
                        || (is_last && claim->last_trick);
    return now;
}

static int succeeds(const Claim *claim, State now);

static int tries_every_card(const Claim *claim, const State *now) {
    int is_ours = ((now->leader + now->played) % 3 == claim->soloist) == claim->for_soloist;
    for (Cards cards = legal(now); cards; cards &= cards - 1)
        if (succeeds(claim, after(claim, *now, __builtin_ctzll(cards))) == is_ours) return is_ours;
    return !is_ours;
}

static int succeeds(const Claim *claim, State now) {
    if (now.played) return tries_every_card(claim, &now);
    /* Two things that no later card can change: a target that is settled, and a missed event. */
    Cards held = now.hands[0] | now.hands[1] | now.hands[2];
    int is_made = now.taken >= claim->target;
    if (is_made || now.taken + now.left < claim->target) {
        if (is_made != claim->for_soloist) return 0;
        if (now.happened) return 1;
    }
    if (!now.happened && !(held & (claim->takes | claim->wins)) && !(held && claim->last_trick))
        return 0;
    uint64_t score = is_made ? claim->target : now.taken;
    uint64_t key = held | (score << 3 | now.leader << 1 | now.happened) << 40;
    uint64_t slot = key * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);
    if (known[slot].claim != claims || known[slot].key != key) {
        int result = tries_every_card(claim, &now);
        known[slot].key = key, known[slot].claim = claims, known[slot].result = result;
    }
    return known[slot].result;
}

/* `cards` are those on the table and then the claim's own. Returns -1 if one is not legal. */
int is_true(const Claim *claim, const Cards *hands, int leader, int taken, int left,
            const int *cards, int count) {
    State now = {.leader = leader, .taken = taken, .left = left};
    memcpy(now.hands, hands, sizeof(now.hands));
    for (int at = 0; at < count; at++) {
        if (!(legal(&now) & ONLY(cards[at]))) return -1;
        now = after(claim, now, cards[at]);
    }
    claims++;
    return succeeds(claim, now);
}
