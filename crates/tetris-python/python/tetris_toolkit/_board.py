"""A board to play on."""

from __future__ import annotations

import os
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._answer import Record, ask, to_json
from ._errors import TetrisError, warn_of, whole

Movement = Literal["hard", "srs", "jstris", "tetrio"]

_USUAL_HEIGHT = 20
_MOST_HEIGHT_FOR_FEATURES = 40


class Afterstates(NamedTuple):
    """The boards after each hard drop of a piece, with an entry a move in each field."""

    moves: list[str]
    """The moves, each shape once, by turns and then by column."""
    boards: NDArray[np.uint8]
    """The cells after any clear, as `Board.to_array` gives them."""
    features: NDArray[np.float64]
    """The eight `FEATURES`."""
    lines: NDArray[np.uint32]
    """The rows that each clears."""
    actions: NDArray[np.int64]
    """The environment's number for each move."""
    basics: NDArray[np.float64]
    """The four `BASICS`."""


class Board:
    """A board with no ceiling. Full rows vanish, and the rows above move down.

    >>> board = Board()
    >>> board.play("I00,I04,O08")
    1
    >>> board.rows
    ['........OO']

    `cells` may be any text that `--board` takes, such as rows joined by "/" or a fumen, a path to
    such a text, a list of rows, or a 2D array of 0 and 1. The top row comes first. Boards with the
    same cells are equal and hash alike, whatever their colours and lines, so do not play on one that
    is in a set.

    `page` picks the board of a fumen, as `--page` does. A height line stays with the board, less the
    lines that it has cleared, and holds in each command that gets it.
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        cells: Board | ArrayLike | os.PathLike[str] | None = None,
        *,
        width: int | None = None,
        page: int | str | None = None,
    ) -> None:
        if isinstance(cells, np.ndarray) and page is None and (quick := _of_array(cells, width)):
            self._native = quick
            return
        options: dict[str, Any] = {"width": width, "page": page}
        files = []
        if isinstance(cells, os.PathLike):
            files.append(("board", cells))
        elif cells is not None:
            options["board"] = cells if isinstance(cells, str | Board) else rows_of(cells)
        self._native, notes = _native.Board.read(to_json(options), files)
        warn_of(notes)

    @classmethod
    def _around(cls, native: _native.Board) -> Board:
        board = object.__new__(cls)
        board._native = native
        return board

    @property
    def lines(self) -> int:
        """The rows that moves have cleared."""
        return self._native.lines

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._native.width

    @property
    def height(self) -> int:
        """The number of rows up to the highest block."""
        return self._native.height

    @property
    def heights(self) -> list[int]:
        """For each column, the number of rows up to its highest block."""
        return self._native.heights()

    @property
    def rows(self) -> list[str]:
        """The rows from the top, with "." for empty, "#" for grey, and the letters of pieces."""
        return self._native.rows()

    def play(self, moves: str, *, movement: Movement = "srs") -> int:
        """Plays a move such as "T24", or a list of them, and returns the lines that it clears.

        `movement` says how a move with a row, such as "T24@1", may get there. If any move is
        refused, none is played.
        """
        return self._native.play(moves, movement)

    def placements(self, piece: str, *, movement: Movement = "srs") -> list[Record]:
        """Each place where a piece can rest, once for each spin with which it can arrive.

        Each has `move`, `spin` ("none", "mini" or "full"), `cells`, `cleared` and the `path` of keys.
        """
        return ask("placements", {"queue": piece, "board": self, "movement": movement}).results

    def features(self, height: int | None = None) -> NDArray[np.float64]:
        """The eight `FEATURES` of the board and its last move, on a field of `height` rows.

        The default is 20, or the board's own height if that is more. The limit is 40.
        """
        return self._native.features(self._rows_for(height))

    def afterstates(self, piece: str, height: int | None = None) -> Afterstates:
        """The board and its features after each hard drop that stays within `height` rows.

        The default is 20, or if that would leave out a drop, up to 40.
        """
        if height is None:
            height = max(_USUAL_HEIGHT, min(self.height + 4, _MOST_HEIGHT_FOR_FEATURES))
        return Afterstates(*self._native.afterstates(piece, whole("height", height)))

    def to_array(self, height: int | None = None) -> NDArray[np.uint8]:
        """The cells as 0 and 1, in `height` rows from the top. `numpy.asarray` gives the default:
        20 rows, or the board's own height if that is more.
        """
        return self._native.cells(self._rows_for(height))

    def copy(self) -> Board:
        """A board that can be played on without changing this one."""
        return self._around(self._native.copy())

    def _rows_for(self, height: int | None) -> int:
        return max(_USUAL_HEIGHT, self.height) if height is None else whole("height", height)

    def _as_text(self) -> str:
        return self._native.preamble() + ("/".join(self.rows) or "." * self.width)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the array of a board is always a copy")
        return np.asarray(self.to_array(), dtype=dtype)

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._as_text(),), self._native.history

    def __setstate__(self, history: tuple[int, int, int, float]) -> None:
        self._native.history = history

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._native.has_same_cells(other._native)

    def __hash__(self) -> int:
        return self._native.hash()

    def __repr__(self) -> str:
        return f"Board({self._as_text()!r})"

    def __str__(self) -> str:
        return "\n".join(self.rows) or "." * self.width

    def _repr_svg_(self) -> str | None:
        return ask("show", {"moves": "", "board": self})._repr_svg_()


def _of_array(cells: NDArray[Any], width: int | None) -> _native.Board | None:
    """The quick way. It gives None for any array that needs a note or a refusal."""
    if cells.ndim != 2 or cells.dtype.kind not in "biuf" or width not in (None, cells.shape[1]):
        return None
    if cells.dtype == np.uint8:
        return _native.Board.of_cells(cells)
    filled = cells.astype(np.bool_)
    return _native.Board.of_cells(filled.view(np.uint8)) if (filled == cells).all() else None


def rows_of(cells: ArrayLike) -> str:
    """A list of rows, or a 2D array of 0 and 1, as text."""
    array = np.asarray(cells)
    if array.ndim == 1 and array.dtype.kind == "U":
        return "\n".join(array)
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not np.isin(array, (0, 1)).all():
        raise TetrisError("cells are text, a list of rows, or a 2D array of 0 and 1")
    rows = ("".join(row) for row in np.where(array, "#", "."))
    return "\n".join(rows) or "." * array.shape[1]
