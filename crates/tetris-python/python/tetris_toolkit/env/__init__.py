"""A Gymnasium environment whose action is a hard drop: its turns times the width, plus its column.

`gymnasium.make("tetris_toolkit/Placements-v0")` makes one, and `gymnasium.make_vec` many that step
together in Rust. The reward is the lines cleared. `info["action_mask"]` marks the legal actions, and
any other ends the episode, as does a piece that has no room.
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
