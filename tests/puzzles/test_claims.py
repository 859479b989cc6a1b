"""Claims, against a plain exhaustive search that shares no code with the explainer."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from calabresella.engine import TooHard
from calabresella.game import BRITANNICA, FOSTER, PACK, Hand, Points, Position, Seat, Side
from calabresella.puzzles.facts import LAST_TRICK, Claim, takes, wins
from calabresella.puzzles.files import BOOKS
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.proving.prover import events_in, holds
from calabresella.puzzles.stored import from_json, to_dict
from tests.puzzles.exhaustive import is_true, plain
from tests.puzzles.positions import DUCK, SOLVER, SQUEEZE, altered, made, sample, shipped


def is_short(puzzle):
    """Every play puzzle of the books is. A whole deal is beyond a search that prunes nothing."""
    return puzzle.position.tricks_left <= 9


def assert_proved(puzzle):
    for claim in to_dict(puzzle).get("claims", ()):
        assert is_true(claim, **plain(puzzle.position)), (puzzle.id, claim)


def test_a_sample_of_shipped_claims_is_true():
    for puzzle in sample(60, is_short):
        assert_proved(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOOKS)
def test_every_shipped_claim_of_up_to_nine_tricks_is_true(name):
    for puzzle in filter(is_short, shipped(name)):
        assert_proved(puzzle)


@pytest.mark.parametrize("name", BOOKS)
def test_every_play_puzzle_has_claims_for_its_answer_and_its_refutation(name):
    for puzzle in (puzzle for puzzle in shipped(name) if puzzle.kind == "play"):
        threat, promise, *others = puzzle.claims
        assert (threat.after, threat.side) == ((puzzle.tempting,), puzzle.side.other)
        assert (promise.after, promise.side) == (puzzle.plan[:1], puzzle.side)
        assert puzzle.plan[0] in puzzle.answers
        for claim in puzzle.claims:
            assert claim.target == puzzle.target
        # The line that is shown bears out what is promised.
        for claim, line in ((threat, puzzle.refutation), (promise, puzzle.plan)):
            assert events_in(puzzle.position, line, claim.side).intersection(claim.any_of)
        for claim in others:
            assert (claim.side is puzzle.side) is (claim.after[0] in puzzle.answers)


FALSE = [
    # He throws ♣J and keeps the diamonds, so the queen need not win.
    (SQUEEZE, {"after": ["HJ"], "side": "soloist", "target": 18, "any_of": [{"wins": "DQ"}]}),
    (SQUEEZE, {"after": ["HJ"], "side": "soloist", "target": 26, "any_of": [{"wins": "D2"}]}),
    (DUCK, {"after": ["D3"], "side": "allies", "target": 18, "any_of": [{"takes": "D2"}]}),
    (DUCK, {"after": ["D4"], "side": "allies", "target": 18, "any_of": [{"wins": "CQ"}]}),
]


@pytest.mark.parametrize(("position", "claim"), FALSE)
def test_a_false_claim_fails_both_the_search_and_check(position, claim):
    assert not is_true(claim, **plain(position))
    claims = [*to_dict(made(position))["claims"], claim]
    puzzle = from_json(altered(made(position), claims=claims, grading=99))
    assert check_puzzle(puzzle, solver=SOLVER) == [f"claim {len(claims)} is false"]


def test_a_claim_that_cannot_be_played_or_is_missing_is_a_fault():
    threat, promise = to_dict(made(DUCK))["claims"][:2]
    for claims, words in (([threat | {"after": ["S3"]}], "cannot be played"), ([promise], "rests")):
        puzzle = from_json(altered(made(DUCK), claims=claims))
        assert words in " ".join(check_puzzle(puzzle, solver=SOLVER))


def random_claim(rng):
    tricks = rng.randint(2, 5)
    cards = rng.sample([card for card in PACK if card.suit < rng.choice((2, 4, 4))], 3 * tricks)
    rich = replace(FOSTER, points=Points.by_rank(rng.choices(range(10), k=10)), last_trick=0)
    position = Position(
        rules=rng.choice((BRITANNICA, FOSTER, rich)),
        soloist=rng.choice(list(Seat)),
        hands=tuple(Hand(cards[place::3]) for place in range(3)),
        leader=rng.choice(list(Seat)),
        discard_points=rng.randint(0, 5),
    )
    now, after = position, []
    for _ in range(rng.randint(0, 4)):
        after.append(rng.choice(now.legal_cards))
        now = now.play(after[-1])
    side = rng.choice(list(Side))
    slack = rng.choice((0, 0, 1, 3, 9))
    target = SOLVER.value(now) + (-slack if side is Side.SOLOIST else slack + 1)
    events = [LAST_TRICK] * 4 + [kind(card) for card in cards for kind in (takes, wins)]
    return position, Claim(tuple(after), side, target, tuple(rng.sample(events, rng.randint(1, 3))))


@pytest.mark.parametrize("cases", [600, pytest.param(10_000, marks=pytest.mark.slow)])
def test_the_prover_agrees_with_the_search_on_true_and_false_claims(cases):
    rng, verdicts = Random(cases), Counter()
    for _ in range(cases):
        position, claim = random_claim(rng)
        verdict = holds(position, claim, SOLVER)
        assert verdict == is_true(claim.as_json(), **plain(position)), (position, claim)
        verdicts[verdict] += 1
    assert min(verdicts[True], verdicts[False]) > cases / 4


def test_a_proof_that_runs_out_of_effort_gives_no_verdict():
    with pytest.raises(TooHard):
        holds(SQUEEZE, made(SQUEEZE).claims[1], SOLVER, effort=1)
