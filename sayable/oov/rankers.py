"""Every ranker by name, and the folder that holds the learned ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from sayable.errors import SayableError
from sayable.oov.baselines import BASELINES
from sayable.oov.boosted import BoostedRanker, Example
from sayable.oov.checksums import checksums, verify
from sayable.oov.features import CORPUS_PREFIX
from sayable.oov.findings import Findings
from sayable.oov.index import Index
from sayable.oov.known_starts import known_starts
from sayable.oov.script import fold
from sayable.oov.search import Direction
from sayable.oov.starts import StartModel
from sayable.oov.svm import Graded, LinearRanker, grade
from sayable.oov.terms import Question
from sayable.progress import stage, track
from sayable.storage import atomic, check_replaceable, read_manifest, reading, write_manifest
from sayable.trees import Trees

FORMAT = 1
KIND = "ranker"
SHIPPED = Path(__file__).parent / "shipped"

DEFAULT = "lightgbm"
SNIPPETS_ONLY = "lightgbm-snippets"
_SVMS = {"svm": LinearRanker.fit_svm, "ranking-svm": LinearRanker.fit_ranking_svm}
NAMES = (*BASELINES, *_SVMS, SNIPPETS_ONLY, DEFAULT)

_Linear = dict[str, dict[Direction, LinearRanker]]
_MIN_ANSWERED = 10
_STARTS = "starts.json.gz"


class Scored(NamedTuple):
    """A folded candidate, with a confidence from LightGBM or another ranker's plain score."""

    folded: str
    score: float


@dataclass(frozen=True)
class Rankers:
    """The learned rankers. Get them from `fit` or `load`."""

    starts: StartModel
    boosted: Mapping[str, BoostedRanker]
    linear: _Linear

    @classmethod
    def fit(cls, questions: Sequence[Question], index: Index) -> "Rankers":
        """Search for each term, and learn to pick its answers from the candidates."""
        with stage("Learning where terms start"):
            starts = StartModel.fit(known_starts(fold(each.text) for each in index.glossed()))
        examples: list[Example] = []
        graded: dict[Direction, list[Graded]] = {direction: [] for direction in Direction}
        with stage(f"Describing {len(questions):,} terms"):
            for question in track(questions, "Describing"):
                findings = Findings.gather(question.term, index, starts)
                answers = question.answers
                # Term lists leave out single characters, so they cannot say that one is wrong.
                nearby = {
                    c: row for c, row in findings.nearby.items() if len(c) > 1 or c in answers
                }
                examples.append(Example([*nearby.values()], [c in answers for c in nearby]))
                if question.answerable:
                    pool = [(row, grade(c, answers)) for c, row in findings.pool().items()]
                    graded[question.term.direction].append(pool)
        if (answered := sum(any(example.correct) for example in examples)) < _MIN_ANSWERED:
            raise SayableError(
                f"The search found a listed translation for {answered} terms, and training needs "
                f"{_MIN_ANSWERED}. Give more terms, or a corpus that holds them."
            )
        with stage("Fitting"):
            names = sorted({name for example in examples for row in example.rows for name in row})
            local = [name for name in names if not name.startswith(CORPUS_PREFIX)]
            boosted = {SNIPPETS_ONLY: BoostedRanker.fit(examples, local)}
            if names != local:
                boosted[DEFAULT] = BoostedRanker.fit(examples, names)
            linear = {
                name: {direction: fit(terms) for direction, terms in graded.items()}
                for name, fit in _SVMS.items()
            }
        return cls(starts, boosted, linear)

    def rank(self, findings: Findings, name: str = DEFAULT) -> list[Scored]:
        """Order a term's candidates, the best first."""
        if name in BASELINES:
            scores = BASELINES[name](findings)
        elif name in _SVMS:
            pool, linear = findings.pool(), self.linear[name][findings.term.direction]
            scores = dict(zip(pool, linear.predict([*pool.values()]), strict=True))
        else:
            if findings.corpus is None or name not in self.boosted:
                name = SNIPPETS_ONLY
            nearby = findings.unclaimed
            scores = dict(zip(nearby, self.boosted[name].predict([*nearby.values()]), strict=True))
        return sorted(map(Scored._make, scores.items()), key=lambda scored: -scored.score)

    def save(self, folder: Path) -> None:
        """Write the rankers to a folder, replacing earlier ones."""
        check_replaceable(folder, KIND)
        with atomic(folder) as draft:
            draft.mkdir()
            self.starts.save(draft / _STARTS)
            for name, ranker in self.boosted.items():
                ranker.trees.save(draft / f"{name}.txt.gz")
            linear = TypeAdapter(_Linear).dump_python(self.linear, mode="json")
            content = {"boosted": [*self.boosted], "linear": linear, "checksums": checksums(draft)}
            write_manifest(draft, KIND, FORMAT, content)

    @classmethod
    def load(cls, folder: Path | str | None = None) -> "Rankers":
        """Read what `save` wrote, by default the rankers that come with sayable."""
        folder = Path(folder or SHIPPED)
        manifest = read_manifest(folder, KIND, FORMAT)
        with reading(folder, KIND):
            verify(folder, manifest["checksums"])
            names = {SNIPPETS_ONLY, *manifest["boosted"]}
            boosted = {n: BoostedRanker(Trees.load(folder / f"{n}.txt.gz")) for n in names}
            linear = TypeAdapter(_Linear).validate_python(manifest["linear"])
            return cls(StartModel.load(folder / _STARTS), boosted, linear)
