"""Kaggle's scores: the submissions stored with each run, and their ranks on the leaderboard."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

from sayable.competition.constants import MEDALS, WINNING_SCORE
from sayable.competition.kaggle.client import Client
from sayable.competition.runs import Run, list_runs
from sayable.competition.runs.summary import deciding_score
from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime import storage

_TAG = re.compile(r"sayable \S+ [0-9a-f]{12}")  # As Run.submission_tag writes it.

_LEADERBOARD = "private_leaderboard.json"


@dataclass(frozen=True)
class Submission:
    """One submission on Kaggle. A score is None until Kaggle gives it."""

    ref: int
    description: str
    status: Literal["pending", "complete", "error"] = "pending"
    public: float | None = None
    private: float | None = None
    error: str = ""
    file_name: str = ""
    size: int = 0

    @classmethod
    def from_reply(cls, reply: Any) -> Self:
        """Convert the client's own record."""
        return cls(
            reply.ref,
            reply.description,
            reply.status.name.lower(),
            float(reply.public_score) if reply.public_score else None,
            float(reply.private_score) if reply.private_score else None,
            reply.error_description,
            reply.file_name,
            reply.total_bytes,
        )


def list_submissions(client: Client) -> list[Submission]:
    """Return all of the account's submissions to the competition."""
    return [Submission.from_reply(reply) for reply in client.pages("list_submissions", page=1)]


def belonging_to(run: Run, submissions: Iterable[Submission]) -> list[Submission]:
    """Return the submissions whose message names the run and its file, oldest first.

    A file from elsewhere may have been sent from a teammate's run, so its hash is enough.
    """
    if not run.submission.is_file():
        return []
    tag = run.submission_tag()
    if run.recipe.command == "import":
        tag = tag.split()[-1]
    return sorted((s for s in submissions if tag in s.description), key=lambda s: s.ref)


def uploaded_by_hand(run: Run, submissions: Iterable[Submission]) -> list[Submission]:
    """Return the untagged submissions with the name and size of the file that a run imported."""
    files = {
        (Path(path).name, Path(path).stat().st_size)
        for role, path, digest in run.recipe.files()
        if role == "submission" and Path(path).is_file() and storage.digest(Path(path)) == digest
    }
    untagged = (s for s in submissions if not _TAG.search(s.description))
    return [s for s in untagged if (s.file_name, s.size) in files]


def recorded(run: Run) -> list[Submission]:
    """Return the submissions stored with a run, oldest first."""
    stored = run.read("leaderboard")
    with storage.reading(run.folder, "run"):
        return [Submission(**entry) for entry in stored["submissions"]] if stored else []


def record(run: Run, submissions: Iterable[Submission]) -> None:
    """Store submissions with a run, keeping any that it already has, such as another account's."""
    before = recorded(run)
    by_ref = {submission.ref: submission for submission in (*before, *submissions)}
    after = [by_ref[ref] for ref in sorted(by_ref)]
    if after != before:
        run.write("leaderboard", {"submissions": [asdict(submission) for submission in after]})


@dataclass(frozen=True)
class RunScore:
    """A run's cross-validation and leaderboard figures. Each is None if it is unknown.

    Attributes:
        accuracy: The cross-validated accuracy of `model`, as is `f1`.
        difference: The private score minus that accuracy.
        status: "pending", "complete" or "error", once the run has been submitted.
        model: The run's final model, which is usually the blend.
        validation: The data and folds behind `accuracy`. Runs are comparable if it is the same.
    """

    id: str
    demo: bool = False
    accuracy: float | None = None
    f1: float | None = None
    public: float | None = None
    private: float | None = None
    difference: float | None = None
    rank: int | None = None
    medal: str | None = None
    status: str | None = None
    name: str | None = None
    model: str | None = None
    validation: str | None = None


def refresh_scores(out: Path) -> None:
    """Fetch the account's submissions, and store each with the run that it came from."""
    client = Client()
    submissions = list_submissions(client)
    unmatched = {submission.ref for submission in submissions}
    for run in list_runs(out):
        own = belonging_to(run, submissions) + uploaded_by_hand(run, submissions)
        unmatched -= {submission.ref for submission in own}
        try:
            record(run, own)
        except SayableError as error:
            log.warning("warning: %s", error)
    if unmatched:
        log.info("Submissions on Kaggle that name no run in %s: %d", out, len(unmatched))
    if len(unmatched) < len(submissions):
        keep_leaderboard(client, out)


def stored_scores(out: Path) -> list[RunScore]:
    """Return the figures of every run under a folder, oldest first, without asking Kaggle."""
    scores = []
    for run in list_runs(out):
        try:
            scores.append(stored_score(run))
        except SayableError as error:
            log.warning("warning: %s", error)
    return scores


def stored_score(run: Run) -> RunScore:
    """Return one run's figures. Of several submissions, the newest that was scored counts."""
    score = RunScore(run.id, run.recipe.demo, name=run.recipe.name)
    model, figures = deciding_score(run)
    if model:
        score = replace(score, accuracy=figures["accuracy"], f1=figures["f1"], model=model)
        score = replace(score, validation=_validation(run))
    if submissions := recorded(run):
        best = max(submissions, key=lambda s: (s.status == "complete", s.ref))
        score = replace(score, public=best.public, private=best.private, status=best.status)
    if score.private is None:
        return score
    return replace(
        score,
        difference=None if score.accuracy is None else score.private - score.accuracy,
        rank=rank(score.private, stored_leaderboard(run.folder.parent)),
        medal=medal(score.private),
    )


def _validation(run: Run) -> str:
    recipe = run.recipe
    folds = f"{recipe.folds} folds"
    if recipe.only_fold is not None:
        folds = f"fold {recipe.only_fold} of {recipe.folds}"
    training = (f"{Path(p).name} ({sha[:6]})" for role, p, sha in recipe.files() if role == "train")
    return ", ".join([*training, folds, f"fold seed {recipe.fold_seed}"])


def keep_leaderboard(client: Client, out: Path) -> None:
    """Store every team's private score under `out`, once. A failure only leaves ranks unknown."""
    if stored_leaderboard(out):
        return
    if (out / _LEADERBOARD).exists():
        log.warning(
            "warning: ranks are unknown, as %s is not a list of scores. Move it.",
            out / _LEADERBOARD,
        )
        return
    try:
        scores = [float(team.score) for team in client.pages("get_leaderboard") if team.score]
    except (SayableError, ValueError) as error:
        log.warning("warning: ranks are unknown without the leaderboard. %s", error)
        return
    # Kaggle gives the private board "if it's available", else the public one, and does not say
    # which. The winner's published score identifies it.
    if math.isclose(max(scores, default=0), WINNING_SCORE, abs_tol=1.5e-5):
        storage.write_json(out / _LEADERBOARD, scores)
    else:
        log.warning("warning: ranks are unknown, as Kaggle did not give the private leaderboard.")


def stored_leaderboard(out: Path) -> list[float]:
    """Return every team's private score, or nothing if they have not been stored."""
    try:
        return [float(score) for score in json.loads((out / _LEADERBOARD).read_bytes())]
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
    return next((name for name, lowest in MEDALS.items() if private >= lowest), None)
