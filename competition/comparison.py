"""Compares two runs out of fold: the tokens fixed and broken, and a significance test."""

from dataclasses import dataclass

import pandas as pd
from scipy.stats import binomtest

from sayable.competition.analysis.metrics import is_blind
from sayable.competition.mistakes import commonest_first
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import LABELS
from sayable.competition.runs import Run
from sayable.competition.runs.summary import RecipeDifference, deciding_score, recipe_differences
from sayable.errors import SayableError
from sayable.features.classes import CLASSES

LEVEL = 0.05


@dataclass(frozen=True)
class Side:
    """One of the two runs.

    Attributes:
        run: Its id.
        name: Its name, if it has one.
        model: The model whose readings are compared.
        demo: Whether its data was generated.
        sentences: How many it validated, whether or not the other run did.
        log_loss: Its log loss on those, if it keeps probabilities.
    """

    run: str
    name: str | None
    model: str
    demo: bool
    sentences: int
    log_loss: float | None


@dataclass(frozen=True)
class Difference:
    """The change from the first run to the second, on some of the tokens that both hold.

    Attributes:
        fixed: Tokens that only the second run reads correctly.
        broken: Tokens that only the first does.
        better: Sentences with fewer errors than they had.
        worse: Sentences with more.
        p_value: Of the exact two-sided sign test on `better` and `worse`.
        significant: Whether that is below `LEVEL`.
    """

    tokens: int
    first_accuracy: float
    second_accuracy: float
    fixed: int
    broken: int
    better: int
    worse: int
    p_value: float
    significant: bool


@dataclass(frozen=True)
class Change:
    """A token that only one of the runs read correctly, `count` times."""

    count: int
    label: str
    written: str
    expected: str
    wrong: str


@dataclass(frozen=True)
class Comparison:
    """Two runs, compared out of fold.

    Attributes:
        recipes: The options, settings, data and code that differed.
        sentences: How many both runs hold.
        blind: Whether `classes`, `fixed` and `broken` leave out the blind fifth.
        overall: The difference on all those sentences.
        blind_fifth: The difference on that fifth.
        classes: The difference in each class.
        fixed: The tokens most often fixed.
        broken: The tokens most often broken.
    """

    first: Side
    second: Side
    recipes: list[RecipeDifference]
    sentences: int
    blind: bool
    overall: Difference
    blind_fifth: Difference | None
    classes: dict[str, Difference]
    fixed: list[Change]
    broken: list[Change]


def compare_runs(first: Run, second: Run, *, blind: bool = False, top: int = 10) -> Comparison:
    """Compare two runs on the sentences that both hold, with the same id, text and labels.

    Args:
        first: The run before a change.
        second: The run after it.
        blind: Hide the errors of every fifth sentence. Either run may have asked for that too.
        top: The most fixed tokens to list, and the most broken ones.
    """
    blind = blind or first.recipe.blind or second.recipe.blind
    old, new = Outcomes.of(first, blind), Outcomes.of(second, blind)
    old_hashes, new_hashes = _sentence_hashes(old), _sentence_hashes(new)
    shared = old_hashes.index[old_hashes.isin(new_hashes)]
    if shared.empty:
        raise SayableError(
            f"Runs {first.label} and {second.label} have no sentence in common. Validate both on "
            "the same file, and with --only-fold give both the same fold, --folds and --fold-seed."
        )

    sizes = old.scan(["sentence_id", "class"], lambda part: part.value_counts().reset_index())
    sizes = sizes[sizes["sentence_id"].isin(shared) & (sizes["count"] > 0)]
    errors = _errors(old, new)
    errors = errors[errors["sentence_id"].isin(shared)]
    shown, shown_errors = old.shown(sizes), old.shown(errors)
    fifth = sizes[is_blind(sizes)]
    return Comparison(
        first=_side(old, len(old_hashes)),
        second=_side(new, len(new_hashes)),
        recipes=recipe_differences(first, second),
        sentences=len(shared),
        blind=blind,
        overall=_difference(sizes, errors),
        blind_fifth=_difference(fifth, errors[is_blind(errors)]) if blind and len(fifth) else None,
        classes={
            label: _difference(part, shown_errors[shown_errors["class"] == label])
            for label in CLASSES
            if len(part := shown[shown["class"] == label])
        },
        fixed=_changes(shown_errors[shown_errors["second"].isna()], "first", top),
        broken=_changes(shown_errors[shown_errors["first"].isna()], "second", top),
    )


def _side(outcomes: Outcomes, sentences: int) -> Side:
    run = outcomes.run
    log_loss = deciding_score(run)[1].get("log_loss")
    return Side(run.id, run.recipe.name, outcomes.model, run.recipe.demo, sentences, log_loss)


def _sentence_hashes(outcomes: Outcomes) -> pd.Series:
    """Return a hash of each sentence's rows, by its id. Ids alone mean nothing across files."""

    def hashed(part: pd.DataFrame) -> pd.DataFrame:
        rows = part[["sentence_id"]].assign(hash=pd.util.hash_pandas_object(part, index=False))
        return rows.groupby("sentence_id", as_index=False).sum()

    return outcomes.scan(LABELS, hashed).groupby("sentence_id")["hash"].sum()


def _errors(old: Outcomes, new: Outcomes) -> pd.DataFrame:
    """Return the rows that either run misread. `first` and `second` hold only wrong readings."""
    first, second = (
        side.scan([*LABELS, side.reading], side.wrong).rename(columns={side.reading: name})
        for name, side in {"first": old, "second": new}.items()
    )
    return first.merge(second, how="outer", on=LABELS)


def _difference(sizes: pd.DataFrame, errors: pd.DataFrame) -> Difference:
    tokens = int(sizes["count"].sum())
    first, second = errors["first"].notna(), errors["second"].notna()
    # Errors within a sentence are correlated, so the test counts sentences and not tokens.
    gains = (first.astype(int) - second).groupby(errors["sentence_id"]).sum()
    better, worse = int((gains > 0).sum()), int((gains < 0).sum())
    p_value = float(binomtest(better, better + worse).pvalue) if better + worse else 1.0
    return Difference(
        tokens=tokens,
        first_accuracy=1 - int(first.sum()) / tokens,
        second_accuracy=1 - int(second.sum()) / tokens,
        fixed=int((~second).sum()),
        broken=int((~first).sum()),
        better=better,
        worse=worse,
        p_value=p_value,
        significant=p_value < LEVEL,
    )


def _changes(errors: pd.DataFrame, side: str, top: int) -> list[Change]:
    alike = ["class", "before", "after", side]
    listed = commonest_first(errors, alike).head(top)
    return [Change(*row) for row in listed[["count", *alike]].itertuples(index=False)]
