"""What each component adds to the blend: components.py FILE [--extra FILE]... [--folds 2]."""

from dataclasses import replace

import pandas as pd
import typer

from sayable import competition
from sayable.cli.options import Extra, Labelled
from sayable.cli.output import print_table
from sayable.models.settings import Settings

FULL_ROWS = 9_918_441
LEXICONS = ("commonness", "inflections", "listed", "pronounceability")
WITHOUT = {
    "the gate": ("gate",),
    "the context counts": ("contexts",),
    "the LSTM": ("lstm",),
    "the embeddings": ("embeddings",),
    "the lexicon features": LEXICONS,
}


def scaled(rows: int) -> Settings:
    """Return settings whose caps bite on so many rows as the defaults do on the full file."""
    usual, share = Settings(), rows / FULL_ROWS
    lstm = usual.lstm
    return Settings(
        embeddings=replace(usual.embeddings, samples=round(usual.embeddings.samples * share)),
        lstm=replace(
            lstm, samples=round(lstm.samples * share), repeats=round(lstm.repeats * share)
        ),
    )


def row(name: str, wrong: pd.Series, full: pd.Series, sentences: pd.Series) -> list[str]:
    """Compare a variant's errors with the full blend's, sentence by sentence."""
    gaps = (wrong.astype(int) - full).groupby(sentences).sum()
    margin = 1.96 * gaps.std() * len(gaps) ** 0.5
    return [name, f"{1 - wrong.mean():.5f}", f"{wrong.sum():,}", f"{gaps.sum():+,} ± {margin:.0f}"]


def main(file: Labelled, extra: Extra = None, folds: int = 2) -> None:
    def validate(settings: Settings) -> pd.DataFrame:
        return competition.validate(file, extra or (), settings, folds=folds)

    full = validate(Settings())
    readings = {"everything": full["reading:blend"]}
    for name, parts in WITHOUT.items():
        readings[f"without {name}"] = validate(Settings(without=parts))["reading:blend"]
    readings["with the caps scaled to this file"] = validate(scaled(len(full)))["reading:blend"]
    readings["without the blend (LSTM alone)"] = full["reading:lstm"]
    wrong = {name: spoken != full["after"] for name, spoken in readings.items()}
    rows = [row(k, v, wrong["everything"], full["sentence_id"]) for k, v in wrong.items()]
    print_table(["", "accuracy", "errors", "against everything (95%)"], rows)


if __name__ == "__main__":
    typer.run(main)
