"""python -m tools.network: trains the network by self-play, and writes the weights that we ship.

It saves its state after every round, so it can be stopped at any time. The same command goes on
from there. On one machine a seed gives the same weights, however often it was stopped.
"""

import copy
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np
import torch

from calabresella.engine import _player
from calabresella.engine.player import WEIGHTS
from tools.network.losses import losses
from tools.network.model import Model
from tools.network.self_play import EXAMPLE, examples

LEARNING_RATE = 0.003
LOSS_WEIGHTS = torch.tensor([1, 0.012, 0.00005])
BATCH = 2048
PARTS = 8
"""A round's new examples are made in so many parts of two batches, which the threads share."""


class Training:
    def __init__(self, seed: int, rounds: int) -> None:
        torch.manual_seed(seed)
        self.seed, self.rounds, self.round = seed, rounds, 0
        self.model = model = Model()
        self.average = copy.deepcopy(model)
        """A moving average of the weights, which plays better than the latest ones."""
        inner = (*model.own, *model.mean, model.suit_inputs, model.shared_inputs)
        matrices = [layer.weight for layer in inner]
        others = [each for each in model.parameters() if all(each is not one for one in matrices)]
        self.optimisers = [
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.04),
            torch.optim.Muon(matrices, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        ]
        self.players: list[torch.Tensor] = []
        """The weights that played the last three rounds, from which their examples are made again."""
        self.recent: list[np.ndarray] = []

    def play_round(self, pool: ThreadPoolExecutor) -> list[float]:
        """Makes new examples while it learns from the last three rounds. Returns the losses."""
        weights = torch.from_numpy(self.average.quantised())
        learning = pool.submit(self._learn)
        new = self._examples(pool, weights, self.round)
        mean_losses = learning.result()
        self.players, self.recent = [*self.players[-2:], weights], [*self.recent[-2:], new]
        self.round += 1
        return mean_losses

    def save(self, file: Path) -> None:
        state = {"seed": self.seed, "round": self.round, "players": self.players}
        torch.save(state | {"parts": [part.state_dict() for part in self._parts]}, f"{file}.part")
        Path(f"{file}.part").replace(file)

    def resume(self, file: Path, pool: ThreadPoolExecutor) -> None:
        state = torch.load(file)
        if state["seed"] != self.seed:
            raise click.UsageError(
                f"{file} is a run of seed {state['seed']}: name another --state."
            )
        for part, saved in zip(self._parts, state["parts"], strict=True):
            part.load_state_dict(saved)
        self.round, self.players = state["round"], state["players"]
        numbered = enumerate(self.players, self.round - len(self.players))
        self.recent = [self._examples(pool, weights, number) for number, weights in numbered]

    @property
    def _parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.model, self.average, *self.optimisers]

    def _examples(self, pool: ThreadPoolExecutor, weights: torch.Tensor, number: int) -> np.ndarray:
        player = _player.Player(weights.numpy(), _player.BEST_INSTRUCTIONS)
        seeds = [f"{self.seed} {number} {part}" for part in range(PARTS)]
        taught = 1.0
        made = pool.map(lambda seed: examples(player, seed, 2 * BATCH, taught), seeds)
        return np.concatenate([*made])

    def _learn(self) -> list[float]:
        if not self.recent:
            return []
        # The rate warms up, holds, and then falls in a straight line over the last 60% of the run.
        rate = min(1, (self.round + 1) / 3, (self.rounds - self.round) / (0.6 * self.rounds))
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * rate
        rows, history = np.concatenate(self.recent), []
        order = np.random.default_rng([self.seed, self.round]).permutation(len(rows))
        for batch in order.reshape(-1, BATCH):
            found = torch.stack(losses(self.model, rows[batch].view(EXAMPLE)[:, 0]))
            (found @ LOSS_WEIGHTS).backward()
            for optimiser in self.optimisers:
                optimiser.step()
                optimiser.zero_grad()
            self.model.keep_in_range()
            history.append(found.detach())
        with torch.no_grad():
            for old, new in zip(self.average.parameters(), self.model.parameters(), strict=True):
                old.lerp_(new, max(0.15, 3 / (self.round + 3)))
        return torch.stack(history).mean(0).tolist()


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--rounds", default=1000, show_default=True, help="Each makes 32,768 examples.")
@click.option("--jobs", default=2, show_default=True)
@click.option("--state", type=Path, default=Path("build/network.pt"), show_default=True)
@click.option("--out", type=Path, default=WEIGHTS, help="By default, the package's own weights.")
def main(seed: int, rounds: int, jobs: int, state: Path, out: Path) -> None:
    torch.set_num_threads(1)
    state.parent.mkdir(parents=True, exist_ok=True)
    training = Training(seed, rounds)
    with ThreadPoolExecutor(jobs) as pool:
        if state.exists():
            training.resume(state, pool)
        while training.round < rounds:
            told = " ".join(f"{loss:.4f}" for loss in training.play_round(pool))
            training.save(state)
            click.echo(f"round {training.round} ({time.process_time():.0f} s), losses: {told}")
    out.write_bytes(zlib.compress(training.average.quantised().astype("<i2").tobytes(), 9))
    click.echo(f"wrote {out}")


if __name__ == "__main__":
    main()
