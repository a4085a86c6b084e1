"""Migrates a model of format 1, which did not store its rules, columns or word tables.

The files in this folder hold the rules, columns, templates, cues and probes of the release that
wrote that format. They must never change.
"""

import io
import json
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from sayable.features.lexicon import TABLES, WORDFREQ_CHECKSUM, Lexicon
from sayable.features.table import FeatureSet
from sayable.models.stack import blend, lstm
from sayable.models.stack.artifact import probes
from sayable.models.stack.contexts import TEMPLATE_FILE
from sayable.models.stack.lstm.windows import Layout

_HERE = Path(__file__).parent

# Where Keras 3 put each layer's arrays, in the two networks.
_LAYERS = {
    "paper": {"lstm": "lstm/cell", "hidden": "dense", "classes": "dense_1"},
    "default": {
        "letters": "embedding",
        "convolution": "conv1d",
        "token": "dense",
        "lstm": "lstm/cell",
        "hidden": "dense_1",
        "classes": "dense_2",
    },
}


def migrate(
    manifest: dict[str, Any], folder: Path, scratch: Path
) -> tuple[dict[str, Any], Callable[[str], Path]]:
    """Return a manifest in the current format, and a function that locates each file or folder.

    Args:
        manifest: The stored manifest.
        folder: The model's folder, which is only read.
        scratch: An empty folder for the parts that have to be converted.
    """
    frozen = json.loads((_HERE / "vocabulary.json").read_bytes())
    (scratch / "tables").mkdir()
    tables = [TABLES / WORDFREQ_CHECKSUM, TABLES / "pronunciations.tsv.xz", _HERE / "cues.tsv"]
    lexicon = Lexicon.of(tables)
    lexicon.save(scratch / "tables")
    shutil.copyfile(_HERE / probes.FILE, scratch / probes.FILE)

    for name in {"contexts", "blend", "lstm"}.intersection(manifest["models"]):
        (scratch / name).mkdir()
        for path in filter(Path.is_file, (folder / name).iterdir()):
            shutil.copyfile(path, scratch / name / path.name)
        if name == "contexts":
            (scratch / name / TEMPLATE_FILE).write_text(json.dumps(frozen["templates"]), "utf-8")
        elif name == "blend":
            (scratch / name / blend.DETAILS).write_bytes(b'{"temperature": 1, "columns": []}')
        else:
            _migrate_lstm(scratch / name)

    def locate(name: str) -> Path:
        return scratch / name if (scratch / name).exists() else folder / name

    prefilter = manifest["doubt"] | {"defaults": manifest["routines"]}
    vocabulary = _vocabulary(manifest["features"], frozen, lexicon)
    return {"models": manifest["models"], "prefilter": prefilter, **vocabulary}, locate


def _vocabulary(
    names: dict[str, list[str]], frozen: dict[str, Any], lexicon: Lexicon
) -> dict[str, Any]:
    """Name the columns. A user's own feature is assumed to have the columns that it has now."""

    def columns(group: str, name: str) -> list[str]:
        stored: list[str] | None = frozen["features"].get(name)
        return stored or FeatureSet.named({group: [name]}, lexicon).groups[group].columns

    found = {group: [c for name in names[group] for c in columns(group, name)] for group in names}
    beside = [f"{column} at {step:+}" for step in (-2, -1, 1, 2) for column in found["neighbour"]]
    return {
        "rules": frozen["rules"],
        "features": names | {"candidate": ["words", "starts_with_the"]},
        "feature_columns": found,
        "token_columns": [*found["token"], *beside, *frozen["token_columns"]],
        "candidate_columns": frozen["candidate_columns"],
    }


def _migrate_lstm(folder: Path) -> None:
    """Read the arrays out of `network.keras`, without Keras."""
    import h5py

    training = json.loads((folder / "training.json").read_bytes())
    network, reach = training["settings"]["network"], training["settings"]["reach"]
    details = {"layout": Layout.of(network, reach)._asdict(), "curve": training["curve"]}
    (folder / lstm.DETAILS).write_text(json.dumps(details), "utf-8")
    with zipfile.ZipFile(folder / "network.keras") as archive:
        layers = json.loads(archive.read("config.json"))["config"]["layers"]
        content = io.BytesIO(archive.read("model.weights.h5"))
    with h5py.File(content) as stored:
        weights = {
            f"{name}_{index}": array[()]
            for name, path in _LAYERS[network].items()
            for index, array in stored[f"layers/{path}/vars"].items()
        }
    for layer in layers:
        if layer["class_name"] == "Normalization":
            source = layer["inbound_nodes"][0]["args"][0]["config"]["keras_history"][0]
            for moment in ("mean", "variance"):
                weights[f"{source}_{moment}"] = np.array(layer["config"][moment], np.float32)
    np.savez(folder / lstm.WEIGHTS, **weights)
