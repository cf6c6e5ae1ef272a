"""One game as an environment."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any, get_args

import gymnasium
import numpy as np
from gymnasium.wrappers import TimeLimit
from numpy.typing import NDArray

from .._board import Board, Movement
from .._errors import whole
from .._player import Randomizer
from ._games import Games, Observation, seed_from
from ._options import LINES_AS_REWARDS, Options, RenderMode, View

_MOST_SEED = 2**128


class PlacementsEnv(gymnasium.Env[Observation, Any]):
    """Tetris by placements, on a field of `height` (2 to 40) by `width` (4 to 16).

    An action below 4 * `width` is a hard drop: its turns times the width, plus its column. With a
    `movement` other than "hard", those numbers repeat for each row from the floor up, to steer the
    piece there. With `hold`, they all repeat for the piece in hold, which the observation has as
    "hold". `info["action_mask"]` marks each legal move once. An action that spells no legal move
    ends the episode. `rewards` are those for 0 to 4 lines.

    The observation's "pieces" are the current one and so many `previews`, numbered as in `PIECES`.
    Its "board" is what `observation` names:

    - "cells": 0 and 1, with the top row first;
    - "features": the eight `FEATURES` of the board and the last move;
    - "afterstates": those after each action, and zeros for one that is not marked;
    - "afterstate_basics", "afterstate_cells": likewise the four `BASICS`, or the cells.

    The episodes after `reset(seed=s)` have the pieces of the games of `evaluate(seed=s)`.
    """

    metadata = {"render_modes": list(get_args(RenderMode)), "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        height: int = 20,
        width: int = 10,
        randomizer: Randomizer = "uniform",
        previews: int = 0,
        observation: View = "cells",
        render_mode: RenderMode | None = None,
        hold: bool = False,
        movement: Movement = "hard",
        rewards: Sequence[float] = LINES_AS_REWARDS,
    ) -> None:
        options = Options(
            height, width, randomizer, previews, observation, render_mode, hold, movement, rewards
        )
        self._games = Games(options, None)
        self.observation_space = options.observation_space(self._games.native.actions)
        self.action_space = gymnasium.spaces.Discrete(self._games.native.actions)
        self.render_mode = render_mode
        self._has_reset = False

    @property
    def moves(self) -> str:
        """The episode's move list so far. The step that ends it also has this in its info."""
        return self._games.native.moves(0, 0)

    @property
    def board(self) -> Board:
        """A copy of the board as it stands, in grey."""
        return Board._around(self._games.native.board(0))

    @property
    def np_random(self) -> np.random.Generator:
        """Setting this deals the unseen pieces anew, by the new generator."""
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random = generator
        self._np_random_seed = -1
        self._games.redeal(0, seed_from(generator))

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name by which some learners ask for them."""
        return self._games.native.mask().astype(np.bool_)

    def fork(self, seed: int | None = None) -> PlacementsEnv:
        """A copy for a search to play on, whose unseen pieces are dealt anew from what is left of
        the bag. Without a seed, this environment's generator gives one.
        """
        twin = self._with_game(self._games, 0)
        seed = seed_from(self.np_random) if seed is None else whole("seed", seed, 0, _MOST_SEED)
        twin._games.redeal(0, seed)
        return twin

    def _with_game(self, games: Games, index: int) -> PlacementsEnv:
        """An environment like this one, with a copy of one of some games."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _games=games.single(index), _np_random=None)
        return twin

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the first game of `seed`, or without one the next game.

        `options["board"]` is a board to start on, in any form that `Board` takes.
        """
        start = self._games.start_in(options) if options else None
        super().reset(seed=seed)
        if seed is not None or not self._has_reset:
            self._games.native.max_steps = _limit_of_wrappers()
            self._has_reset = True
        self._games.reset(0, seed, self._np_random or self.np_random, start)
        return self._games.observe(), {"action_mask": self._games.native.mask()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Places a piece. An action outside the space raises, and changes nothing.

        An episode's last info has its "moves", and its "end": "topped_out", "illegal" or "truncated".
        """
        games = self._games
        reward, end = games.native.step(action)
        info: dict[str, Any] = {"action_mask": games.native.mask()}
        if end is None:
            return games.observe(), reward, False, False, info
        info["end"] = end
        info["moves"] = self.moves
        return games.observe(), reward, end != "truncated", False, info

    def render(self) -> Any:
        """The game as text for "ansi", or as pixels for "rgb_array"."""
        frames = self._games.render()
        return None if frames is None else frames[0]


def _limit_of_wrappers() -> int | None:
    """The steps after which a `TimeLimit` that is resetting this environment will truncate.

    Gymnasium tells an environment nothing of its wrappers, and lets one with a vector form register
    none of its own. So the calls that led here are the only way to know which step is the last.
    """
    limits = []
    frame: FrameType | None = sys._getframe()
    while frame:
        caller = frame.f_locals.get("self") if frame.f_code.co_name == "reset" else None
        if isinstance(caller, TimeLimit):
            limits.append(caller._max_episode_steps)
        frame = frame.f_back
    return min(limits, default=None)
