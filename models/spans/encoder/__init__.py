"""The second stage of the span ranker: a fine-tuned transformer, run with ONNX Runtime."""

import gzip
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from sayable.models.grammars.common.scanner import Candidate, Sentence
from sayable.models.spans.encoder.inputs import Inputs, Vocabulary

_GRAPH, _VOCABULARY = "encoder.onnx", "vocabulary.json.gz"


class Encoder:
    """Scores candidates from the meaning of the words around them.

    Threads and forked processes may share one. Each window is run alone, because the int8 scales
    are computed from the whole input, so a batch would change the scores.

    Args:
        graph: The quantized ONNX model.
        vocabulary: The tables that its inputs index.
    """

    def __init__(self, graph: bytes, vocabulary: Vocabulary) -> None:
        self._graph, self.vocabulary = graph, vocabulary
        self._session = start_session(graph)

    def score(
        self, sentence: Sentence, groups: Sequence[Sequence[Candidate]]
    ) -> Iterator[tuple[int, list[float]]]:
        """Yield the index and the scores of each group, but for one too long to read."""
        for window in self.vocabulary.windows(sentence, groups):
            candidates = [candidate for index in window.groups for candidate in groups[index]]
            inputs = self.vocabulary.encode(sentence, window, candidates)
            scores = self._session.run(None, _arrays(inputs))[0].tolist()
            for index in window.groups:
                yield index, scores[: len(groups[index])]
                del scores[: len(groups[index])]

    def save(self, folder: Path) -> None:
        """Write the encoder's files into a model folder."""
        tables = [self.vocabulary.pieces, self.vocabulary.tags, self.vocabulary.names]
        (folder / _GRAPH).write_bytes(self._graph)
        (folder / _VOCABULARY).write_bytes(gzip.compress(json.dumps(tables).encode(), mtime=0))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        tables = json.loads(gzip.decompress((folder / _VOCABULARY).read_bytes()))
        return cls((folder / _GRAPH).read_bytes(), Vocabulary(*tables))


def import_runtime() -> Any:
    """Return ONNX Runtime without its telemetry, which by default reports to Microsoft."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # It is read once, at start-up.
    import onnxruntime

    return onnxruntime


def start_session(graph: bytes) -> Any:
    """Return an ONNX Runtime session that has no threads of its own, and so survives a fork."""
    onnxruntime = import_runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every shape of input.
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        # On a CPU, the fused operator takes three times as long as the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )


def pool_spans(spans: Sequence[tuple[int, int]], pieces: int) -> tuple[Any, Any]:
    """Return the indices of each span's ends and neighbours, and a matrix that averages it."""
    means = np.zeros((len(spans), pieces), np.float32)
    for row, (first, last) in zip(means, spans, strict=True):
        row[first : last + 1] = 1 / (last + 1 - first)
    return np.array([(first - 1, first, last, last + 1) for first, last in spans], np.int64), means


def _arrays(inputs: Inputs) -> dict[str, Any]:
    lists = inputs._asdict()
    edges, means = pool_spans(lists.pop("spans"), len(inputs.pieces))
    arrays = {name: np.array(rows, np.int64) for name, rows in lists.items()}
    return arrays | {"edges": edges, "means": means}
