"""The span ranker, which combines the CRF and the encoder, and its model folder."""

import gzip
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from sayable.errors import SayableError
from sayable.models.grammars.common.grammar import Rule
from sayable.models.grammars.common.scanner import Candidate, Lattice, Sentence
from sayable.models.spans.crf.features import FeatureExtractor, Features
from sayable.models.spans.crf.weights import Weights
from sayable.models.spans.decoding import UNSEEN_RULE, Group
from sayable.models.spans.encoder import Encoder
from sayable.models.spans.encoder.inputs import tag_tokens
from sayable.runtime import storage

FORMAT = 3

_WEIGHTS, _WORD_CLASSES = "weights.tsv.gz", "word_classes.tsv.gz"
_BLOCK = 1 << 16
# The features of these spans are stored with a model, and compared when it is loaded. A space
# separates tokens, and so does a _ where the text has no space.
_PROBES = (
    ("In 1987 , King Henry VIII rested .", 1, 2),
    ("So the NASA crew paid 12.50 - 4 = 8.50 slowly", 2, 3),
    ("So the NASA crew paid 12.50 - 4 = 8.50 slowly", 6, 7),
    ("From 10 to 3 / 4 km of a trench", 3, 7),
    ("Pages 10 to 30 - 200 follow", 3, 4),
    ('Seat "_14_F_"_, row 07', 2, 5),
    ("Row 5 km 7", 2, 3),
)
# Format 2 stored no probe with touching tokens, and none that ends in a quotation mark.
_FORMAT_2_PROBE = (
    *_PROBES[5],
    ['tight l="', "tight r=,", 'shape tight=99A" " ,', "closes quote=1"],
)


@dataclass(frozen=True)
class Cascade:
    """When the encoder is asked, and how the two stages' scores are then combined.

    Args:
        sure: The encoder is asked where the CRF gives its best reading a lower probability.
        crf_weight: The factor for the CRF's scores.
        encoder_weight: The factor for the encoder's scores.
    """

    sure: float = 0.99
    crf_weight: float = 0.5
    encoder_weight: float = 0.5


@dataclass(eq=False)
class SpanRanker:
    """Scores each candidate against leaving its span as typed, which scores 0.

    Get one from `load`, or from `sayable.text.training`. `dataclasses.replace` gives a copy with
    caches of its own.

    Args:
        weights: The CRF's weights.
        word_classes: For each lowercase word, its cues and clusters.
        coverage: For each rule that was seen in training, how often some candidate was right
            where the rule was chosen in real text.
        encoder: The second stage. Models of format 2 have none.
        cascade: How the stages are combined.
    """

    weights: Weights
    word_classes: Mapping[str, str]
    coverage: Mapping[str, float]
    encoder: Encoder | None = None
    cascade: Cascade = field(default_factory=Cascade)

    def __post_init__(self) -> None:
        self._features = FeatureExtractor(self.word_classes, self.weights.pack)
        self._shifts: dict[str, list[int]] = {}

    def score(self, lattice: Lattice, groups: Iterable[Sequence[Candidate]]) -> list[Group]:
        """Score some of a sentence's groups of candidates."""
        scored = self.score_with_crf(lattice, groups)
        if self.encoder is None:
            return scored
        sure = self.cascade.sure
        if unsure := [at for at, group in enumerate(scored) if not group.is_sure(sure)]:
            for at, group in zip(unsure, self.rescore([scored[at] for at in unsure]), strict=True):
                scored[at] = group
        return scored

    def score_with_crf(
        self, lattice: Lattice, groups: Iterable[Sequence[Candidate]]
    ) -> list[Group]:
        """Score some groups with the first stage alone."""
        text, sentence, starts, ends, _ = lattice
        of_span, add_fields, shifts = self._features.of_span, self.weights.score, self._shifts.get
        shared = 0
        scored = []
        for candidates in groups:
            shared = shared or self.weights.zero + self._features.of_sentence(sentence)
            totals: dict[tuple[int, int], int] = {}
            scores = []
            for first, last, rule, _ in candidates:
                if (total := totals.get((first, last))) is None:
                    typed = text[starts[first] : ends[last - 1]]
                    total = totals[first, last] = shared + of_span(sentence, first, last, typed)
                where = shifts(rule.name) or self._find_shifts(rule)
                scores.append(UNSEEN_RULE if where is None else add_fields(total, where))
            scored.append(Group(lattice, candidates, scores))
        return scored

    def rescore(self, groups: Sequence[Group]) -> list[Group]:
        """Combine the CRF's scores for some groups of one sentence with the encoder's."""
        rescored = list(groups)
        if self.encoder is None or not groups:
            return rescored
        lattice, cascade = groups[0].lattice, self.cascade
        for at, scores in self.encoder.score(lattice.sentence, [g.candidates for g in groups]):
            combined = [
                crf
                if crf == UNSEEN_RULE
                else cascade.crf_weight * crf + cascade.encoder_weight * own
                for crf, own in zip(groups[at].scores, scores, strict=True)
            ]
            rescored[at] = Group(lattice, groups[at].candidates, combined)
        return rescored

    def save(self, folder: Path | str) -> None:
        """Write a model folder, whole or not at all.

        Args:
            folder: A new folder, or one that holds an earlier model and nothing else.
        """
        manifest = {
            "type": "speech",
            "names": self.weights.names,
            "coverage": self.coverage,
            "cascade": self.encoder and asdict(self.cascade),
            "probes": [[*probe, self._describe(*probe)] for probe in _PROBES],
        }
        tables = {_WEIGHTS: self.weights.rows, _WORD_CLASSES: self.word_classes}
        with storage.saving(Path(folder), "model", FORMAT, manifest) as draft:
            for name, table in tables.items():
                text = "".join(f"{key}\t{value}\n" for key, value in sorted(table.items()))
                (draft / name).write_bytes(gzip.compress(text.encode(), mtime=0))
            if self.encoder:
                self.encoder.save(draft)

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Read a model folder, refusing one that is damaged or whose features have changed.

        Args:
            folder: What `save` wrote.
        """
        storage.check_model_type(folder := Path(folder), "speech")
        with storage.loading(folder, "model", FORMAT) as manifest:
            weights = Weights(manifest["names"], _read_table(folder / _WEIGHTS))
            ranker = cls(weights, _read_table(folder / _WORD_CLASSES), manifest["coverage"])
            if cascade := manifest.get("cascade"):
                ranker.encoder, ranker.cascade = Encoder.load(folder), Cascade(**cascade)
            more = [_FORMAT_2_PROBE] if manifest["format"] == 2 else []
            for text, first, last, stored in (*manifest["probes"], *more):
                if changed := sorted({*stored} - {*ranker._describe(text, first, last)}):
                    raise SayableError(
                        f'The model in {folder} uses the feature "{changed[0].partition("=")[0]}", '
                        "whose meaning has changed. Train it again with: sayable train-speech"
                    )
        return ranker

    def _find_shifts(self, rule: Rule) -> list[int] | None:
        if rule.name not in self.coverage:
            return None
        return self._shifts.setdefault(rule.name, self.weights.shifts((rule.name, *rule.shares)))

    def _describe(self, text: str, first: int, last: int) -> list[str]:
        parts = re.split("([ _])", text)
        tokens, gaps = parts[::2], [" ", *(gap.strip("_") for gap in parts[1::2]), " "]
        sentence = Sentence(tokens, gaps, "en-GB" if "_" in text else "en-US")
        features = FeatureExtractor[Features](self.word_classes, tuple)
        span = features.of_span(sentence, first, last, "".join(tokens[first:last]))
        tags = [f"encoder tags={' '.join(tags)}" for tags in tag_tokens(sentence, 0, len(tokens))]
        return [*span, *features.of_sentence(sentence), *tags]


def _read_table(path: Path) -> dict[str, str]:
    """Read in blocks, because one emoji would make a string of the whole file four times larger."""
    table: dict[str, str] = {}
    with gzip.open(path) as file:
        while block := file.read(_BLOCK) + file.readline():
            cells = block.decode().replace("\n", "\t").split("\t")
            table.update(zip(cells[:-1:2], cells[1::2], strict=True))
    return table
