import gc
import os
import subprocess
import sys
import weakref

import pytest

from sayable.features.tokens import Tokens
from sayable.models.pipeline import Pipeline

TRAIN = """
import gc, hashlib, os, random, sys, warnings
import numpy as np
from threadpoolctl import threadpool_info
from sayable import competition

data, config = sys.argv[1:]
settings, rows = competition.read_settings(config), competition.read_labelled(data)
import lightgbm, scipy.optimize  # Libraries add warning filters and thread pools of their own.
competition.train

def state():
    threads = [pool["num_threads"] for pool in threadpool_info()]
    seeds = random.getstate(), np.random.get_state()[1].tolist()
    return seeds, threads, gc.isenabled(), gc.get_threshold(), [*warnings.filters], {**os.environ}

before = state()
predicted = competition.predict(competition.train(rows, settings=settings), rows)
assert state() == before
assert not {"keras", "tensorflow"} & sys.modules.keys()
print(hashlib.sha256(predicted["confidence"].to_numpy().tobytes()).hexdigest())
"""


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_training_leaves_the_process_alone_and_is_the_same_on_any_number_of_cores(
    demo_folder, quick_config, tmp_path
):
    def start(cores):
        return subprocess.Popen(
            [sys.executable, "-c", TRAIN, demo_folder / "en_train.csv", quick_config],
            env=os.environ | {"SAYABLE_CACHE": str(tmp_path / str(len(cores)))},
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
            stdout=subprocess.PIPE,
        )

    cores = sorted(os.sched_getaffinity(0))
    one, every = (process.communicate()[0] for process in [start(cores[:1]), start(cores)])
    assert one == every != b""


def test_a_pipeline_keeps_nothing_of_what_it_reads_and_its_tables_go_with_it(
    demo_pipeline, tmp_path
):
    def blocks_after(start):
        pipeline.read(Tokens.of([["of", str(n)] for n in range(start, start + 3000)]))
        gc.collect()
        return sys.getallocatedblocks()

    demo_pipeline.save(tmp_path / "model")
    pipeline = Pipeline.load(tmp_path / "model")
    warm = blocks_after(10_000)
    assert blocks_after(20_000) - warm < 1000
    tables = weakref.ref(pipeline.vocabulary.features.lexicon)
    pipeline = None
    gc.collect()
    assert tables() is None
