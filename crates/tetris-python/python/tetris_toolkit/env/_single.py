"""One game as an environment."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._games import Games, Observation
from ._pictures import RENDER_MODES


class PlacementsEnv(gymnasium.Env[Observation, Any]):
    """Tetris by hard drops, on a field of `height` (2 to 40) by `width` (4 to 16).

    `randomizer` is "uniform" or "bag". The observation's "pieces" are the current one and so many
    `previews`, numbered as in `PIECES`. Its "board" is what `observation` names:

    - "cells": 0 and 1, with the top row first;
    - "features": the eight `FEATURES` of the board and the last move;
    - "afterstates": those after each action, and zeros for one that is not legal.

    The episodes after `reset(seed=s)` have the pieces of the games of `evaluate(seed=s)`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        height: int = 20,
        width: int = 10,
        randomizer: str = "uniform",
        previews: int = 0,
        observation: str = "cells",
        render_mode: str | None = None,
    ) -> None:
        self._games = Games(None, height, width, randomizer, previews, observation, render_mode)
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.render_mode = render_mode

    @property
    def moves(self) -> str:
        """The episode's move list so far. The step that ends it also has this in its info."""
        return self._games.native.moves(0, 0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name by which some learners ask for them."""
        return self._games.native.mask().astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the first game of `seed`, or without one the next game."""
        super().reset(seed=seed)
        self._games.reset(0, seed, self.np_random)
        return self._games.observe(), {"action_mask": self._games.native.mask()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Drops the current piece. An action outside the space raises, and changes nothing."""
        games = self._games
        lines, is_over = games.native.step(action)
        info: dict[str, Any] = {"action_mask": games.native.mask()}
        if is_over:
            info["moves"] = self.moves
        return games.observe(), float(lines), is_over, False, info

    def render(self) -> Any:
        """The game as text for "ansi", or as pixels for "rgb_array"."""
        frames = self._games.render()
        return None if frames is None else frames[0]
