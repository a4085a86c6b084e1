import numpy as np
import pytest

from sayable.features.classes import CLASSES
from sayable.features.tokens import Tokens, WordCache
from sayable.models.stack.joint import Combinations, find_links
from sayable.models.stack.training.joint import fit_joint

DATE, CARDINAL, PLAIN = (1 << CLASSES.index(name) for name in ("DATE", "CARDINAL", "PLAIN"))


def links_of(text, prefiltered=(",", "and")):
    tokens = Tokens.of([sentence.split() for sentence in text.split("|")])
    rows = np.flatnonzero(~np.isin(tokens.written(), prefiltered))
    return find_links(WordCache(tokens), rows)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("in 1998 - 1999", [[1, 3]]),
        ("1990 , 1995 and 1999", [[0, 1], [1, 2]]),
        ("call 555 0199", [[1, 2]]),
        ("XVI , XIX", [[0, 1]]),
        ("1998 - | 1999", []),
        ("1998 | 1999", []),
        ("1998 saw 1999", []),
        ("Smith C , 1999", []),
    ],
)
def test_related_numbers_are_linked(text, pairs):
    assert links_of(text)[:, :2].tolist() == pairs


def ranges(chances):
    """Ranges whose three tokens each have two candidates, and a chance of the second one."""
    links = links_of("|".join(["1998 - 1999"] * len(chances)))
    probabilities = np.stack([1 - chances, chances], axis=-1).ravel()
    offsets = np.arange(0, len(probabilities) + 1, 2)
    offered = np.tile([CARDINAL, DATE, 0, PLAIN, CARDINAL, DATE], len(chances))
    return Combinations.of(links, probabilities, offsets, offered), probabilities, offsets


def noisy_ranges(seed, size=300):
    random = np.random.default_rng(seed)
    are_years = random.random((size, 1)) < 0.5
    chances = 1 / (1 + np.exp(-2 * random.normal(2 * are_years - 1, 1, (size, 3))))
    return np.broadcast_to(are_years, chances.shape), chances


def test_a_range_becomes_one_decision_with_fewer_errors():
    truth, chances = noisy_ranges(0)
    right = np.stack([~truth, truth], axis=-1).ravel()
    weights = fit_joint(ranges(chances)[0], right, np.ones(len(right)))

    truth, chances = noisy_ranges(1)
    combinations, probabilities, offsets = ranges(chances)
    joint = combinations.marginals(weights, probabilities, offsets).reshape(-1, 3, 2)
    np.testing.assert_allclose(joint.sum(axis=2), 1)
    alone, together = chances > 0.5, joint[..., 1] > 0.5
    assert (alone[:, 0] != alone[:, 2]).mean() > 0.2
    assert (together[:, 0] != together[:, 2]).mean() < 0.02
    assert (together != truth).sum() < (alone != truth).sum() / 2


def test_without_weights_no_probability_changes():
    combinations, probabilities, offsets = ranges(noisy_ranges(0, 20)[1])
    np.testing.assert_allclose(combinations.marginals({}, probabilities, offsets), probabilities)


@pytest.mark.parametrize("separator", [",", "-"])
def test_the_combinations_of_a_long_list_grow_linearly(separator):
    links = links_of(f" {separator} ".join(["12"] * 100))
    size = 2 * (links[-1, 1] + 1)
    offsets = np.arange(0, size + 1, 2)
    combinations = Combinations.of(links, np.full(size, 0.5), offsets, np.ones(size, int))
    assert 100 < len(combinations.candidates) < 100 * 400
