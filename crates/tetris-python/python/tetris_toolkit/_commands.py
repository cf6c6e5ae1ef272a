# Written by `cargo xtask generate`, from the docs of the requests.
# fmt: off
# mypy: disable-error-code="empty-body"
"""A function for each kind of request. `command` gives each its body."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from ._request import command

if TYPE_CHECKING:
    from . import _results

__all__ = [
    "cases",
    "chance",
    "construct",
    "count",
    "cover",
    "decide",
    "forms",
    "fumen",
    "guide",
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


@command
def count(
    moves: Any = None,
    *,
    board: Any = None,
    column: Any = None,
    format: Literal["text", "json"] | None = None,
    keep_going: bool | None = None,
    kicks: Any = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    notation: Literal["standard", "fixed"] | None = None,
    one_game: bool | None = None,
    page: Any = None,
    report: Literal["lines", "height"] | None = None,
    threads: SupportsIndex | None = None,
    trace: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.CountAnswer:
    """Count the completed lines of each game.

    moves: A move list such as O00,T24, or a fumen
    board: The board: rows from the top joined by /, or a fumen
    column: The column of a table that holds the games: its heading, or its number [default: moves]
    format: What to print [default: text]
    keep_going: Print "error" for a bad game and go on; exit 2 at the end
    movement: How pieces move [default: srs]
    notation: How moves are spelled
    one_game: Read all the lines of each input as one game
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    report: The number to print for each game
    threads: The most threads to use [default: one a core]
    trace: Print a line for each move instead: its cells and the rows it cleared
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def show(
    moves: Any = None,
    *,
    board: Any = None,
    column: Any = None,
    format: Literal["text", "json", "fumen", "svg", "png", "gif", "html"] | None = None,
    keep_going: bool | None = None,
    kicks: Any = None,
    light: bool | None = None,
    move_range: Any = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    notation: Literal["standard", "fixed"] | None = None,
    one_game: bool | None = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    rows: Any = None,
    steps: bool | None = None,
    threads: SupportsIndex | None = None,
    width: SupportsIndex | None = None,
) -> _results.ShowAnswer:
    """Draw a game: text, JSON, fumen, SVG, PNG, GIF or HTML.

    moves: A move list such as O00,T24, or a fumen
    board: The board: rows from the top joined by /, or a fumen
    column: The column of a table that holds the games: its heading, or its number [default: moves]
    format: What to print [default: text]
    keep_going: Print "error" for a bad game and go on; exit 2 at the end
    light: Draw on white, for a slide or for paper
    move_range: Draw only these moves, from 1: 20-40, or 20- for the rest
    movement: How pieces move [default: srs]
    notation: How moves are spelled
    one_game: Read all the lines of each input as one game
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    rows: Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    steps: Draw each move, with its landing place and cleared rows
    threads: The most threads to use [default: one a core]
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def shapes(
    *,
    format: Literal["text", "json", "svg"] | None = None,
    light: bool | None = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
) -> _results.ShapesAnswer:
    """Draw the 28 orientations with their anchors.

    format: What to print [default: text]
    light: Draw on white, for a slide or for paper
    palette: The colours of the pieces [default: ds]
    """


@command
def cases(
    *,
    count: SupportsIndex | None = None,
    format: Literal["text", "csv", "json"] | None = None,
    height: SupportsIndex | None = None,
    notation: Literal["standard", "fixed"] | None = None,
    report: Literal["lines", "height"] | None = None,
    seed: SupportsIndex | None = None,
) -> _results.CasesAnswer:
    """Write test cases that tell a right engine from a wrong one.

    count: How many cases, up to 100,000
    format: What to print [default: text]
    height: The rows that games use and never pass, 4 to 100,000 [default: 22]
    notation: How moves are spelled
    report: The number that answers a game
    seed: Picks the cases
    """


@command
def verify(
    cases: Any = None,
    *,
    column: Any = None,
    format: Literal["text", "json"] | None = None,
    notation: Literal["standard", "fixed"] | None = None,
    report: Literal["lines", "height"] | None = None,
) -> _results.VerifyAnswer:
    """Check the answers in files of cases.

    column: The column of a table that holds the games: its heading, or its number [default: moves]
    format: What to print [default: text]
    notation: How moves are spelled
    report: The number that answers a game
    """


@command
def placements(
    queue: Any = None,
    *,
    board: Any = None,
    count: bool | None = None,
    divide: bool | None = None,
    format: Literal["text", "json"] | None = None,
    kicks: Any = None,
    memory: SupportsIndex | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    page: Any = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    width: SupportsIndex | None = None,
) -> _results.PlacementsAnswer:
    """List where a piece can go, with its T-spins and key presses.

    queue: One piece, or with count a queue such as IOL
    board: The board: rows from the top joined by /, or a fumen
    count: Print only the number of ways to play the whole queue
    divide: Before that number, print the one after each first move (implies count)
    format: What to print [default: text]
    memory: Give up past this much memory, with exit status 3
    movement: How pieces move [default: srs]
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    rules: Move pieces as a game does; movement and kicks go before that
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def solve(
    queue: Any = None,
    *,
    all: bool | None = None,
    board: Any = None,
    count: bool | None = None,
    diagram: bool | None = None,
    format: Literal["text", "json", "fumen", "svg", "png", "gif", "html"] | None = None,
    height: Any = None,
    held: Any = None,
    hold: Any = None,
    kicks: Any = None,
    light: bool | None = None,
    lines: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    move_range: Any = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    rows: Any = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    steps: bool | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    use_all: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.SolveAnswer:
    """Find moves that clear a board with a queue of pieces.

    queue: The pieces in order, such as TIOSZ
    all: List one solution for each distinct tiling
    board: The board: rows from the top joined by /, or a fumen
    count: Count the distinct tilings
    diagram: Draw each solution as one coloured diagram, with its full rows kept
    format: What to print [default: text]
    height: Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    light: Draw on white, for a slide or for paper
    lines: Clear exactly N lines
    memory: Give up past this much memory, with exit status 3
    move_range: Draw only these moves, from 1: 20-40, or 20- for the rest
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    rows: Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    rules: Play by a game's rules; movement, kicks and scoring go before them
    steps: Draw each move, with its landing place and cleared rows
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    use_all: Play every piece
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def chance(
    pattern: Any = None,
    *,
    board: Any = None,
    captions: Any = None,
    distinct: bool | None = None,
    failing: bool | None = None,
    format: Literal["text", "json"] | None = None,
    height: Any = None,
    held: Any = None,
    hold: Any = None,
    keep: Any = None,
    kicks: Any = None,
    limit: Any = None,
    lines: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    page: Any = None,
    require: Literal["tsm", "tss", "tsd", "tst", "tetris", "tetris-end", "b2b"] | None = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    save: Any = None,
    saves: bool | None = None,
    see: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    use_all: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.ChanceAnswer:
    """Count the queues of a pattern that clear a board.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    board: The board: rows from the top joined by /, or a fumen
    distinct: Cut each queue to the pieces that can matter, and count it once
    failing: Also list the queues that fail
    format: What to print [default: text]
    height: Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    keep: Count only the queues that can keep such a leftover, such as T, TI or 'S||Z'. Repeat it to rank several (implies hold)
    lines: Clear exactly N lines
    memory: Give up past this much memory, with exit status 3
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    require: Count only the orders of play that do this
    rules: Play by a game's rules; movement, kicks and scoring go before them
    save: Count only the ways that leave one of PIECES in hold, such as T or TO (implies hold)
    saves: Also count, for each piece, the queues that can leave it in hold (implies hold)
    see: Know only the first N unplayed pieces, and play the best strategy. With hold, five previews are 7
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    use_all: Play every piece
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def solutions(
    pattern: Any = None,
    *,
    board: Any = None,
    captions: Any = None,
    distinct: bool | None = None,
    format: Literal["text", "json", "csv", "fumen", "svg", "png", "html"] | None = None,
    glue: bool | None = None,
    height: Any = None,
    held: Any = None,
    hold: Any = None,
    keep: Any = None,
    kicks: Any = None,
    light: bool | None = None,
    limit: SupportsIndex | None = None,
    lines: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    minimal: bool | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    require: Literal["tsm", "tss", "tsd", "tst", "tetris", "tetris-end", "b2b"] | None = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    save: Any = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    use_all: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.SolutionsAnswer:
    """List the solutions of a pattern, or the fewest to learn.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    board: The board: rows from the top joined by /, or a fumen
    distinct: Cut each queue to the pieces that can matter, and count it once
    format: What to print [default: text]
    glue: Give each solution a fumen of its own, with a piece a page
    height: Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    keep: Count only the ways that keep such a leftover, such as T, TI or 'S||Z'. Of several, a queue keeps the first that it can (implies hold)
    light: Draw on white, for a slide or for paper
    limit: List only the N solutions with the most queues. The others are counted, and take no memory
    lines: Clear exactly N lines
    memory: Give up past this much memory, with exit status 3
    minimal: List only a smallest set that covers every solvable queue, in an order to learn
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    require: Count only the orders of play that do this
    rules: Play by a game's rules; movement, kicks and scoring go before them
    save: Count only the ways that leave one of PIECES in hold, such as T or TO (implies hold)
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    use_all: Play every piece
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def score(
    pattern: Any = None,
    *,
    b2b: bool | None = None,
    board: Any = None,
    captions: Any = None,
    combo: SupportsIndex | None = None,
    distinct: bool | None = None,
    format: Literal["text", "json", "fumen", "svg", "png", "html"] | None = None,
    height: Any = None,
    held: Any = None,
    hold: Any = None,
    keep: Any = None,
    kicks: Any = None,
    light: bool | None = None,
    limit: SupportsIndex | None = None,
    lines: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    minimal: bool | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    scoring: Literal["jstris", "tetrio"] | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    use_all: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.ScoreAnswer:
    """Find the mean best score of a pattern, and the solutions that earn it.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    b2b: Start back to back: the last clear was of four rows, or a T-spin
    board: The board: rows from the top joined by /, or a fumen
    combo: Start with a run of N clearing moves
    distinct: Cut each queue to the pieces that can matter, and count it once
    format: What to print [default: text]
    height: Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    keep: Count only the ways that keep such a leftover, such as T, TI or 'S||Z'. Of several, a queue keeps the first that it can (implies hold)
    light: Draw on white, for a slide or for paper
    limit: List only the N solutions with the most queues
    lines: Clear exactly N lines
    memory: Give up past this much memory, with exit status 3
    minimal: List only a smallest set that gives every queue its best score, in an order to learn
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    rules: Play by a game's rules; movement, kicks and scoring go before them
    scoring: Whose points to give [default: those of rules, or else jstris]
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    use_all: Play every piece
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def queues(
    pattern: Any = None,
    *,
    count: bool | None = None,
    format: Literal["text", "json"] | None = None,
    memory: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
) -> _results.QueuesAnswer:
    """List or count the queues of a pattern.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    count: Print only their number
    format: What to print [default: text]
    memory: Give up past this much memory, with exit status 3
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    """


@command
def cover(
    pattern: Any = None,
    *,
    captions: Any = None,
    distinct: bool | None = None,
    failing: bool | None = None,
    format: Literal["text", "json", "csv", "fumen", "svg", "png", "html"] | None = None,
    held: Any = None,
    hold: Any = None,
    kicks: Any = None,
    light: bool | None = None,
    memory: SupportsIndex | None = None,
    minimal: bool | None = None,
    mirror: bool | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    require: Literal["tsm", "tss", "tsd", "tst", "tetris", "tetris-end", "b2b"] | None = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    setup: Any = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
) -> _results.CoverAnswer:
    """Count the queues of a pattern that can build a setup.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    distinct: Cut each queue to the pieces that can matter, and count it once
    failing: Also list the queues that build no setup
    format: What to print [default: text]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    light: Draw on white, for a slide or for paper
    memory: Give up past this much memory, with exit status 3
    minimal: List only the fewest setups that cover as many queues, each with what it adds
    mirror: Also try each setup's mirror image
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    palette: The colours of the pieces [default: ds]
    require: Count only the orders of play that do this
    rules: Play by a game's rules; movement, kicks and scoring go before them
    setup: A fumen with a piece a page, or a coloured diagram as a fumen or in letters (repeatable)
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    """


@command
def setups(
    pattern: Any = None,
    *,
    board: Any = None,
    captions: Any = None,
    distinct: bool | None = None,
    fill: Any = None,
    format: Literal["text", "json", "csv", "fumen", "svg", "png", "html"] | None = None,
    free: Any = None,
    height: Any = None,
    held: Any = None,
    hold: Any = None,
    keep: Any = None,
    kicks: Any = None,
    light: bool | None = None,
    limit: SupportsIndex | None = None,
    lines: SupportsIndex | None = None,
    margin: Any = None,
    memory: SupportsIndex | None = None,
    mirror: bool | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    no_holes: bool | None = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    pieces: SupportsIndex | None = None,
    require: Literal["tsm", "tss", "tsd", "tst", "tetris", "tetris-end", "b2b"] | None = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    see: SupportsIndex | None = None,
    shape: Any = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    use_all: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.SetupsAnswer:
    """Find the setups that fill a shape, or the best first pieces of a clear.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    board: The board: rows from the top joined by /, or a fumen
    distinct: Cut each queue to the pieces that can matter, and count it once
    fill: The colours of the shape that must be filled, such as I, IO or cyan
    format: What to print [default: text]
    free: The colours of the shape that may be filled, or be holes in spite of no_holes
    height: Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    keep: Count only the queues that can keep such a leftover, such as T or 'S||Z' (implies hold)
    light: Draw on white, for a slide or for paper
    limit: List only the best N. With pieces that is much quicker
    lines: Clear exactly N lines
    margin: The colours of the shape that may be filled
    memory: Give up past this much memory, with exit status 3
    mirror: Also try the mirror image of the shape or the board
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    no_holes: Drop the setups of a shape that seal off an empty cell
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    pieces: A setup is the first K pieces of a clear, and serves the queues that build it and then clear
    require: Count only the orders of play that do this
    rules: Play by a game's rules; movement, kicks and scoring go before them
    see: Know only the first N unplayed pieces, and play the best strategy. With hold, five previews are 7
    shape: The shape to build: rows joined by /, where # is a block, * must be filled, ? may be and . must not; or a fumen, with fill
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    use_all: Play every piece
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def guide(
    pattern: Any = None,
    *,
    board: Any = None,
    captions: Any = None,
    distinct: bool | None = None,
    format: Literal["text", "json", "fumen", "svg", "png", "html"] | None = None,
    height: Any = None,
    held: Any = None,
    hold: Any = None,
    keep: Any = None,
    kicks: Any = None,
    light: bool | None = None,
    lines: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    movement: Literal["hard", "srs", "jstris", "tetrio"] | None = None,
    no_hold: bool | None = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    pieces: SupportsIndex | None = None,
    rules: Literal["guideline", "jstris", "tetrio"] | None = None,
    see: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
    use_all: bool | None = None,
    width: SupportsIndex | None = None,
) -> _results.GuideAnswer:
    """Say which setup to build from which first pieces, and what to learn.

    pattern: The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`. Quote it for the shell
    board: The board: rows from the top joined by /, or a fumen
    distinct: Cut each queue to the pieces that can matter, and count it once
    format: What to print. HTML also has the solutions to learn for each setup [default: text]
    height: Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    held: Start with PIECE in hold (implies hold)
    hold: Let each turn play either of the first two unplayed pieces [default, except with movement hard]
    keep: Count only the queues that can keep such a leftover, such as T or 'S||Z' (implies hold)
    light: Draw on white, for a slide or for paper
    lines: Clear exactly N lines
    memory: Give up past this much memory, with exit status 3
    movement: How pieces move [default: srs]
    no_hold: Take hold away
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    pieces: A setup is the first K pieces of a clear, and serves the queues that build it and then clear
    rules: Play by a game's rules; movement, kicks and scoring go before them
    see: Know only the first N unplayed pieces, and play the best strategy. With hold, five previews are 7
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    use_all: Play every piece
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def fumen(
    fumens: Any = None,
    *,
    format: Literal["text", "json"] | None = None,
    glue: bool | None = None,
    grey: bool | None = None,
    memory: SupportsIndex | None = None,
    mirror: bool | None = None,
    split: bool | None = None,
    timeout: Any = None,
    unglue: bool | None = None,
) -> _results.FumenAnswer:
    """Join, split, mirror, grey, glue or unglue fumens.

    fumens: The fumens
    format: What to print [default: text]
    glue: Give each coloured diagram a fumen of its own, with a piece a page
    grey: Make every block grey
    memory: Give up past this much memory, with exit status 3
    mirror: Mirror each page
    split: Give each page a fumen of its own
    timeout: Give up after this long, with exit status 3
    unglue: Turn each fumen with a piece a page into one coloured diagram
    """


@command
def construct(
    *,
    board: Any = None,
    format: Literal["text", "json", "fumen", "svg", "png", "gif", "html"] | None = None,
    light: bool | None = None,
    memory: SupportsIndex | None = None,
    move_range: Any = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    rows: Any = None,
    steps: bool | None = None,
    timeout: Any = None,
    width: SupportsIndex | None = None,
) -> _results.ConstructAnswer:
    """Find moves that build a board from the empty field.

    board: The board: rows from the top joined by /, or a fumen
    format: What to print [default: text]
    light: Draw on white, for a slide or for paper
    memory: Give up past this much memory, with exit status 3
    move_range: Draw only these moves, from 1: 20-40, or 20- for the rest
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    rows: Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    steps: Draw each move, with its landing place and cleared rows
    timeout: Give up after this long, with exit status 3
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def reduce(
    problem: Any = None,
    items: Any = None,
    *,
    format: Literal["text", "json", "fumen", "svg", "png", "gif", "html"] | None = None,
    light: bool | None = None,
    memory: SupportsIndex | None = None,
    move_range: Any = None,
    movement: Literal["hard", "srs"] | None = None,
    pairs: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    rows: Any = None,
    solve: bool | None = None,
    steps: bool | None = None,
    timeout: Any = None,
) -> _results.ReduceAnswer:
    """Turn a classic hard problem into a Tetris puzzle.

    items: The numbers, such as 4,4,4,4,5,5
    format: What to print [default: text]
    light: Draw on white, for a slide or for paper
    memory: Give up past this much memory, with exit status 3
    move_range: Draw only these moves, from 1: 20-40, or 20- for the rest
    movement: The game that the proof is for [default: hard]
    pairs: Pairs of words in any two symbols, such as a:baa,ab:aa
    palette: The colours of the pieces [default: ds]
    rows: Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    solve: Also give the triples and the clearing moves, or exit 1 if there is no partition
    steps: Draw each move, with its landing place and cleared rows
    timeout: Give up after this long, with exit status 3
    """


@command
def decide(
    language: Any = None,
    *,
    board: Any = None,
    format: Literal["text", "json", "fumen", "svg", "png", "gif", "html"] | None = None,
    height: Any = None,
    light: bool | None = None,
    memory: SupportsIndex | None = None,
    move_range: Any = None,
    page: Any = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    rows: Any = None,
    steps: bool | None = None,
    timeout: Any = None,
    width: SupportsIndex | None = None,
) -> _results.DecideAnswer:
    """Ask whether some word of a regular language clears a board.

    language: Pieces (T) or fixed moves (I14), with ( ) | * + ? and counts such as {3}
    board: The board: rows from the top joined by /, or a fumen
    format: What to print [default: text]
    height: The rows that pieces may reach [default: more and more, for up to 60 seconds]
    light: Draw on white, for a slide or for paper
    memory: Give up past this much memory, with exit status 3
    move_range: Draw only these moves, from 1: 20-40, or 20- for the rest
    page: The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    palette: The colours of the pieces [default: ds]
    rows: Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    steps: Draw each move, with its landing place and cleared rows
    timeout: Give up after this long, with exit status 3
    width: Columns in the field, 1 to 1024 [default: the board's, or 10]
    """


@command
def forms(
    size: SupportsIndex | None = None,
    *,
    count: bool | None = None,
    dimensions: Any = None,
    format: Literal["text", "json", "svg", "png"] | None = None,
    kind: Literal["free", "one-sided", "fixed"] | None = None,
    light: bool | None = None,
    memory: SupportsIndex | None = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
) -> _results.FormsAnswer:
    """List the polyominoes or polycubes of N cells.

    size: The number of cells: up to 13 in the plane, and 9 in space
    count: Print only how many there are
    dimensions: 2 for polyominoes, 3 for polycubes
    format: What to print [default: text]
    kind: Which forms count as the same
    light: Draw on white, for a slide or for paper
    memory: Give up past this much memory, with exit status 3
    palette: The colours of the pieces [default: ds]
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    """


@command
def pack(
    size: Any = None,
    *,
    all: bool | None = None,
    check: Any = None,
    colour: Any = None,
    copies: Any = None,
    count: bool | None = None,
    distinct: bool | None = None,
    drawings: Any = None,
    flip: bool | None = None,
    format: Literal["text", "json", "svg", "png"] | None = None,
    gaps: bool | None = None,
    light: bool | None = None,
    limit: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    no_flip: bool | None = None,
    open: Any = None,
    optional: bool | None = None,
    palette: Literal["gerasimov", "microsoft", "grand-master", "new-tetris", "ds", "colour-blind"] | None = None,
    pieces: Any = None,
    placed: Any = None,
    region: Any = None,
    steps: bool | None = None,
    threads: SupportsIndex | None = None,
    timeout: Any = None,
) -> _results.PackAnswer:
    """Pack pieces into a rectangle, a box or a drawn region.

    size: A rectangle or box, such as 5x8 or 4x4x2
    all: List every packing
    colour: Give pieces their own colours, by their letters, as in T=red,L=#ff8800
    copies: How many times the set is used [default: 1]
    count: Count the packings: raw, up to rotation, and up to reflection
    distinct: List only one of the packings that rotate or reflect into each other (implies all)
    flip: Let every piece turn over in a flat region [default: those of named sets and pentominoes do]
    format: What to print [default: text]
    gaps: Let cells stay uncovered
    light: Draw on white, for a slide or for paper
    limit: End the list after N packings (implies all)
    memory: Give up past this much memory, with exit status 3
    no_flip: Let no piece turn over
    open: Leave the cells with these labels uncovered, as in Dec,25
    optional: Use any of the pieces, each at most as often as given
    palette: The colours of the pieces [default: ds]
    pieces: Sets and pieces, such as pentominoes, F5,2x3,T*2 or IITTZSL (repeatable)
    steps: Draw one piece at a time, from the bottom up
    threads: The most threads to use [default: one a core]
    timeout: Give up after this long, with exit status 3
    """
