"""An environment's game as text or as pixels, always of the same size."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._board import Board
from ._options import Options

Frame: TypeAlias = str | NDArray[np.uint8]

_PIXELS_A_CELL = 16
_COLOURS = {
    **dict(_native.colours()),
    "#": [107, 114, 128],
    ".": [31, 36, 48],
    " ": [18, 21, 28],
}
_INK = [230, 233, 240]
# A waiting piece has so many rows, of which the last is empty.
_SLOT = 3
# The panel on the right has a gap, and room for an I.
_PANEL = 6
# Each digit is five rows of three dots, a row to an octal digit.
_DIGITS = [
    *(0o75557, 0o26227, 0o71747, 0o71717, 0o55711),
    *(0o74717, 0o74757, 0o71111, 0o75757, 0o75717),
]
_PIXELS_A_DOT = 3


class Easel:
    """The colours of one game. They are kept apart, so that a game that is not drawn pays nothing."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._game: tuple[int, int] | None = None

    def catch_up(self, episodes: _native.Episodes, index: int) -> None:
        """Plays the moves since the last picture."""
        game, moves = episodes.progress(index)
        if game != self._game:
            self._board = Board._around(episodes.start(index))
            self._moves = 0
        self._board.play(episodes.moves(index, self._moves), movement=self._options.movement)
        self._game = game
        self._moves = moves

    def text(self, pieces: str, held: str) -> str:
        """The field in a frame, and under it the lines and the pieces to come."""
        rows = [f"|{row}|" for row in self._rows()]
        floor = f"+{'-' * self._board.width}+"
        status = f"{self._board.lines} lines, next {pieces}{held and ', hold '}{held}"
        return "\n".join([*rows, floor, status, ""])

    def pixels(self, pieces: str, held: str) -> NDArray[np.uint8]:
        """The field under the current piece. On the right are the lines, the previews that fit,
        and at the bottom the piece in hold.
        """
        left = [row.ljust(self._board.width) for row in _slot(pieces[0])] + self._rows()
        bottom = _slot(held) if held else []
        slots = (len(left) - len(bottom)) // _SLOT - 1
        right = [""] * _SLOT + [
            row for piece in pieces[1:][: max(0, slots)] for row in _slot(piece)
        ]
        right = (right + [""] * len(left))[: len(left) - len(bottom)] + bottom
        rows = [own + f" {beside}".ljust(_PANEL) for own, beside in zip(left, right, strict=True)]
        cells = np.array([[_COLOURS[cell] for cell in row] for row in rows], np.uint8)
        pixels = cells.repeat(_PIXELS_A_CELL, axis=0).repeat(_PIXELS_A_CELL, axis=1)
        pixels[::_PIXELS_A_CELL] = _COLOURS[" "]
        pixels[:, ::_PIXELS_A_CELL] = _COLOURS[" "]
        corner = pixels[_PIXELS_A_CELL // 2 :, (self._board.width + 1) * _PIXELS_A_CELL :]
        dots = _dots_of(self._board.lines)[:, : corner.shape[1]]
        corner[: dots.shape[0], : dots.shape[1]][dots] = _INK
        return pixels

    def _rows(self) -> list[str]:
        empty = ["." * self._board.width] * (self._options.height - self._board.height)
        return empty + self._board.rows


def _slot(piece: str) -> list[str]:
    board = Board()
    board.play(f"{piece}00")
    rows = [row.rstrip(".").replace(".", " ") for row in board.rows]
    return rows + [""] * (_SLOT - len(rows))


def _dots_of(number: int) -> NDArray[np.bool_]:
    digits = [f"{_DIGITS[int(digit)]:05o}" for digit in str(number)]
    rows = ["".join(f"{int(digit[row]):03b}0" for digit in digits) for row in range(5)]
    dots: NDArray[np.bool_] = np.array([[dot == "1" for dot in row] for row in rows])
    return dots.repeat(_PIXELS_A_DOT, axis=0).repeat(_PIXELS_A_DOT, axis=1)
