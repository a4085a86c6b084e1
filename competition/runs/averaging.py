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
from sayable.features.arrays import Bools, Floats
from sayable.features.classes import CLASSES


def average(parts: Sequence[pd.DataFrame], weights: Sequence[float]) -> pd.DataFrame:
    """Average each reading's probability, and choose the likeliest reading for every token.

    A part gives 0 to a reading that it lacks. For a token without candidates, its one reading
    gets its confidence.

    Args:
        parts: Frames with the same rows, and `after`, `class`, `confidence` and the candidate
            columns. Where a part's confidence is NaN it abstains, and the others share its weight.
        weights: A positive weight for each part.

    Returns:
        A frame with the same columns.
    """
    first = parts[0]
    ambiguous = np.zeros(len(first), bool)
    for part in parts:
        ambiguous |= _has_candidates(part) | ~same_text(part["after"], first["after"])
    confidences = np.array([part["confidence"] for part in parts], float)
    shares = np.array(weights, float)[:, None] * ~np.isnan(confidences)
    shares /= shares.sum(axis=0)
    weighted = list(zip(parts, shares, strict=True))
    votes = pa.concat_tables(_votes(part, ambiguous, share) for part, share in weighted)
    # A reading takes its class from the part that gives it the most probability.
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
    confidence = np.nansum(confidences * shares, axis=0)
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
    """Return the `fault` of each of the average's errors, given those of the parts."""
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


def _votes(part: pd.DataFrame, ambiguous: Bools, shares: Floats) -> pa.Table:
    """Return the part's weighted probability for each reading of the ambiguous rows."""
    listed = list_candidates(part)
    overridden = _overridden(part, listed)
    listed = listed.filter(pa.array(~overridden[listed["row"].to_numpy()], pa.bool_()))
    (rows,) = np.nonzero(ambiguous & (overridden | ~_has_candidates(part)) & (shares > 0))
    alone = part[["after", "class", "confidence"]].take(rows)
    single = [
        rows,
        as_text(alone["after"]),
        as_text(alone["class"]),
        np.where(overridden[rows], 1, alone["confidence"]).astype(np.float32),
    ]
    votes = pa.concat_tables([listed, pa.table(single, listed.column_names).cast(listed.schema)])
    return pa.table(
        {
            "row": votes["row"],
            "reading": votes["candidates"].cast(pa.large_string()),
            "class": _class_codes(votes["candidate_classes"]),
            "probability": votes["probabilities"].to_numpy().astype(float)
            * shares[votes["row"].to_numpy()],
        }
    )


def _overridden(part: pd.DataFrame, listed: pa.Table) -> Bools:
    """Mark the rows whose reading is not their likeliest candidate, as after a user's own rule."""
    rows, probabilities = listed["row"].to_numpy(), listed["probabilities"].to_numpy()
    chosen = pc.equal(
        listed["candidates"].cast(pa.large_string()), as_text(part["after"]).take(rows)
    )
    best, own = np.zeros((2, len(part)), np.float32)
    np.maximum.at(best, rows, probabilities)
    np.maximum.at(own, rows, probabilities * np.asarray(chosen))
    return own < best


def _class_codes(names: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.index_in(names, pa.array(CLASSES, names.type))
