"""Scores readings against labels, with 95% confidence intervals.

As in Peng et al., a token that changes is a positive. Accuracies are too close to 1 for the normal
approximation, so the intervals are exact binomial ones.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import betaincinv

from sayable.competition.analysis.shift import COARSE_SHAPES, coarse_shapes, count_codes
from sayable.competition.predictions import (
    CHANCE,
    READING,
    as_text,
    deciding_model,
    list_candidates,
    same_text,
)
from sayable.features.arrays import Bools, Floats, Ints

Figures = dict[str, Any]

BLIND_EVERY = 5
# A correct reading that was not a candidate has probability 0, which would give an infinite loss.
_MIN_PROBABILITY = 1e-6


def is_blind(frame: pd.DataFrame) -> Bools:
    """Return a mask of the rows in the blind fifth, whose errors `--blind` hides."""
    return np.asarray(frame["sentence_id"] % BLIND_EVERY == 0)


def summarize(
    predictions: pd.DataFrame, blind: bool = False, mix: Mapping[str, int] | None = None
) -> Figures:
    """Score every model and the "copy" baseline. The result is a run's `metrics.json`.

    Args:
        predictions: Out-of-fold rows, as `validate` returns them.
        blind: Also score the blind fifth separately.
        mix: The test file's count of each coarse shape, for the reweighted accuracy.
    """
    changes = ~same_text(predictions["before"], predictions["after"])
    folds = predictions["fold"].to_numpy()

    def score_reader(spoken: pd.Series) -> Figures:
        graded = _grade(predictions, spoken, changes)
        figures = _scores(graded) | _over_folds(graded, folds)
        if blind and len(fifth := graded[is_blind(predictions)]):
            figures["blind"] = _figures(fifth) | {"interval": _interval(fifth)}
        return figures

    models = {"copy": score_reader(predictions["before"])}
    for column in predictions.columns:
        if column.startswith(READING):
            models[column.removeprefix(READING)] = score_reader(predictions[column])
        elif column.startswith(CHANCE):
            graded = pd.DataFrame({"changes": changes, "flagged": predictions[column] > 0.5})
            models[column.removeprefix(CHANCE)] = _figures(graded) | _over_folds(graded, folds)

    name = deciding_model(predictions.columns)
    if "probabilities" in predictions:
        models[name]["log_loss"] = float(token_losses(predictions).mean())
    if mix:
        right = same_text(predictions[READING + name], predictions["after"])
        models[name] |= reweight(score_shapes(predictions["before"], right), mix)
    return {
        "tokens": len(predictions),
        "sentences": predictions["sentence_id"].nunique(),
        "folds": np.unique(folds).tolist(),
        "models": models,
    }


def score_readings(labelled: pd.DataFrame, spoken: pd.Series) -> Figures:
    """Score readings, overall and by class.

    Args:
        labelled: Labelled tokens.
        spoken: A reading for each of them, matched by position.
    """
    return _scores(_grade(labelled, spoken, ~same_text(labelled["before"], labelled["after"])))


def token_losses(predictions: pd.DataFrame) -> Floats:
    """Return each out-of-fold row's log loss: the negative log-probability of its label."""
    reading = predictions[READING + deciding_model(predictions.columns)]
    right = same_text(reading, predictions["after"])
    probabilities = right * predictions["confidence"].to_numpy(float)
    candidates = list_candidates(predictions)
    labels = as_text(predictions["after"]).take(candidates["row"])
    hits = candidates.filter(pc.equal(candidates["candidates"].cast(pa.large_string()), labels))
    probabilities[hits["row"].to_numpy()] = hits["probabilities"].to_numpy()
    return np.asarray(-np.log(probabilities.clip(_MIN_PROBABILITY, 1)))


def score_shapes(written: pd.Series, right: Bools) -> dict[str, dict[str, int]]:
    """Count the `tokens` and `errors` of each coarse shape.

    Args:
        written: The tokens.
        right: Whether each was read correctly.
    """
    ids, words = pd.factorize(written)
    shapes = coarse_shapes(words.tolist())[ids]
    tokens, errors = count_codes(shapes, COARSE_SHAPES), count_codes(shapes[~right], COARSE_SHAPES)
    return {name: {"tokens": tokens[name], "errors": errors[name]} for name in COARSE_SHAPES}


def reweight(shapes: Mapping[str, Mapping[str, int]], mix: Mapping[str, int]) -> Figures:
    """Estimate the accuracy on a file with another mix of shapes, with its interval.

    Each shape's accuracy gets a Clopper-Pearson interval, and the weighted margins are added in
    quadrature (Zou and Donner's MOVER). A shape that is rare in training therefore widens the
    interval by almost its whole share of the mix, even if it had no errors.

    Args:
        shapes: The result of `score_shapes`.
        mix: The other file's count of each shape.
    """
    tokens, errors = (np.array([s[key] for s in shapes.values()]) for key in ("tokens", "errors"))
    weights = np.array([mix.get(name, 0) for name in shapes]) / sum(mix.values())
    right, seen = tokens - errors, tokens > 0
    rates = right / np.maximum(tokens, 1)
    estimate = float(np.average(rates[seen], weights=weights[seen] + 1e-12))
    rates[~seen] = estimate
    lows, highs = _clopper_pearson(right, errors)
    below, above = (float(np.linalg.norm(weights * (ends - rates))) for ends in (lows, highs))
    return {
        "reweighted": estimate,
        "reweighted_interval": [max(estimate - below, 0), min(estimate + above, 1)],
        "shapes": shapes,
    }


def clustered_interval(right: Ints, sizes: Ints) -> list[float]:
    """Return the interval of an accuracy, allowing for correlated errors within a sentence.

    This is Korn and Graubard's method: the Clopper-Pearson interval at the effective sample size.

    Args:
        right: The number of correct tokens in each sentence.
        sizes: The number of tokens in each sentence.
    """
    tokens = int(sizes.sum())
    accuracy = right.sum() / tokens
    variance = np.square(right - accuracy * sizes).sum() / tokens**2
    effective = min(accuracy * (1 - accuracy) / variance, tokens) if variance else tokens
    return list(map(float, _clopper_pearson(accuracy * effective, (1 - accuracy) * effective)))


def _clopper_pearson(right: npt.ArrayLike, wrong: npt.ArrayLike) -> tuple[Floats, Floats]:
    right, wrong = np.asarray(right, float), np.asarray(wrong, float)
    low = np.where(right > 0, betaincinv(right, wrong + 1, 0.025), 0)
    high = np.where(wrong > 0, betaincinv(right + 1, wrong, 0.975), 1)
    return low, high


def _grade(labelled: pd.DataFrame, spoken: pd.Series, changes: Bools) -> pd.DataFrame:
    """Return whether each token `changes`, is `flagged` as changing, and is read `right`."""
    return pd.DataFrame(
        {
            "sentence": labelled["sentence_id"].to_numpy(),
            "class": labelled["class"].array,
            "changes": changes,
            "flagged": ~same_text(labelled["before"], spoken),
            "right": same_text(labelled["after"], spoken),
        }
    )


def _scores(graded: pd.DataFrame) -> Figures:
    classes = graded["right"].groupby(graded["class"], observed=True).agg(["size", "mean", "sum"])
    return _figures(graded) | {
        "interval": _interval(graded),
        "classes": {
            name: {"tokens": int(size), "errors": int(size - right), "accuracy": mean}
            for name, size, mean, right in classes.itertuples()
        },
    }


def _figures(graded: pd.DataFrame) -> Figures:
    changes, flagged = graded["changes"], graded["flagged"]
    tn, fp, fn, tp = np.bincount(2 * changes + flagged, minlength=4).tolist()
    figures: Figures = {
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": tn,
        "precision": tp / max(tp + fp, 1),
        "recall": tp / max(tp + fn, 1),
        "f1": 2 * tp / max(2 * tp + fp + fn, 1),
    }
    if "right" in graded:
        right = graded["right"]
        wrong_sentences = graded["sentence"][~right].nunique()
        figures |= {
            "accuracy": float(right.mean()),
            "errors": int((~right).sum()),
            "sentence_accuracy": 1 - wrong_sentences / graded["sentence"].nunique(),
            "exact_f1": 2 * int((right & changes).sum()) / max(2 * tp + fp + fn, 1),
        }
    return figures


def _over_folds(graded: pd.DataFrame, folds: Ints) -> Figures:
    by_fold = pd.DataFrame([_figures(part) for _, part in graded.groupby(folds)])
    rates = by_fold.select_dtypes("float")
    return {
        "by_fold": rates.to_dict("list"),
        "mean": rates.mean().to_dict(),
        "spread": rates.std().fillna(0).to_dict(),
    }


def _interval(graded: pd.DataFrame) -> list[float]:
    sentences = graded.groupby("sentence")["right"].agg(["sum", "size"])
    return clustered_interval(sentences["sum"].to_numpy(), sentences["size"].to_numpy())
