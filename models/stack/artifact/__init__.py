"""A model's folder: the manifest, the word tables, the probes and a subfolder for each model."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sayable.features.lexicon import Lexicon
from sayable.models.stack.artifact import format1, probes
from sayable.models.stack.base import Model
from sayable.models.stack.blend import Blend
from sayable.models.stack.candidates import PLAIN
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.prefilter import Prefilter
from sayable.models.stack.speller import FILE as SPELLER_FILE
from sayable.models.stack.speller import Speller
from sayable.models.stack.vocabulary import Vocabulary
from sayable.runtime import plugins, storage

FORMAT = 3

_PROBED_WORDS = 300

Parts = tuple[Vocabulary, CandidateGenerator, dict[str, Model], Blend | None, Speller | None]


def save(
    folder: Path,
    vocabulary: Vocabulary,
    generator: CandidateGenerator,
    models: dict[str, Model],
    blend: Blend | None,
    speller: Speller | None,
) -> None:
    """Write the parts of a `Pipeline`, atomically."""
    parts: dict[str, Any] = {"frequency": generator.frequency, **models}
    if blend:
        parts["blend"] = blend
    manifest = {
        "type": "competition",
        "models": list(parts),
        "plugins": plugins.hashes() if models or blend else {},
        **vocabulary.to_json(),
        "prefilter": generator.prefilter.to_json(),
        "speller": speller is not None,
    }
    with storage.saving(folder, "model", FORMAT, manifest) as draft:
        for name, part in parts.items():
            (draft / name).mkdir()
            part.save(draft / name)
        if speller:
            speller.save(draft / SPELLER_FILE)
        if models or blend:  # The baseline alone has no features.
            plugins.save_copies(draft)
            (draft / "tables").mkdir()
            vocabulary.features.lexicon.save(draft / "tables")
            probes.save(draft / probes.FILE, vocabulary, models, _rewritten(generator.frequency))


def load(folder: Path, find_model: Callable[[str], type[Model]]) -> Parts:
    """Read the parts of a `Pipeline`. Format 1 is migrated in memory, and never rewritten.

    Args:
        folder: The model's folder.
        find_model: Returns the class of a base model, given its name.
    """
    storage.check_model_type(folder, "competition")
    with storage.loading(folder, "model", FORMAT) as manifest:
        plugins.require(manifest.get("plugins", {}), folder)
        if manifest["format"] > 1:
            return _load(manifest, folder.joinpath, find_model)
        with TemporaryDirectory() as scratch:
            return _load(*format1.migrate(manifest, folder, Path(scratch)), find_model)


def _load(
    manifest: dict[str, Any],
    locate: Callable[[str], Path],
    find_model: Callable[[str], type[Model]],
) -> Parts:
    names = manifest["models"]
    lexicon = Lexicon.load(locate("tables"))
    vocabulary = Vocabulary.from_json(manifest, lexicon)
    models = {n: find_model(n).load(locate(n)) for n in names if n not in ("frequency", "blend")}
    blend = Blend.load(locate("blend")) if "blend" in names else None
    if models or blend:
        probes.check(locate(probes.FILE), vocabulary, models)
    prefilter = Prefilter.from_json(manifest["prefilter"], vocabulary.rules, lexicon)
    generator = CandidateGenerator(Frequency.load(locate("frequency")), prefilter)
    speller = Speller.load(locate(SPELLER_FILE)) if manifest.get("speller") else None
    return vocabulary, generator, models, blend, speller


def _rewritten(frequency: Frequency) -> list[str]:
    """Return the most frequent PLAIN words that are rewritten in training, such as "dr"."""
    written = np.array(frequency.words, object).repeat(np.diff(frequency.offsets))
    (entries,) = (
        (written != np.array(frequency.readings, object)) & (frequency.labels == PLAIN)
    ).nonzero()
    commonest = entries[np.argsort(-frequency.times[entries], kind="stable")[:_PROBED_WORDS]]
    return list(written[commonest])
