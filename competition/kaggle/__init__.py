"""Kaggle itself, through its official client."""

import os
from pathlib import Path

from sayable.errors import SayableError

COMPETITION = "text-normalization-challenge-english-language"


def has_credentials() -> bool:
    """Tell whether there is anything with which the client would try to sign in."""
    return any(os.environ.get(name) for name in ("KAGGLE_API_TOKEN", "KAGGLE_KEY"))


def download(folder: Path) -> Path:
    """Download the competition's archive into a folder."""
    raise SayableError(f"Run: kaggle competitions download {COMPETITION} -p {folder}")
