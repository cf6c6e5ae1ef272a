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
from ._games import Games, Observation, seed_from
from ._single import PlacementsEnv

_MAX_GAMES = 2**16 - 1


class PlacementsVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` games of `PlacementsEnv`, with the same options, that step in one call.

    An episode is truncated after `max_episode_steps`, unless that is None or -1. The step after one
    ends starts the next, and passes over its action. All is as in Gymnasium's `SyncVectorEnv`.
    """

    metadata = {**PlacementsEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, num_envs: int = 1, *, max_episode_steps: int | None = None, **options: Any
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MAX_GAMES)
        self._model = PlacementsEnv(**options)
        self._games = Games(self._model._games.options, num_envs)
        if max_episode_steps is not None and max_episode_steps != -1:
            self._games.native.max_steps = whole("max_episode_steps", max_episode_steps, 1, MAX_U64)
        self.single_observation_space = self._model.observation_space
        self.single_action_space = self._model.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = self._model.render_mode
        self._have_ended = np.zeros(num_envs, np.bool_)
        self._has_reset = False

    @property
    def moves(self) -> tuple[str, ...]:
        """Each episode's move list so far. The step that ends one also has it in its info."""
        return tuple(self._games.native.moves(index, 0) for index in range(self.num_envs))

    @property
    def np_random(self) -> np.random.Generator:
        """Setting this deals the unseen pieces of every game anew, by the new generator."""
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random = generator
        self._np_random_seed = -1
        for index in range(self.num_envs):
            self._games.redeal(index, seed_from(generator))

    def call(self, name: str, *values: Any, **keywords: Any) -> tuple[Any, ...]:
        """For each game, an attribute of its `PlacementsEnv`, or the result of such a method."""
        if name in ("step", "reset"):
            raise TetrisError(f"the games {name} together; call {name} itself")
        games = (self._model._with_game(self._games, index) for index in range(self.num_envs))
        found = (getattr(game, name) for game in games)
        return tuple(it(*values, **keywords) if callable(it) else it for it in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """For each game, an attribute of its `PlacementsEnv`."""
        return self.call(name)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts new games: all, or those that `options["reset_mask"]` marks.

        Game `i` gets the seed `seed + i`, or its own from a list. They start on `options["board"]`.
        """
        seeds = self._seeds(seed)
        start = self._games.start_in(options or {}, "reset_mask")
        chosen = np.array((options or {}).get("reset_mask", [True] * self.num_envs))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise TetrisError(f"the reset mask must be {self.num_envs} booleans")
        super().reset(seed=seeds[0])
        generator = self.np_random
        for index in np.flatnonzero(chosen).tolist():
            self._games.reset(index, seeds[index], generator, start)
        self._have_ended[chosen] = False
        self._has_reset = True
        mask = self._games.native.mask()
        mask[~chosen] = 0
        return self._games.observe(), {"action_mask": mask, "_action_mask": chosen}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Places each game's piece. If any action is outside the space, it raises and plays none."""
        if not self._has_reset:
            raise ResetNeeded("call reset before step")
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise TetrisError(f"the actions must be {self.num_envs} whole numbers")
        native = self._games.native
        rewards, are_over, are_cut = native.step_all(numbers.astype(np.int64), self._have_ended)
        self._have_ended = are_over | are_cut
        everyone = np.ones(self.num_envs, np.bool_)
        info: dict[str, Any] = {"action_mask": native.mask(), "_action_mask": everyone}
        ended = np.flatnonzero(self._have_ended)
        if len(ended):
            endings = zip(*map(native.ending, ended.tolist()), strict=True)
            for key, values in zip(("end", "moves"), endings, strict=True):
                info[key] = np.empty(self.num_envs, object)
                info[key][ended] = values
                info[f"_{key}"] = self._have_ended.copy()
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
