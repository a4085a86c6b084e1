"""Groups a run's out-of-fold errors, and lists the most frequent in context."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from sayable.competition.analysis.context import CONTEXT_COLUMNS, InContext, Sentences, of_class
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import FAULTS, PREFILTERED
from sayable.errors import SayableError


@dataclass(frozen=True)
class Mistake(InContext):
    """A group of identical errors. The context and the models' outputs are those of the first.

    Attributes:
        count: The number of errors in the group.
        label: The token's labelled class.
        expected: The correct reading.
        spoken: The predicted reading.
        fault: Why the correct reading was not chosen, one of `predictions.FAULTS`. It is None for a
            run without a blend.
        prefiltered: Whether the prefilter decided the token. The models that therefore never saw
            it have no `confidence`, `readings` or `change_probabilities`.
        sentence_ids: The sentences in which the errors occur.
        confidence: The blend's probability for the predicted reading.
        readings: Each model's reading, by the model's name.
        change_probabilities: Each gate's probability that the token changes.
    """

    count: int
    label: str
    expected: str
    spoken: str
    fault: str | None
    prefiltered: bool
    sentence_ids: list[int]
    confidence: float | None
    readings: dict[str, str]
    change_probabilities: dict[str, float]


@dataclass(frozen=True)
class Mistakes:
    """The most frequent mistakes, and totals over all errors.

    Attributes:
        errors: The number of wrong tokens.
        distinct: The number of groups that they form.
        faults: The number of wrong tokens with each fault.
        commonest: The `top` largest groups.
    """

    errors: int
    distinct: int
    faults: dict[str, int]
    commonest: list[Mistake]


def find_mistakes(
    outcomes: Outcomes, label: str | None = None, top: int = 20, *, fault: str | None = None
) -> Mistakes:
    """Group a run's errors, and return the most frequent.

    Args:
        outcomes: The run's predictions, from `Outcomes.of(run)`.
        label: One class, such as "DATE". By default all.
        top: The maximum number of mistakes to list.
        fault: One of "never offered", "outranked" and "prefiltered". By default all.
    """
    fault = None if fault is None else _check_fault(outcomes, fault)
    stored = pq.read_schema(outcomes.run.out_of_fold).names
    columns = outcomes.columns + ["probabilities"] * ("probabilities" in stored)
    wrong = of_class(outcomes.scan(columns, lambda p: outcomes.wrong(outcomes.shown(p))), label)
    if fault:
        wrong = wrong[wrong["fault"] == fault]
    faults = wrong["fault"].value_counts() if "fault" in wrong else pd.Series()

    key = ["class", "before", "after", outcomes.reading, *({"fault"} & {*wrong.columns})]
    wrong = wrong.assign(
        group=wrong.groupby(key, dropna=False, observed=True).ngroup(),
        prefiltered=_is_prefiltered(outcomes, wrong),
    )
    distinct = commonest_first(wrong, ["group"])
    listed = distinct.head(top)
    uses = wrong[wrong["group"].isin(listed["group"])].groupby("group")["sentence_id"].unique()
    ids = listed["sentence_id"]
    sentences = Sentences(outcomes.scan(CONTEXT_COLUMNS, lambda p: p[p["sentence_id"].isin(ids)]))
    return Mistakes(
        errors=len(wrong),
        distinct=len(distinct),
        faults={str(name): count for name, count in faults.items() if count},
        commonest=[
            _mistake(outcomes, row, sentences, uses[row["group"]].tolist())
            for row in listed.to_dict("records")
        ],
    )


def commonest_first(rows: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """Return the first row of each group with the group's `count`, in descending order.

    Among equal counts the classes alternate, so that a truncated list still shows the small ones.

    Args:
        rows: Rows with a `class` column.
        key: The columns to group by.
    """
    counts = rows.groupby(key, dropna=False, observed=True)["class"].transform("size")
    firsts = rows.assign(count=counts).drop_duplicates(key)
    ranks = firsts.groupby(["count", "class"], dropna=False, observed=True).cumcount()
    ordered = firsts.assign(rank=ranks).sort_values(["count", "rank"], ascending=[False, True])
    return ordered.drop(columns="rank")


def _check_fault(outcomes: Outcomes, given: str) -> str:
    """Return the fault's stored name. A hyphen may replace the space, to spare quoting."""
    fault = given.lower().replace("-", " ").replace("_", " ")
    if fault not in FAULTS:
        choices = ", ".join(name.replace(" ", "-") for name in FAULTS)
        raise SayableError(f'There is no fault "{given}". Choose from: {choices}.')
    if "fault" not in outcomes.columns:
        raise SayableError(
            f"Run {outcomes.run.label} records no faults, because it scores {outcomes.model} and "
            "not the blend. List its errors without a fault, or validate without --only."
        )
    return fault


def _is_prefiltered(outcomes: Outcomes, wrong: pd.DataFrame) -> pd.Series:
    """Return which errors the prefilter decided. Their fault may also be "never offered"."""
    certain = wrong.filter(["confidence"]).eq(1).all(axis=1)
    by_fault = certain & wrong.filter(["fault"]).eq(PREFILTERED).any(axis=1)
    if outcomes.run.recipe.command == "blend":  # It also stores no candidates where members agree.
        return by_fault
    if "probabilities" in wrong:
        return wrong["probabilities"].isna()
    # Without candidates, the remaining sign is the gate's placeholder of exactly 0 or 1.
    return by_fault | certain & wrong[[*outcomes.gates.values()]].isin([0, 1]).any(axis=1)


def _mistake(
    outcomes: Outcomes, row: dict[Any, Any], sentences: Sentences, sentence_ids: list[int]
) -> Mistake:
    fault, spoken, prefiltered = row.get("fault"), row[outcomes.reading], row["prefiltered"]
    readings = {name: row[column] for name, column in outcomes.readers.items()}
    gates = {name: row[column] for name, column in outcomes.gates.items()}
    if prefiltered:
        # The stacked models' columns only repeat the prefilter's reading. The frequency baseline
        # reads every token itself, and so does any model whose reading differs.
        kept = (outcomes.model, "frequency")
        readings = {name: own for name, own in readings.items() if name in kept or own != spoken}
    return Mistake(
        **sentences.context(row["sentence_id"], row["token_id"]),
        count=row["count"],
        label=row["class"],
        expected=row["after"],
        spoken=spoken,
        fault=fault if isinstance(fault, str) else None,
        prefiltered=prefiltered,
        sentence_ids=sentence_ids,
        confidence=None if prefiltered else row.get("confidence"),
        readings=readings,
        change_probabilities={} if prefiltered else gates,
    )
