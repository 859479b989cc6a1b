"""What training makes smaller: the errors in the moves' scores, and in the unseen cards' places."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from tools.network.model import BLOCK, OUTPUT_BLOCKS, SCORE_SCALE, Model

_RANKS = 10
_TEMPERATURE = 0.06
"""Moves whose scores are within about this of the best are the ones worth telling apart."""


def loss_of_places(model: Model, examples: np.ndarray) -> Tensor:
    """The cross-entropy of each unseen card's place, and a little that of an unseen give."""
    outputs = _outputs(model, examples)[..., :_RANKS]
    places, gives = _column(examples, "places").long(), _column(examples, "give").long()
    of_places = cross_entropy(outputs[:, :, 1:4].transpose(1, 2), places, ignore_index=-1)
    return of_places + 0.005 * cross_entropy(outputs[:, :, 4].flatten(1), gives, ignore_index=-1)


def loss_of_moves(model: Model, examples: np.ndarray) -> Tensor:
    """Least squares on the differences between the moves that were tried, the best ones most.

    With weights that are the softmax of the scores, its gradient is the policy gradient with an
    entropy bonus. Unlike a policy's logits, the scores then say how much better a move is.
    """
    scores = SCORE_SCALE * _outputs(model, examples)[:, :, 0]
    moves, values = _column(examples, "moves").long(), _column(examples, "values")
    no_card = scores[..., _RANKS:].mean(1, keepdim=True).expand(-1, 4, -1)
    scores = torch.cat([scores[..., :_RANKS], no_card], 2).flatten(1).gather(1, moves.clamp(min=0))
    tried = moves >= 0
    weights = torch.softmax((scores.detach() / _TEMPERATURE).masked_fill(~tried, -1e4), 1)
    weights = (0.85 * weights + 0.15 / tried.sum(1, keepdim=True).clamp(min=1)) * tried
    errors = scores - values
    errors = errors - (weights * errors).sum(1, keepdim=True)
    # Only differences are learned, so a small penalty keeps the scores themselves from drifting.
    drift = (weights * scores).sum(1).square().mean()
    return ((weights * errors.square()).sum(1) * _column(examples, "weight")).mean() + 0.002 * drift


def _outputs(model: Model, examples: np.ndarray) -> Tensor:
    """By example, suit, block and rank."""
    suit_inputs = torch.from_numpy(examples["suit_inputs"].transpose(1, 0, 2).copy())
    with torch.autocast("cpu", torch.bfloat16):
        outputs = model(suit_inputs.bfloat16(), _column(examples, "shared_inputs").bfloat16())
    return outputs.float().transpose(0, 1).reshape(-1, 4, OUTPUT_BLOCKS, BLOCK)


def _column(examples: np.ndarray, name: str) -> Tensor:
    return torch.from_numpy(examples[name].copy())
