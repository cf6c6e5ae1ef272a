# Written by scripts/write_stub.py.
# fmt: off
from typing import Any

from ._answer import Answer

__all__ = [
    "cases",
    "chance",
    "construct",
    "count",
    "cover",
    "decide",
    "forms",
    "pack",
    "placements",
    "queues",
    "reduce",
    "score",
    "setups",
    "shapes",
    "show",
    "solutions",
    "solve",
    "verify",
]

def count(
    moves: Any = ...,
    *,
    board: Any = ...,
    column: Any = ...,
    format: Any = ...,
    keep_going: bool = ...,
    kicks: Any = ...,
    movement: Any = ...,
    notation: Any = ...,
    one_game: bool = ...,
    page: Any = ...,
    report: Any = ...,
    threads: Any = ...,
    trace: bool = ...,
    width: Any = ...,
) -> Answer:
    """Count the completed lines of each game."""

def show(
    moves: Any = ...,
    *,
    board: Any = ...,
    column: Any = ...,
    format: Any = ...,
    keep_going: bool = ...,
    kicks: Any = ...,
    move_range: Any = ...,
    movement: Any = ...,
    notation: Any = ...,
    one_game: bool = ...,
    page: Any = ...,
    palette: Any = ...,
    rows: Any = ...,
    steps: bool = ...,
    threads: Any = ...,
    width: Any = ...,
) -> Answer:
    """Draw a game: text, JSON, fumen, SVG, PNG, GIF or HTML."""

def shapes(
    *,
    format: Any = ...,
    palette: Any = ...,
) -> Answer:
    """Draw the 28 orientations with their anchors."""

def cases(
    *,
    count: int = ...,
    format: Any = ...,
    height: Any = ...,
    notation: Any = ...,
    report: Any = ...,
    seed: int = ...,
) -> Answer:
    """Write test cases that tell a right engine from a wrong one."""

def verify(
    cases: Any = ...,
    *,
    column: Any = ...,
    format: Any = ...,
    notation: Any = ...,
    report: Any = ...,
) -> Answer:
    """Check the answers in files of cases."""

def placements(
    queue: Any = ...,
    *,
    board: Any = ...,
    count: bool = ...,
    format: Any = ...,
    kicks: Any = ...,
    memory: int = ...,
    movement: Any = ...,
    page: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
    width: Any = ...,
) -> Answer:
    """List where a piece can go, with its T-spins and key presses."""

def solve(
    queue: Any = ...,
    *,
    all: bool = ...,
    board: Any = ...,
    count: bool = ...,
    diagram: bool = ...,
    format: Any = ...,
    height: Any = ...,
    held: Any = ...,
    hold: Any = ...,
    kicks: Any = ...,
    lines: Any = ...,
    memory: int = ...,
    move_range: Any = ...,
    movement: Any = ...,
    no_hold: bool = ...,
    page: Any = ...,
    palette: Any = ...,
    rows: Any = ...,
    rules: Any = ...,
    steps: bool = ...,
    threads: Any = ...,
    timeout: Any = ...,
    use_all: bool = ...,
    width: Any = ...,
) -> Answer:
    """Find moves that clear a board with a queue of pieces."""

def chance(
    pattern: Any = ...,
    *,
    board: Any = ...,
    captions: bool = ...,
    distinct: bool = ...,
    failing: bool = ...,
    format: Any = ...,
    height: Any = ...,
    held: Any = ...,
    hold: Any = ...,
    keep: Any = ...,
    kicks: Any = ...,
    limit: Any = ...,
    lines: Any = ...,
    memory: int = ...,
    movement: Any = ...,
    no_hold: bool = ...,
    page: Any = ...,
    require: Any = ...,
    rules: Any = ...,
    save: Any = ...,
    saves: bool = ...,
    see: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
    use_all: bool = ...,
    width: Any = ...,
) -> Answer:
    """Count the queues of a pattern that clear a board."""

def solutions(
    pattern: Any = ...,
    *,
    board: Any = ...,
    captions: bool = ...,
    distinct: bool = ...,
    format: Any = ...,
    height: Any = ...,
    held: Any = ...,
    hold: Any = ...,
    keep: Any = ...,
    kicks: Any = ...,
    limit: Any = ...,
    lines: Any = ...,
    memory: int = ...,
    minimal: bool = ...,
    movement: Any = ...,
    no_hold: bool = ...,
    page: Any = ...,
    palette: Any = ...,
    require: Any = ...,
    rules: Any = ...,
    save: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
    use_all: bool = ...,
    width: Any = ...,
) -> Answer:
    """List the solutions of a pattern, or the fewest to learn."""

def score(
    pattern: Any = ...,
    *,
    b2b: bool = ...,
    board: Any = ...,
    captions: bool = ...,
    combo: int = ...,
    distinct: bool = ...,
    format: Any = ...,
    height: Any = ...,
    held: Any = ...,
    hold: Any = ...,
    kicks: Any = ...,
    limit: Any = ...,
    lines: Any = ...,
    memory: int = ...,
    movement: Any = ...,
    no_hold: bool = ...,
    page: Any = ...,
    palette: Any = ...,
    rules: Any = ...,
    scoring: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
    use_all: bool = ...,
    width: Any = ...,
) -> Answer:
    """Find the mean best score of a pattern, and the solutions that earn it."""

def queues(
    pattern: Any = ...,
    *,
    count: bool = ...,
    format: Any = ...,
    memory: int = ...,
    threads: Any = ...,
    timeout: Any = ...,
) -> Answer:
    """List or count the queues of a pattern."""

def cover(
    pattern: Any = ...,
    *,
    captions: bool = ...,
    distinct: bool = ...,
    failing: bool = ...,
    format: Any = ...,
    held: Any = ...,
    hold: Any = ...,
    kicks: Any = ...,
    memory: int = ...,
    minimal: bool = ...,
    mirror: bool = ...,
    movement: Any = ...,
    no_hold: bool = ...,
    require: Any = ...,
    rules: Any = ...,
    setup: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
) -> Answer:
    """Count the queues of a pattern that can build a setup."""

def setups(
    pattern: Any = ...,
    *,
    board: Any = ...,
    captions: bool = ...,
    distinct: bool = ...,
    fill: Any = ...,
    format: Any = ...,
    free: Any = ...,
    height: Any = ...,
    held: Any = ...,
    hold: Any = ...,
    keep: Any = ...,
    kicks: Any = ...,
    limit: Any = ...,
    lines: Any = ...,
    margin: Any = ...,
    memory: int = ...,
    mirror: bool = ...,
    movement: Any = ...,
    no_hold: bool = ...,
    no_holes: bool = ...,
    page: Any = ...,
    palette: Any = ...,
    pieces: Any = ...,
    require: Any = ...,
    rules: Any = ...,
    shape: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
    use_all: bool = ...,
    width: Any = ...,
) -> Answer:
    """Find the setups that fill a shape, or the best first pieces of a clear."""

def construct(
    *,
    board: Any = ...,
    format: Any = ...,
    memory: int = ...,
    move_range: Any = ...,
    page: Any = ...,
    palette: Any = ...,
    rows: Any = ...,
    steps: bool = ...,
    timeout: Any = ...,
    width: Any = ...,
) -> Answer:
    """Find moves that build a board from the empty field."""

def reduce(
    problem: Any = ...,
    instance: Any = ...,
    *,
    format: Any = ...,
    items: Any = ...,
    memory: int = ...,
    move_range: Any = ...,
    pairs: Any = ...,
    palette: Any = ...,
    rows: Any = ...,
    solve: bool = ...,
    steps: bool = ...,
    timeout: Any = ...,
) -> Answer:
    """Turn a classic hard problem into a Tetris puzzle."""

def decide(
    language: Any = ...,
    *,
    board: Any = ...,
    format: Any = ...,
    height: Any = ...,
    memory: int = ...,
    move_range: Any = ...,
    page: Any = ...,
    palette: Any = ...,
    rows: Any = ...,
    steps: bool = ...,
    timeout: Any = ...,
    width: Any = ...,
) -> Answer:
    """Ask whether some word of a regular language clears a board."""

def forms(
    size: Any = ...,
    *,
    count: bool = ...,
    dimensions: int = ...,
    format: Any = ...,
    kind: Any = ...,
    memory: int = ...,
    palette: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
) -> Answer:
    """List the polyominoes or polycubes of N cells."""

def pack(
    size: Any = ...,
    *,
    all: bool = ...,
    check: Any = ...,
    copies: Any = ...,
    count: bool = ...,
    distinct: bool = ...,
    drawings: Any = ...,
    flip: bool = ...,
    format: Any = ...,
    gaps: bool = ...,
    limit: Any = ...,
    memory: int = ...,
    no_flip: bool = ...,
    open: Any = ...,
    optional: bool = ...,
    palette: Any = ...,
    pieces: Any = ...,
    placed: Any = ...,
    region: Any = ...,
    threads: Any = ...,
    timeout: Any = ...,
) -> Answer:
    """Pack pieces into a rectangle, a box or a drawn region."""
