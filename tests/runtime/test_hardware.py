import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from sayable.runtime import hardware

GIB = 2**30


@pytest.mark.parametrize(
    ("memberships", "files"),
    [
        ("0::/", {"memory.max": GIB // 2}),
        ("0::/job/step", {"job/step/memory.max": "max", "job/memory.max": GIB // 2}),
        ("4:memory:/docker/1\n3:cpu:/", {"memory/memory.limit_in_bytes": GIB // 2}),
    ],
    ids=["a container", "a batch job", "version 1"],
)
def test_a_control_groups_limit_counts(tmp_path, monkeypatch, memberships, files):
    monkeypatch.setattr(hardware, "_GROUPS", tmp_path)
    monkeypatch.setattr(hardware, "_MEMBERSHIPS", tmp_path / "cgroup")
    assert hardware.memory_gib() > 1
    for name, content in {"cgroup": memberships, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert hardware.memory_gib() == 0.5


@pytest.mark.parametrize(("card", "waits"), [("0", True), ("0,1", True), ("1", False)])
def test_only_users_of_the_same_card_take_turns(monkeypatch, card, waits):
    entered = threading.Event()

    def train():
        with hardware.gpu_turn():
            entered.set()

    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    with ThreadPoolExecutor() as pool, hardware.gpu_turn():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", card)
        wait([pool.submit(train)], timeout=0.2 if waits else 30)
        assert entered.is_set() != waits
    assert entered.is_set()
