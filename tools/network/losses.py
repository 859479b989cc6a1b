"""What training makes smaller: the errors in the moves' scores, and in the unseen cards' places."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from tools.network.model import BLOCK, OUTPUT_BLOCKS, SCORE_SCALE, Model

_RANKS = 10
_TEMPERATURE = 0.06
"""Moves whose scores are within about this of the best are the ones worth telling apart."""


def losses(model: Model, examples: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
    """Those of the moves, of the places and of the unseen give."""

    def column(name: str, kind: torch.dtype) -> Tensor:
        return torch.from_numpy(examples[name].copy()).to(kind)

    suit_inputs = torch.from_numpy(examples["suit_inputs"].transpose(1, 0, 2).copy())
    with torch.autocast("cpu", torch.bfloat16):
        outputs = model(suit_inputs.bfloat16(), column("shared_inputs", torch.bfloat16))
    outputs = outputs.float().transpose(0, 1).reshape(-1, 4, OUTPUT_BLOCKS, BLOCK)
    places = outputs[:, :, 1:4, :_RANKS].transpose(1, 2)
    gives = outputs[:, :, 4, :_RANKS].flatten(1)
    moves, values = column("moves", torch.long), column("values", torch.float)
    return (
        _of_moves(SCORE_SCALE * outputs[:, :, 0], moves, values, column("weight", torch.float)),
        cross_entropy(places, column("places", torch.long), ignore_index=-1),
        cross_entropy(gives, column("give", torch.long), ignore_index=-1),
    )


def _of_moves(scores: Tensor, moves: Tensor, values: Tensor, counts: Tensor) -> Tensor:
    """Least squares on the differences between the moves that were tried, the best ones most.

    With weights that are the softmax of the scores, its gradient is the policy gradient with an
    entropy bonus. Unlike a policy's logits, the scores then say how much better a move is.
    """
    no_card = scores[..., _RANKS:].mean(1, keepdim=True).expand(-1, 4, -1)
    scores = torch.cat([scores[..., :_RANKS], no_card], 2).flatten(1).gather(1, moves.clamp(min=0))
    tried = moves >= 0
    weights = torch.softmax((scores.detach() / _TEMPERATURE).masked_fill(~tried, -1e4), 1)
    weights = (0.85 * weights + 0.15 / tried.sum(1, keepdim=True).clamp(min=1)) * tried
    errors = scores - values
    errors = errors - (weights * errors).sum(1, keepdim=True)
    # Only differences are learned, so a small penalty keeps the scores themselves from drifting.
    drift = (weights * scores).sum(1).square().mean()
    return ((weights * errors.square()).sum(1) * counts).mean() + 0.002 * drift
