"""What can be tuned. Every class refuses a value that cannot be used, when it is made."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Ge, Gt, Le

from sayable.features.checked import Checked
from sayable.features.embeddings import EmbeddingSettings
from sayable.models.stack.doubt import DoubtSettings

Count = Annotated[int, Ge(1)]
Share = Annotated[float, Gt(0), Le(1)]
Seed = Annotated[int, Ge(0), Le(2**31 - 1)]


@dataclass(frozen=True)
class LstmSettings(Checked):
    """The LSTM's size and training.

    Args:
        network: "default", or "paper" for the network of Peng et al.
        units: The size of the LSTM's state.
        reach: The LSTM reads 2 × reach + 1 tokens.
        epochs: The most passes over its sample of rows.
        batch: The rows in one update.
        learning_rate: Adam's first rate, which falls along a cosine.
        samples: The rows to train on in all. Epochs are cut to three, and then the sample is.
        repeats: The most rows of one (token, reading) pair in the sample.
    """

    network: Literal["default", "paper"] = "default"
    units: Count = 64
    reach: Count = 3
    epochs: Count = 6
    batch: Count = 256
    learning_rate: Share = 0.006
    samples: Count = 450_000
    repeats: Count = 300


@dataclass(frozen=True)
class TreeSettings(Checked):
    """The boosted trees of the gate or the blend. A field left as None keeps that model's default.

    Args:
        trees: LightGBM's `num_iterations`.
        leaves: Its `num_leaves`.
        learning_rate: Its `learning_rate`.
        feature_share: Its `feature_fraction`.
        leaf_rows: Its `min_data_in_leaf`.
        l2: Its `lambda_l2`.
        lightgbm: Any other parameters of LightGBM's, by their main names.
    """

    trees: Count | None = None
    leaves: Annotated[int, Ge(2), Le(4096)] | None = None
    learning_rate: Share | None = None
    feature_share: Share | None = None
    leaf_rows: Count | None = None
    l2: Annotated[float, Ge(0)] | None = None
    lightgbm: dict[str, Any] = field(default_factory=dict, hash=False)


_GATE = TreeSettings(trees=130, leaves=31, learning_rate=0.1, feature_share=0.25, leaf_rows=5, l2=1)
_BLEND = TreeSettings(
    trees=240, leaves=31, learning_rate=0.07, feature_share=0.15, leaf_rows=5, l2=1
)


@dataclass(frozen=True)
class Settings(Checked):
    """Everything that decides what training makes of a corpus.

    Each group may also be given as a dict: `Settings(blend={"trees": 600})`.

    Args:
        seed: Seeds the samples and every model.
        fold_seed: Seeds the cross-validation folds, so that runs with other seeds share them.
        only: The name of one model to train alone.
        without: The names of models and features, or "embeddings", to leave out.
        shard_sample: The most sentences that large shards add to the models' training data.
        pseudo_confidence: The confidence that every token of a pseudo-labelled sentence needs.
        doubt: Which tokens are ambiguous, and so reach the models.
        embeddings: The word embeddings that the LSTM reads.
        lstm: The LSTM.
        gate: The trees that say whether a token changes.
        blend: The trees that rank the candidates.
    """

    seed: Seed = 0
    fold_seed: Seed = 0
    only: str | None = None
    without: tuple[str, ...] = ()
    shard_sample: Count = 100_000
    pseudo_confidence: Share = 0.99
    doubt: DoubtSettings = DoubtSettings()
    embeddings: EmbeddingSettings = EmbeddingSettings()
    lstm: LstmSettings = LstmSettings()
    gate: TreeSettings = _GATE
    blend: TreeSettings = _BLEND
