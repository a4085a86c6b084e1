import multiprocessing
import os
import socket
import subprocess
import sys
import threading
import time
import warnings
from dataclasses import replace
from functools import partial

import pandas as pd
import pytest

from sayable import competition
from sayable.errors import SayableError
from sayable.runtime import plugins, workers
from sayable.runtime.backend import Device, current_device
from sayable.runtime.workers import Workers

distributed = pytest.importorskip("distributed")


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Start a real scheduler and two worker processes on loopback, with a cache of their own."""
    address, tmp_path = free_address(), tmp_path_factory.mktemp("cluster")
    dask = [sys.executable, "-m", "dask"]
    quiet = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny"]
    worker += ["--memory-limit", "4GiB"]
    variables = os.environ | {"SAYABLE_CACHE": str(tmp_path / "cluster"), "OMP_NUM_THREADS": "1"}
    processes = [
        subprocess.Popen([*command, *quiet], env=variables, cwd=tmp_path, stderr=subprocess.DEVNULL)
        for command in ([*dask, "scheduler", "--host", address], worker, worker)
    ]
    try:
        with distributed.Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_refuses_a_job_that_its_workers_have_no_room_for(cluster):
    with pytest.raises(SayableError, match=r"needs 3\.5 GiB.*is 4\.0 GiB.*--memory-limit 5GiB"):
        list(Workers(scheduler=cluster[0].scheduler.address).run([int], "large", gib=3.5))


@pytest.mark.parametrize("device", Device)
def test_the_device_reaches_a_clusters_workers(cluster, device, monkeypatch):
    monkeypatch.setenv("SAYABLE_DEVICE", device)
    remote = Workers(scheduler=cluster[0].scheduler.address)
    assert list(remote.run([current_device] * 2, "devices")) == [device] * 2


def test_a_plugin_reaches_a_clusters_jobs_and_does_not_stay_there(cluster, tmp_path, monkeypatch):
    remote = Workers(scheduler=cluster[0].scheduler.address)
    (tmp_path / "empty.py").touch()
    with monkeypatch.context() as patch:
        patch.setattr(plugins, "_loaded", {})
        plugins.load_plugin(tmp_path / "empty.py")
        assert list(remote.run([plugins.hashes] * 2, "with")) == [plugins.hashes()] * 2
    assert list(remote.run([plugins.hashes] * 4, "without")) == [{}] * 4


def test_a_cluster_that_loses_a_worker_gives_the_local_result(
    cluster, demo_train, shards, trees_only
):
    client, (victim, _) = cluster
    settings = replace(trees_only, shard_sample=40)
    validate = partial(competition.validate, demo_train, [shards], settings, folds=2)
    finished, killed = threading.Event(), []

    def kill_in_mid_fold():
        while not finished.wait(0.05):
            busy = [tasks for tasks in client.processing().values() if "fold" in str(tasks)]
            if len(busy) == 2:
                victim.kill()
                killed.append(victim.pid)
                return

    killer = threading.Thread(target=kill_in_mid_fold)
    killer.start()
    try:
        remote = validate(workers=Workers(scheduler=client.scheduler.address))
    finally:
        finished.set()
        killer.join()
    assert killed
    pd.testing.assert_frame_equal(remote, validate(workers=Workers(jobs=1)), check_exact=True)


def test_results_come_in_order_from_other_processes():
    jobs = [partial(pow, 2, n) for n in range(5)]
    assert list(Workers(jobs=2).run(jobs, "powers")) == [1, 2, 4, 8, 16]


def test_a_daemon_such_as_a_dask_worker_can_start_processes(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert list(Workers(jobs=2).run([int, int], "zeros")) == [0, 0]


def test_a_local_worker_that_dies_is_explained():
    with pytest.raises(SayableError, match="--jobs 1"):
        list(Workers(jobs=2).run([partial(os._exit, 1)] * 2, "exits"))


def test_a_missing_scheduler_is_explained(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(SayableError, match="No Dask scheduler answers"):
        list(Workers(scheduler=free_address()).run([int], "nothing"))


def test_a_containers_memory_bounds_the_processes(monkeypatch):
    monkeypatch.setattr(workers.loky, "cpu_count", lambda: 64)
    monkeypatch.setattr(workers, "memory_gib", lambda: 4)
    assert set(Workers().run([os.getpid] * 3, "folds", gib=2)) == {os.getpid()}


def test_workers_that_grow_neither_warn_nor_touch_the_callers_filters(recwarn):
    def grow():
        vars(sys).setdefault("kept", []).append(b"x" * 120_000_000)
        time.sleep(0.4)

    filters = list(warnings.filters)
    list(Workers(jobs=2).run([grow] * 12, "folds", gib=2))
    assert (warnings.filters, recwarn.list) == (filters, [])


@pytest.mark.parametrize(
    ("memberships", "files"),
    [
        ("0::/", {"memory.max": 2**29}),
        ("0::/job/step", {"job/step/memory.max": "max", "job/memory.max": 2**29}),
        ("4:memory:/docker/1\n3:cpu:/", {"memory/memory.limit_in_bytes": 2**29}),
    ],
    ids=["a container", "a batch job", "version 1"],
)
def test_a_control_groups_limit_counts(tmp_path, monkeypatch, memberships, files):
    monkeypatch.setattr(workers, "_GROUPS", tmp_path)
    monkeypatch.setattr(workers, "_MEMBERSHIPS", tmp_path / "cgroup")
    assert workers.memory_gib() > 1
    for name, content in {"cgroup": memberships, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert workers.memory_gib() == 0.5
