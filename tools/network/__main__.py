"""python -m tools.network: trains the network by self-play, and writes the weights that we ship.

It saves its state after every round, so it can be stopped at any time. The same command goes on
from there. On one machine a seed gives the same weights, however often it was stopped.
"""

import copy
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np
import torch

from calabresella.engine import _player
from calabresella.engine.player import WEIGHTS
from tools.network.losses import loss_of_moves, loss_of_places
from tools.network.model import Model
from tools.network.self_play import EXAMPLE, MOVES, UNSEEN_CARDS, examples

LEARNING_RATE = 0.003
BATCH = 2048
MOVE_BATCHES, PLACE_BATCHES = 8, 48
"""The batches of new examples in a round. Those of places cost far less to make."""
KEPT_ROUNDS = 3
"""The examples of moves are learned from in this many rounds."""


class Tower:
    """One of the network's two towers, with what it needs to learn."""

    def __init__(self, loss: Callable[[Model, np.ndarray], torch.Tensor]) -> None:
        self.loss, self.model = loss, Model()
        self.average = copy.deepcopy(model := self.model)
        """A moving average of the weights, which plays better than the latest ones."""
        inner = (*model.own, *model.mean, model.suit_inputs, model.shared_inputs)
        matrices = [layer.weight for layer in inner]
        others = [each for each in model.parameters() if all(each is not one for one in matrices)]
        self.optimisers = [
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.04),
            torch.optim.Muon(matrices, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        ]
        self.parts = [self.model, self.average, *self.optimisers]

    def learn(self, parts: list[np.ndarray], rate: float, number: int) -> float:
        """Goes through the examples once, in the round of this number. Returns the mean loss."""
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
        rows, history = np.concatenate(parts), []
        for batch in np.random.default_rng(number).permutation(len(rows)).reshape(-1, BATCH):
            loss = self.loss(self.model, rows[batch].view(EXAMPLE)[:, 0])
            loss.backward()
            for optimiser in self.optimisers:
                optimiser.step()
                optimiser.zero_grad()
            self.model.keep_in_range()
            history.append(loss.item())
        with torch.no_grad():
            for old, new in zip(self.average.parameters(), self.model.parameters(), strict=True):
                old.lerp_(new, max(0.15, 3 / (number + 3)))
        return sum(history) / len(history)


class Training:
    def __init__(self, seed: int, rounds: int, pool: ThreadPoolExecutor) -> None:
        torch.manual_seed(seed)
        self.seed, self.rounds, self.pool, self.round = seed, rounds, pool, 0
        self.moves, self.places = Tower(loss_of_moves), Tower(loss_of_places)
        self.players: list[torch.Tensor] = []
        """The weights that played the kept rounds, from which their examples can be made again."""
        self.kept: list[np.ndarray] = []

    def weights(self) -> np.ndarray:
        return np.concatenate([self.moves.average.quantised(), self.places.average.quantised()])

    def play_round(self) -> list[float]:
        """Makes new examples and learns from them. Returns the two towers' losses."""
        weights, number = torch.from_numpy(self.weights()), self.round
        self.players = [*self.players, weights][-KEPT_ROUNDS:]
        self.kept += self._examples(weights, number, MOVES, MOVE_BATCHES)
        self.kept = self.kept[-KEPT_ROUNDS * MOVE_BATCHES :]
        unseen = self._examples(weights, number, UNSEEN_CARDS, PLACE_BATCHES)
        # The rate warms up, holds, and then falls in a straight line over the last 40% of the run.
        rate = LEARNING_RATE * min(
            1, (number + 1) / 3, (self.rounds - number) / (0.4 * self.rounds)
        )
        jobs = [
            self.pool.submit(tower.learn, parts, rate, number)
            for tower, parts in ((self.moves, self.kept), (self.places, unseen))
        ]
        self.round += 1
        return [job.result() for job in jobs]

    def save(self, file: Path) -> None:
        parts = [part.state_dict() for part in (*self.moves.parts, *self.places.parts)]
        state = {"seed": self.seed, "round": self.round, "players": self.players, "parts": parts}
        torch.save(state, f"{file}.part")
        Path(f"{file}.part").replace(file)

    def resume(self, file: Path) -> None:
        state = torch.load(file)
        if state["seed"] != self.seed:
            raise click.UsageError(f"{file} is a run of seed {state['seed']}: use another --state.")
        for part, saved in zip(
            [*self.moves.parts, *self.places.parts], state["parts"], strict=True
        ):
            part.load_state_dict(saved)
        self.round, self.players = state["round"], state["players"]
        for number, weights in enumerate(self.players, self.round - len(self.players)):
            self.kept += self._examples(weights, number, MOVES, MOVE_BATCHES)

    def _examples(
        self, weights: torch.Tensor, number: int, lesson: int, batches: int
    ) -> list[np.ndarray]:
        player = _player.Player(weights.numpy(), _player.BEST_INSTRUCTIONS)
        seeds = [f"{self.seed} {number} {lesson} {batch}" for batch in range(batches)]
        return [*self.pool.map(lambda seed: examples(player, seed, BATCH, lesson), seeds)]


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--rounds", default=780, show_default=True)
@click.option("--jobs", default=2, show_default=True)
@click.option("--state", type=Path, default=Path("build/network.pt"), show_default=True)
@click.option("--out", type=Path, default=WEIGHTS, help="By default, the package's own weights.")
def main(seed: int, rounds: int, jobs: int, state: Path, out: Path) -> None:
    torch.set_num_threads(1)
    state.parent.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        training = Training(seed, rounds, pool)
        if state.exists():
            training.resume(state)
        while training.round < rounds:
            told = " ".join(f"{loss:.5f}" for loss in training.play_round())
            training.save(state)
            click.echo(f"round {training.round} ({time.process_time():.0f} s), losses: {told}")
    out.write_bytes(zlib.compress(training.weights().astype("<i2").tobytes(), 9))
    click.echo(f"wrote {out}")


if __name__ == "__main__":
    main()
