"""Reads a pretrained BERT encoder from its ONNX export."""

import json
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sayable.errors import SayableError

Arrays = dict[str, NDArray[np.float32]]

_FILES = ("onnx/model.onnx", "tokenizer.json", "config.json")


class Pretrained(NamedTuple):
    """An uncased BERT encoder with a WordPiece vocabulary."""

    graph: Path
    pieces: list[str]
    heads: int

    @classmethod
    def fetch(cls, name: str) -> Self:
        """Find an encoder's files, and download them if they are not at hand.

        Args:
            name: A Hugging Face repository, or a folder with the same files.
        """
        if Path(name).is_dir():
            paths = [Path(name, file) for file in _FILES]
        else:
            try:
                from huggingface_hub import hf_hub_download

                paths = [Path(hf_hub_download(name, file)) for file in _FILES]
            except (ImportError, OSError, ValueError) as error:
                raise SayableError(f"Cannot download the encoder {name}: {error}") from None
        if missing := [path for path in paths if not path.is_file()]:
            raise SayableError(f"The encoder has no file {missing[0]}.")
        tokenizer, config = (json.loads(path.read_bytes()) for path in paths[1:])
        if config["model_type"] != "bert":
            raise SayableError(f"{name} is not a BERT model. Try Xenova/all-MiniLM-L6-v2.")
        ids = tokenizer["model"]["vocab"]
        return cls(paths[0], sorted(ids, key=ids.get), config["num_attention_heads"])

    def weights(self) -> Arrays:
        """Return the weights by their names in the transformers library. Kernels are (in, out)."""
        import onnx

        graph = onnx.load(self.graph).graph
        arrays = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
        # The export drops a kernel's name, but keeps that of the bias which is added to its output.
        kernels = {node.output[0]: node.input[1] for node in graph.node if node.op_type == "MatMul"}
        for node in graph.node:
            if node.op_type == "Add" and node.input[0].endswith(".bias"):
                bias, product = node.input
                arrays[bias.replace(".bias", ".weight")] = arrays.pop(kernels[product])
        return arrays
