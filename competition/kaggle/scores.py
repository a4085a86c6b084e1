"""Cross-validation beside the leaderboard, run by run."""

from dataclasses import dataclass, replace
from pathlib import Path

from sayable.competition.kaggle.client import Client
from sayable.competition.kaggle.leaderboard import keep_leaderboard, medal, rank, stored_leaderboard
from sayable.competition.kaggle.records import (
    belonging_to,
    list_submissions,
    record,
    recorded,
    uploaded_by_hand,
)
from sayable.competition.runs import Run, list_runs
from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime import storage


@dataclass(frozen=True)
class RunScore:
    """A run's figures. Each is None where it is not known."""

    id: str
    demo: bool = False
    accuracy: float | None = None  # The blend's, cross-validated, as is f1.
    f1: float | None = None
    public: float | None = None
    private: float | None = None
    difference: float | None = None  # private - accuracy
    rank: int | None = None
    medal: str | None = None
    status: str | None = None  # "pending", "complete" or "error", once it has been submitted.
    name: str | None = None


def refresh_scores(out: Path) -> None:
    """Store with each run what Kaggle says of its submissions, also those made by hand."""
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
    if metrics := run.read("metrics"):
        with storage.reading(run.folder, "run"):
            if blend := metrics["models"].get("blend"):
                score = replace(score, accuracy=blend["accuracy"], f1=blend["f1"])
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
