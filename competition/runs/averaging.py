"""The weighted mean of several predictions for the same tokens."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sayable.competition.predictions import (
    FAULTS,
    NEVER_OFFERED,
    OUTRANKED,
    PREFILTERED,
    as_text,
    candidate_columns,
    list_candidates,
    same_text,
)
from sayable.features.arrays import Bools
from sayable.features.classes import CLASSES


def average(parts: Sequence[pd.DataFrame], shares: Sequence[float]) -> pd.DataFrame:
    """Average each reading's probability, and choose the likeliest for every token.

    A part gives 0 to a reading that it lacks. Where it prefiltered a token, its one reading gets
    its confidence.

    Args:
        parts: Frames with the same rows, and `after`, `class`, `confidence` and the candidates.
        shares: A weight for each part. They sum to 1.

    Returns:
        A frame with those same columns.
    """
    first = parts[0]
    ambiguous = np.zeros(len(first), bool)
    for part in parts:
        ambiguous |= _has_candidates(part) | ~same_text(part["after"], first["after"])
    weighted = list(zip(parts, shares, strict=True))
    votes = pa.concat_tables(_votes(part, ambiguous, share) for part, share in weighted)
    # A reading takes its class from the part that believes in it most.
    merged = (
        votes.sort_by([("probability", "descending")])
        .group_by(["row", "reading"], use_threads=False)
        .aggregate([("probability", "sum"), ("class", "first")])
        .sort_by([("row", "ascending"), ("probability_sum", "descending")])
    )
    rows, best = np.unique(merged["row"].to_numpy(), return_index=True)
    readings, codes = merged["reading"].combine_chunks(), merged["class_first"].to_numpy()
    probabilities = merged["probability_sum"].to_numpy().clip(0, 1)

    own = as_text(first["after"]).combine_chunks()
    after = pc.replace_with_mask(own, pa.array(ambiguous), readings.take(best))
    classes = _class_codes(as_text(first["class"])).to_numpy().copy()
    classes[rows] = codes[best]
    confidence = np.average([part["confidence"] for part in parts], axis=0, weights=shares)
    confidence[rows] = probabilities[best]
    offsets = np.append(best, len(merged))
    return pd.DataFrame(
        {
            "after": after.to_pandas(),
            "class": pd.Categorical.from_codes(classes, pd.Index(CLASSES)),
            "confidence": confidence.astype(np.float32),
            **candidate_columns(len(first), rows, offsets, readings, codes, probabilities),
        }
    )


def find_faults(
    averaged: pd.DataFrame, labels: pd.Series, parts: Sequence[pd.DataFrame]
) -> "pd.Categorical[str]":
    """Say how each of the average's errors lost its right reading, given the parts' `fault`."""
    (wrong,) = np.nonzero(~same_text(averaged["after"], labels))
    faults = np.full(len(wrong), FAULTS.index(NEVER_OFFERED))
    for part in parts:
        if "fault" in part:
            faults[np.asarray(part["fault"].take(wrong) == PREFILTERED)] = FAULTS.index(PREFILTERED)
    candidates = list_candidates(averaged.take(wrong))
    expected = as_text(labels.take(wrong)).take(candidates["row"])
    offered = candidates.filter(pc.equal(candidates["candidates"], expected.cast(pa.string())))
    faults[offered["row"].to_numpy()] = FAULTS.index(OUTRANKED)
    codes = np.full(len(labels), -1)
    codes[wrong] = faults
    return pd.Categorical.from_codes(codes, pd.Index(FAULTS))


def _has_candidates(part: pd.DataFrame) -> Bools:
    return (
        part["candidates"].notna().to_numpy() if "candidates" in part else np.zeros(len(part), bool)
    )


def _votes(part: pd.DataFrame, ambiguous: Bools, share: float) -> pa.Table:
    """Return the part's weighted probability for each reading of the ambiguous rows."""
    listed = list_candidates(part)
    (rows,) = np.nonzero(ambiguous & ~_has_candidates(part))
    alone = part[["after", "class", "confidence"]].take(rows)
    single = [
        rows,
        as_text(alone["after"]),
        as_text(alone["class"]),
        alone["confidence"].to_numpy(),
    ]
    votes = pa.concat_tables([listed, pa.table(single, listed.column_names).cast(listed.schema)])
    return pa.table(
        {
            "row": votes["row"],
            "reading": votes["candidates"].cast(pa.large_string()),
            "class": _class_codes(votes["candidate_classes"]),
            "probability": votes["probabilities"].to_numpy().astype(float) * share,
        }
    )


def _class_codes(names: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.index_in(names, pa.array(CLASSES, names.type))
