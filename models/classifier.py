"""Turns any scikit-learn classifier into a base model."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import skops.io
from sklearn.base import clone, is_classifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import has_fit_parameter

from sayable.errors import SayableError
from sayable.features.arrays import Floats
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.base import Model

_FILE = "classifier.skops"
_LIBRARIES = {"collections", "numpy", "scipy", "sklearn"}
_MISSING = -1


def from_sklearn(estimator: Any, name: str | None = None) -> type[Model]:
    """Return a base model that classifies each candidate as right or wrong.

    The classifier sees the candidate's features and its token's, with missing values filled in
    and all values scaled. It is stored with skops, not pickled.

    Args:
        estimator: An unfitted classifier, or a scikit-learn pipeline that ends in one.
        name: The model's name in tables and folders. By default, its class name in lowercase.

    Example:
        `MODELS.append(from_sklearn(ExtraTreesClassifier()))`
    """
    if isinstance(estimator, type) or not (hasattr(estimator, "fit") and is_classifier(estimator)):
        raise SayableError(
            f"{estimator!r} is no classifier. Pass one such as LogisticRegression()."
        )
    own = type(estimator)
    # The class belongs to the caller's module, so the stage cache treats it as the user's code.
    module = sys._getframe(1).f_globals.get("__name__", "__main__")
    members = {"name": name or own.__name__.lower(), "estimator": estimator}
    return type(own.__name__, (_Classifier,), members | {"__module__": module})


@dataclass(frozen=True)
class _Classifier:
    name: ClassVar[str]
    estimator: ClassVar[Any]

    fitted: Any

    @classmethod
    def fit(cls, examples: TrainingBatch, settings: Settings) -> Self:
        estimator, batch = clone(cls.estimator), examples.cases
        for parameter, value in estimator.get_params().items():
            if parameter.endswith("random_state") and value is None:
                estimator.set_params(**{parameter: settings.seed})
        scaler = StandardScaler()
        table, options = scaler.fit_transform(_table(batch)), {}
        if has_fit_parameter(estimator, "sample_weight"):
            options["sample_weight"] = examples.weights[batch.group_ids]
        return cls(make_pipeline(scaler, estimator.fit(table, examples.right, **options)))

    def predict(self, batch: CandidateBatch) -> Floats:
        if not len(batch):
            return np.empty(0)
        if hasattr(self.fitted, "predict_proba"):
            return np.asarray(self.fitted.predict_proba(_table(batch))[:, -1])
        score = getattr(self.fitted, "decision_function", self.fitted.predict)
        return np.asarray(score(_table(batch)), float)

    def save(self, folder: Path) -> None:
        skops.io.dump(self.fitted, folder / _FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Load the classifier, trusting only scikit-learn's libraries and the estimator's own."""
        parts = [cls.estimator, *cls.estimator.get_params().values()]
        own = {type(part).__module__.partition(".")[0] for part in parts if hasattr(part, "fit")}
        types = skops.io.get_untrusted_types(file=folder / _FILE)
        trusted = [name for name in types if name.partition(".")[0] in _LIBRARIES | own]
        return cls(skops.io.load(folder / _FILE, trusted=trusted))


def _table(batch: CandidateBatch) -> Floats:
    table = np.hstack([batch.candidate_table, batch.table[batch.group_ids]])
    return np.asarray(np.arcsinh(np.nan_to_num(table, nan=_MISSING)))
