import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import life
import life.distributed
import pytest
from distributed import Client


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def test_censuses_add_up_and_their_samples_hold_their_objects():
    whole = life.search(seed="tidepool", soups=400)
    parts = life.search(seed="tidepool", soups=150, start=250) + life.search(seed="tidepool", soups=250)
    assert pickle.loads(pickle.dumps(parts)) == whole
    assert whole.samples["xq4_6frc"] == [64, 392]
    assert "xq4_6frc" in [kind.apgcode for kind in whole.soup(64).identify().objects]
    with pytest.raises(ValueError, match="overlap"):
        whole + parts


def test_a_cluster_gives_the_same_as_one_machine(client):
    arguments = {"seed": "x", "soups": 3001, "start": 7, "symmetry": "D2_x", "rule": "B38/S23"}
    assert life.distributed.search(client, **arguments) == life.search(**arguments)
    assert life.distributed.search(client, seed="x", soups=0).soups == 0
    with pytest.raises(ValueError, match="explosive"):
        life.distributed.search(client, seed="x", soups=10, rule="Seeds")


def test_a_killed_worker_changes_nothing(client):
    pids = client.run(os.getpid)
    with ThreadPoolExecutor(1) as pool:
        census = pool.submit(life.distributed.search, client, seed="y", soups=40_000)
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            assert not census.done()
            time.sleep(0.01)
        os.kill(pids[busy[0]], signal.SIGKILL)
        assert census.result() == life.search(seed="y", soups=40_000)


def test_a_huge_search_is_a_small_graph():
    cuts = life.distributed._cuts(10**12, threads=8)
    assert (cuts[0], cuts[-1], len(cuts)) == (0, 10**12, 513)


def test_a_cluster_without_workers_still_gets_many_tasks():
    threads = life.distributed._expected_threads(10**9, threads=0)
    assert len(life.distributed._cuts(10**9, threads)) == 9_985


@pytest.mark.parametrize(
    ("example", "printed"), [("collisions", "1 block\n"), ("rule_sweep", "B36/S23"), ("cluster_search", "in soup")]
)
def test_the_examples_run(example, printed, tmp_path):
    script = Path(__file__).parents[1] / "examples" / f"{example}.py"
    assert (
        printed
        in subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    )
