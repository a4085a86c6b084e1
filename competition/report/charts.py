"""The report's plots. A function returns an SVG data URL, or None if there is nothing to plot.

The word map is the exception: the page draws its points, because the labels may be in any script
and the browser has the fonts.
"""

import base64
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator
from sklearn.manifold import TSNE
from sklearn.metrics import precision_recall_curve
from sklearn.preprocessing import minmax_scale

from sayable.competition.kaggle import RunScore
from sayable.features.arrays import Floats

# A colour-blind-safe palette for the light theme. The dark theme inverts the images.
_BLUE, _ORANGE, _GREY, _INK = "#1f66c1", "#c4560a", "#737b87", "#2a303a"

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A model's name may contain a $.
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "sayable",  # Makes the SVG reproducible.
    "font.size": 10,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": _INK,
    "axes.labelcolor": _INK,
    "axes.edgecolor": _GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=[_BLUE, _ORANGE, "#0b8068", "#9347b5", _GREY]),
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e2e5ea",
    "xtick.color": _INK,
    "ytick.color": _INK,
    "legend.frameon": False,
}

_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_MIN_WORDS = 10
_LETTER_WIDTH, _LINE_HEIGHT = 0.009, 0.036  # Of a label, as fractions of the plot's size.


@dataclass(frozen=True)
class Point:
    """A word's position in the unit square, its legend group, and whether it is labelled."""

    word: str
    x: float
    y: float
    group: str
    labelled: bool


def folds(numbers: Sequence[int], accuracies: Sequence[float]) -> str | None:
    """Plot each fold's accuracy, with a line at the mean."""
    if len(numbers) < 2:
        return None
    mean = fmean(accuracies)
    with _chart() as axes:
        axes.axhline(mean, color=_GREY, linestyle="--", linewidth=1)
        axes.vlines(numbers, mean, accuracies, alpha=0.35)
        axes.plot(numbers, accuracies, "o")
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True))
        axes.set(xlabel="fold", ylabel="accuracy")
        return _data_url(axes)


def learning_curves(epochs: Sequence[Mapping[str, float]]) -> str | None:
    """Plot each recorded loss against the epoch."""
    if not epochs:
        return None
    with _chart() as axes:
        for name in epochs[0]:
            losses = [epoch[name] for epoch in epochs]
            axes.plot(range(1, len(epochs) + 1), losses, "o-", markersize=4, label=name)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.set(xlabel="epoch", ylabel="loss", ylim=(0, None))
        axes.legend()
        return _data_url(axes)


def precision_recall(changes: pd.Series, probabilities: Mapping[str, pd.Series]) -> str | None:
    """Plot each gate's precision-recall curve, zoomed in on the top right corner."""
    if not probabilities or not changes.any():
        return None
    with _chart() as axes:
        shortfall = 0.001
        for name, scores in probabilities.items():
            # Most tokens are prefiltered and score 0 or 1, so weighted counts sort much faster.
            counts = pd.concat({c: scores[changes == c].value_counts() for c in (False, True)})
            levels = map(counts.index.get_level_values, (0, 1))
            precision, recall, thresholds = precision_recall_curve(*levels, sample_weight=counts)
            (line,) = axes.plot(recall, precision, drawstyle="steps-post", label=name)
            half = np.searchsorted(thresholds, 0.5, "right")
            axes.plot(recall[half], precision[half], "o", color=line.get_color())
            shortfall = max(shortfall, 1 - recall[half], 1 - precision[half])
        low = max(1 - 6 * shortfall, 0)
        limits = (low, 1 + (1 - low) / 30)
        axes.locator_params(nbins=5)
        axes.set(xlabel="recall", ylabel="precision", xlim=limits, ylim=limits)
        axes.legend(loc="lower left")
        return _data_url(axes)


def leaderboard(scores: Sequence[RunScore], this_run: str) -> str | None:
    """Plot the leaderboard's scores against cross-validation, for the runs that have both."""
    points = pd.DataFrame(scores, columns=["id", "accuracy", "private", "public"]).set_index("id")
    points = points.astype(float).dropna(subset="accuracy")
    if points.empty:
        return None
    with _chart() as axes:
        axes.plot(points["accuracy"], points["private"], "o", label="private")
        axes.plot(points["accuracy"], points["public"], "s", fillstyle="none", label="public")
        if this_run in points.index:
            own = points["accuracy"][this_run]
            axes.axvline(own, color=_INK, linestyle=":", linewidth=1, label="this run")
        low, high = np.nanmin(points), np.nanmax(points)
        limits = (low - (margin := max((high - low) / 8, 1e-4)), high + margin)
        axes.plot(limits, limits, color=_GREY, linestyle="--", linewidth=1, label="equal")
        axes.locator_params(nbins=5)
        axes.set(xlabel="cross-validation", ylabel="leaderboard", xlim=limits, ylim=limits)
        axes.legend(loc="upper left")
        return _data_url(axes)


def word_map(embeddings: Mapping[str, Sequence[float]]) -> list[Point]:
    """Project the embeddings with t-SNE, as in Figure 2 of Peng et al.

    Args:
        embeddings: Each word's vector. Earlier words get their labels first.
    """
    words, vectors = list(embeddings), np.array(list(embeddings.values()), np.float32)
    if len(words) < _MIN_WORDS or not np.ptp(vectors, axis=0).any():
        return []
    points = _project(vectors)
    labelled = set(_labels_that_fit(words, points))
    return [
        Point(word, x, y, _group(word), index in labelled)
        for index, (word, (x, y)) in enumerate(zip(words, points.tolist(), strict=True))
    ]


def _group(word: str) -> str:
    """Return the word's legend group.

    >>> _group("1984"), _group("84"), _group("year")
    ('years', 'numbers', 'words')
    """
    if _YEAR.fullmatch(word):
        return "years"
    return "numbers" if word.isdigit() else "words"


def _project(vectors: Floats) -> Floats:
    """Return a point in the unit square for each vector."""
    # A few hundred points converge with fewer iterations and a coarser angle than the defaults.
    perplexity = min(20, len(vectors) / 4)
    tsne = TSNE(perplexity=perplexity, metric="cosine", max_iter=400, angle=0.8, random_state=0)
    return np.asarray(minmax_scale(tsne.fit_transform(vectors)))


def _labels_that_fit(words: Sequence[str], points: Floats) -> Iterator[int]:
    """Yield the indices of the words whose labels do not overlap an earlier label."""
    widths = np.array([len(word) + 1.5 for word in words]) * _LETTER_WIDTH
    placed: list[int] = []
    for index, point in enumerate(points):
        dx, dy = np.abs(points[placed] - point).T
        if not np.any((dx < (widths[placed] + widths[index]) / 2) & (dy < _LINE_HEIGHT)):
            placed.append(index)
            yield index


@contextmanager
def _chart() -> Iterator[Axes]:
    """Yield the axes of a new chart. Call `_data_url` before the block ends."""
    with rc_context(_STYLE):
        yield Figure((4.6, 3.2), layout="constrained").add_subplot()


def _data_url(axes: Axes) -> str:
    """Return the chart as a data URL. In an <img>, an SVG cannot run scripts or fetch anything."""
    svg = io.BytesIO()
    axes.figure.figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
