"""The hyperparameters. Each class validates its values when it is constructed."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Ge, Gt, Le

from sayable.features.arrays import Ints
from sayable.features.checked import Checked
from sayable.features.embeddings import EmbeddingSettings

Count = Annotated[int, Ge(1)]
Share = Annotated[float, Gt(0), Le(1)]
Seed = Annotated[int, Ge(0), Le(2**31 - 1)]


@dataclass(frozen=True)
class DoubtSettings(Checked):
    """The prefilter's thresholds, and the size of the sample that the trees learn from.

    Args:
        everything: Whether to switch the prefilter off and treat every token as ambiguous.
        settled_after: A token that training left unchanged this many times stays unchanged.
        routine_after: A signature gets a default reading once this many distinct training tokens
            have taken that reading.
        tolerance: The fraction of exceptions that those two rules allow.
        repeats: The maximum number of rows of one (token, reading) pair that the trees learn from.
        rows: The maximum number of ambiguous rows that the trees learn from. Predictable rows are
            dropped first.
    """

    everything: bool = False
    settled_after: Count = 8
    routine_after: Count = 200
    tolerance: Annotated[float, Ge(0), Le(0.5)] = 0.002
    repeats: Count | None = None
    rows: Annotated[int, Ge(100)] = 400_000

    def settles(self, unchanged: int | Ints, uses: int | Ints) -> Any:
        """Return whether a token, or each of an array, was unchanged often enough to stay so.

        >>> DoubtSettings().settles(8, 8), DoubtSettings().settles(80, 81)
        (True, False)
        """
        return (unchanged >= self.settled_after) & (unchanged >= uses * (1 - self.tolerance))


@dataclass(frozen=True)
class LstmSettings(Checked):
    """The LSTM's size and training.

    Args:
        network: "default", or "paper" for the network of Peng et al.
        units: The size of the LSTM's state.
        reach: The LSTM reads 2 × reach + 1 tokens.
        epochs: The maximum number of epochs.
        batch: The batch size.
        learning_rate: Adam's initial learning rate, which has cosine decay.
        samples: The budget of rows × epochs. Epochs are reduced first, to no fewer than 3; then the
            rows are subsampled.
        repeats: The maximum number of rows of one (token, reading) pair in the sample.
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
        lightgbm: Any other parameters of LightGBM's, by their main names. `monotone_constraints`
            may be a dict by column name.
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
    """All the settings of training.

    Each group may also be given as a dict: `Settings(blend={"trees": 600})`.

    Args:
        seed: Seeds the samples and every model.
        fold_seed: Seeds the cross-validation folds, so that runs with other seeds share them.
        only: The name of one model to train alone.
        without: The names of models and features, "embeddings" or "speller", to leave out.
        shard_sample: The maximum number of sentences that large shards add to the training data.
        pseudo_confidence: The confidence that every token of a pseudo-labelled sentence needs.
        doubt: The prefilter, which decides the tokens that the models see.
        embeddings: The word embeddings that the LSTM reads.
        lstm: The LSTM.
        gate: The trees that predict whether a token changes.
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
