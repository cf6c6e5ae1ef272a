"""What the single and the vector environment share: their games, and what is seen of those."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._board import Board
from .._errors import TetrisError
from .._player import MAX_U64, PIECES
from ._options import Options
from ._pictures import Easel, Frame

Observation = dict[str, NDArray[Any]]


def seed_from(generator: np.random.Generator) -> int:
    """A seed for the pieces."""
    return int(generator.integers(MAX_U64, dtype=np.uint64))


class Games:
    """The games of an environment. Without `batch` there is one."""

    def __init__(
        self, options: Options, batch: int | None, native: _native.Episodes | None = None
    ) -> None:
        self.options = options
        self.native = native or options.episodes(batch)
        self._batch = batch
        self._observe_board = getattr(_native.Episodes, options.observation)
        self._easels: dict[int, Easel] = {}
        self._seeded: set[int] = set()

    def start_in(self, options: Mapping[str, Any], *others: str) -> _native.Board | None:
        """The board that the options of `reset` ask for. They may have only some `others`."""
        known = ("board", *others)
        for key in options:
            if key not in known:
                raise TetrisError(f"reset has no option {key!r}, only {' and '.join(known)}")
        if options.get("board") is None:
            return None
        board = Board(options["board"], width=self.options.width)
        if board.height > self.options.height:
            raise TetrisError(f"the board has {board.height} rows, which is more than the height")
        return board._native

    def reset(
        self,
        index: int,
        seed: int | None,
        generator: np.random.Generator,
        start: _native.Board | None,
    ) -> None:
        """Starts a seed's first game, or the next. With no seed so far, `generator` gives one."""
        if seed is None and index not in self._seeded:
            seed = seed_from(generator)
        self.native.reset(index, None if seed is None else seed & MAX_U64, start)
        self._seeded.add(index)
        self._easels.pop(index, None)

    def redeal(self, index: int, seed: int) -> None:
        """Deals the unseen pieces anew, and those of the later games."""
        self.native.redeal(index, seed & MAX_U64)
        self._seeded.add(index)

    def single(self, index: int) -> Games:
        """A copy of one game."""
        twin = Games(self.options, None, self.native.single(index))
        if index in self._seeded:
            twin._seeded.add(0)
        return twin

    def observe(self) -> Observation:
        seen = {"board": self._observe_board(self.native), "pieces": self.native.pieces()}
        if self.options.hold:
            seen["hold"] = self.native.held()
        return seen

    def render(self) -> tuple[Frame, ...] | None:
        """A frame for each game."""
        if self.options.render_mode is None:
            return None
        frames: list[Frame] = []
        all_held = self.native.held().ravel()
        for index, numbers in enumerate(np.atleast_2d(self.native.pieces())):
            if index not in self._easels:
                self._easels[index] = Easel(self.options)
            easel = self._easels[index]
            easel.catch_up(self.native, index)
            pieces = "".join(PIECES[number] for number in numbers)
            held = PIECES[all_held[index]] if self.options.hold else ""
            is_text = self.options.render_mode == "ansi"
            frames.append(easel.text(pieces, held) if is_text else easel.pixels(pieces, held))
        return tuple(frames)

    def __deepcopy__(self, memo: object) -> Games:
        twin = Games(self.options, self._batch, self.native.copy())
        twin._seeded = set(self._seeded)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        seats = range(self._batch or 1)
        games = [(Board._around(self.native.start(it)), self.native.record(it)) for it in seats]
        return Games, (self.options, self._batch), (games, self._seeded, self.native.max_steps)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        games, self._seeded, self.native.max_steps = state
        for index, (start, record) in enumerate(games):
            self.native.replay(index, start._native, record)
