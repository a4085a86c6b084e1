"""Downloads, submissions and scores. The official client is imported only for a request."""

from sayable.competition.constants import COMPETITION
from sayable.competition.kaggle.credentials import has_credentials
from sayable.competition.kaggle.downloads import download
from sayable.competition.kaggle.scores import (
    RunScore,
    Submission,
    refresh_scores,
    stored_score,
    stored_scores,
)
from sayable.competition.kaggle.submitting import (
    check_can_submit,
    check_row_count,
    newest_submittable,
    submit,
)

__all__ = [
    "COMPETITION",
    "RunScore",
    "Submission",
    "check_can_submit",
    "check_row_count",
    "download",
    "has_credentials",
    "newest_submittable",
    "refresh_scores",
    "stored_score",
    "stored_scores",
    "submit",
]
