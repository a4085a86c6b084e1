"""Probes: sample tokens that are stored with their features and readings.

Loading computes them again, which detects code that has changed since the model was trained.
"""

import gzip
import json
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from sayable.errors import SayableError
from sayable.features.characters import shape
from sayable.features.context import ATTRIBUTES
from sayable.features.table import FeatureSet
from sayable.features.tokens import Tokens, WordCache
from sayable.models.stack.base import Model
from sayable.models.stack.vocabulary import Vocabulary

FILE = "probes.json.gz"

_SENTENCES = [
    "Henry|VIII|met|the|FBI's|J. R.|and|NASA|on|5 May 1990|,|at|10:30 pm|.",
    "In|1066|-|1100|about|1,250|of|2000|men|paid|$3.50|for|12 kg|or|007|3/4|%",
    "THE|Zxqv|iPods|SUVs|ataxin-|café|Über|α|東|₂|full-time|strengths|bookkeeper|y",
    "Part|II|,|vol|9|st|dr|No|2nd|-40|0|90210|www.example.org|978-0-12-345678-9|mRNA|&|xiv",
]
_READINGS = ["the fifth of may", "n a s a", "twelve", "one thousand sixty six", "sil", "to"]


def save(path: Path, vocabulary: Vocabulary, models: dict[str, Model], words: list[str]) -> None:
    """Store the probes, with their feature values and the rules' readings.

    Args:
        path: The file to write.
        vocabulary: The model's features and rules.
        models: Its base models.
        words: More tokens whose readings are to be stored.
    """
    sentences = [sentence.split("|") for sentence in _SENTENCES]
    content = {
        "sentences": sentences,
        "readings": _READINGS,
        "values": _measure(sentences, _READINGS, vocabulary.features, models),
        "rules": {w: vocabulary.rules.readings(w) for w in chain(*sentences, words)},
    }
    path.write_bytes(gzip.compress(json.dumps(content).encode(), mtime=0))


def check(path: Path, vocabulary: Vocabulary, models: dict[str, Model]) -> None:
    """Raise an error if a feature's value has changed, or two rules have swapped readings."""
    stored = json.loads(gzip.decompress(path.read_bytes()))
    _check_features(stored, vocabulary.features, models)
    for written, readings in stored["rules"].items():
        _check_rules(written, readings, vocabulary.rules.readings(written))


def _check_rules(written: str, stored: list[list[str]], readings: list[tuple[str, str]]) -> None:
    """A rule's reading may be corrected, but it may not become another rule's old reading."""
    was, now = {(rule, spoken) for rule, spoken in stored}, set(readings)
    moved = {spoken: rule for rule, spoken in was - now}
    for rule, spoken in sorted(now - was):
        if spoken in moved:
            raise SayableError(
                f'The rule "{moved[spoken]}" has changed since the model was trained: it read '
                f'{written!r} as "{spoken}", which "{rule}" now says. Restore it, or train a new '
                "model."
            )


def _check_features(stored: dict[str, Any], features: FeatureSet, models: dict[str, Model]) -> None:
    tokens = list(chain(*stored["sentences"]))
    for name, values in _measure(stored["sentences"], stored["readings"], features, models).items():
        for token, was, now in zip(tokens, stored["values"].get(name, values), values, strict=True):
            if was != now and (isinstance(was, str) or not _close(was, now)):
                raise SayableError(
                    f'The feature "{name}" has changed since the model was trained: for {token!r} '
                    f"it gave {was!r}, and now gives {now!r}. Restore it and give the new version "
                    "a new name, or train a new model."
                )


def _close(was: float, now: float) -> bool:
    return bool(np.isclose(was, now, rtol=1e-5, atol=1e-6, equal_nan=True))


def _measure(
    sentences: list[list[str]], readings: list[str], features: FeatureSet, models: dict[str, Model]
) -> dict[str, list[Any]]:
    """Return a value for each token, by the name of the column or attribute."""
    tokens = Tokens.of(sentences)
    written = tokens.written().tolist()
    table = features.table(WordCache(tokens), np.arange(len(tokens)))
    values = dict(zip(features.columns, table.T.tolist(), strict=True))

    pairs = [features.candidate(w, readings[n % len(readings)]) for n, w in enumerate(written)]
    table = np.frombuffer(b"".join(pairs), np.float32).reshape(len(written), -1)
    for name, column in zip(features.candidate.columns, table.T.tolist(), strict=True):
        values[f"candidate {name}"] = column

    values["attribute shape"] = list(map(shape, written))
    for model in models.values():
        for name in sorted(getattr(model, "attributes", ())):
            values[f"attribute {name}"] = [ATTRIBUTES[name](w, features.lexicon) for w in written]
    return values
