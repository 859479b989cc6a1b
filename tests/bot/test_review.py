from dataclasses import replace
from functools import reduce

import pytest

from calabresella.analysis.review import review
from calabresella.bot import review as judging
from calabresella.bot.bots import Bot
from calabresella.bot.match import BotMatch
from calabresella.bot.review import HiddenVerdict, Judge, review_hidden
from calabresella.engine import Solver
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    TERZIGLIO,
    Auction,
    Bid,
    Card,
    Contract,
    Deal,
    GameState,
    Record,
    Seat,
    parse_cards,
    parse_hand,
)
from calabresella.puzzles.files import safety_book
from calabresella.views.hidden import card_in_words
from tests.bot.games import GAMES, HOUSE_GAMES, case, cut, finished

SOLVER = Solver(1, 8)
STRONG = Deal.parse("32AKQ.32A.32.54 J76.KQJ.AKQ.32A 54.765.J76.KQJ7")


def judged(record, **options):
    return review_hidden(review(record, seconds=0.001, solver=SOLVER), solver=SOLVER, **options)


def choices(hidden):
    steps = hidden.exchange.steps if hidden.exchange else ()
    return [*hidden.bids, *steps, *filter(None, hidden.plays)]


def with_every_hint_followed(rules, seed):
    match = BotMatch(rules, seed, "club")
    while not match.is_deal_over:
        match = match.after(match.hint(SOLVER) if match.is_players_turn else match.reply(SOLVER))
    return match.finished[0]


@pytest.mark.parametrize(
    ("is_worse", "cost", "verdict"),
    [(0, 0, "sound"), (1, 1, "error"), (1, 0, "lucky"), (0, 1, "unlucky")],
)
def test_verdicts(is_worse, cost, verdict):
    assert HiddenVerdict.of(is_worse=is_worse, cost=cost) == verdict


def test_each_card_of_a_seat_is_judged_by_what_he_saw():
    record = finished("solissimo", 1).record
    seat = record.soloist.after()
    cards = [each for each in judged(record, samples=16, seats=[seat]).plays if each]
    assert [each.play.seat for each in cards] == [seat] * 12
    for each in cards:
        assert (each.verdict in ("error", "unlucky")) is each.play.is_mistake
        assert each.wise and set(each.wise) <= set(each.play.cards)
        assert each.verdict in ("sound", "unlucky") or each.move not in each.wise


@pytest.mark.parametrize(("ace", "verdict"), [("CA", "error"), ("DA", "lucky")])
def test_an_ace_thrown_to_the_enemy_is_an_error_unless_it_was_lost_anyway(ace, verdict):
    record = Record(deal=STRONG, play=parse_cards(f"S3 S6 S4 S2 S7 S5 SA SJ C7 SK {ace}"))
    last = judged(record, seats=[Seat.SECOND]).plays[-1]
    assert last.verdict == verdict
    assert ace not in last.wise
    assert last.points_behind > 0


@pytest.mark.parametrize(("discard", "is_worse"), [("32.32..", True), ("..4.654", False)])
def test_an_exchange_is_judged_without_the_other_hands(discard, is_worse):
    discard = parse_hand(discard)
    record = Record(deal=STRONG, rules=TERZIGLIO, contract=Contract.SOLO, discard=discard)
    (step,) = judged(record).exchange.steps
    assert step.is_worse is is_worse


@pytest.mark.parametrize(
    ("bids", "verdicts"), [("pass pass play", "error sound"), ("play", "sound")]
)
def test_a_bid_is_judged(bids, verdicts):
    deal = Deal.parse("32AKQ.32A.32.32 J76.KQJ.J76.J76 54.765.AKQ.AKQ5")
    auction = reduce(Auction.bid, map(Bid, bids.split()), Auction(BRITANNICA))
    hidden = judged(Record(deal=deal, auction=auction, soloist=auction.soloist))
    assert [each.verdict for each in hidden.bids[:2]] == verdicts.split()
    assert hidden.bids[0].wise == (Bid.PLAY,)


@pytest.mark.parametrize("game", GAMES | HOUSE_GAMES)
def test_the_review_sees_just_what_the_player_saw_at_each_move(game):
    """The review can find his hint again only from the very same observation."""
    rules, contract = (GAMES | HOUSE_GAMES)[game]
    state, made = GameState(finished(game).deal, rules).after(Bid.to_play(contract)), []
    made.append((GameState(state.deal, rules).seen_by(Seat.FIRST), state.moves[0]))
    while len(state.play) < 5:
        seen = state.seen_by(state.to_act)
        move = Bid.PASS if seen.stage == "auction" else Bot(strength="club").choose(seen)
        made.append((seen, move))
        state = state.after(move)
    hidden = judged(state.record, samples=2)
    assert [(each.seen, each.move) for each in choices(hidden)] == made


def test_a_chiamo_whose_call_is_not_recorded_has_its_discard_judged():
    record = Record(
        deal=STRONG,
        rules=TERZIGLIO,
        contract=Contract.CHIAMO,
        call="none",
        discard=parse_hand("..4.654"),
    )
    assert [step.seen.stage for step in judged(record).exchange.steps] == ["discard"]


@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER, TERZIGLIO], ids=lambda rules: rules.name)
@pytest.mark.slow
def test_a_hint_is_never_blamed_even_if_the_reviews_own_sample_is_against_it(rules, monkeypatch):
    evaluate_moves = judging.evaluate_moves

    def against_every_move(*arguments, **options):
        found = evaluate_moves(*arguments, **options)
        return replace(found, estimates=[replace(each, is_worse=True) for each in found.estimates])

    record = with_every_hint_followed(rules, 10).record
    monkeypatch.setattr(judging, "obvious_move", lambda view, _: view.observation.legal_moves[-1])
    monkeypatch.setattr(judging, "evaluate_moves", against_every_move)
    made = choices(judged(record, seats=[Seat.FIRST], samples=12, seed=7))
    assert any(each.evaluation for each in made)
    assert not any(each.is_worse for each in made)


@pytest.mark.parametrize("options", [{}, {"samples": 12, "seed": 3}])
def test_the_only_safe_card_is_the_wise_one(options):
    record = case("safe-card")
    record = replace(record, play=(*record.play, Card.HQ))
    last = judged(record, seats="dealer", **options).plays[-1]
    assert (last.is_worse, last.wise) == (False, (Card.HQ,))


@pytest.mark.slow
def test_no_answer_of_a_safety_puzzle_is_blamed_for_a_stake():
    for puzzle in (each for each in safety_book() if each.rules.has_contracts):
        origin, made = puzzle.origin, puzzle.origin.exchange
        record = Record(
            deal=origin.deal,
            rules=puzzle.rules,
            contract=puzzle.position.contract,
            soloist=puzzle.soloist,
            call=made.call,
            give=made.give,
            discard=made.discard,
            play=origin.play,
        )
        seen = record.seen_by(record.position().to_play)
        for card in puzzle.answers:
            assert not Judge(SOLVER).move(seen, card).is_worse, puzzle.id


def test_a_seed_repeats_the_review():
    record = cut(finished("foster").record, 6)
    one, other = (choices(judged(record, samples=16, seed=4)) for _ in range(2))
    assert [each.evaluation for each in one] == [each.evaluation for each in other]


def test_two_cards_are_compared_in_no_more_layouts_than_were_asked_for():
    compared = [each.evaluation for each in choices(judged(case("wise-card"), samples=12))]
    assert max(len(each.layouts) for each in compared if each) == 12


def test_a_card_that_looks_well_behind_and_is_not_blamed_is_told_why():
    record = Record(deal=STRONG, play=parse_cards("S3 S6 S4 S2 S7 S5 SA SJ C7 SK CA"))
    error = judged(record, seats=[Seat.SECOND], samples=16).plays[-1]
    in_doubt = [replace(each, is_worse=False) for each in error.evaluation.estimates]
    unlucky = replace(error, evaluation=replace(error.evaluation, estimates=in_doubt))
    assert (unlucky.verdict, unlucky.points_behind > 1) == ("unlucky", True)
    assert "not blamed" in card_in_words(unlucky)
    assert "not blamed" not in card_in_words(error)


@pytest.mark.parametrize("seed", range(8))
def test_a_bad_call_is_set_beside_the_call_that_the_hint_gave(seed):
    state = GameState(Deal.random(seed), TERZIGLIO)
    state = reduce(GameState.after, [Bid.CHIAMO, Bid.PASS, Bid.PASS], state)
    seen = state.seen_by(Seat.FIRST)
    verdict = Judge(SOLVER).move(seen, max(seen.legal_moves, key=lambda card: card.rank))
    hinted = judging.evaluate_hint(seen, SOLVER).best.move
    assert verdict.is_worse
    assert verdict.wise == (hinted,)
