# For type checkers: the keys that the results of each command can have. At run time each result is a
# `Record`, and each answer an `Answer`.
from collections.abc import Iterator
from typing import Any

from ._answer import Answer, Record

class Result:
    answer: str
    reason: str
    rules: str
    cut: str
    def __getitem__(self, key: Any) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...

class Count(Result):
    moves: int
    lines: int
    height: int
    game: int
    index: int
    move: str
    cells: list[list[int]]
    cleared: list[int]
    spin: str
    error: str
    line: int
    column: int

class CountAnswer(Answer[Count], Count): ...

class Show(Result):
    lines: int
    height: int
    rows: list[str]
    steps: list[Record]
    page: int
    comment: str
    move: str

class ShowAnswer(Answer[Show], Show): ...

class Shapes(Result):
    piece: str
    turns: int
    rows: list[str]

class ShapesAnswer(Answer[Shapes], Shapes): ...

class Cases(Result):
    moves: str
    lines: int
    height: int

class CasesAnswer(Answer[Cases], Cases): ...

class Verify(Result):
    line: int
    expected: int
    got: int

class VerifyAnswer(Answer[Verify], Verify): ...

class Placements(Result):
    move: str
    cells: list[list[int]]
    spin: str
    cleared: list[int]
    path: list[str]
    start: str
    count: int

class PlacementsAnswer(Answer[Placements], Placements): ...

class Solve(Result):
    queue: str
    moves: str
    tilings: int
    solutions: list[str]

class SolveAnswer(Answer[Solve], Solve): ...

class Chance(Result):
    solvable: int
    total: int
    failing: list[str]
    saves: Record
    keeps: list[Record]
    move: str
    page: int

class ChanceAnswer(Answer[Chance], Chance): ...

class Solutions(Result):
    solvable: int
    total: int
    solutions: list[Record]
    lower_bound: int

class SolutionsAnswer(Answer[Solutions], Solutions): ...

class Score(Result):
    solvable: int
    total: int
    points: int
    best: int
    solutions: list[Record]
    lower_bound: int

class ScoreAnswer(Answer[Score], Score): ...

class Queues(Result):
    queue: str
    count: int

class QueuesAnswer(Answer[Queues], Queues): ...

class Cover(Result):
    covered: int
    total: int
    all: int
    setups: list[Record]
    failing: list[str]
    lower_bound: int

class CoverAnswer(Answer[Cover], Cover): ...

class Setups(Result):
    covered: int
    count: int
    total: int
    setups: list[Record]

class SetupsAnswer(Answer[Setups], Setups): ...

class Guide(Result):
    solvable: int
    total: int
    setups: list[Record]
    lower_bound: int

class GuideAnswer(Answer[Guide], Guide): ...

class Fumen(Result):
    fumen: str

class FumenAnswer(Answer[Fumen], Fumen): ...

class Construct(Result):
    moves: str

class ConstructAnswer(Answer[Construct], Construct): ...

class Reduce(Result):
    rows: list[str]
    queue: str
    moves: str
    items: list[int]
    target: int
    shift: int
    factor: int
    triples: list[list[int]]
    language: str
    sequence: list[int]
    word: str

class ReduceAnswer(Answer[Reduce], Reduce): ...

class Decide(Result):
    moves: str

class DecideAnswer(Answer[Decide], Decide): ...

class Forms(Result):
    names: list[str]
    chiral: bool
    cells: list[list[int]]
    count: int

class FormsAnswer(Answer[Forms], Forms): ...

class Pack(Result):
    layers: list[list[str]]
    pieces: list[Record]
    raw: int
    up_to_rotation: int
    up_to_reflection: int
    open: Any

class PackAnswer(Answer[Pack], Pack): ...
