import logging
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import psutil
import pytest

from sayable.errors import SayableError
from sayable.progress import heading, log
from sayable.runtime import backend
from sayable.runtime.backend import Child, Device, describe_device, run_keras, use_device

# Stands in for Keras on a machine whose card is older than its cuDNN.
KERAS = """
import os, types
backend = types.SimpleNamespace(backend=lambda: "jax")
def __getattr__(name):
    if os.environ.get("CRASH"):
        os.abort()
    raise RuntimeError("CUDNN_STATUS_ARCH_MISMATCH")
"""
JAX = """
import os, types
card = types.SimpleNamespace(platform="gpu", device_kind="Tesla P100")
devices = lambda: [] if os.environ.get("NO_CARD") else [card]
"""


@pytest.fixture
def old_card(tmp_path, monkeypatch, caplog):
    (tmp_path / "keras.py").write_text(KERAS)
    (tmp_path / "jax.py").write_text(JAX)
    (tmp_path / "nvidia-smi").touch(0o755)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("SAYABLE_DEVICE", "auto")
    monkeypatch.setattr(backend, "_children", children := {})
    monkeypatch.setattr(logging.getLogger("sayable"), "propagate", True)
    yield
    for child, _ in children.values():
        child.stop()


@pytest.mark.parametrize(
    ("variable", "reason"),
    [
        ("NOTHING", "cuDNN fails on the GPU: CUDNN_STATUS_ARCH_MISMATCH"),
        ("NO_CARD", 'pip install ".[gpu-jax]"'),
        ("CRASH", "crashed"),
    ],
)
def test_auto_says_why_it_falls_back_and_gpu_refuses(
    old_card, variable, reason, monkeypatch, caplog
):
    monkeypatch.setenv(variable, "1")
    assert describe_device() == "CPU (jax)"
    assert reason in caplog.text
    assert run_keras(os.getenv, "CUDA_VISIBLE_DEVICES") == "-1"
    with pytest.raises(SayableError, match="--device gpu") as refusal:
        use_device(Device.GPU)
    assert reason in str(refusal.value)


def test_a_child_starts_again_after_it_has_been_idle_or_has_died():
    child = Child({}, idle_seconds=0.2)
    first = child.run(os.getpid)
    while psutil.pid_exists(first):
        time.sleep(0.05)
    assert child.run(os.getpid) not in (first, os.getpid())
    with pytest.raises(SayableError, match="crashed"):
        child.run(os._exit, 3)
    with pytest.raises(RuntimeError, match="ValueError"):
        child.run(int, "x")
    assert child.run(print, "noise") is None
    assert child.run(sys.getrecursionlimit) > 0
    child.stop()


@pytest.mark.parametrize(("card", "waits"), [("0", True), ("0,1", True), ("1", False)])
def test_only_users_of_the_same_card_take_turns(monkeypatch, card, waits):
    entered = threading.Event()

    def train():
        with backend.gpu_lock():
            entered.set()

    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    with ThreadPoolExecutor() as pool, backend.gpu_lock():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", card)
        wait([pool.submit(train)], timeout=0.2 if waits else 30)
        assert entered.is_set() != waits
    assert entered.is_set()


def test_only_sayables_log_leaves_the_child(capfd, caplog):
    child = Child({}, idle_seconds=5)
    with caplog.at_level("INFO", "sayable"), heading("fold 3"):
        child.run(os.write, 2, b"noise")
        child.run(log.info, "epoch 1")
    child.stop()
    assert capfd.readouterr() == ("", "fold 3, epoch 1\n")


def test_a_program_that_ends_does_not_wait_for_the_childs_job():
    script = """
import threading, time
from sayable.runtime.backend import Child
child = Child({}, 60)
threading.Thread(target=lambda: child._pool.submit(time.sleep, 600), daemon=True).start()
time.sleep(0.2)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
