"""Runs one workload of `cargo xtask bench python`, and prints its CPU seconds and wall seconds."""

import sys
import time
from collections.abc import Callable

import gymnasium
import numpy as np

import tetris_toolkit as tt

ENVIRONMENT = "tetris_toolkit/Placements-v0"

Work = Callable[[], None]


def a_million_pieces(weights: tuple[float, ...], threads: int) -> Work:
    def work() -> None:
        games = tt.evaluate(weights, 100, max_pieces=10_000, threads=threads)
        assert games.pieces.sum() > 990_000

    return work


def a_million_vector_steps() -> Work:
    """The actions are legal and random, and are chosen before the clock starts."""
    envs = gymnasium.make_vec(ENVIRONMENT, 1024)
    random = np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    actions = []
    for _ in range(977):
        actions.append((random.random((1024, 40)) + info["action_mask"]).argmax(axis=1))
        info = envs.step(actions[-1])[4]

    def work() -> None:
        envs.reset(seed=0)
        for some in actions:
            last = envs.step(some)[4]
        assert (last["action_mask"] == info["action_mask"]).all()

    return work


def many_single_steps() -> Work:
    env = gymnasium.make(ENVIRONMENT)
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    actions = []
    for _ in range(100_000):
        actions.append(env.action_space.sample(info["action_mask"]))
        _, _, is_over, _, info = env.step(actions[-1])
        if is_over:
            _, info = env.reset()

    def work() -> None:
        env.reset(seed=0)
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return work


WORKLOADS: dict[str, Callable[[], Work]] = {
    "dellacherie": lambda: a_million_pieces(tt.DELLACHERIE, 1),
    "bcts": lambda: a_million_pieces(tt.BCTS, 1),
    "bcts-on-two": lambda: a_million_pieces(tt.BCTS, 2),
    "vector": a_million_vector_steps,
    "single": many_single_steps,
}

if __name__ == "__main__":
    chosen = WORKLOADS[sys.argv[1]]()
    cpu = time.process_time()
    wall = time.perf_counter()
    chosen()
    print(time.process_time() - cpu, time.perf_counter() - wall)
