"""The real Kaggle client, with dummy credentials, confined to a stand-in server on loopback."""

import io
import os
import runpy
import subprocess
import sys
import threading
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from sayable.competition import constants
from sayable.competition.kaggle import client
from sayable.competition.runs import Recipe, Run

LOOPBACK = Path(__file__).with_name("loopback")


@pytest.fixture(scope="session")
def loopback():
    """Load the stand-in and the guard, which is at rest unless a stand-in is running."""
    names = runpy.run_path(LOOPBACK / "sitecustomize.py") | runpy.run_path(LOOPBACK / "stand_in.py")
    sys.addaudithook(names["guard"])
    return SimpleNamespace(**names)


@pytest.fixture(autouse=True)
def server(loopback, tmp_path, monkeypatch):
    """Run a stand-in for this process and its children, in a new home and working folder.

    The dummy key is in the environment; no other credentials or proxies are.
    """
    server = loopback.StandIn()
    threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
    for name in list(os.environ):
        if name.startswith(("KAGGLE_", "XDG_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    home = tmp_path / "home"
    (home / ".kaggle").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("SAYABLE_CACHE", str(home / "cache"))
    monkeypatch.setenv("PYTHONPATH", str(LOOPBACK), prepend=os.pathsep)
    monkeypatch.setenv(loopback.PORT_VARIABLE, str(server.server_port))
    loopback.redirect()
    monkeypatch.setenv("KAGGLE_USERNAME", server.user)
    monkeypatch.setenv("KAGGLE_KEY", server.key)
    policy = client.RetryPolicy(silence=5, attempts=3, first_pause=0.001, scoring=5)
    monkeypatch.setattr(client, "RETRY_POLICY", policy)
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


@pytest.fixture(autouse=True)
def expect_rows(loopback, monkeypatch):
    """Return a function that sets the size of the competition's test file. At first it is 2."""

    def expect(rows):
        monkeypatch.setenv(loopback.ROWS_VARIABLE, str(rows))
        monkeypatch.setattr(constants, "TEST_ROWS", rows)

    expect(2)
    return expect


@pytest.fixture
def check(server):
    """The request that `check_can_submit` makes with the installed kagglesdk."""
    from kagglesdk.competitions.types import competition_api_service as service

    has_limits = hasattr(service, "ApiGetSubmissionLimitsRequest")
    return "GetSubmissionLimits" if has_limits else "ListSubmissions"


@pytest.fixture
def recent_client():
    """Skip a test of what Colab's client cannot do, as docs/kaggle.md lists it."""
    if tuple(map(int, version("kaggle").split(".")[:3])) < (2, 2, 5):
        pytest.skip("This needs kaggle 2.2.5 or later.")


@pytest.fixture
def impatient(server, monkeypatch):
    """Give up soon, for tests in which an answer never comes."""
    policy = client.RetryPolicy(silence=0.4, attempts=2, first_pause=0.01, scoring=0.1)
    monkeypatch.setattr(client, "RETRY_POLICY", policy)


@pytest.fixture
def signed_out(server, monkeypatch):
    monkeypatch.delenv("KAGGLE_USERNAME")
    monkeypatch.delenv("KAGGLE_KEY")


@pytest.fixture
def command(server):
    """Run `sayable` or `kaggle` in a process of its own, and check its exit status."""

    def run(program, *arguments, status=0):
        line = [Path(sys.executable).parent / program, *map(str, arguments)]
        done = subprocess.run(line, capture_output=True, text=True, timeout=300)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def ship(server, expect_rows):
    """Serve files, given by name, as Kaggle ships them: zips in a zip."""

    def zipped(files):
        buffer = io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    def serve(files):
        if isinstance(test := files.get("en_test_2.csv"), bytes):
            expect_rows(test.count(b"\n") - 1)
        server.archive = zipped({f"{name}.zip": zipped({name: files[name]}) for name in files})

    return serve


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my runs"


@pytest.fixture
def make_run(out):
    """Make a finished run with a small submission."""

    def make(accuracy=0.996, submission='"id","after"\n"0_0","one"\n"0_1","cat"\n', **recipe):
        run = Run.create(out, Recipe(**recipe))
        if submission:
            run.submission.write_text(submission)
        if accuracy:
            run.write("metrics", {"models": {"blend": {"accuracy": accuracy, "f1": 0.98}}})
        return run.finish()

    return make
