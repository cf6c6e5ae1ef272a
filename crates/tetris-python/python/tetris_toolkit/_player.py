"""The player who takes the move with the largest weighted sum of features."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import TetrisError, whole

FEATURES: tuple[str, ...] = tuple(_native.FEATURES)
"""The names of the eight features, in the order of weights and arrays."""

BASICS: tuple[str, ...] = tuple(_native.BASICS)
"""The names of the four features that most projects use. The height is that of all columns."""

DELLACHERIE: tuple[float, ...] = tuple(_native.DELLACHERIE)
"""The weights that Pierre Dellacherie chose."""

BCTS: tuple[float, ...] = tuple(_native.BCTS)
"""The weights of Thiery and Scherrer's Building Controllers for Tetris."""

PIECES: str = "".join(letter for letter, _ in _native.colours())
"""The letters of the pieces, by their numbers in an observation."""

Randomizer = Literal["uniform", "bag"]

MAX_U64 = 2**64 - 1
_MAX_GAMES = 10_000_000


@dataclass(frozen=True, eq=False)
class Games:
    """How some games went, with an entry a game in each array."""

    lines: NDArray[np.int64]
    """The rows that were cleared."""
    pieces: NDArray[np.int64]
    """The pieces that were placed."""
    topped_out: NDArray[np.bool_]
    """False for a game that `max_pieces` stopped."""


def setting(width: int, height: int, randomizer: str) -> tuple[int, int, str]:
    """The field and its pieces, as the native module takes them."""
    return whole("width", width), whole("height", height), randomizer


def evaluate(
    weights: ArrayLike,
    games: int = 1,
    *,
    height: int = 20,
    width: int = 10,
    randomizer: Randomizer = "uniform",
    seed: int = 0,
    max_pieces: int | None = None,
    threads: int | None = None,
) -> Games:
    """Plays games of hard drops, each by the move with the largest weighted sum of `FEATURES`.

    A game ends when a piece has no room under the top row, or after `max_pieces`. On 20 rows, a good
    player lasts for millions of pieces. A seed gives every player the same games, on any number of
    `threads`; the default is one a core. `randomizer` is "uniform" or "bag".
    """
    vector = np.asarray(weights, dtype=np.float64)
    if vector.shape != (len(FEATURES),):
        raise TetrisError(f"the weights have shape {vector.shape}; give {len(FEATURES)} numbers")
    return Games(
        *_native.evaluate(
            vector.tolist(),
            setting(width, height, randomizer),
            whole("games", games, most=_MAX_GAMES),
            whole("seed", seed, most=MAX_U64),
            None if max_pieces is None else whole("max_pieces", max_pieces, most=MAX_U64),
            None if threads is None else whole("threads", threads, least=1),
        )
    )
