from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable.competition.runs.averaging import average, find_faults

# A token's probabilities by reading, or its one reading if it was prefiltered.
TOKEN = st.sampled_from(["a", "b", {"a": 0.75, "b": 0.25}, {"c": 0.625, "a": 0.375}, {"b": 1.0}])


def frame(tokens):
    def row(token):
        if isinstance(token, str):
            return token, "PLAIN", 1.0, None, None, None
        first = next(iter(token))
        return first, "DATE", token[first], [*token], ["DATE"] * len(token), [*token.values()]

    columns = ["after", "class", "confidence", "candidates", "candidate_classes", "probabilities"]
    return pd.DataFrame(map(row, tokens), columns=columns)


@settings(max_examples=40)
@given(st.lists(st.tuples(TOKEN, TOKEN), min_size=1, max_size=5))
def test_each_reading_gets_its_weighted_mean_and_the_likeliest_wins(pairs):
    shares = (0.7, 0.3)
    averaged = average([frame(side) for side in zip(*pairs, strict=True)], shares)
    for pair, row in zip(pairs, averaged.itertuples(), strict=True):
        expected = Counter()
        for token, share in zip(pair, shares, strict=True):
            probabilities = {token: 1} if isinstance(token, str) else token
            expected.update({reading: share * p for reading, p in probabilities.items()})
        assert (row.after, row.confidence) == pytest.approx(expected.most_common(1)[0])
        if len(expected) > 1:
            found = dict(zip(row.candidates, row.probabilities, strict=True))
            assert found == pytest.approx(dict(expected))


def test_a_reading_takes_its_class_from_the_part_that_believes_in_it_most():
    parts = [frame([{"c": 0.6, "a": 0.4}]), frame(["a"])]
    assert average(parts, (0.5, 0.5)).loc[0, ["after", "class"]].tolist() == ["a", "PLAIN"]


def test_each_error_gets_its_fault():
    part = frame([{"a": 0.75, "b": 0.25}, "a", "a", "a"])
    part["fault"] = ["outranked", "prefiltered", "never offered", None]
    faults = find_faults(average([part, part], (0.5, 0.5)), pd.Series([*"bbba"]), [part, part])
    assert faults.tolist()[:3] == ["outranked", "prefiltered", "never offered"]
    assert pd.isna(faults[3])


def test_a_reading_that_overrides_the_candidates_has_probability_1():
    overridden = frame([{"a": 0.75, "b": 0.25}]).assign(after="b")
    averaged = average([overridden, frame([{"a": 0.75, "b": 0.25}])], (1, 1))
    assert averaged.loc[0, ["after", "confidence"]].tolist() == ["b", 0.625]
