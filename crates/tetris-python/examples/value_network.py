"""Trains a small network that values the board after each move, in NumPy alone.

    python value_network.py --steps 100000

The player takes the move whose board has the greatest value. The network learns that a board is worth
a little for lasting one more move, plus most of what the next board is worth; or nothing, if the
game ends there. For features of your own, ask for "afterstate_cells", and compute them in
`features_of`.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from tetris_toolkit.env import ID

Array = NDArray[Any]

GAMES = 32
HIDDEN = 32
DISCOUNT = 0.99
LEARNING_RATE = 0.002
BATCH = 256
MEMORY = 200_000
# A typical size for each of the four `BASICS`.
SCALES = np.array([4, 10, 20, 100], np.float32)


class Network:
    """One hidden layer, trained by Adam."""

    def __init__(self, inputs: int, random: np.random.Generator) -> None:
        first = random.normal(0, 1, (inputs, HIDDEN))
        self.weights = [
            it.astype(np.float32) for it in (first, *np.zeros((2, HIDDEN)), np.zeros(1))
        ]
        self.means = [np.zeros_like(it) for it in self.weights]
        self.squares = [np.ones_like(it) * 1e-3 for it in self.weights]

    def hidden(self, features: Array) -> Array:
        return np.asarray(np.maximum(features @ self.weights[0] + self.weights[1], 0))

    def value(self, features: Array) -> Array:
        return np.asarray(self.hidden(features) @ self.weights[2] + self.weights[3])

    def learn(self, features: Array, targets: Array) -> None:
        """One step towards the least squared error."""
        hidden = self.hidden(features)
        errors = (self.value(features) - targets) / len(targets)
        inner = np.outer(errors, self.weights[2]) * (hidden > 0)
        gradients = [features.T @ inner, inner.sum(axis=0), errors @ hidden, errors.sum()]
        for weight, mean, square, gradient in zip(
            self.weights, self.means, self.squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weight -= LEARNING_RATE * mean / (np.sqrt(square) + 1e-8)


def features_of(seen: dict[str, Array]) -> Array:
    """For each game and action, the features of the board after it."""
    return np.asarray(seen["board"] / SCALES)


def best_actions(network: Network, features: Array, mask: Array) -> Array:
    values = network.value(features.reshape(-1, features.shape[-1])).reshape(mask.shape)
    return np.asarray(np.where(mask, values, -np.inf).argmax(axis=1))


def make(height: int, most_pieces: int) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    return gymnasium.make_vec(
        ID,
        GAMES,
        height=height,
        observation="afterstate_basics",
        max_episode_steps=most_pieces,
    )


def train(steps: int, height: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    network = Network(len(SCALES), random)
    envs = make(height, 500)
    seen, info = envs.reset(seed=seed)
    # A row has a board, the board after the next move, and whether the game went on to that.
    boards, nexts = np.zeros((2, MEMORY, len(SCALES)), np.float32)
    went_on = np.zeros(MEMORY, np.float32)
    stored = 0
    last = np.zeros((GAMES, len(SCALES)), np.float32)
    has_last, have_ended = np.zeros((2, GAMES), np.bool_)
    for _ in range(steps):
        features = features_of(seen)
        actions = best_actions(network, features, info["action_mask"])
        chosen = features[np.arange(GAMES), actions]
        rows = (stored + np.arange(has_last.sum())) % MEMORY
        boards[rows], nexts[rows] = last[has_last], chosen[has_last]
        went_on[rows] = info["action_mask"].any(axis=1)[has_last]
        stored += len(rows)
        # The step after an episode's end only starts the next.
        last, has_last = chosen, ~have_ended
        seen, _, are_over, are_cut, info = envs.step(actions)
        have_ended = are_over | are_cut
        if stored > BATCH:
            some = random.integers(min(stored, MEMORY), size=BATCH)
            later = (1 - DISCOUNT) + DISCOUNT * network.value(nexts[some])
            network.learn(boards[some], went_on[some] * later)
    return network


def mean_lines(network: Network, height: int, most_pieces: int) -> float:
    """The mean of the first episode of each game, on pieces that the training did not have."""
    envs = make(height, most_pieces)
    seen, info = envs.reset(seed=2**32)
    lines = np.zeros(GAMES)
    are_playing = np.ones(GAMES, np.bool_)
    while are_playing.any():
        actions = best_actions(network, features_of(seen), info["action_mask"])
        seen, rewards, are_over, are_cut, info = envs.step(actions)
        lines += rewards * are_playing
        are_playing &= ~(are_over | are_cut)
    return float(lines.mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--steps", type=int, default=100_000, help="moves in each training game")
    parser.add_argument("--height", type=int, default=20)
    parser.add_argument("--test-pieces", type=int, default=5000, help="the most in a test game")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    network = train(options.steps, options.height, options.seed)
    print(f"{mean_lines(network, options.height, options.test_pieces):.1f} lines a game")


if __name__ == "__main__":
    main()
