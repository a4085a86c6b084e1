import logging
import os
import sys

import pytest

from sayable.errors import SayableError
from sayable.runtime import backend
from sayable.runtime.backend import Device, describe_device, run_keras, use_device
from sayable.runtime.backend.child import Child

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
        ("NOTHING", "cuDNN fails on the card: CUDNN_STATUS_ARCH_MISMATCH"),
        ("NO_CARD", 'pip install ".[gpu-jax]"'),
        ("CRASH", "ended with status -6"),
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
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
    assert child.run(os.getpid) not in (first, os.getpid())
    with pytest.raises(SayableError, match="status 3"):
        child.run(os._exit, 3)
    with pytest.raises(RuntimeError, match="ValueError"):
        child.run(int, "x")
    assert child.run(print, "noise") is None
    assert child.run(sys.getrecursionlimit) > 0
    child.stop()
