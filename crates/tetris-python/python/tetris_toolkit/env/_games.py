"""What the single and the vector environment share: their options, spaces and observations."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _native
from .._errors import TetrisError, whole
from .._player import FEATURES, MAX_U64, PIECES, setting
from ._pictures import RENDER_MODES, Easel, Frame

Observation = dict[str, NDArray[Any]]

_MAX_PREVIEWS = 64


class Games:
    """The games of an environment. Without `batch` there is one, and arrays have no axis for it."""

    def __init__(
        self,
        batch: int | None,
        height: int,
        width: int,
        randomizer: str,
        previews: int,
        observation: str,
        render_mode: str | None,
    ) -> None:
        # Then the first piece always has room, and no episode is over before it starts.
        height = whole("height", height, least=2)
        previews = whole("previews", previews, most=_MAX_PREVIEWS)
        self.native = _native.Episodes(setting(width, height, randomizer), previews, batch)
        most = width * (height + 1) ** 2
        boards: dict[str, spaces.Space[Any]] = {
            "cells": spaces.Box(0, 1, (height, width), np.uint8),
            "features": spaces.Box(0, most, (len(FEATURES),), np.float32),
            "afterstates": spaces.Box(0, most, (self.native.actions, len(FEATURES)), np.float32),
        }
        if observation not in boards:
            raise TetrisError(f"the observation is one of {', '.join(boards)}")
        if render_mode not in (None, *RENDER_MODES):
            raise TetrisError(f"the render mode is one of {', '.join(RENDER_MODES)}")
        pieces = spaces.MultiDiscrete([len(PIECES)] * (1 + previews))
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            board=boards[observation], pieces=pieces
        )
        self.action_space = spaces.Discrete(self.native.actions)
        self._observe_board = getattr(_native.Episodes, observation)
        self._render_mode = render_mode
        self._size = (height, width)
        self._easels: dict[int, Easel] = {}
        self._seeded: set[int] = set()

    def reset(self, index: int, seed: int | None, generator: np.random.Generator) -> None:
        """Starts a seed's first game, or the next. With no seed so far, `generator` gives one."""
        if seed is None and index not in self._seeded:
            seed = int(generator.integers(MAX_U64, dtype=np.uint64))
        self.native.reset(index, None if seed is None else seed & MAX_U64)
        self._seeded.add(index)
        self._easels.pop(index, None)

    def observe(self) -> Observation:
        return {"board": self._observe_board(self.native), "pieces": self.native.pieces()}

    def render(self) -> tuple[Frame, ...] | None:
        """A frame for each game."""
        if self._render_mode is None:
            return None
        frames = []
        for index, numbers in enumerate(np.atleast_2d(self.native.pieces())):
            if index not in self._easels:
                self._easels[index] = Easel(*self._size)
            easel = self._easels[index]
            easel.catch_up(self.native, index)
            pieces = "".join(PIECES[number] for number in numbers)
            frames.append(
                easel.text(pieces) if self._render_mode == "ansi" else easel.pixels(pieces)
            )
        return tuple(frames)
