"""The functions that ask requests."""

import doctest
import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tetris_toolkit as tt

PACKAGE = Path(__file__).parents[1]
OPENER = "####....##/####...###/####..####/####...###"


def test_keys_are_attributes():
    assert tt.count("I00,I04,O08").lines == 1
    assert tt.chance("*p4", board=opener(), hold=np.True_, movement="srs").solvable == 514
    assert tt.queues("*p7", count=True).count == 5040
    assert tt.pack("3x20", pieces="pentominoes", count=True).up_to_reflection == 2
    assert tt.chance("*p4", board=OPENER, rules="guideline", saves=True).saves["T"] == 64
    with pytest.raises(AttributeError, match="only moves, lines, height"):
        tt.count("O00").line  # noqa: B018


def opener():
    return tt.Board(OPENER)


def test_several_results():
    games = tt.count("I00,I04,O08\nO00")
    assert [game.lines for game in games] == [1, 0]
    assert str(games) == "1\n0"
    with pytest.raises(AttributeError, match="2 results"):
        games.lines  # noqa: B018


def test_a_yes_replays_and_a_no_is_false():
    answer = tt.solve("IIOOO", movement="hard")
    assert answer and tt.Board().play(answer.moves) == 2
    no = tt.solve("SSSSS", movement="hard")
    assert not no and no.answer == "no"


def test_giving_up_is_never_a_no():
    with pytest.raises(tt.GaveUp, match="time limit") as caught:
        tt.solve("TTTTTTTTTTSZ", rules="jstris", timeout=0)
    assert caught.value.answer.answer == "unknown"


def test_an_endless_list_gives_up():
    with pytest.raises(tt.GaveUp, match="memory"):
        len(tt.queues("*p7,*p7,*p7"))


def test_errors_have_our_message_and_its_place():
    with pytest.raises(tt.TetrisError, match="moves:1:5: .*a move is a piece") as caught:
        tt.count("I00,X04")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.key, error.line, error.column) == ("moves", 1, 5)
    with pytest.raises(tt.TetrisError, match='no key "hlod"'):
        tt.chance("*", hlod=True)
    with pytest.raises(TypeError):
        tt.count("I00", "I00")
    with pytest.raises(TypeError, match="cannot hold a object"):
        tt.count(object())


def test_notes_are_warnings_at_the_callers_line():
    with pytest.warns(tt.TetrisWarning, match="too short") as caught:
        tt.chance("*p2", board=OPENER)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
def test_the_usual_rules_are_named_and_are_no_warning():
    answer = tt.chance("*p4", board=OPENER)
    assert answer.solvable == 514
    assert answer.rules == "SRS, hold, at most 4 lines, whole queue known"
    assert tt.chance("*p4", board=OPENER, hold=False).solvable == 144
    assert tt.chance("*p4", board=OPENER, no_hold=True, height=4.0).solvable == 144


@pytest.mark.filterwarnings("ignore::tetris_toolkit.TetrisWarning")
def test_a_board_keeps_its_height_line():
    # solution-finder clears these rows with 960 queues at height 4, and with none at 2.
    board = tt.Board("2\nXXXXXX____\nXXXXXX____")
    for same in [board, board.copy(), tt.Board(board), pickle.loads(pickle.dumps(board))]:
        assert tt.chance("*p7", board=same).solvable == 0
    assert tt.chance("*p7", board=board, height=4).solvable == 960
    assert hash(board) == hash(tt.Board("######..../######...."))
    board.play("I06")
    assert "exactly 1 line," in tt.chance("*p7", board=board).rules


def test_a_fumen_of_several_pages_needs_one_chosen():
    with pytest.raises(tt.TetrisError, match="3 pages"):
        tt.Board("v115@vhChOJhwBDtB")
    assert tt.Board("v115@vhChOJhwBDtB", page=2).rows == ["IIII......"]


@pytest.mark.filterwarnings("ignore::tetris_toolkit.TetrisWarning")
def test_an_instance_follows_its_problem():
    assert tt.reduce("pcp", pairs="a:baa,ab:aa,bba:bb").language
    assert tt.reduce("partition", [4, 4, 4, 4, 5, 5]).queue


@pytest.mark.filterwarnings("ignore::tetris_toolkit.TetrisWarning")
def test_pictures():
    assert tt.show("O00", format="png").render().startswith(b"\x89PNG")
    assert "data:image/gif" in tt.show("O00", format="gif")._repr_html_()
    assert "<iframe" in tt.solve("IIOOO")._repr_html_()
    for drawn in [opener(), tt.show("O00"), tt.solutions("*p4", board=OPENER, hold=True)]:
        assert drawn._repr_svg_().startswith("<svg")
    assert tt.count("O00")._repr_svg_() is None
    assert tt.count("O00")._repr_html_() is None


def test_each_function_has_a_signature_and_a_docstring():
    assert "see" in inspect.signature(tt.chance).parameters
    assert "see: Know only the first N unplayed pieces" in tt.chance.__doc__
    assert all(inspect.getdoc(getattr(tt, name)) for name in tt.__all__ if name.islower())


@pytest.mark.filterwarnings("ignore::tetris_toolkit.TetrisWarning")
def test_answers_and_giving_up_leave_a_process():
    answer = pickle.loads(pickle.dumps(tt.solutions("*p4", board=OPENER, format="svg")))
    assert answer and answer.solvable == 514 and answer.render().startswith("<svg")
    with pytest.raises(tt.GaveUp) as caught:
        tt.solve("TTTTTTTTTTSZ", timeout=0)
    assert pickle.loads(pickle.dumps(caught.value)).answer.answer == "unknown"


@pytest.mark.filterwarnings("ignore::tetris_toolkit.TetrisWarning")
def test_commands_take_pythons_values(tmp_path):
    cells = np.asarray(opener())
    assert tt.show(opener()).rows == tt.show(cells).rows == OPENER.split("/")
    assert tt.chance("*p4", board=cells).solvable == 514
    for where in [{"size": (3, 20)}, {"region": np.ones((3, 20))}]:
        assert tt.pack(**where, pieces="pentominoes", count=True).up_to_reflection == 2
    assert tt.pack(region=np.ones((3, 3, 3), bool), pieces="soma", count=True).raw == 11520

    files = {"board.txt": OPENER, "games.csv": "I00,I04,O08,\nO00,\n", "pieces.txt": "##\n##"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-16")
    assert tt.Board(tmp_path / "board.txt") == opener()
    assert tt.chance("*p4", board=tmp_path / "board.txt").solvable == 514
    assert [game.lines for game in tt.count(tmp_path / "games.csv")] == [1, 0]
    assert tt.pack("2x2", drawings=tmp_path / "pieces.txt", count=True).raw == 1
    with pytest.raises(tt.TetrisError, match='as "drawings"'):
        tt.pack("2x2", pieces_file="pieces.txt")
    with pytest.raises(tt.TetrisError, match="missing.txt"):
        tt.count(tmp_path / "missing.txt")


def test_mypy_catches_a_misspelt_key_or_choice(tmp_path):
    lines = [
        "import tetris_toolkit as tt",
        'rate: int = tt.chance("*", movement="srs", see=3).solvable',
        'tt.chance("*").solvabel',
        'tt.chance("*", movement="sr")',
        '[game.lnies for game in tt.count("O00")]',
    ]
    command = [sys.executable, "-m", "mypy", "-c", "\n".join(lines)]
    printed = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert re.findall(r":(\d): error", printed.stdout) == ["3", "4", "5"]


@pytest.mark.filterwarnings("ignore::tetris_toolkit.TetrisWarning")
@pytest.mark.parametrize(
    ("name", "value", "keys"),
    [
        ("count", "O00", {"trace": True}),
        ("show", "O00", {"steps": True}),
        ("placements", "T", {}),
        ("solve", "IIOOO", {"all": True}),
        ("chance", "*p4", {"board": OPENER, "keep": ["T", "O"]}),
        ("score", "*p4", {"board": OPENER, "minimal": True}),
        ("cover", "*p2", {"setup": "IIII......", "minimal": True}),
        ("guide", "*p4", {"board": OPENER, "pieces": 1}),
        ("reduce", "partition", {"items": "4,4,4,4,5,5", "solve": True}),
        ("pack", "3x20", {"pieces": "pentominoes"}),
    ],
)
def test_the_types_have_every_key(name, value, keys):
    stub = (PACKAGE / "python/tetris_toolkit/_results.pyi").read_text()
    classes = re.findall(rf"class (?:Result|{name.title()}\(Result\)):\n(.*?)\n\n", stub, re.DOTALL)
    declared = set(re.findall(r"(\w+): ", "\n".join(classes)))
    assert set(getattr(tt, name)(value, **keys)[0]) <= declared


@pytest.mark.parametrize("module", [tt, sys.modules[tt.Board.__module__]])
def test_the_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("page", ["README.md", "../../README.md", "../../docs/python.md"])
def test_the_examples_in_the_docs(page):
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102
