"""The Kaggle competition: its files, folds, scores and submissions.

The names below are the harness's steps for a notebook; docs/extending.md has examples.
"""

from typing import TYPE_CHECKING

from sayable.exports import lazily
from sayable.runtime.plugins import load_plugin

if TYPE_CHECKING:
    from sayable.competition.api import predict, score, score_table, train, validate
    from sayable.competition.files import read_labelled, read_submission, read_test
    from sayable.competition.runs.blending import blend
    from sayable.competition.runs.external import Probabilities
    from sayable.competition.runs.saving import save_run
    from sayable.competition.sources import find_data
    from sayable.competition.submission import write_submission
    from sayable.competition.training.config import read_settings
    from sayable.competition.training.tuning import tune

__all__ = [
    "Probabilities",
    "blend",
    "find_data",
    "load_plugin",
    "predict",
    "read_labelled",
    "read_settings",
    "read_submission",
    "read_test",
    "save_run",
    "score",
    "score_table",
    "train",
    "tune",
    "validate",
    "write_submission",
]

# The lightest modules come first.
_MODULES = [
    *("files", "sources", "submission", "training.config", "api"),
    *("runs.saving", "runs.blending", "training.tuning"),
]

__getattr__ = lazily(__name__, __all__, _MODULES)


def __dir__() -> list[str]:
    return __all__
