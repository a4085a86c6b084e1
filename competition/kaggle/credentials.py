"""Where the Kaggle client would find credentials. Their values are never read here."""

import os
import sys
from pathlib import Path

HOW_TO_SIGN_IN = (
    "Make a token at https://www.kaggle.com/settings/api and set KAGGLE_API_TOKEN to it, "
    "or run: kaggle auth login --force"
)


def credential_sources() -> list[str]:
    """Return the variables and files that hold credentials, in the client's order of preference.

    The client cannot be asked: importing it creates folders and may already make a request.
    """
    folder = Path.home() / ".kaggle"
    sources: list[str | Path] = [
        "KAGGLE_API_V1_TOKEN",  # Set inside Kaggle's notebooks.
        "KAGGLE_API_TOKEN",
        folder / "access_token",
        folder / "access_token.txt",
        "KAGGLE_KEY",
        _config_folder(folder) / "kaggle.json",
        folder / "credentials.json",
    ]
    return [str(p) for p in sources if (p.is_file() if isinstance(p, Path) else os.environ.get(p))]


def has_credentials() -> bool:
    """Return whether there are any Kaggle credentials, working or not."""
    return bool(credential_sources())


def _config_folder(usual: Path) -> Path:
    if chosen := os.environ.get("KAGGLE_CONFIG_DIR"):
        return Path(chosen)
    if usual.exists() or not sys.platform.startswith("linux"):
        return usual
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "kaggle"
