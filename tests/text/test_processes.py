"""Threads, forks and other processes."""

import gc
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from sayable import Normalizer

TEXTS = [f"In {1500 + n} St. Leo had {n * 37} goats on Elm St." for n in range(300)]

FORK = """
import multiprocessing, sayable
from sayable.text.normalizer import SHIPPED_MODEL

def work(model=None):
    return sayable.Normalizer(model).batch([f"In {year}." for year in range(1100, 2000)])

if __name__ == "__main__":
    in_parent = work()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(work, [None, SHIPPED_MODEL]).get(60) == [in_parent] * 2
"""


def test_threads_share_a_normalizer(say):
    shared = Normalizer()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shared, TEXTS)) == say.batch(TEXTS)


def test_a_forked_child_can_predict_and_load_after_its_parent_has(monkeypatch):
    """OpenMP hangs in a child that asks for the threads that its parent had started."""
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    subprocess.run([sys.executable, "-c", FORK], check=True)


def test_a_normalizer_travels_to_another_process_with_its_options():
    sent = pickle.dumps(Normalizer(skip=["MONEY"]))
    assert pickle.loads(sent)("$5 for 2") == "$5 for two"


def test_a_batch_leaves_no_cycles_and_the_collector_as_it_was(say):
    say("It is $5 on 1/4.")
    gc.collect()
    gc.disable()
    try:
        say.batch_spans(f"Dr. Wu paid ${n} on 1/4 for {n + 1900} seats." for n in range(500))
        assert not gc.isenabled()
        assert gc.collect() < 500
    finally:
        gc.enable()
    say.batch(["It is $5."])
    assert gc.isenabled()
