import importlib.util
import os
import subprocess
import sys

import numpy as np
import pytest

from sayable import competition
from sayable.competition.training.corpora import to_tokens
from sayable.features.tokens import WordCache
from sayable.models.pipeline import Pipeline
from sayable.models.settings import LstmSettings
from sayable.models.stack.lstm.forward import classify
from sayable.models.stack.lstm.network import build, train, weights_of
from sayable.models.stack.lstm.windows import Layout, Windows


@pytest.fixture(scope="module")
def networks(demo_pipeline, demo_unseen):
    """Return some windows and an untrained Keras network for them, of each kind."""
    words, found = WordCache(to_tokens(demo_unseen)), {}
    for kind in ("default", "paper"):
        settings = LstmSettings(network=kind, units=128)
        inputs = demo_pipeline.models["lstm"].embeddings, demo_pipeline.vocabulary.features
        windows = Windows.of(words, np.arange(600), *inputs, Layout.of(kind, settings.reach))
        found[kind] = windows, build(windows[:600], settings, seed=0, updates=1)
    return found


def layers(network):
    return [layer for layer in network.layers if layer.weights]


def test_the_papers_network_can_be_chosen(networks):
    found = layers(networks["paper"][1])
    summary = [(type(k).__name__, k.units, k.activation.__name__) for k in found]
    assert summary == [("LSTM", 128, "tanh"), ("Dense", 32, "relu"), ("Dense", 16, "softmax")]
    assert found[0].input.shape[-1] == 32


def test_the_default_network_is_eligible_for_cudnn(networks):
    network = networks["default"][1]
    needed = {
        "activation": "tanh",
        "recurrent_activation": "sigmoid",
        "recurrent_dropout": 0,
        "unroll": False,
        "use_bias": True,
    }
    assert needed.items() <= network.get_layer("lstm").get_config().items()
    assert not any(getattr(layer, "mask_zero", False) for layer in layers(network))


@pytest.mark.parametrize("kind", ["default", "paper"])
def test_numpy_gives_the_probabilities_that_keras_does(networks, kind):
    windows, network = networks[kind]
    random = np.random.default_rng(0)
    network.set_weights([random.normal(0, 0.2, array.shape) for array in network.get_weights()])
    expected = network(windows[:600])
    np.testing.assert_allclose(classify(weights_of(network), windows), expected, atol=1e-4)


def test_the_loss_falls(demo_pipeline):
    first, *_, last = demo_pipeline.models["lstm"].curve
    assert last["training"] < first["training"]


def test_the_curve_has_each_epochs_own_loss_whatever_keras_reports(networks, monkeypatch):
    import keras

    step = keras.Model.train_on_batch
    monkeypatch.setattr(keras.Model, "train_on_batch", lambda *job: step(*job) + 100)
    windows, labels = networks["paper"][0], np.zeros(600, int)
    weights, curve = train(windows, labels, LstmSettings(network="paper", units=4, epochs=2), 0)
    loss = -np.log(classify(weights, windows)[30:, 0]).mean()  # The first 5% are held out.
    assert curve[-1]["training"] == pytest.approx(loss, abs=1e-4)


@pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="JAX is not installed")
def test_a_network_trains_on_jax(sayable_command, demo_folder, demo_unseen, quick_config, tmp_path):
    flags = ["--only", "lstm", "--config", quick_config, "--model", "model"]
    result = sayable_command("train", demo_folder / "en_train.csv", *flags, KERAS_BACKEND="jax")
    assert "(jax)" in result.stderr
    spoken = competition.predict(Pipeline.load(tmp_path / "model"), demo_unseen)["after"]
    assert (spoken == demo_unseen["after"].astype(str)).mean() > 0.9


@pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="JAX is not installed")
def test_the_gpu_probe_passes_on_jax_where_keras_has_no_cudnn_lstm():
    # JAX on a CPU raises the same NotImplementedError as Keras 3.13 does on a GPU.
    script = "import keras, sayable.runtime.backend as b; assert b.cudnn_problem(keras) is None"
    variables = os.environ | {"KERAS_BACKEND": "jax", "JAX_PLATFORMS": "cpu"}
    assert subprocess.run([sys.executable, "-c", script], env=variables).returncode == 0
