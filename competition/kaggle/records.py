"""What Kaggle has said about each submission, as it is kept with a run."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, Self

from sayable.competition.kaggle.client import Client
from sayable.competition.runs import Run
from sayable.runtime import storage

_TAG = re.compile(r"sayable \S+ [0-9a-f]{12}")  # As Run.submission_tag writes it.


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
    """Store submissions with a run, beside those that it has, such as another account's."""
    before = recorded(run)
    by_ref = {submission.ref: submission for submission in (*before, *submissions)}
    after = [by_ref[ref] for ref in sorted(by_ref)]
    if after != before:
        run.write("leaderboard", {"submissions": [asdict(submission) for submission in after]})
