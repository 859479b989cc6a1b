"""Rating a puzzle from 1 to 5 by what can be measured. No person has checked the ratings."""

from collections.abc import Iterator
from itertools import accumulate

from calabresella.analysis.policies import club_player
from calabresella.game import Position
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.proof import PlayProof, Proof

REAL_CHOICES = 3
_SEVERAL = 3
_LONG = 8
_SHORT = 4
_SHORTEST = 3
_SOON = 2
_WEIGHT_FOR_4 = 14
_WEIGHT_FOR_5 = 17


def play_level(proof: PlayProof) -> int:
    """Rates a card by the length of the ending, the choices in it, and how late the gain shows."""
    prover, position = proof.prover, proof.position
    tricks, choices, horizon = position.tricks_left, list(choices_in(proof)), _horizon(proof)
    if tricks <= _SHORT and sum(wrong > 0 for wrong, _ in choices) == 1 and horizon <= _SOON:
        return 1
    temptations = len(prover.wrong_groups(position))
    fools_club_player = club_player(position) not in prover.right_cards(position)
    if tricks <= _SHORTEST or not fools_club_player or temptations + 1 < REAL_CHOICES:
        return 2
    only_moves = sum(0 < wrong == groups - 1 for wrong, groups in choices)
    weight = tricks + only_moves + horizon + temptations // 2
    if tricks >= _LONG and only_moves >= _SEVERAL and weight >= _WEIGHT_FOR_5:
        return 5
    return 4 if weight >= _WEIGHT_FOR_4 else 3


def choices_in(proof: Proof) -> Iterator[tuple[int, int]]:
    """For each of our turns in the main line, how many distinct cards fail and how many exist."""
    position: Position = proof.main.start
    for card in proof.main.cards:
        if proof.goal.is_our_turn(position) and not proof.goal.is_settled(position):
            yield len(proof.prover.wrong_groups(position)), len(position.interchangeable())
        position = position.play(card)


def _horizon(proof: PlayProof) -> int:
    """The number of tricks after which the main line stays ahead of the refutation."""
    main, refutation = _leads(proof, proof.main), _leads(proof, proof.refutation)
    behind = [number for number, lead in enumerate(main, 1) if lead <= refutation[number - 1]]
    return max(behind, default=0) + 1


def _leads(proof: Proof, line: Line) -> list[int]:
    """After each trick of a line, the points that our side has won less those of the other."""
    signs = {proof.us: 1, proof.them: -1}
    return list(accumulate(signs[line.start.side(one.winner)] * one.points for one in line.tricks))
