import os

import pytest

from sayable.competition.training import forking
from sayable.competition.training.corpora import to_tokens
from sayable.errors import SayableError
from sayable.models.pipeline import Pipeline

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs Linux"),
    pytest.mark.filterwarnings("ignore:.*fork"),
]


@pytest.fixture
def pipeline(request, monkeypatch):
    monkeypatch.setattr(forking, "PART_ROWS", 500)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})
    return Pipeline.load(request.config.rootpath / "tests/compat/model-2")


def test_processes_read_as_one_does(pipeline, demo_unseen):
    tokens = to_tokens(demo_unseen)
    assert forking.read_forked(pipeline, tokens).tolist() == pipeline.read(tokens).tolist()


def test_a_process_that_dies_is_explained(pipeline, demo_unseen, monkeypatch):
    monkeypatch.setattr(Pipeline, "read", lambda *_: os._exit(9))
    with pytest.raises(SayableError, match="died"):
        forking.read_forked(pipeline, to_tokens(demo_unseen))
