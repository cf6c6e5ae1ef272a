"""The options of an environment, and its spaces."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from gymnasium import spaces

from .. import _native
from .._board import Movement
from .._errors import TetrisError, whole
from .._player import BASICS, FEATURES, PIECES, Randomizer, setting

View = Literal["cells", "features", "afterstates", "afterstate_basics", "afterstate_cells"]
RenderMode = Literal["ansi", "rgb_array"]

LINES_AS_REWARDS = (0, 1, 2, 3, 4)
_MAX_PREVIEWS = 64
_MAX_VALUES = 2**28


@dataclass(frozen=True)
class Options:
    """`PlacementsEnv` says what each means."""

    height: int
    width: int
    randomizer: Randomizer
    previews: int
    observation: View
    render_mode: RenderMode | None
    hold: bool
    movement: Movement
    rewards: Sequence[float]

    def episodes(self, batch: int | None) -> _native.Episodes:
        """Games by these options, which it checks. Without `batch`, arrays have no axis for it."""
        if self.observation not in get_args(View):
            raise TetrisError(f"the observation is one of {', '.join(get_args(View))}")
        if self.render_mode not in (None, *get_args(RenderMode)):
            raise TetrisError(f"the render mode is one of {', '.join(get_args(RenderMode))}")
        rewards = np.asarray(self.rewards, np.float64)
        if rewards.shape != (len(LINES_AS_REWARDS),) or not np.isfinite(rewards).all():
            raise TetrisError("the rewards are five numbers, for 0 to 4 lines")
        # Then the first piece always has room on the empty field.
        field = setting(self.width, whole("height", self.height, least=2), self.randomizer)
        previews = whole("previews", self.previews, most=_MAX_PREVIEWS)
        play = (previews, self.movement, self.hold, rewards.tolist())
        episodes = _native.Episodes(field, play, batch)
        if (batch or 1) * math.prod(self._shape(episodes.actions)) > _MAX_VALUES:
            raise TetrisError(f"the limit for an observation is {_MAX_VALUES} values")
        return episodes

    def observation_space(self, actions: int) -> spaces.Space[Any]:
        """The space of one game that has so many actions."""
        shape = self._shape(actions)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, 1, shape, np.uint8)
            if self.observation.endswith("cells")
            else spaces.Box(0, self.width * (self.height + 1) ** 2, shape, np.float32),
            "pieces": spaces.MultiDiscrete([len(PIECES)] * (1 + self.previews)),
        }
        if self.hold:
            parts["hold"] = spaces.MultiDiscrete([len(PIECES)])
        return spaces.Dict(parts)

    def _shape(self, actions: int) -> tuple[int, ...]:
        shapes: dict[str, tuple[int, ...]] = {
            "cells": (self.height, self.width),
            "features": (len(FEATURES),),
            "afterstates": (actions, len(FEATURES)),
            "afterstate_basics": (actions, len(BASICS)),
            "afterstate_cells": (actions, self.height, self.width),
        }
        return shapes[self.observation]
