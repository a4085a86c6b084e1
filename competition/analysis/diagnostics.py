"""Extracts the report's diagnostics from a trained pipeline."""

from collections import Counter
from typing import Any

from sayable.models.pipeline import Pipeline
from sayable.models.stack.gate import Gate
from sayable.models.stack.lstm import Lstm
from sayable.trees import Trees

# The number of embeddings of each kind in the t-SNE plot.
_WORDS = 350
_NUMBERS = 250


def inspect(pipeline: Pipeline) -> dict[str, Any]:
    """Return feature importances, the LSTM's learning curve and the embeddings of frequent words.

    Args:
        pipeline: A trained pipeline. The result has no entry for a model that it lacks.
    """
    found: dict[str, Any] = {}
    if isinstance(gate := pipeline.models.get(Gate.name), Gate):
        found["gate_gains"] = _by_gain(pipeline.vocabulary.token_columns, gate.trees)
    if (blend := pipeline.blend) and blend.columns:
        found["blend_gains"] = _by_gain(blend.columns, blend.trees)
    if isinstance(lstm := pipeline.models.get(Lstm.name), Lstm):
        embeddings = lstm.embeddings
        words = [word for word in embeddings.words if word.isalpha()][:_WORDS]
        words += [word for word in embeddings.words if word.isdigit()][:_NUMBERS]
        vectors = embeddings.vectors[embeddings.find(words)].astype(float).round(4).tolist()
        found |= {"lstm_curve": lstm.curve, "embeddings": dict(zip(words, vectors, strict=True))}
    return found


def _by_gain(columns: list[str], trees: Trees) -> dict[str, float]:
    gains: Counter[str] = Counter()
    for column, gain in zip(columns, trees.gains().tolist(), strict=True):
        gains[column] += gain
    return dict(gains.most_common())
