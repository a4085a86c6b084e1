"""Joint decoding of related numbers: the ends of a range and its dash, lists, and digit groups.

The blend scores each token independently, so it can read `1998 - 1999` as a year followed by a
cardinal. Here a small conditional random field rescores every combination of the related tokens'
candidates, and the marginal probabilities replace the blend's.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from sayable.features.arrays import Floats, Ints, softmax, to_offsets
from sayable.features.classes import CLASSES
from sayable.features.context import SEPARATORS, coarse_shape
from sayable.features.tokens import WordCache

_NUMBERS = ("year", "number", "roman")
_KINDS = ("", *_NUMBERS, *SEPARATORS)  # A link's pattern numbers its tokens in this order.

_MIN_PROBABILITY = 1e-4  # Less likely candidates are left out of the combinations.
_MAX_CANDIDATES = 3
# A long list is split at a comma or a word once it has the first number of combinations, and inside
# a range only at the second.
_SPLIT_LIST, _SPLIT_RANGE = 64, 1024


class Link(NamedTuple):
    """Two ambiguous numbers that are adjacent, or have only a separator between them.

    Args:
        left: The first number's index among the ambiguous tokens.
        separator: The separator's index, or -1 if there is none or it is not ambiguous.
        right: The second number's index.
        pattern: The kinds of the three tokens, such as "year - year".
    """

    left: int
    separator: int
    right: int
    pattern: str

    @property
    def tokens(self) -> range:
        """The indices of its two or three ambiguous tokens."""
        return range(self.left, self.right + 1)


def find_links(words: WordCache, rows: Ints) -> Ints:
    """Return a row for each link: its left and right token, and the kinds of its three tokens.

    Args:
        words: The sentences.
        rows: The rows of the ambiguous tokens. The result has indices into this array.
    """

    def kinds_of(ids: Ints) -> Ints:
        return np.asarray(words.table(_kind, ids)[ids, 0])

    def is_number(kinds: Ints) -> Ints:
        return np.asarray((kinds > 0) & (kinds <= len(_NUMBERS)))

    left = np.flatnonzero(is_number(kinds_of(words.tokens.ids[rows])))
    first, second, third = kinds_of(words.tokens.ids_around(rows[left], np.arange(3))).T
    separated = second > len(_NUMBERS)
    last, wanted = np.where(separated, third, second), rows[left] + 1 + separated
    right = left + 1 + (separated & (rows.take(left + 1, mode="clip") == rows[left] + 1))
    linked = is_number(last) & (rows.take(right, mode="clip") == wanted)
    links: Ints = np.stack([left, right, first, second * separated, last], axis=1)[linked]
    return links


@dataclass(frozen=True)
class Combinations:
    """Every way to read each group of linked tokens, with the CRF's features for each way.

    Args:
        offsets: Group `g` has the combinations from `offsets[g]` to `offsets[g + 1]`.
        candidates: For each combination, the candidate that it takes for each token.
        features: For each combination, its features' names and values.
        log_probabilities: For each combination, the sum of its candidates' log-probabilities.
    """

    offsets: Ints
    candidates: list[tuple[int, ...]]
    features: list[list[tuple[str, float]]]
    log_probabilities: Floats

    @classmethod
    def of(cls, links: Ints, probabilities: Floats, offsets: Ints, offered: Ints) -> Self:
        """Enumerate the combinations of likely candidates.

        Args:
            links: The result of `find_links`.
            probabilities: The blend's probability of each candidate.
            offsets: Where each token's candidates start.
            offered: For each candidate, the bit mask of the classes that give it. It is 0 for a
                candidate that leaves its token unchanged.
        """
        logs = np.log(probabilities + 1e-12)
        sizes, candidates, features = [], [], []
        for group, options in _groups(links, probabilities, offsets):
            scored = {c: (logs.item(c), offered.item(c)) for some in options for c in some}
            combinations = list(product(*options))
            sizes.append(len(combinations))
            candidates += combinations
            features += [_features(group, [scored[c] for c in taken]) for taken in combinations]
        totals = np.array([sum(map(logs.item, taken)) for taken in candidates])
        return cls(to_offsets(np.array(sizes, int)), candidates, features, totals)

    def marginals(
        self, weights: Mapping[str, float], probabilities: Floats, offsets: Ints
    ) -> Floats:
        """Return `probabilities`, with the CRF's marginals for the linked tokens."""
        if not self.candidates:
            return probabilities
        gains = [sum([weights.get(name, 0) * x for name, x in row]) for row in self.features]
        joint = softmax(self.log_probabilities + gains, self.offsets)
        taken = np.concatenate(self.candidates)
        sizes = list(map(len, self.candidates))
        marginals = np.bincount(taken, joint.repeat(sizes), len(probabilities))
        included = np.bincount(taken, minlength=len(probabilities)) > 0
        # The candidates that were left out keep their probability, so each token's still sum to 1.
        mass = np.add.reduceat(probabilities * included, offsets[:-1]).repeat(np.diff(offsets))
        return np.where(included, marginals * mass, probabilities)


def _groups(
    links: Ints, probabilities: Floats, offsets: Ints
) -> Iterator[tuple[list[Link], list[list[int]]]]:
    """Yield each chain of links, with the likely candidates of each of its tokens."""

    def likely(token: int) -> list[int]:
        ranked = sorted(range(*offsets[token : token + 2]), key=probabilities.item, reverse=True)
        return [c for c in ranked[:_MAX_CANDIDATES] if probabilities.item(c) >= _MIN_PROBABILITY]

    group: list[Link] = []
    options: list[list[int]] = []
    size = 1
    for left, right, *kinds in links.tolist():
        link = Link(
            left, left + 1 if right > left + 1 else -1, right, " ".join(_KINDS[k] for k in kinds)
        )
        continues = bool(group) and group[-1].right == left
        if not continues or size > (_SPLIT_LIST if link.separator < 0 else _SPLIT_RANGE):
            if size > 1:
                yield group, options
            group, options, size = [], [], 1
            if continues:  # The list is split here, and its left token stays in the last group.
                continue
        group.append(link)
        for token in link.tokens[bool(options) :]:
            options.append(likely(token))
            size *= len(options[-1])
    if size > 1:
        yield group, options


def _features(group: list[Link], taken: list[tuple[float, int]]) -> list[tuple[str, float]]:
    """Describe one combination, given the log-probability and classes of each of its candidates."""
    features, start = [], group[0].left
    for link in group:
        logs, masks = zip(*taken[link.left - start : link.right - start + 1], strict=True)
        left, *middle, right = map(_class_names, masks)
        # Each token's score already reflects its neighbours, so the sum counts some evidence twice.
        # This feature lets the CRF discount it. A token in two links counts half in each.
        shared = logs[0] * (link is not group[0]) + logs[-1] * (link is not group[-1])
        features.append((f"{link.pattern}: log-probability", sum(logs) - shared / 2))
        features.append((f"{link.pattern}: {left} _ {right}", 1.0))
        if not masks[0] & masks[-1]:
            features += [(f"{link.pattern}: no common class", 1.0), ("no common class", 1.0)]
        for separator in middle:
            features.append((f"{link.pattern}: {left} {separator} _", 1.0))
            features.append((f"{link.pattern}: _ {separator} {right}", 1.0))
    return features


@cache
def _class_names(mask: int) -> str:
    return "+".join(name for bit, name in enumerate(CLASSES) if mask >> bit & 1) or "unchanged"


def _kind(written: str) -> bytes:
    text = written.strip()
    kind = text if text in SEPARATORS else coarse_shape(text) if text else ""
    is_initial = kind == "roman" and len(text.rstrip(".")) == 1
    return bytes([_KINDS.index(kind) if kind in _KINDS and not is_initial else 0])
