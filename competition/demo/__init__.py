"""A small made-up competition in Kaggle's format, for running the pipeline without the real data.

Its sentences come from templates and its labels from the grammars, so its scores mean nothing.
"""

import csv
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from sayable.competition.demo.sentences import labelled_sentences
from sayable.runtime import storage

NOTICE = """\
This is a DEMO on generated sentences. Its scores mean nothing, and it cannot be submitted.
For the real data, accept the competition's rules at
https://www.kaggle.com/c/text-normalization-challenge-english-language/rules
then sign in with `kaggle auth login` and run again, or pass --data DIR if you have the files."""


def write_demo(folder: Path, *, sentences: int = 3000, seed: int = 0) -> None:
    """Write the training file, and a test file a third its size with its sample submission.

    The same arguments give the same bytes. From 100 sentences up, training has all 16 classes.
    """
    rng = random.Random(seed)
    train = _rows(rng, sentences)
    test = [
        (sentence, token, written)
        for sentence, token, _, written, _ in _rows(rng, sentences // 3 + 1)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "en_train.csv", ("sentence_id", "token_id", "class", "before", "after"), train)
    _write(folder / "en_test_2.csv", ("sentence_id", "token_id", "before"), test)
    _write(
        folder / "en_sample_submission_2.csv",
        ("id", "after"),
        ((f"{sentence}_{token}", written) for sentence, token, written in test),
    )


def _rows(rng: random.Random, count: int) -> list[tuple[int, int, str, str, str]]:
    return [
        (sentence_id, token_id, *token)
        for sentence_id, sentence in enumerate(labelled_sentences(rng, count))
        for token_id, token in enumerate(sentence)
    ]


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with storage.atomic(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)
