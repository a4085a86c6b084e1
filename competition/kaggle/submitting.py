"""Submits a run's file. Even after a failure and a retry, it uses at most one submission."""

from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

import requests

from sayable.competition import constants
from sayable.competition.constants import PAGE, TEST
from sayable.competition.files import read_submission, read_test
from sayable.competition.kaggle import errors
from sayable.competition.kaggle.client import Client
from sayable.competition.kaggle.scores import (
    Submission,
    belonging_to,
    keep_leaderboard,
    list_submissions,
    record,
)
from sayable.competition.runs import Run, list_runs
from sayable.competition.submission import match_submission
from sayable.errors import SayableError
from sayable.progress import duration, log


def check_can_submit() -> None:
    """Fail unless Kaggle accepts the credentials, and warn if it reports no allowance.

    The allowance that Kaggle reports after a competition's deadline may be meaningless, so it
    never stops a submission.
    """
    client = Client()
    if not client.supports("get_submission_limits"):  # The kagglesdk on Colab lacks it.
        list_submissions(client)
        return
    try:
        allowed = client.call("get_submission_limits").num_allowed_now
    except errors.RefusedError as refusal:
        if refusal.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise
        allowed = 0
    if allowed <= 0:
        log.warning("warning: Kaggle shows no submissions left today, and may refuse this one.")


def check_row_count(rows: int, path: Path) -> None:
    """Refuse a submission, or its test file, whose size is not that of the scored file."""
    if rows != constants.TEST_ROWS:
        raise SayableError(
            f"{path} has {rows:,} rows, and the competition needs {constants.TEST_ROWS:,}. "
            f"Nothing was submitted. Predict all of {TEST}.csv, which `sayable download` fetches."
        )


def newest_submittable(out: Path) -> Run:
    """Return the user's own newest run on real data that has written a submission."""
    for run in reversed(list_runs(out)):
        if not run.recipe.demo and run.recipe.command != "import" and run.submission.is_file():
            return run
    raise SayableError(f"{out} holds no submission from real data. Make one with: sayable run")


def submit(run: Run, message: str | None = None) -> Submission:
    """Check and upload a run's file, wait for its scores, and store them with the run.

    A file that Kaggle already has from this run is not sent again, so after any failure it is
    safe to call this once more.

    Args:
        run: A run on real data that has a submission.
        message: Shown in Kaggle's list, after the tag that identifies the run.
    """
    _check_file(run)
    client = Client()
    earlier = belonging_to(run, list_submissions(client))
    if existing := [submission for submission in earlier if submission.status != "error"]:
        submission = existing[-1]
        log.info("Kaggle already has this file, as submission %d.", submission.ref)
    else:
        submission = _create(client, run, _upload(client, run.submission), message, earlier)
    record(run, [*earlier, submission])
    submission = _scored(client, submission)
    record(run, [submission])
    if submission.status == "error":
        raise SayableError(
            f"Kaggle could not score {run.submission}: {submission.error or 'no reason given'!r}. "
            f"Check that the run predicted {TEST}.csv, and see {PAGE}/submissions."
        )
    keep_leaderboard(client, run.folder.parent)
    return submission


def _check_file(run: Run) -> None:
    if run.recipe.demo:
        raise SayableError(
            f"Run {run.id} is a demo, which Kaggle cannot score. "
            "Get the real data with `sayable download`, then run again."
        )
    if not run.submission.is_file():
        raise SayableError(f"Run {run.id} has no submission.csv. Make one with: sayable run")
    submission = read_submission(run.submission)
    for path in map(Path, run.recipe.inputs):
        if path.name.startswith(TEST) and path.is_file():
            match_submission(submission, read_test(path), (str(run.submission), str(path)))
    check_row_count(len(submission), run.submission)


def _upload(client: Client, path: Path) -> str:
    """Send the file, which spends no submission, and return Kaggle's token for it."""
    stat = path.stat()
    log.info("Uploading %s (%.1f MB)", path, stat.st_size / 1e6)
    slot = client.call(
        "start_submission_upload",
        file_name=path.name,
        content_length=stat.st_size,
        last_modified_epoch_seconds=int(stat.st_mtime),
    )

    # The client's own upload hides why it failed, and prints the signed address.
    def put() -> None:
        with path.open("rb") as file:
            reply = requests.put(slot.create_url, data=file, timeout=client.policy.silence)
        if reply.status_code not in (HTTPStatus.OK, HTTPStatus.CREATED):
            raise errors.TransientError(f"Kaggle's storage answered HTTP {reply.status_code}")

    try:
        client.attempt(put)
    except errors.TransientError as failure:
        raise SayableError(
            f"The upload failed, and no submission was spent. {failure.cause}. "
            "Try again with: sayable submit"
        ) from None
    return str(slot.token)


def _create(
    client: Client, run: Run, token: str, message: str | None, earlier: list[Submission]
) -> Submission:
    """Create the submission. The request is not idempotent, so it is never sent twice."""
    description = " ".join(filter(None, [run.submission_tag(), message]))
    try:
        reply = client.call(
            "create_submission",
            retry=errors.ThrottledError,
            blob_file_tokens=token,
            submission_description=description,
        )
    except errors.ThrottledError:
        raise
    except errors.TransientError as failure:
        cause = failure.cause
    else:
        if reply.ref:
            return Submission(reply.ref, description)
        cause = f"Kaggle gave the submission no number ({reply.message!r})"
    log.warning("%s. Checking whether the submission arrived.", cause)
    known = {submission.ref for submission in earlier}
    for _ in client.polls(client.policy.silence):
        for submission in belonging_to(run, list_submissions(client)):
            if submission.ref not in known:
                return submission
    raise SayableError(
        f"{cause}, and Kaggle does not list the submission. In a few minutes, run "
        f"`sayable submit {run.id}`: it sends the file only if Kaggle still lacks it."
    )


def _scored(client: Client, submission: Submission) -> Submission:
    if submission.status != "pending":
        return submission
    log.info("Waiting for Kaggle to score submission %d", submission.ref)
    for _ in client.polls(client.policy.scoring):
        try:
            found = Submission.from_reply(client.call("get_submission", ref=submission.ref))
        except errors.TransientError as failure:
            cause = failure.cause
            break
        except errors.RefusedError as refusal:
            if refusal.status == HTTPStatus.NOT_FOUND:  # A new submission can be unknown at first.
                continue
            raise
        if found.status != "pending":
            return replace(found, ref=submission.ref, description=submission.description)
    else:
        cause = f"It is not scored after {duration(client.policy.scoring)}"
    raise SayableError(
        f"Kaggle has submission {submission.ref}. {cause}. Fetch its score later: sayable scores"
    )
