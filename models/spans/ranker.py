"""The span ranker: a weight for each pair of a rule and a feature, and its model folder."""

import gzip
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from sayable.errors import SayableError
from sayable.models.grammars import ALL
from sayable.models.spans.features import FeatureExtractor, Sentence
from sayable.models.spans.forms import Features
from sayable.models.spans.weights import Weights
from sayable.runtime import storage

FORMAT = 2
NAME = "spans"

_WEIGHTS, _WORD_CLASSES = "weights.tsv.gz", "word_classes.tsv.gz"
# A span of each of these is described when a model is saved, and again when it is loaded.
_PROBES = (
    ("In 1987 , King Henry VIII rested .", 1, 2),
    ("So the NASA crew paid 12.50 - 4 = 8.50 slowly", 2, 3),
    ("So the NASA crew paid 12.50 - 4 = 8.50 slowly", 6, 7),
    ("From 10 to 3 / 4 km of a trench", 3, 7),
    ("Pages 10 to 30 - 200 follow", 3, 4),
)


class SpanRanker:
    """Scores a candidate against leaving its span as typed, which scores 0.

    Get one from `load`, or from `sayable.text.training.train`.

    Args:
        weights: The weights of each rule, and of each name that rules share.
        word_classes: For each word in small letters, its cues and clusters.
        coverage: For each rule that training met, how often the right reading was among the
            candidates of real sentences in which the rule was chosen.
    """

    def __init__(
        self, weights: Weights, word_classes: Mapping[str, str], coverage: Mapping[str, float]
    ) -> None:
        self.weights, self.word_classes, self.coverage = weights, word_classes, coverage
        self.features = FeatureExtractor(word_classes, weights.add_up)
        self.shifts = {
            rule.name: weights.shifts((rule.name, *rule.shares))
            for grammar in ALL.values()
            for rule in grammar.rules
            if rule.name in coverage
        }

    def with_own_caches(self) -> Self:
        """Return a ranker with the same weights, whose caches go when it does."""
        return type(self)(self.weights, self.word_classes, self.coverage)

    def save(self, folder: Path | str) -> None:
        """Write a model folder, whole or not at all.

        Args:
            folder: A new folder, or one that holds an earlier model and nothing else.
        """
        probes = [self._describe(*probe) for probe in _PROBES]
        manifest = {
            "models": [NAME],
            "names": self.weights.names,
            "coverage": self.coverage,
            "probes": [[*probe, found] for probe, found in zip(_PROBES, probes, strict=True)],
        }
        tables = {_WEIGHTS: self.weights.rows, _WORD_CLASSES: self.word_classes}
        with storage.saving(Path(folder), "model", FORMAT, manifest) as draft:
            for name, table in tables.items():
                text = "".join(f"{key}\t{value}\n" for key, value in sorted(table.items()))
                (draft / name).write_bytes(gzip.compress(text.encode(), mtime=0))

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Read a model folder, refusing one that is damaged or whose features have changed.

        Args:
            folder: What `save` wrote.
        """
        folder = Path(folder)
        with storage.loading(folder, "model", FORMAT) as manifest:
            weights = Weights(manifest["names"], _read_table(folder / _WEIGHTS))
            ranker = cls(weights, _read_table(folder / _WORD_CLASSES), manifest["coverage"])
            for text, first, last, stored in manifest["probes"]:
                if changed := sorted({*stored} - {*ranker._describe(text, first, last)}):
                    raise SayableError(
                        f'The model in {folder} uses the feature "{changed[0].partition("=")[0]}", '
                        "whose meaning has changed. Train it again with: sayable train-speech"
                    )
        return ranker

    def _describe(self, text: str, first: int, last: int) -> list[str]:
        tokens = text.split()
        sentence = Sentence(tokens, [" "] * (len(tokens) + 1))
        features = FeatureExtractor[Features](self.word_classes, tuple)
        span = features.of_span(sentence, first, last, "".join(tokens[first:last]))
        return [*span, *features.of_sentence(sentence)]


def _read_table(path: Path) -> dict[str, str]:
    cells = gzip.decompress(path.read_bytes()).decode().replace("\n", "\t").split("\t")
    return dict(zip(cells[:-1:2], cells[1::2], strict=True))


def holds_span_ranker(folder: Path) -> bool:
    """Tell whether a model folder is this ranker's, and not the competition's pipeline."""
    return storage.read_manifest(folder, "model", FORMAT).get("models") == [NAME]
