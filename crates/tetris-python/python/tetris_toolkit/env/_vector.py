"""Many games as one environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._errors import TetrisError, whole
from .._player import MAX_U64
from ._games import Games, Observation
from ._single import PlacementsEnv

_MAX_GAMES = 2**16 - 1


class PlacementsVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` games of `PlacementsEnv`, with the same options, that step in one call.

    An episode is truncated after `max_episode_steps`. The step after one ends starts the next, and
    passes over its action. All is as in Gymnasium's `SyncVectorEnv`, seeds included.
    """

    metadata = {**PlacementsEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        height: int = 20,
        width: int = 10,
        randomizer: str = "uniform",
        previews: int = 0,
        observation: str = "cells",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MAX_GAMES)
        self._games = Games(num_envs, height, width, randomizer, previews, observation, render_mode)
        self._max_steps = max_episode_steps
        if max_episode_steps is not None:
            whole("max_episode_steps", max_episode_steps, 1, MAX_U64)
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode
        self._has_reset = False

    @property
    def moves(self) -> tuple[str, ...]:
        """Each episode's move list so far. The step that ends one also has it in its info."""
        return tuple(self._games.native.moves(index, 0) for index in range(self.num_envs))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts new games: all, or those that `options["reset_mask"]` marks.

        Game `i` gets the seed `seed + i`, or its own from a list.
        """
        seeds = self._seeds(seed)
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise TetrisError(f"the reset mask must be {self.num_envs} booleans")
        super().reset(seed=seeds[0])
        for index in np.flatnonzero(chosen).tolist():
            self._games.reset(index, seeds[index], self.np_random)
        self._has_reset = True
        return self._games.observe(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Drops each game's piece. If any action is outside the space, it raises and plays none."""
        if not self._has_reset:
            raise ResetNeeded("call reset before step")
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise TetrisError(f"the actions must be {self.num_envs} whole numbers")
        native = self._games.native
        rewards, are_over, are_cut = native.step_all(numbers.astype(np.int64), self._max_steps)
        info = self._info()
        ended = np.flatnonzero(are_over)
        if len(ended):
            info["moves"] = np.full(self.num_envs, None)
            info["moves"][ended] = [native.moves(index, 0) for index in ended.tolist()]
            info["_moves"] = are_over.copy()
        return self._games.observe(), rewards, are_over, are_cut, info

    def render(self) -> Any:
        """A frame for each game: text for "ansi", or pixels for "rgb_array"."""
        return self._games.render()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence):
            seed = [seed + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise TetrisError(f"there are {len(seed)} seeds for {self.num_envs} games")
        return [None if own is None else whole("a seed", own, most=2**128) for own in seed]

    def _info(self) -> dict[str, Any]:
        everyone = np.ones(self.num_envs, np.bool_)
        return {"action_mask": self._games.native.mask(), "_action_mask": everyone}
