"""Tunes the weights of the feature player from zero, by the cross-entropy method.

    pip install matplotlib
    python cross_entropy.py

Each generation draws weights from a normal distribution, plays the same games with each, and fits
the distribution to the best tenth. For a Dask cluster, add `--cluster tcp://HOST:8786`. Its workers
need tetris-toolkit installed.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

import tetris_toolkit as tt

FIRST_VARIANCE = 100.0
# Without this much added each time, the distribution narrows before it has found good weights.
NOISE = 4.0


def mean_lines(weights: ArrayLike, games: int, height: int, seed: int) -> float:
    """One task. It keeps to one thread, since the tasks already fill every core."""
    return float(tt.evaluate(weights, games, height=height, seed=seed, threads=1).lines.mean())


@contextmanager
def workers(cluster: str | None) -> Iterator[Executor]:
    """Local threads run side by side, because `evaluate` releases the interpreter's lock."""
    if cluster is None:
        with ThreadPoolExecutor() as threads:
            yield threads
    else:
        from distributed import Client

        with Client(cluster) as client:  # type: ignore[no-untyped-call]
            yield client.get_executor(pure=False)


def generations(options: argparse.Namespace, pool: Executor) -> Iterator[NDArray[np.float64]]:
    """The mean weights after each generation."""
    random = np.random.default_rng(options.seed)
    mean = np.zeros(len(tt.FEATURES))
    variance = np.full_like(mean, FIRST_VARIANCE)
    for _ in range(options.generations):
        samples = random.normal(mean, np.sqrt(variance), (options.samples, len(mean)))
        # Seed 0 is kept for the games that measure progress.
        seed = int(random.integers(1, 2**63))
        play = partial(mean_lines, games=options.games, height=options.height, seed=seed)
        lines = np.fromiter(pool.map(play, samples), float)
        best = samples[np.argsort(-lines, kind="stable")[: max(2, options.samples // 10)]]
        mean = best.mean(axis=0)
        variance = best.var(axis=0) + NOISE
        yield mean


def plot(progress: list[float], to_beat: float, path: str) -> None:
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.plot(range(1, len(progress) + 1), progress, marker="o", label="the mean weights")
    axes.axhline(to_beat, color="grey", linestyle="--", label="Dellacherie's")
    axes.set(xlabel="generation", ylabel="lines a game")
    axes.locator_params(axis="x", integer=True)
    axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--cluster", help="the address of a Dask scheduler; default: local cores")
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--samples", type=int, default=100, help="weights a generation")
    parser.add_argument("--games", type=int, default=10, help="games for each of them")
    parser.add_argument("--test-games", type=int, default=300, help="games to measure progress")
    parser.add_argument("--height", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", default="progress.png")
    options = parser.parse_args()

    def measure(weights: ArrayLike) -> float:
        return float(tt.evaluate(weights, options.test_games, height=options.height).lines.mean())

    to_beat = measure(tt.DELLACHERIE)
    print(f"Dellacherie: {to_beat:.0f} lines")
    progress: list[float] = []
    with workers(options.cluster) as pool:
        for weights in generations(options, pool):
            progress.append(measure(weights))
            print(f"generation {len(progress)}: {progress[-1]:.0f} lines by {weights.round(1)}")
    plot(progress, to_beat, options.plot)


if __name__ == "__main__":
    main()
