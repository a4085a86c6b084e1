import threading

import pytest

from sayable.models.stack.background import in_background, spare_threads


def test_the_trees_leave_one_core_to_the_background_jobs(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    done = threading.Event()
    jobs = [in_background(done.wait) for _ in range(2)]
    assert spare_threads() == 3
    done.set()
    assert all(job.result() for job in jobs)


def test_an_error_in_the_background_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_background(lambda: 1 / 0).result()
