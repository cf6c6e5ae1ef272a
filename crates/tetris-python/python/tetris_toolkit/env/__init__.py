"""A Gymnasium environment whose action places a piece.

`gymnasium.make("tetris_toolkit/Placements-v0")` makes one, and `gymnasium.make_vec` many that step
together in Rust. `PlacementsEnv` describes the game and its options.
"""

import gymnasium

from ._single import PlacementsEnv
from ._vector import PlacementsVectorEnv

__all__ = ["ID", "PlacementsEnv", "PlacementsVectorEnv"]

ID = "tetris_toolkit/Placements-v0"


def register() -> None:
    """Makes the environment known to Gymnasium. Importing the package does this."""
    if ID not in gymnasium.registry:
        gymnasium.register(
            ID,
            entry_point=f"{__name__}:PlacementsEnv",
            vector_entry_point=f"{__name__}:PlacementsVectorEnv",
        )
