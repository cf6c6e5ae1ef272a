"""`evaluate`, long calls, and the example that tunes weights."""

import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster

import tetris_toolkit as tt


def test_the_same_games_on_any_threads():
    one, two = (tt.evaluate(tt.BCTS, games=30, height=7, seed=1, threads=n) for n in (1, 2))
    assert (one.lines == two.lines).all() and (one.pieces == two.pieces).all()
    assert one.topped_out.all() and len(set(one.lines)) > 10
    cells_left = 4 * one.pieces - 10 * one.lines
    assert ((cells_left >= 0) & (cells_left < 70)).all()


def test_a_game_that_is_stopped_says_so():
    games = tt.evaluate(np.array(tt.DELLACHERIE), 2, max_pieces=500, randomizer="bag")
    assert games.pieces.tolist() == [500, 500] and not games.topped_out.any()


@pytest.mark.parametrize(
    "options",
    [
        {"weights": [1, 2, 3]},
        {"weights": [np.nan] * 8},
        {"weights": "BCTS"},
        {"games": -1},
        {"games": 10**12},
        {"height": 41},
        {"width": 3},
        {"seed": -1},
        {"threads": 0},
        {"randomizer": "nes"},
    ],
)
def test_refusals(options):
    with pytest.raises(ValueError):
        tt.evaluate(**{"weights": tt.BCTS, "max_pieces": 1, **options})


@pytest.mark.parametrize(
    "call",
    ["evaluate(tt.BCTS, 2, height=40)", "solutions('*p7,*p4', rules='jstris', lines=4, limit=1)"],
)
def test_other_threads_run_during_a_long_call_and_ctrl_c_stops_it(call):
    script = f"""
import signal, threading, tetris_toolkit as tt
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, lambda: print("running", flush=True)).start()
try:
    tt.{call}
except KeyboardInterrupt:
    print("stopped", tt.count("I00,I04,O08").lines)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "stopped 1\n"
        finally:
            child.kill()


@pytest.mark.filterwarnings("ignore")
def test_the_example_learns_and_does_the_same_on_a_cluster(tmp_path):
    example = Path(__file__).parents[1] / "examples/cross_entropy.py"
    small = ["--generations=5", "--samples=40", "--games=3", "--test-games=30", "--height=7"]

    def tuned(*flags):
        command = [sys.executable, example, *small, *flags]
        return subprocess.check_output(command, text=True, cwd=tmp_path)

    printed = tuned()
    to_beat, *_, last = (float(line.split(": ")[1].split()[0]) for line in printed.splitlines())
    assert last > to_beat / 4
    assert (tmp_path / "progress.png").read_bytes().startswith(b"\x89PNG")
    with LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster:
        assert tuned("--cluster", cluster.scheduler_address) == printed
