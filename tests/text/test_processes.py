"""Threads, forks and other processes."""

import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

from sayable import Normalizer
from sayable.models.grammars.common import scanner
from sayable.models.spans.crf import features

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
GUEST = """
import gc, random, sys, warnings, numpy, sayable

def state():
    return gc.isenabled(), gc.get_threshold(), random.getstate(), list(warnings.filters)

before = state()
gc.disable = None
sayable.Normalizer(format="markdown").batch_spans(["It is **$5** on 1/4."])
assert state() == before
assert not [name for name in sys.modules if name in ("keras", "pandas") or "training" in name]
"""


def test_threads_share_a_normalizer(say):
    shared = Normalizer()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shared, TEXTS)) == say.batch(TEXTS)


def test_a_forked_child_can_predict_and_load_after_its_parent_has():
    subprocess.run([sys.executable, "-c", FORK], check=True)


def test_a_normalizer_travels_to_another_process_with_its_options():
    sent = pickle.dumps(Normalizer(skip=["MONEY"]))
    assert pickle.loads(sent)("$5 for 2") == "$5 for two"


def test_memory_is_bounded_and_goes_with_the_normalizer(monkeypatch):
    monkeypatch.setattr(features, "_CACHED", 64)
    monkeypatch.setattr(scanner, "_CACHED", 64)
    texts = [f"We sold {n} units of K{n} for ${n}.5." for n in range(10_000, 10_900)]
    Normalizer().batch(texts)  # The model's weights are parsed on first use, and stay.
    tracemalloc.start()
    say = Normalizer()
    say.batch(texts[:300])
    early = tracemalloc.get_traced_memory()[0]
    say.batch(texts[300:])
    late = tracemalloc.get_traced_memory()[0]
    del say
    left = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert late < early + 100_000
    assert left < early / 2


def test_reading_imports_no_training_and_leaves_the_process_as_it_was():
    subprocess.run([sys.executable, "-c", GUEST], check=True)
