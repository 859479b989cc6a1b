"""A whole game by random legal moves, under every rule set."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.game import (
    BRITANNICA,
    PACK,
    TERZIGLIO,
    Bid,
    Card,
    Deal,
    GameState,
    Hand,
    IllegalError,
    InputError,
    Record,
    Seat,
    Stage,
    play_deal,
)
from tests.strategies import any_rules, club_rules

DEAL = Deal.parse("3AKJ764.2K5..A6 2Q.3AQJ76.4.3K7 5..32AKQJ7.2QJ5")
GAMES = given(any_rules | club_rules(), st.randoms(use_true_random=True))
FEW = settings(max_examples=40, deadline=None)


def random_game(rules, rng):
    """Every state of a game. Some deals give one seat the top ranks, for the rarer calls."""
    cards = rng.sample(PACK, len(PACK))
    stacked, seat = rng.choice([0, 0, 1, 2, 3]), rng.randrange(3)
    cards.sort(key=lambda card: card.rank >= stacked)
    hands = [Hand(cards[at : at + 12]) for at in (0, 12, 24)]
    states = [GameState(Deal(tuple(hands[seat:] + hands[:seat])), rules)]
    while (state := states[-1]).to_act:
        # Passing is made likelier, so that every seat and contract has its turn.
        passes = state.stage is Stage.AUCTION and rng.random() < 0.3
        states.append(state.after(Bid.PASS if passes else rng.choice(state.legal_moves)))
    return states


def accepts(state, move):
    try:
        state.after(move)
    except InputError:
        return False
    return True


def played(*moves, rules=BRITANNICA):
    state = GameState(DEAL, rules)
    for move in moves:
        state = state.after(move)
    return state


@FEW
@GAMES
def test_after_accepts_exactly_the_legal_moves(rules, rng):
    for state in random_game(rules, rng):
        legal = state.legal_moves
        assert len(set(legal)) == len(legal)
        assert bool(legal) == bool(state.to_act)
        near = [*{*state.deal.hand(state.soloist), *state.deal.stock, state.call or Card.S3}]
        sets = [Hand(rng.sample(sorted(near), size)) for size in range(6) for _ in range(2)]
        if state.stage in (Stage.PUT_OUT, Stage.TAKE, Stage.DISCARD):
            sets += [Hand(rng.sample(sorted(near), rng.randint(1, 4))) for _ in range(100)]
            sets += [Hand(cards) for n in range(5) for cards in combinations(state.deal.stock, n)]
            sets += [Hand([legal[-1][0]] * len(legal[-1])), *rng.sample(legal, min(len(legal), 30))]
        for move in (*Bid, *PACK, "none", *sets):
            assert accepts(state, move) == (move in legal), (state, move)
        for seat in Seat:
            assert state.seen_by(seat).legal_moves == (legal if seat is state.to_act else ())


def cards_shown(state, seat):
    """The cards that a seat has laid eyes on, worked out here from the written rules."""
    rules, shown = state.rules, {*state.deal.hand(seat), *state.play, state.call}
    if rules.give_shown or seat in (state.soloist, state.deal.holder(state.call)):
        shown.add(state.give)
    if state.contract == "solo":
        sees_stock = rules.stock_shown or seat is state.soloist
    elif state.contract == "chiamo":
        sees_stock = state.call is not None
    else:
        sees_stock = state.put_out is not None
    return shown | {*state.deal.stock} if sees_stock else shown


def with_swap(state, one, other):
    """The same moves with two cards changed over, or None if that game is not legal."""

    def swapped(move):
        if isinstance(move, Hand):
            return Hand(map(swapped, move))
        return {one: other, other: one}.get(move, move)

    twin = GameState(Deal(tuple(map(swapped, state.deal.hands))), state.rules)
    try:
        for move in state.moves:
            twin = twin.after(swapped(move))
    except InputError:
        return None
    return twin


@FEW
@GAMES
def test_an_observation_never_depends_on_what_the_seat_has_not_seen(rules, rng):
    states, compared = random_game(rules, rng), 0
    for state in [*states[:9], *rng.sample(states, 2)]:
        for seat in Seat:
            unseen = sorted(set(PACK) - cards_shown(state, seat))
            secrets = [
                state.give,
                *(state.put_out or ()),
                *(state.discard or ()),
                *state.deal.stock,
            ]
            for one in (card for card in secrets if card in unseen and len(unseen) > 1):
                twin = with_swap(state, one, rng.choice([c for c in unseen if c is not one]))
                # A soloist with all the threes and twos has no call, and everyone notices that.
                if twin and twin.stage is state.stage:
                    assert twin.seen_by(seat) == state.seen_by(seat)
                    compared += 1
    assert compared


@FEW
@GAMES
def test_a_record_reads_back_as_the_same_game(rules, rng):
    *earlier, last = random_game(rules, rng)
    record = Record.parse(str(last.record))
    again = GameState.from_record(record)
    assert record == last.record
    assert again == replace(last, moves=())
    assert again.payments == last.payments
    assert sum(last.payments.values()) == 0
    for state in [*earlier[:9], rng.choice(earlier)]:
        assert Record.parse(str(state.record)) == state.record
        if state.stage not in (Stage.AUCTION, Stage.TAKE):
            assert GameState.from_record(state.record) == replace(state, moves=())
        for seat in Seat if state.position else ():
            assert state.seen_by(seat) == state.record.seen_by(seat)


def test_moves_may_be_typed():
    state = played("Passo", " play ", "none", "S2 d4", ["H4", "D5"], "S3")
    assert state.moves[:4] == (Bid.PASS, Bid.PLAY, "none", Hand([Card.S2, Card.D4]))
    assert (state.soloist, state.play) == (Seat.SECOND, (Card.S3,))


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["solo"], "cannot say solo"),
        (["S3"], "not a bid"),
        (["play", "S2"], "cannot call"),
        (["play", "none", "S3 SA SK SJ S7"], "1 to 4"),
        (["play", "none", "S3", "H4 D5"], "as many cards"),
        (["pass", "pass", "pass", "pass"], "not a move"),
    ],
)
def test_a_refusal_says_why(moves, words):
    state = played(*moves[:-1])
    with pytest.raises(InputError, match=words):
        state.after(moves[-1])


def test_a_move_of_several_cards_is_offered_as_cards_and_sizes():
    state = played("play", "none")
    assert state.seen_by("first").card_choice == (DEAL.hand(Seat.FIRST), 1, 4)
    assert len(state.legal_moves) == 793
    assert state.after("S4 S6").seen_by("first").card_choice == (DEAL.stock, 2, 2)
    assert not state.seen_by("second").card_choice.cards
    assert len(played("solo", "pass", "pass", rules=TERZIGLIO).legal_moves) == 1820


def test_a_passed_out_deal_has_a_record_and_pays_nothing():
    state = played("pass", "pass", "pass")
    assert Record.parse(str(state.record)).is_passed_out
    assert state.payments == dict.fromkeys(Seat, 0)


class LastMove:
    def __init__(self):
        self.seats = set()

    def choose(self, observation):
        self.seats.add(observation.seat)
        return observation.legal_moves[-1]


def test_play_deal_shows_each_player_his_own_seat():
    players = {seat: LastMove() for seat in Seat}
    state = play_deal(Deal.random(Random(1)), players, TERZIGLIO)
    assert (state.contract, len(state.play), state.to_act) == ("solissimo", 36, None)
    assert all(player.seats == {seat} for seat, player in players.items())
    with pytest.raises(IllegalError, match="dealer"):
        play_deal(DEAL, {"first": LastMove(), "second": LastMove()})
