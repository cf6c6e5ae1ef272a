"""An exact, fast Tetris engine and puzzle toolkit.

>>> import tetris_toolkit as tt
>>> tt.count("I00,I04,O08").lines
1

Each command of `tetris` that starts no other program is a function here. `Board` is a board to play
on, and `evaluate` plays seeded games by weighted features. If Gymnasium is installed, importing this
package registers the environment `tetris_toolkit/Placements-v0`.
"""

from importlib.util import find_spec as _find_spec

from . import _commands, _native
from ._answer import Answer, Record
from ._board import Afterstates, Board
from ._commands import *
from ._errors import GaveUp, TetrisError, TetrisWarning
from ._player import BASICS, BCTS, DELLACHERIE, FEATURES, PIECES, Games, evaluate

__version__: str = _native.VERSION

__all__ = [
    "BASICS",
    "BCTS",
    "DELLACHERIE",
    "FEATURES",
    "PIECES",
    "Afterstates",
    "Answer",
    "Board",
    "Games",
    "GaveUp",
    "Record",
    "TetrisError",
    "TetrisWarning",
    "evaluate",
]
__all__ += _commands.__all__

if _find_spec("gymnasium"):
    from .env import register as _register

    _register()
