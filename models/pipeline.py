"""Fits, saves and runs the models as one."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from sayable import storage
from sayable.errors import SayableError
from sayable.features.arrays import Floats, Strings
from sayable.features.table import FeatureSet, listed_names
from sayable.features.tokens import Corpus, Tokens
from sayable.models.blend import Blend
from sayable.models.cases import Cases, Examples, Model
from sayable.models.contexts import Contexts
from sayable.models.doubt import DoubtSettings
from sayable.models.examples import inner_folds, make_examples
from sayable.models.frequency import Frequency
from sayable.models.gate import Gate
from sayable.models.lstm import Lstm
from sayable.models.prediction import Prediction
from sayable.models.screen import Screen, learn_routines
from sayable.models.settings import Settings
from sayable.progress import stage, track

FORMAT = 1

_PART_ROWS = 1_000_000  # Read at a time, which bounds the memory.

# The frequency baseline needs no place here: its counts reach every model through the cases.
MODELS: list[type[Model]] = [Contexts, Gate, Lstm]


@dataclass(frozen=True)
class Pipeline:
    """The frequency baseline, the models of `MODELS` and their blend, or one of them alone."""

    screen: Screen
    features: FeatureSet
    models: dict[str, Model]
    blend: Blend | None

    @classmethod
    def fit(cls, corpus: Corpus, settings: Settings, background: Frequency | None = None) -> Self:
        """Train on a corpus. `background` holds the counts of further sentences."""
        kinds = chosen_models(settings)
        with stage("frequency"):
            frequency = Frequency.fit(corpus, background)
        if settings.only == "frequency":
            no_features = FeatureSet.named({"token": [], "neighbour": []})
            return cls(Screen(frequency, {}, settings.doubt), no_features, {}, None)

        with stage("features"):
            features = FeatureSet.current(settings.without)
            routines = learn_routines(frequency, settings.doubt)
            examples = make_examples(corpus, routines, features, settings, background)
        screen = Screen(frequency, routines, settings.doubt)
        models, evidence = {}, []
        for kind in kinds:
            with stage(kind.name):
                models[kind.name] = kind.fit(examples, settings)
                if settings.only != kind.name:
                    evidence.append(_unseen_evidence(kind, examples, settings))
        if settings.only in models:
            return cls(screen, features, models, None)
        with stage("blend"):
            return cls(screen, features, models, Blend.fit(examples, evidence, settings))

    @property
    def is_baseline(self) -> bool:
        """Whether this is the frequency baseline alone, which has `read` but no `predict`."""
        return not self.models and not self.blend

    def predict(self, tokens: Tokens) -> Prediction:
        """Screen the tokens, and judge those in doubt."""
        proposals = list(map(self.screen.propose, tokens.words))
        (rows,) = np.array([p.in_doubt for p in proposals], bool)[tokens.ids].nonzero()
        in_doubt = [proposals[index] for index in tokens.ids[rows].tolist()]
        cases = Cases.build(tokens, self.features, rows, in_doubt)
        return Prediction([p.candidates[0] for p in proposals], cases, self.judge(cases))

    def judge(self, cases: Cases) -> dict[str, Floats]:
        """Return each model's score for every candidate, and last the blend's probability."""
        evidence = {name: _evidence(model, cases) for name, model in self.models.items()}
        scores = {name: figures[:, 0] for name, figures in evidence.items()}
        if self.blend:
            scores["blend"] = self.blend.predict(cases, list(evidence.values()))
        return scores

    def read(self, tokens: Tokens) -> Strings:
        """Return every row's reading."""
        if self.is_baseline:
            return self.screen.frequency.predict(tokens)
        if not self.blend:
            check_reads(*self.models)
        return np.concatenate([self.predict(part).spoken() for part in tokens.parts(_PART_ROWS)])

    def save(self, folder: Path | str) -> None:
        """Write a model folder, whole or not at all."""
        folder = Path(folder)
        storage.check_replaceable(folder, "model")
        parts: dict[str, Any] = {"frequency": self.screen.frequency, **self.models}
        if self.blend:
            parts["blend"] = self.blend
        manifest = {
            "models": list(parts),
            "features": self.features.names,
            "doubt": asdict(self.screen.settings),
            "routines": self.screen.routines,
        }
        with storage.atomic(folder) as draft:
            for name, part in parts.items():
                (draft / name).mkdir(parents=True)
                part.save(draft / name)
            storage.write_manifest(draft, "model", FORMAT, manifest)

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Read a model folder, refusing one that is damaged or of a newer format."""
        folder = Path(folder)
        manifest = storage.read_manifest(folder, "model", FORMAT)
        with storage.reading(folder, "model"):
            names = manifest["models"]
            frequency = Frequency.load(folder / "frequency")
            return cls(
                Screen(frequency, manifest["routines"], DoubtSettings(**manifest["doubt"])),
                FeatureSet.named(manifest["features"]),
                {n: _find(n).load(folder / n) for n in names if n not in ("frequency", "blend")},
                Blend.load(folder / "blend") if "blend" in names else None,
            )


def chosen_models(settings: Settings) -> list[type[Model]]:
    """Return the models that the settings ask for, refusing any name that is unknown."""
    parts = {"embeddings", *(kind.name for kind in MODELS)}
    parts.update(*listed_names().values())
    if unknown := sorted(set(settings.without) - parts):
        raise SayableError(
            f'"without" names {", ".join(unknown)}, which is no model or feature. '
            f"Choose from: {', '.join(sorted(parts))}."
        )
    if settings.only in (None, "blend"):
        return [kind for name, kind in _by_name().items() if name not in settings.without]
    return [] if settings.only == "frequency" else [_find(settings.only)]


def reads(model: object) -> bool:
    """Return whether a model gives readings, and not only whether a token changes."""
    return bool(getattr(model, "reads", True))


def check_reads(only: str | None) -> None:
    """Refuse to ask for readings from a model on its own that gives none."""
    if any(kind.name == only and not reads(kind) for kind in MODELS):
        raise SayableError(
            f"The {only} alone says whether a token changes, not how it is read. "
            f"Train all the models, or score this one with: sayable validate FILE --only {only}"
        )


def _by_name() -> dict[str, type[Model]]:
    """Return `MODELS`. A notebook cell that is run again replaces its model with the later one."""
    return {kind.name: kind for kind in MODELS}


def _find(name: str | None) -> type[Model]:
    kinds = _by_name()
    if name not in kinds:
        raise SayableError(
            f'There is no model "{name}". Known: frequency, {", ".join(kinds)}, blend.'
        )
    return kinds[name]


def _evidence(model: Model, cases: Cases) -> Floats:
    figures = np.asarray(model.predict(cases), np.float32)
    return figures[:, None] if figures.ndim == 1 else figures


def _unseen_evidence(kind: type[Model], examples: Examples, settings: Settings) -> Floats:
    """Return evidence on every example from a model that was fitted on the other inner folds."""
    cases = examples.cases
    sentences = cases.tokens.sentence_of(cases.rows)
    places, figures = [], []
    folds = inner_folds(cases.tokens, getattr(kind, "inner_folds", 3), settings.seed)
    for held in track(folds, f"{kind.name}, inner folds"):
        model = kind.fit(examples.within(~held), settings)
        places.append(np.flatnonzero(held[sentences][cases.owners]))
        figures.append(_evidence(model, cases.select(held[sentences])))
    return np.concatenate(figures)[np.concatenate(places).argsort()]
