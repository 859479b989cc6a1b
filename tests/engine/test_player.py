"""The compiled player, beside the game's own rules and an exhaustive search."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella import Bot
from calabresella.bot.efforts import Effort
from calabresella.bot.evaluator import evaluate_moves
from calabresella.engine import Layouts, NetworkView, Script, Solver, _player, player
from calabresella.engine.query import bits
from calabresella.game import (
    BRITANNICA,
    TERZIGLIO,
    Card,
    Deal,
    GameState,
    Hand,
    InputError,
    Side,
    Stage,
)
from tests.strategies import any_rules, club_rules

SOLVER = Solver(1, 8)
GAMES = given(any_rules | club_rules(), st.randoms(use_true_random=True))


def random_states(rules, rng):
    state = GameState(Deal.random(rng), rules)
    while state.to_act:
        yield state
        state = state.after(rng.choice(state.legal_moves))


def view_of(state):
    return NetworkView(state.seen_by(state.to_act))


def networks_move(state):
    """Its best card at each step, as the compiled play-out chooses."""
    view, picked = view_of(state), []
    while scores := view.scores(picked):
        distinct = [move for move in scores if view.lowest_alike(move) is move]
        picked.append(max(distinct, key=scores.get))
        if state.stage not in (Stage.PUT_OUT, Stage.TAKE, Stage.DISCARD):
            return picked[0]
    return Hand(card for card in picked if isinstance(card, Card))


def true_layout(state):
    if state.position:
        return (*map(bits, state.position.hands), bits(state.record.discarded))
    return (*map(bits, state.deal.hands), bits(state.deal.stock))


def late_states(rules, tricks_left, count):
    for seed in range(count):
        states = random_states(rules, Random(seed))
        late = [one for one in states if one.position and one.position.tricks_left == tricks_left]
        yield from late[seed % 3 :][:1]


@settings(max_examples=40)
@GAMES
def test_the_network_scores_exactly_the_legal_moves(rules, rng):
    for state in random_states(rules, rng):
        seen, scored = state.seen_by(state.to_act), set(view_of(state).scores())
        is_several = state.stage in (Stage.PUT_OUT, Stage.TAKE, Stage.DISCARD)
        assert scored == set(seen.card_choice.cards if is_several else seen.legal_moves)


@settings(max_examples=60)
@GAMES
def test_a_play_out_ends_as_the_game_does_when_each_seat_sees_only_its_own(rules, rng):
    """Here each move is made from an observation, so a play-out that peeked would differ."""
    rules = replace(rules, give_shown=True) if rng.random() < 0.5 else rules
    states = [*random_states(rules, rng)]
    # A third player does not see the give, and his play-outs have to guess it.
    starts = [s for s in states if s.position and (rules.give_shown or not s.give)]
    state = rng.choice(starts) if starts and rng.random() < 0.5 else rng.choice(states[:2])
    if state.stage not in (Stage.AUCTION, Stage.CALL, Stage.PLAY):
        state = states[0]
    (ends,) = view_of(state).play_out([Script(())], [true_layout(state)], SOLVER)
    while state.to_act:
        state = state.after(networks_move(state))
    result = state.result
    expected = (state.soloist.place, result.points, result.payment) if result else (-1, 0, 0)
    assert (ends.soloists[0], ends.points[0], ends.payments[0]) == expected


@settings(max_examples=25)
@GAMES
def test_every_drawn_layout_fits_and_the_true_one_is_never_ruled_out(rules, rng):
    for state in islice(random_states(rules, rng), rng.randrange(4), None, 4):
        view = view_of(state)
        layouts = Layouts(view.observation)
        drawn = view.draw(layouts, 1, range(4), SOLVER)
        if layouts.count < 2000:
            assert set(drawn) <= set(layouts.all())
        assert {tuple(map(int.bit_count, one)) for one in drawn} == {
            tuple(map(int.bit_count, layouts.numbered(0)))
        }
        if state.position:
            assert view.likelihoods(layouts, [true_layout(state)])[0] > 0


def test_layouts_are_drawn_about_as_often_as_they_are_likely():
    state = next(s for s in late_states(BRITANNICA, 3, 9) if s.to_act is s.soloist)
    view = view_of(state)
    layouts = Layouts(view.observation)
    every, drawn = list(layouts.all()), Counter(view.draw(layouts, 1, range(4000), SOLVER))
    chances = view.likelihoods(layouts, every)
    assert sum(chances) == pytest.approx(1)
    assert [drawn[one] / 4000 for one in every] == pytest.approx(chances, abs=0.1)


def test_draws_and_play_outs_are_the_same_on_any_number_of_threads():
    view = view_of(GameState(Deal.random(1), TERZIGLIO))
    layouts, script = Layouts(view.observation), [Script(())]
    drawn = view.draw(layouts, 5, range(200), SOLVER)
    assert view.draw(layouts, 5, range(100, 200), Solver(3, 16)) == drawn[100:]
    assert view.play_out(script, drawn, Solver(3, 16)) == view.play_out(script, drawn, SOLVER)


@pytest.mark.parametrize("instructions", range(_player.BEST_INSTRUCTIONS))
def test_every_set_of_instructions_gives_the_same_scores(instructions, monkeypatch):
    states = list(random_states(BRITANNICA, Random(2)))
    fastest = [view_of(state).scores() for state in states]
    monkeypatch.setattr(_player, "BEST_INSTRUCTIONS", instructions)
    monkeypatch.setattr(player, "_network", player._network.__wrapped__)
    assert [view_of(state).scores() for state in states] == fastest


def sure_points(seat, positions):
    """By exhaustive search: what the seat's side makes sure of with one plan for all positions."""
    first = positions[0]
    if first.is_over:
        his = first.side(seat) is Side.SOLOIST
        return min(one.taken if his else true_total(one) - one.taken for one in positions)
    cards = {card for one in positions for card in one.legal_cards}
    after = [[one.play(card) for one in positions if card in one.legal_cards] for card in cards]
    return (max if first.to_play is seat else min)(sure_points(seat, each) for each in after)


def true_total(position):
    rules = position.rules
    return rules.total - (0 if rules.discard_counts else position.discard_points)


@pytest.mark.parametrize(
    "changes", [{}, {"discard_counts": False}, {"discard_to_soloist": True}], ids=str
)
@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO], ids=lambda rules: rules.name)
def test_a_safe_card_is_one_that_an_exhaustive_search_finds_safe(rules, changes):
    rules, tried = replace(rules, give_shown=True, **changes), Counter()
    for state in [*late_states(rules, 3, 9), *late_states(rules, 2, 9)]:
        view, seat = view_of(state), state.to_act
        layouts = Layouts(view.observation)
        if layouts.count > 100:
            continue
        positions = [*map(layouts.position, layouts.all())]
        for card in state.legal_moves:
            sure = sure_points(seat, [one.play(card) for one in positions])
            assert view.safe_cards(layouts, [card], sure, 10**7) == (card,)
            assert view.safe_cards(layouts, [card], sure + 1, 10**7) == ()
            tried[view.observation.side] += 1
    assert tried.keys() == set(Side)


def test_a_proof_that_runs_out_of_nodes_claims_nothing():
    state = next(late_states(BRITANNICA, 4, 1))
    view, cards = view_of(state), state.legal_moves
    layouts = Layouts(view.observation)
    most = max(points for points in range(36) if view.safe_cards(layouts, cards, points, 10**7))
    assert view.safe_cards(layouts, cards, most + 1, 3) == ()


def test_an_observation_that_cannot_happen_is_refused_or_gets_a_legal_move():
    """Each has one or two fields of another moment's observation. Such ones could crash."""
    rng, refused = Random(1), 0
    games = [[*random_states(rules, rng)] for rules in (BRITANNICA, TERZIGLIO) * 4]
    seen = [state.seen_by(state.to_act) for game in games for state in (*game[:9], game[-9])]
    keys = ["stage", "dealt", "bids", "contract", "call", "supplier", "give", "stock", "put_out"]
    keys += ["take", "discard", "play", "soloist", "rules"]
    for _ in range(600):
        other = rng.choice(seen)
        changed = {key: getattr(other, key) for key in rng.sample(keys, rng.choice([1, 2]))}
        odd = replace(rng.choice(seen), **changed)
        try:
            assert Bot(strength="club").choose(odd) in odd.legal_moves
            found = evaluate_moves(odd, Effort(samples=2, solved=2, moves=2), solver=SOLVER)
            assert found.best.move in odd.legal_moves
        except InputError:
            refused += 1
    assert 100 < refused < 500
