"""What each component adds: components.py FILE [--extra FILE]... [--folds 2] [--fold N]."""

import pandas as pd
import typer

from sayable import competition
from sayable.cli.options import Extra, Labelled
from sayable.cli.output import print_table
from sayable.features.table import listed_features
from sayable.models.settings import Settings

WORD_TABLES = tuple(
    name
    for group in listed_features().values()
    for name, feature in group.items()
    if feature.__module__.endswith(".lexical")
)
VARIANTS = {
    "without the word tables": Settings(without=WORD_TABLES),
    "without the speller": Settings(without=("speller",)),
    "without the context counts": Settings(without=("contexts",)),
    "without the gate": Settings(without=("gate",)),
    "without the LSTM": Settings(without=("lstm",)),
    "without the embeddings": Settings(without=("embeddings",)),
}


def row(name: str, wrong: pd.Series, full: pd.Series, sentences: pd.Series) -> list[str]:
    """Compare a variant's errors with the full blend's, paired by sentence."""
    gaps = (wrong.astype(int) - full).groupby(sentences).sum()
    margin = 1.96 * gaps.std() * len(gaps) ** 0.5
    return [name, f"{1 - wrong.mean():.5f}", f"{wrong.sum():,}", f"{gaps.sum():+,} ± {margin:.0f}"]


def main(file: Labelled, extra: Extra = None, folds: int = 2, fold: int | None = None) -> None:
    def validate(settings: Settings) -> pd.DataFrame:
        return competition.validate(file, extra or (), settings, folds=folds, only_fold=fold)

    full = validate(Settings())
    readings = {"everything": full["reading:blend"]}
    readings |= {name: validate(settings)["reading:blend"] for name, settings in VARIANTS.items()}
    readings["without the blend (LSTM alone)"] = full["reading:lstm"]
    wrong = {name: spoken != full["after"] for name, spoken in readings.items()}
    rows = [row(k, v, wrong["everything"], full["sentence_id"]) for k, v in wrong.items()]
    print_table(["", "accuracy", "errors", "against everything (95%)"], rows)


if __name__ == "__main__":
    typer.run(main)
