"""An environment's game as text or as pixels, always of the same size."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._board import Board

Frame: TypeAlias = str | NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]

_PIXELS_A_CELL = 16
_COLOURS = {**dict(_native.colours()), ".": [31, 36, 48], " ": [18, 21, 28]}


class Easel:
    """The colours of one game. They are kept apart, so that a game that is not drawn pays nothing."""

    def __init__(self, height: int, width: int) -> None:
        self._height = height
        self._board = Board(width=width)
        self._game: tuple[int, int] | None = None
        self._moves = 0

    def catch_up(self, episodes: _native.Episodes, index: int) -> None:
        """Plays the moves since the last picture."""
        game, moves = episodes.progress(index)
        if game != self._game:
            self._board = Board(width=self._board.width)
            self._moves = 0
        self._board.play(episodes.moves(index, self._moves))
        self._game = game
        self._moves = moves

    def text(self, pieces: str) -> str:
        """The field in a frame, and under it the lines and the pieces to come."""
        rows = [f"|{row}|" for row in self._rows()]
        floor = f"+{'-' * self._board.width}+"
        return "\n".join([*rows, floor, f"{self._board.lines} lines, next {pieces}", ""])

    def pixels(self, pieces: str) -> NDArray[np.uint8]:
        """The field, and above it the current piece."""
        width = self._board.width
        # With a spare column, an I does not clear on the narrowest field.
        wider = Board(width=width + 1)
        wider.play(f"{pieces[0]}00")
        above = [row[:-1].replace(".", " ") for row in wider.rows]
        above += [" " * width] * (3 - len(above))
        cells = np.array(
            [[_COLOURS[cell] for cell in row] for row in above + self._rows()], np.uint8
        )
        pixels = cells.repeat(_PIXELS_A_CELL, axis=0).repeat(_PIXELS_A_CELL, axis=1)
        pixels[::_PIXELS_A_CELL] = _COLOURS[" "]
        pixels[:, ::_PIXELS_A_CELL] = _COLOURS[" "]
        return pixels

    def _rows(self) -> list[str]:
        return ["." * self._board.width] * (self._height - self._board.height) + self._board.rows
