"""The final private leaderboard, and where a score would have stood on it."""

import json
import math
from pathlib import Path

from sayable.competition.constants import MEDALS, WINNING_SCORE
from sayable.competition.kaggle.client import Client
from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime import storage

_FILE = "private_leaderboard.json"


def keep_leaderboard(client: Client, out: Path) -> None:
    """Store every team's private score under `out`, once. A failure only leaves ranks unknown."""
    if stored_leaderboard(out):
        return
    if (out / _FILE).exists():
        log.warning("warning: ranks are unknown, as %s is no list of scores. Move it.", out / _FILE)
        return
    try:
        scores = [float(team.score) for team in client.pages("get_leaderboard") if team.score]
    except (SayableError, ValueError) as error:
        log.warning("warning: ranks are unknown without the leaderboard. %s", error)
        return
    # Kaggle gives the private board "if it's available", else the public one, and does not say
    # which. The winner's published score tells.
    if math.isclose(max(scores, default=0), WINNING_SCORE, abs_tol=1.5e-5):
        storage.write_json(out / _FILE, scores)
    else:
        log.warning("warning: ranks are unknown, as Kaggle did not give the private leaderboard.")


def stored_leaderboard(out: Path) -> list[float]:
    """Return every team's private score, or nothing if they have not been stored."""
    try:
        return [float(score) for score in json.loads((out / _FILE).read_bytes())]
    except (FileNotFoundError, ValueError, TypeError):
        return []


def rank(private: float, leaderboard: list[float]) -> int | None:
    """Return the rank that a private score would have had. A tie shares the rank.

    >>> rank(0.99, [0.999, 0.99, 0.98]), rank(0.99, [])
    (2, None)
    """
    return 1 + sum(score > private for score in leaderboard) if leaderboard else None


def medal(private: float) -> str | None:
    """Return the medal that a private score would have earned.

    >>> medal(0.995), medal(0.99)
    ('silver', None)
    """
    return next((name for name, least in MEDALS.items() if private >= least), None)
