import importlib.util
from dataclasses import replace

import pytest

from sayable import competition
from sayable.models.pipeline import Pipeline


def layers(pipeline):
    return [layer for layer in pipeline.models["lstm"].network.layers if layer.weights]


def test_the_papers_network_can_be_chosen(demo_train, quick):
    paper = replace(quick, only="lstm", lstm=replace(quick.lstm, network="paper", units=128))
    pipeline = competition.train(demo_train, settings=paper)
    found = [(type(k).__name__, k.units, k.activation.__name__) for k in layers(pipeline)]
    assert found == [("LSTM", 128, "tanh"), ("Dense", 32, "relu"), ("Dense", 16, "softmax")]
    assert layers(pipeline)[0].input.shape[-1] == 32


def test_the_default_network_is_eligible_for_cudnn(demo_pipeline):
    (lstm,) = (layer for layer in layers(demo_pipeline) if type(layer).__name__ == "LSTM")
    needed = {
        "activation": "tanh",
        "recurrent_activation": "sigmoid",
        "recurrent_dropout": 0,
        "unroll": False,
        "use_bias": True,
    }
    assert needed.items() <= lstm.get_config().items()
    assert not any(getattr(layer, "mask_zero", False) for layer in layers(demo_pipeline))


def test_the_loss_falls(demo_pipeline):
    first, *_, last = demo_pipeline.models["lstm"].curve
    assert last["training"] < first["training"]


@pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="JAX is not installed")
def test_a_network_trained_on_jax_reads_on_tensorflow(
    sayable_command, demo_folder, demo_unseen, quick_config, tmp_path
):
    flags = ["--only", "lstm", "--config", quick_config, "--model", "model"]
    result = sayable_command("train", demo_folder / "en_train.csv", *flags, KERAS_BACKEND="jax")
    assert "(jax)" in result.stderr
    spoken = competition.predict(Pipeline.load(tmp_path / "model"), demo_unseen)["after"]
    assert (spoken == demo_unseen["after"].astype(str)).mean() > 0.9
