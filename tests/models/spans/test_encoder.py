"""Fine-tunes a tiny random BERT, read from an ONNX file laid out as Hugging Face exports it."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from onnx import helper, numpy_helper

from sayable import Normalizer, SayableError
from sayable.models.spans.crf.fitting import CrfSettings
from sayable.models.spans.encoder import Encoder, training
from sayable.models.spans.encoder.export import export
from sayable.models.spans.encoder.inputs import MOST_PIECES, Vocabulary
from sayable.models.spans.encoder.pretrained import Pretrained
from sayable.models.spans.ranker import Cascade
from sayable.text.training import examples, scratch

WIDTH = 32
PIECES = "[PAD] [UNK] [CLS] [SEP] 000 m . it is deep ago shares meters minutes million pit ##s"
LINES = [
    "It is {2m→two meters} deep.",
    "It is {2m→two minutes} ago.",
    "It is {2m→two million} shares.",
]


@pytest.fixture(scope="module")
def pretrained(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("bert"), np.random.default_rng(0)
    arrays, nodes = {}, []
    for name, rows in {"word": len(PIECES.split()), "position": 64, "token_type": 2}.items():
        arrays[f"embeddings.{name}_embeddings.weight"] = random.normal(0, 0.1, (rows, WIDTH))
    layer = "encoder.layer.0"
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        arrays[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, WIDTH)
        arrays[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, WIDTH)
    dense = [f"attention.self.{name}" for name in ("query", "key", "value")]
    dense += "attention.output.dense", "intermediate.dense", "output.dense"
    for at, name in enumerate(dense):
        arrays[f"onnx::MatMul_{at}"] = random.normal(0, 0.2, (WIDTH, WIDTH))
        arrays[f"{layer}.{name}.bias"] = random.normal(0, 0.1, WIDTH)
        nodes.append(helper.make_node("MatMul", ["x", f"onnx::MatMul_{at}"], [f"product {at}"]))
        nodes.append(helper.make_node("Add", [f"{layer}.{name}.bias", f"product {at}"], [name]))
    tensors = [numpy_helper.from_array(a.astype(np.float32), name) for name, a in arrays.items()]
    model = helper.make_model(helper.make_graph(nodes, "bert", [], [], tensors))
    (folder / "onnx").mkdir()
    (folder / "onnx/model.onnx").write_bytes(model.SerializeToString())
    vocabulary = {piece: at for at, piece in enumerate(PIECES.split())}
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    (folder / "config.json").write_text('{"model_type": "bert", "num_attention_heads": 2}')
    return Pretrained.fetch(str(folder))


def test_a_fine_tuned_encoder_decides_alone_after_saving_and_loading(pretrained, tmp_path):
    data = scratch.TrainingData(written=[*map(examples.from_labelled, LINES * 30)])
    ranker = scratch.train_crf(data, {}, CrfSettings())
    settings = training.EncoderSettings(layers=1, steps=60, learning_rate=3e-3)
    ranker = scratch.add_encoder(ranker, data, pretrained, settings)
    replace(ranker, cascade=Cascade(sure=2, crf_weight=0, encoder_weight=1)).save(
        tmp_path / "model"
    )
    assert Normalizer(tmp_path / "model").batch(
        ["It is 7m deep", "It is 9m ago", "It is 5m shares"]
    ) == [
        "It is seven meters deep",
        "It is nine minutes ago",
        "It is five million shares",
    ]


def test_the_exported_graph_scores_as_the_keras_model_does(pretrained):
    from sayable.models.spans.encoder.network import Network, initial_weights

    sample = [examples.from_labelled(line).labelled() for line in LINES * 5]
    vocabulary = training.make_vocabulary(pretrained, sample)
    weights = initial_weights(pretrained.weights(), vocabulary, layers=1, seed=0)
    weights["new.tags"] += np.random.default_rng(0).normal(0, 0.1, weights["new.tags"].shape)
    network = Network(weights, pretrained.heads, choices=1, dropout=0.0)
    encoder = Encoder(export(weights | network.arrays(), pretrained.heads), vocabulary)

    items = [item for labelled in sample[:3] for item in training.to_items(0, labelled, vocabulary)]
    batch, _ = training.to_batch([items[:2], items[2:]], weights["pieces"])
    quantized = [
        score
        for lattice, choices, _ in sample[:3]
        for _, scores in encoder.score(lattice.sentence, [choices[0].candidates])
        for score in scores
    ]
    exact = np.asarray(network.scores(batch))[: len(quantized)]
    assert np.abs(exact - quantized).mean() < 0.08 * exact.std()


def test_windows_cover_every_group_of_a_long_sentence_and_fit_the_encoder(pretrained):
    vocabulary, random = Vocabulary(pretrained.pieces, [], []), Random(0)
    for _ in range(50):
        words = random.choices(
            ["pits", "pitsss", "2m", "1987", "it's", "Ωμ"], k=random.randint(1, 150)
        )
        lattice = examples.scan(" ".join(words))
        groups = list(lattice.groups())
        windows = list(vocabulary.windows(lattice.sentence, groups))
        assert [index for window in windows for index in window.groups] == [*range(len(groups))]
        for window in windows:
            candidates = [candidate for index in window.groups for candidate in groups[index]]
            assert (
                len(vocabulary.encode(lattice.sentence, window, candidates).pieces) <= MOST_PIECES
            )


def test_a_folder_without_an_encoder_is_refused(tmp_path):
    with pytest.raises(SayableError, match=r"has no file .*model\.onnx"):
        Pretrained.fetch(str(tmp_path))
