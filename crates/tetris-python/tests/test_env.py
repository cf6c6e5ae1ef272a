"""The Gymnasium environment."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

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
    {"height": 6, "hold": True, "movement": "srs", "observation": "afterstate_cells"},
    {"height": 5, "hold": True, "observation": "afterstate_basics", "rewards": [-1, 1, 3, 5, 8]},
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
        assert is_over and info["end"] == "topped_out" and not info["action_mask"].any()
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
    after, reward, is_over, is_cut, info = env.step(9)  # No flat piece fits in the last column.
    assert (reward, is_over, is_cut) == (0, True, False)
    assert (info["end"], info["moves"]) == ("illegal", "")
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
    assert ours.call("board") == theirs.call("board")
    np.testing.assert_equal(ours.call("action_masks"), theirs.call("action_masks"))
    some = np.arange(70) % 3 == 0
    board = [[1] + [0] * (options.get("width", 10) - 1)]
    seen = [envs.reset(options={"reset_mask": some, "board": board}) for envs in (ours, theirs)]
    np.testing.assert_equal(*seen)
    np.testing.assert_equal(ours.step(actions), theirs.step(actions))
    gymnasium.make_vec(ID, 2, max_episode_steps=-1).reset()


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
    assert before.shape == after.shape == (6 * 16, 11 * 16, 3)
    assert (after[-8, 72] == before[8, 8]).all() and (after[-8, 72] != before[-8, 72]).any()


def first_piece(letter, **options):
    """An environment that has been reset, with this piece to play."""
    env = gymnasium.make(ID, **options)
    seeds = (
        seed for seed in range(99) if tt.PIECES[env.reset(seed=seed)[0]["pieces"][0]] == letter
    )
    return env, next(seeds)


def test_a_frame_has_the_lines_and_the_previews():
    env, _ = first_piece("I", height=6, width=4, previews=1, render_mode="rgb_array")
    before, after = env.render(), env.step(0) and env.render()
    lines, preview = np.s_[:32, 80:], np.s_[48:80, 80:]
    assert (before[lines] != after[lines]).any()
    assert len(np.unique(before[preview].reshape(-1, 3), axis=0)) == 2


def test_another_spelling_plays_the_move_and_rewards_follow_the_table():
    env, seed = first_piece("O", rewards=[0, 1, 30, 0, 0])
    env.reset(seed=seed, options={"board": "########../########.."})
    assert env.unwrapped.board.rows == ["########.."] * 2
    assert env.step(18)[1:3] == (30, False)
    assert env.unwrapped.moves == "O08" and env.unwrapped.board.lines == 2


@pytest.mark.parametrize(
    "options", [{"bord": "#."}, {"board": "#..."}, {"board": "#........./" * 21}]
)
def test_reset_refuses_what_it_cannot_do(options):
    with pytest.raises(tt.TetrisError):
        gymnasium.make(ID).reset(options=options)


def test_a_truncated_episode_says_so():
    env = gymnasium.make(ID, max_episode_steps=2)
    env.reset()
    assert "end" not in env.step(0)[4]
    *_, is_over, is_cut, info = env.step(0)
    assert (is_over, is_cut, info["end"], len(info["moves"])) == (False, True, "truncated", 7)


def played(env, moves):
    """The letters of the pieces, as some legal moves are played."""
    env = env.unwrapped
    for _ in range(moves):
        env.step(env.action_masks().argmax())
    return "".join(move[0] for move in env.moves.split(","))


def test_a_fork_keeps_what_is_seen_and_deals_the_rest_of_the_bag_anew():
    env = gymnasium.make(ID, height=40, randomizer="bag", previews=1)
    env.reset(seed=1)
    played(env, 2)
    futures = {played(env.unwrapped.fork(seed), 5) for seed in range(100)}
    real = played(copy.deepcopy(env), 5)
    assert len(futures) == 6 and real in futures
    assert all(it[:4] == real[:4] and sorted(it) == sorted(tt.PIECES) for it in futures)
    assert played(env.unwrapped.fork(3), 9) == played(env.unwrapped.fork(3), 9)

    twins = [copy.deepcopy(env) for _ in range(20)]
    for seed, twin in enumerate(twins):
        twin.np_random = np.random.default_rng(seed)
    assert len({played(twin, 5) for twin in twins}) > 1
    assert played(env, 5) == real


def test_a_pickled_environment_plays_on_alike():
    env = gymnasium.make(ID, hold=True, movement="srs", observation="afterstates")
    seen, info = env.reset(seed=2, options={"board": "###....###"})
    for step in range(600):
        worth = np.where(info["action_mask"], seen["board"] @ np.array(tt.BCTS), -np.inf)
        if step == 100:
            env.np_random = np.random.default_rng(1)
        if step == 590:
            twin = pickle.loads(pickle.dumps(env))
        outcome = env.step(worth.argmax())
        assert step < 590 or data_equivalence(outcome, twin.step(worth.argmax()))
        seen, *_, info = outcome
    moves = env.unwrapped.moves
    assert "@" in moves and tt.count(moves, board="###....###").lines == env.unwrapped.board.lines
    assert data_equivalence(env.reset(), twin.reset())

    envs = gymnasium.make_vec(ID, 3, max_episode_steps=2)
    envs.reset(seed=0)
    envs.step([9, 0, 0])
    twins = pickle.loads(pickle.dumps(envs))
    np.testing.assert_equal(envs.step([0, 0, 0]), twins.step([0, 0, 0]))


def test_the_afterstates_of_the_board_are_those_of_the_observations():
    envs = [gymnasium.make(ID, observation=it) for it in ("afterstate_cells", "afterstate_basics")]
    start = {"board": "..#......./#.##...###/#######.##"}
    cells, basics = (env.reset(seed=5, options=start)[0] for env in envs)
    after = envs[0].unwrapped.board.afterstates(tt.PIECES[cells["pieces"][0]])
    assert after.actions.tolist() == np.flatnonzero(envs[0].unwrapped.action_masks()).tolist()
    assert (cells["board"][after.actions] == after.boards).all()
    assert (basics["board"][after.actions] == after.basics).all()
    heights = np.maximum.accumulate(after.boards, axis=1).sum(axis=1).astype(int)
    holes = heights.sum(axis=1) - after.boards.sum(axis=(1, 2))
    plain = [after.lines, holes, np.abs(np.diff(heights)).sum(axis=1), heights.sum(axis=1)]
    assert (after.basics == np.transpose(plain)).all()


def test_the_value_network_learns():
    example = Path(__file__).parents[1] / "examples/value_network.py"

    def lines_after(steps):
        command = [sys.executable, example, f"--steps={steps}", "--test-pieces=300"]
        return float(subprocess.check_output(command, text=True).split()[0])

    assert lines_after(0) < 1 and lines_after(3000) > 20
