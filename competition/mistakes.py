"""A run's commonest out-of-fold errors, each in one of its sentences."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sayable.competition.outcomes import Outcomes
from sayable.errors import SayableError
from sayable.features.classes import CLASSES

_REACH = 8  # Tokens of context on each side.


@dataclass(frozen=True)
class Mistake:
    """One way of misreading one token. The fields from `sentence_id` on are of its first case."""

    count: int
    label: str
    written: str
    expected: str
    spoken: str
    fault: str | None  # How the right reading was lost. Only a blend can tell.
    sentence_id: int
    left: str
    right: str
    confidence: float | None
    readings: dict[str, str]  # By model.
    chances: dict[str, float]  # That the token changes, by model.


@dataclass(frozen=True)
class Mistakes:
    """The commonest mistakes, and counts that take in those left off the list."""

    errors: int
    distinct: int
    faults: dict[str, int]
    commonest: list[Mistake]


def find_mistakes(outcomes: Outcomes, label: str | None = None, top: int = 20) -> Mistakes:
    """Return the `top` commonest mistakes, in all classes or in one."""
    if label is not None and label.upper() not in CLASSES:
        raise SayableError(f'There is no class "{label}". Choose from: {", ".join(CLASSES)}.')
    wrong = outcomes.scan(outcomes.columns, lambda part: outcomes.wrong(outcomes.shown(part)))
    if label is not None:
        wrong = wrong[wrong["class"] == label.upper()]
    faults = wrong["fault"].value_counts() if "fault" in wrong else pd.Series()

    alike = ["class", "before", "after", outcomes.reading, *({"fault"} & {*wrong.columns})]
    distinct = commonest_first(wrong, alike)
    listed = distinct.head(top)
    sentences = _sentences(outcomes, listed["sentence_id"])
    return Mistakes(
        errors=len(wrong),
        distinct=len(distinct),
        faults={str(fault): count for fault, count in faults.items() if count},
        commonest=[
            _mistake(outcomes, row, sentences[row["sentence_id"]])
            for row in listed.to_dict("records")
        ],
    )


def commonest_first(rows: pd.DataFrame, alike: list[str]) -> pd.DataFrame:
    """Keep the first of the rows that are alike, with their `count`.

    Among equal counts the classes take turns, so that a list cut short still has the small ones.
    """
    counts = rows.groupby(alike, dropna=False)["sentence_id"].transform("size")
    firsts = rows.assign(count=counts).drop_duplicates(alike)
    firsts["turn"] = firsts.groupby(["count", "class"]).cumcount()
    return firsts.sort_values(["count", "turn"], ascending=[False, True]).drop(columns="turn")


def _sentences(outcomes: Outcomes, ids: pd.Series) -> dict[int, dict[int, str]]:
    columns = ["sentence_id", "token_id", "before"]
    rows = outcomes.scan(columns, lambda part: part[part["sentence_id"].isin(ids)])
    sentences: dict[int, dict[int, str]] = defaultdict(dict)
    for sentence_id, token_id, written in zip(*(rows[c].tolist() for c in columns), strict=True):
        sentences[sentence_id][token_id] = written
    return sentences


def _mistake(outcomes: Outcomes, row: dict[Any, Any], sentence: dict[int, str]) -> Mistake:
    tokens, place = list(sentence.values()), list(sentence).index(row["token_id"])
    return Mistake(
        count=row["count"],
        label=row["class"],
        written=row["before"],
        expected=row["after"],
        spoken=row[outcomes.reading],
        fault=row.get("fault"),
        sentence_id=row["sentence_id"],
        left=" ".join(["…"] * (place > _REACH) + tokens[:place][-_REACH:]),
        right=" ".join(tokens[place + 1 :][:_REACH] + ["…"] * (len(tokens) > place + 1 + _REACH)),
        confidence=row.get("confidence"),
        readings={name: row[column] for name, column in outcomes.readers.items()},
        chances={name: row[column] for name, column in outcomes.gates.items()},
    )
