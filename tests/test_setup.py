import ctypes
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from sayable import trees
from sayable.errors import SayableError

ROOT = Path(__file__).parent.parent


def test_a_missing_python_gets_the_fix(tmp_path):
    for name in ("run.sh", "pyproject.toml", "uv.lock"):
        shutil.copy(ROOT / name, tmp_path)
    variables = os.environ | {"PYTHON": "no-such-python"}
    result = subprocess.run([tmp_path / "run.sh"], env=variables, capture_output=True, text=True)
    assert result.returncode == 1
    assert "needs Python 3.11" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_missing_openmp_gets_the_fix(monkeypatch):
    monkeypatch.setattr(ctypes.cdll, "LoadLibrary", lambda _: ctypes.CDLL("libgomp.so.absent"))
    with pytest.raises(SayableError, match="apt install libgomp1"):
        trees._library.__wrapped__()
