"""A speech model of format 2 keeps its readings."""

from pathlib import Path

import pytest

from sayable import Normalizer

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["2", "2-shipped"])
def test_a_stored_span_ranker_reads_as_it_did(name):
    rows = (HERE / f"speech-readings-{name}.tsv").read_text(encoding="utf-8").splitlines()
    typed, spoken = zip(*(row.split("\t") for row in rows), strict=True)
    assert Normalizer(HERE / f"speech-{name}").batch(typed) == list(spoken)
