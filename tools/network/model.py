"""A tower of the network, in PyTorch. src_cy/player/network.pxd is the same in whole numbers."""

import numpy as np
import torch
from torch import Tensor, nn

SUIT_INPUTS, SHARED_INPUTS, WIDTH, LAYERS = 256, 176, 128, 3
BLOCK, OUTPUT_BLOCKS = 16, 5
ACTIVATION_BITS, WEIGHT_BITS = 9, 12
SCORE_SCALE = 0.25
"""Scores are small beside logits, so their outputs are scaled down to learn at the same pace."""


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.suit_inputs = nn.Linear(SUIT_INPUTS, WIDTH, bias=False)
        self.shared_inputs = nn.Linear(SHARED_INPUTS, WIDTH)
        self.own = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(LAYERS))
        self.mean = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(LAYERS))
        self.outputs = nn.Linear(WIDTH, OUTPUT_BLOCKS * BLOCK, bias=False)
        nn.init.normal_(self.suit_inputs.weight, std=0.12)
        nn.init.zeros_(self.outputs.weight)

    def forward(self, suit_inputs: Tensor, shared_inputs: Tensor) -> Tensor:
        """From [suit, example, input] and [example, input] to [suit, example, output]."""
        hidden = self.suit_inputs(suit_inputs) + self.shared_inputs(shared_inputs)
        for own, mean in zip(self.own, self.mean, strict=True):
            active = hidden.relu()
            pooled = (active[0] + active[1] + active[2] + active[3]) * 0.25
            hidden = hidden + own(active) + mean(pooled)
        return self.outputs(hidden.relu())

    def keep_in_range(self) -> None:
        """Clamps the weights to what 16 bits can hold."""
        for weights in self.parameters():
            weights.data.clamp_(-7.9, 7.9)

    def quantised(self) -> np.ndarray:
        """The weights in the order and the units of the compiled network."""
        outputs = self.outputs.weight.detach().clone()
        outputs[:BLOCK] *= SCORE_SCALE
        parts = [
            _whole(self.suit_inputs.weight.T, ACTIVATION_BITS),
            _whole(self.shared_inputs.weight.T, ACTIVATION_BITS),
            _whole(self.shared_inputs.bias, ACTIVATION_BITS),
        ]
        for own, mean in zip(self.own, self.mean, strict=True):
            parts += _blocks(own.weight), _blocks(mean.weight), _whole(mean.bias, ACTIVATION_BITS)
        return np.concatenate([*parts, _blocks(outputs)])


def _whole(weights: Tensor, bits: int) -> np.ndarray:
    rounded = (weights.detach() * (1 << bits)).round().clamp(-32767, 32767)
    return rounded.to(torch.int16).flatten().numpy()


def _blocks(matrix: Tensor) -> np.ndarray:
    """In the order that `multiply` in vectors.h reads."""
    return _whole(matrix.reshape(-1, BLOCK, WIDTH // 2, 2).transpose(1, 2), WEIGHT_BITS)
