"""Peng et al.'s Figure 2: the word embeddings, laid flat by t-SNE."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from sklearn.manifold import TSNE
from sklearn.preprocessing import minmax_scale
from threadpoolctl import threadpool_limits

from sayable.competition.report.drawing import BLUE, GREY, ORANGE, chart, picture
from sayable.features.arrays import Floats

_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_LOOKS = {"words": (GREY, "."), "years": (ORANGE, "^"), "other numbers": (BLUE, "o")}
_FEWEST_WORDS = 10
_LETTER, _LINE = 0.009, 0.036  # The room that a label needs, as shares of the plot's sides.


def word_map(embeddings: Mapping[str, Sequence[float]]) -> str | None:
    """Draw the words, the commonest of which come first, with years and other numbers marked."""
    words, vectors = list(embeddings), np.array(list(embeddings.values()), np.float32)
    if len(words) < _FEWEST_WORDS or not np.ptp(vectors, axis=0).any():
        return None
    points = _flatten(vectors)
    kinds = np.array([_kind(word) for word in words])
    with chart(9.6, 5.4) as axes:
        for kind, (colour, marker) in _LOOKS.items():
            x, y = points[kinds == kind].T
            axes.plot(x, y, marker, color=colour, markersize=4.5, alpha=0.6, mew=0, label=kind)
        for index in _with_room(words, points):
            x, y = points[index]
            axes.text(x, y + 0.01, words[index], size=8, ha="center", in_layout=False)
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.02, 1.04))
        axes.set_axis_off()
        axes.figure.legend(loc="outside upper left", ncols=len(_LOOKS), markerscale=1.8)
        return picture(axes)


def _kind(word: str) -> str:
    """Name the word's entry in the legend.

    >>> _kind("1984"), _kind("84"), _kind("year")
    ('years', 'other numbers', 'words')
    """
    if _YEAR.fullmatch(word):
        return "years"
    return "other numbers" if word.isdigit() else "words"


def _flatten(vectors: Floats) -> Floats:
    """Return a point of the unit square for each vector."""
    # A few hundred points settle in fewer, coarser steps than the defaults, and on one thread.
    perplexity = min(20, len(vectors) / 4)
    tsne = TSNE(perplexity=perplexity, metric="cosine", max_iter=400, angle=0.8, random_state=0)
    with threadpool_limits(1):
        return np.asarray(minmax_scale(tsne.fit_transform(vectors)))


def _with_room(words: Sequence[str], points: Floats) -> Iterator[int]:
    """Yield the words whose labels would cover no earlier one's."""
    widths = np.array([len(word) + 1.5 for word in words]) * _LETTER
    placed: list[int] = []
    for index, point in enumerate(points):
        across, up = np.abs(points[placed] - point).T
        if not np.any((across < (widths[placed] + widths[index]) / 2) & (up < _LINE)):
            placed.append(index)
            yield index
