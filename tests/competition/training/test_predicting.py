import os

import pytest

from sayable.competition.training import predicting
from sayable.competition.training.corpora import to_tokens
from sayable.errors import SayableError
from sayable.models.pipeline import Pipeline
from sayable.runtime import workers

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs Linux"),
    pytest.mark.filterwarnings("ignore:.*fork"),
]


@pytest.fixture
def pipeline(request, monkeypatch):
    monkeypatch.setattr(predicting, "FORKED_ROWS", 500)
    monkeypatch.setattr(workers.loky, "cpu_count", lambda: 2)
    return Pipeline.load(request.config.rootpath / "tests/compat/model-2")


def test_processes_read_as_one_does(pipeline, demo_unseen):
    tokens = to_tokens(demo_unseen)
    assert predicting.read_forked(pipeline, tokens).tolist() == pipeline.read(tokens).tolist()


def test_a_process_that_dies_is_explained(pipeline, demo_unseen, monkeypatch):
    monkeypatch.setattr(Pipeline, "read", lambda *_: os._exit(9))
    with pytest.raises(SayableError, match="died"):
        predicting.read_forked(pipeline, to_tokens(demo_unseen))


@pytest.mark.parametrize(("cores", "gib"), [(1, 64), (64, 1)])
def test_a_containers_limits_bound_the_processes(monkeypatch, cores, gib):
    monkeypatch.setattr(workers.loky, "cpu_count", lambda: cores)
    monkeypatch.setattr(workers, "memory_gib", lambda: gib)
    assert workers.run_forked([os.getpid] * 2, gib=0.5) == [os.getpid()] * 2
