"""The Gymnasium environment."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import tetris_toolkit as tt

ID = "tetris_toolkit/Placements-v0"
OPTIONS = [
    {},
    {"height": 6, "width": 4, "randomizer": "bag", "previews": 5, "observation": "features"},
    {"height": 40, "width": 16, "observation": "afterstates"},
]


@pytest.mark.parametrize("options", OPTIONS)
def test_gymnasiums_checker(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_the_moves_of_an_episode_replay():
    env = gymnasium.make(ID, height=6, observation="afterstates")
    for game in range(3):
        seen, info = env.reset(seed=None if game else 9)
        lines = 0
        while "moves" not in info:
            worth = np.where(info["action_mask"], seen["board"] @ np.array(tt.BCTS), -np.inf)
            seen, reward, is_over, _, info = env.step(worth.argmax())
            lines += reward
        assert is_over and not info["action_mask"].any()
        assert tt.count(info["moves"]).lines == lines > 0
        assert tt.count(info["moves"]).height <= 6


def test_the_pieces_are_those_of_evaluate():
    # Here a first piece clears a row exactly if it is an I.
    games = tt.evaluate([0] * 8, 60, height=2, width=4, seed=9, max_pieces=1)
    env = gymnasium.make(ID, height=2, width=4)
    firsts = [env.reset(seed=None if game else 9)[0]["pieces"][0] for game in range(60)]
    assert games.lines.tolist() == [tt.PIECES[first] == "I" for first in firsts]
    assert games.lines.any()


def test_the_observation_is_the_board_and_the_previews_come():
    env = gymnasium.make(ID, previews=2, randomizer="bag")
    seen, info = env.reset(seed=3)
    env.action_space.seed(3)
    dealt = seen["pieces"].tolist()
    for _ in range(7):
        seen, *_, info = env.step(env.action_space.sample(info["action_mask"]))
        dealt.append(seen["pieces"][-1])
    moves = env.unwrapped.moves
    assert [move[0] for move in moves.split(",")] == [tt.PIECES[number] for number in dealt[:7]]
    assert sorted(dealt[:7]) == list(range(7))
    board = tt.Board()
    board.play(moves)
    assert (seen["board"] == np.asarray(board)).all()


def test_a_forbidden_action_ends_the_episode_and_one_outside_the_space_raises():
    env = gymnasium.make(ID)
    before, info = env.reset(seed=0)
    for action in [-1, 40, 1.5, None, 2**70]:
        with pytest.raises((ValueError, TypeError, OverflowError)):
            env.unwrapped.step(action)
    after, reward, is_over, is_cut, info = env.step(info["action_mask"].argmin())
    assert (reward, is_over, is_cut, info["moves"]) == (0, True, False, "")
    assert data_equivalence(before, after)


def test_a_copy_plays_on_alone():
    env = gymnasium.make(ID)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    assert data_equivalence(env.step(0), twin.step(0))
    twin.step(0)
    assert len(env.unwrapped.moves) == 3


@pytest.mark.parametrize("options", OPTIONS)
def test_the_vector_form_is_gymnasiums_own(options):
    options = {**options, "max_episode_steps": 5, "render_mode": "ansi"}
    ours = gymnasium.make_vec(ID, 70, **options)
    theirs = gymnasium.make_vec(ID, 70, vectorization_mode="sync", **options)
    assert ours.observation_space == theirs.observation_space
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    outcome = ours.reset(seed=4)
    assert data_equivalence(outcome, theirs.reset(seed=4))
    random = np.random.default_rng(0)
    ends = np.zeros(2)
    for _ in range(30):
        mask = outcome[-1]["action_mask"]
        actions = (random.random(mask.shape) + 0.05 * mask).argmax(axis=1)
        outcome = ours.step(actions)
        np.testing.assert_equal(outcome, theirs.step(actions))
        assert outcome[0] in ours.observation_space
        ends += [outcome[2].sum(), outcome[3].sum()]
    assert ends.all()
    assert ours.render() == theirs.render()
    assert ours.moves == theirs.get_attr("moves")
    some = np.arange(70) % 3 == 0
    seen = [envs.reset(options={"reset_mask": some})[0] for envs in (ours, theirs)]
    assert data_equivalence(*seen)


@pytest.mark.parametrize("actions", [[0], [0, 40], [0, -1], [0.0, 1.0], [[0, 1]], "ab", None])
def test_wrong_actions_raise_and_play_none(actions):
    envs = gymnasium.make_vec(ID, 2)
    envs.reset(seed=0)
    with pytest.raises(ValueError):
        envs.step(actions)
    assert envs.moves == ("", "")


def test_pictures():
    frames = {}
    for mode in ["ansi", "rgb_array"]:
        env = gymnasium.make(ID, height=3, width=5, render_mode=mode)
        seed = next(seed for seed in range(99) if env.reset(seed=seed)[0]["pieces"][0] == 1)
        env.reset(seed=seed)
        frames[mode] = [env.render(), env.step(3) and env.render()]
    assert frames["ansi"][1].startswith("|.....|\n|...OO|\n|...OO|\n+-----+\n0 lines, next ")
    before, after = frames["rgb_array"]
    assert before.shape == after.shape == (6 * 16, 5 * 16, 3)
    assert (after[-8, -8] == before[8, 8]).all() and (after[-8, -8] != before[-8, -8]).any()
