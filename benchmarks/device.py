"""The LSTM's training speed on the GPU and on the CPU: device.py [--config configs/gpu.toml].

It fails if Keras on a device and the NumPy forward pass give different predictions.
`KERAS_BACKEND` chooses the back end.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import typer

from sayable import competition
from sayable.cli.options import Config
from sayable.cli.output import print_table
from sayable.competition.demo import write_demo
from sayable.competition.training.corpora import to_corpus
from sayable.errors import SayableError
from sayable.features.arrays import Ints
from sayable.features.embeddings import Embeddings
from sayable.features.table import FeatureSet
from sayable.features.tokens import WordCache
from sayable.models.settings import LstmSettings, Settings
from sayable.models.stack.lstm.forward import classify
from sayable.models.stack.lstm.network import build, weights_of
from sayable.models.stack.lstm.windows import Layout, Windows
from sayable.runtime.backend import Device, describe_device, run_keras, use_device

SECONDS = 5
TOLERANCE = 0.01  # Recent cards multiply in TF32, which keeps ten bits of each number.


def measure(windows: Windows, labels: Ints, settings: LstmSettings) -> tuple[float, float]:
    """Return the samples per second, and the largest difference from NumPy in any probability."""
    network = build(windows[:], settings, seed=0, updates=10_000)
    batch = windows[: settings.batch], labels[: settings.batch]
    network.train_on_batch(*batch)  # The first call compiles.
    start, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < SECONDS:
        network.train_on_batch(*batch)
        calls += 1
    gaps = network.predict_on_batch(windows[:]) - classify(weights_of(network), windows)
    return calls * settings.batch / elapsed, float(np.abs(gaps).max())


def main(config: Config = None) -> None:
    settings = competition.read_settings(config) if config else Settings()
    with tempfile.TemporaryDirectory() as folder:
        write_demo(Path(folder))
        corpus = to_corpus(competition.read_labelled(Path(folder, "en_train.csv")))
    inputs = Embeddings.none(settings.embeddings), FeatureSet.current()
    layout = Layout.of(settings.lstm.network, settings.lstm.reach)
    windows = Windows.of(WordCache(corpus.tokens), np.arange(4096), *inputs, layout)
    results = {}
    for device in (Device.CPU, Device.GPU):
        try:
            use_device(device)
        except SayableError as error:
            print(error)
            continue
        results[describe_device()] = run_keras(measure, windows, corpus.classes, settings.lstm)
    rows = [[name, f"{rate:,.0f}", f"{gap:.1e}"] for name, (rate, gap) in results.items()]
    print_table(["device", "training, samples/s", "gap from NumPy"], rows)
    raise typer.Exit(int(any(gap > TOLERANCE for _, gap in results.values())))


if __name__ == "__main__":
    from device import main  # Keras's process finds `measure` by its module's name.

    typer.run(main)
