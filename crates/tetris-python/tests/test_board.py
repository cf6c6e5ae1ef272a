"""The board."""

import copy
import pickle

import numpy as np
import pytest

import tetris_toolkit as tt

SLOT = "......##../####...###/#####.####"


def test_copies_are_equal_and_apart():
    board = tt.Board()
    board.play("I00,I04,O08,T24")
    for twin in [
        board.copy(),
        copy.copy(board),
        copy.deepcopy(board),
        pickle.loads(pickle.dumps(board)),
    ]:
        assert (twin, hash(twin), twin.lines, twin.rows) == (board, hash(board), 1, board.rows)
        assert (twin.features() == board.features()).all()
        twin.play("O00")
        assert twin != board
    assert pickle.loads(pickle.dumps(tt.Board(width=4))).width == 4
    assert tt.Board(width=4) != tt.Board()


def test_arrays_go_both_ways():
    board = tt.Board()
    board.play("T20")
    cells = np.asarray(board)
    assert cells.shape == (20, 10)
    assert cells[-2:, :4].tolist() == [[0, 1, 0, 0], [1, 1, 1, 0]]
    for same in [cells, cells.astype(bool), cells.astype(float).tolist(), board.rows, board]:
        assert {tt.Board(same)} == {board}
    assert tt.Board().to_array(0).shape == (0, 10)


def test_a_t_spin_is_listed_and_can_be_played():
    board = tt.Board(SLOT)
    spins = [it for it in board.placements("T") if it.spin == "full" and len(it.cleared) == 2]
    assert [board.copy().play(it.move) for it in spins] == [2]
    assert len(tt.Board().placements("T")) == 34


def test_features_by_hand():
    board = tt.Board(width=4)
    board.play("T00")
    # The T stands on its stem, between two holes. Beside its bar is a well, two deep.
    assert dict(zip(tt.FEATURES, board.features(3), strict=True)) == {
        "landing_height": 0.5,
        "eroded_cells": 0,
        "row_transitions": 4 + 2 + 2,
        "column_transitions": 3 + 1 + 3 + 1,
        "holes": 2,
        "wells": 1 + 2,
        "hole_depth": 2,
        "rows_with_holes": 1,
    }


@pytest.mark.parametrize("piece", tt.PIECES)
def test_afterstates_are_the_boards_after_each_drop(piece):
    board = tt.Board("##......../#####...##/######.###")
    after = board.afterstates(piece)
    assert set(after.moves) == {it.move for it in board.placements(piece, movement="hard")}
    for move, cells, features, lines in zip(*after[:4], strict=True):
        played = board.copy()
        assert played.play(move) == lines
        assert (np.asarray(played) == cells).all()
        assert (played.features() == features).all()
    assert tt.Board("#.#.#.#.#.").afterstates(piece, height=1).boards.shape == (0, 1, 10)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board: board.play("I09"),
        lambda board: board.play("O00,O00,I09"),
        lambda board: board.play("T24@30"),
        lambda board: board.play("T24@4294967295"),
        lambda board: board.play("hello"),
        lambda board: board.play("\ud800"),
        lambda board: board.play(7),
        lambda board: board.play("O00", movement="flying"),
        lambda board: board.placements("X"),
        lambda board: board.afterstates("TT"),
        lambda board: board.afterstates("T", 41),
        lambda board: board.features(2),
        lambda board: board.features(-1),
        lambda board: board.features(2.5),
        lambda board: board.to_array(2),
        lambda board: board.to_array(2**31),
        lambda _: tt.Board(np.zeros(10)),
        lambda _: tt.Board(np.zeros((2, 0))),
        lambda _: tt.Board(np.full((2, 10), 2)),
        lambda _: tt.Board([[0, 1], [0]]),
        lambda _: tt.Board(object()),
        lambda _: tt.Board(width=0),
        lambda _: tt.Board(SLOT, width=4),
        lambda _: tt.Board(width=17).features(),
    ],
)
def test_misuse_raises_and_changes_nothing(misuse):
    board = tt.Board(SLOT)
    with pytest.raises((ValueError, TypeError)):
        misuse(board)
    assert board == tt.Board(SLOT)
