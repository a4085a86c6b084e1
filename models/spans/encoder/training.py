"""Fine-tunes the encoder. Each pass over the data favours the sentences that it gets wrong."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from sayable.models.spans.choices import Choice, LabelledLattice
from sayable.models.spans.encoder import Encoder, pool_spans
from sayable.models.spans.encoder.export import export
from sayable.models.spans.encoder.inputs import (
    MOST_PIECES,
    TAGS,
    Inputs,
    Vocabulary,
    tag_tokens,
)
from sayable.models.spans.encoder.pretrained import Pretrained
from sayable.progress import log

# A batch has fixed sizes, so that the network is compiled once.
_ROWS, _SPANS, _CANDIDATES, _PATHS, _CHOICES = 8, 160, 384, 768, 112
_LEAST_TAG_COUNT = 5


@dataclass(frozen=True)
class EncoderSettings:
    """How the encoder is fine-tuned.

    Args:
        layers: How many of the pretrained layers to keep.
        steps: The number of batches. A batch has up to 512 word pieces, or about 35 sentences.
        learning_rate: AdamW's peak rate. It rises for a twentieth of the steps, and then decays.
        dropout: The dropout rate.
        word_dropout: The share of word pieces outside the spans that are replaced by [UNK].
        hard_loss: A sentence whose last loss was at least this is in the next pass. One with a
            lower loss is in it with a proportionally lower probability.
        seed: Seeds the weights, the order of the data and its random values.
    """

    layers: int = 3
    steps: int = 14_000
    learning_rate: float = 3e-4
    dropout: float = 0.1
    word_dropout: float = 0.03
    hard_loss: float = 0.05
    seed: int = 0


class Source(NamedTuple):
    """A labelled sentence or a template.

    Args:
        draw: Returns it with new random values.
        first_rate: The probability that it is in the first pass.
        least_rate: The lowest probability that it is in a later pass.
    """

    draw: Callable[[Random], LabelledLattice]
    first_rate: float
    least_rate: float


class _Item(NamedTuple):
    """One window of a sentence."""

    source: int
    inputs: Inputs
    choices: Sequence[Choice]
    weight: float


def make_vocabulary(pretrained: Pretrained, sample: Sequence[LabelledLattice]) -> Vocabulary:
    """Return a vocabulary with the common tags and all the rule names of some sentences."""
    tags = Counter(
        tag
        for lattice, *_ in sample
        for found in tag_tokens(lattice.sentence, 0, len(lattice.starts))
        for tag in found
    )
    rules = {candidate.rule for lattice, *_ in sample for candidate in lattice.candidates}
    return Vocabulary(
        pretrained.pieces,
        sorted(tag for tag, count in tags.items() if tag and count >= _LEAST_TAG_COUNT),
        sorted({name for rule in rules for name in (rule.name, *rule.shares)}),
    )


def fine_tune(
    pretrained: Pretrained,
    vocabulary: Vocabulary,
    sources: Sequence[Source],
    settings: EncoderSettings,
) -> Encoder:
    """Train an encoder, and return it quantized. This seeds Keras for the whole process.

    Args:
        pretrained: The encoder to start from.
        vocabulary: From `make_vocabulary`.
        sources: The training data.
        settings: How to train.
    """
    import keras

    from sayable.models.spans.encoder.network import Network, initial_weights

    keras.utils.set_random_seed(settings.seed)
    weights = initial_weights(pretrained.weights(), vocabulary, settings.layers, settings.seed)
    network = Network(weights, pretrained.heads, _CHOICES, settings.dropout)
    warmup = settings.steps // 20
    schedule = keras.optimizers.schedules.CosineDecay(
        0.0, settings.steps - warmup, warmup_target=settings.learning_rate, warmup_steps=warmup
    )
    optimizer = keras.optimizers.AdamW(
        schedule, weight_decay=0.01, beta_2=0.98, global_clipnorm=1.0
    )
    network.compile(
        optimizer, lambda weight, losses: keras.ops.sum(weight * losses)[None] / _CHOICES
    )

    random, rates = Random(settings.seed), [source.first_rate for source in sources]
    unknown, recent = weights["pieces"][vocabulary.pieces.index("[UNK]")], []
    batches = _pack(_items(sources, rates, vocabulary, random))
    for step, rows in zip(range(1, settings.steps + 1), batches, strict=False):
        batch, choice_weights = to_batch(rows, weights["pieces"])
        is_dropped = np.array([random.random() < settings.word_dropout for _ in batch["pieces"]])
        batch["pieces"][is_dropped & ~batch["means"].any(axis=0)] = unknown
        network.train_on_batch(batch, choice_weights)
        losses = network.latest_losses.numpy()
        by_source: defaultdict[int, float] = defaultdict(float)
        indices = [item.source for row in rows for item in row for _ in item.choices]
        for index, loss in zip(indices, (losses * choice_weights).tolist(), strict=False):
            by_source[index] += loss
        for index, loss in by_source.items():
            rates[index] = max(loss / settings.hard_loss, sources[index].least_rate)
        recent.append(losses[: len(indices)].mean())
        if step % 200 == 0:
            log.info("Step %d of %d: loss %.4f", step, settings.steps, np.mean(recent[-200:]))
    return Encoder(export(weights | network.arrays(), pretrained.heads), vocabulary)


def _items(
    sources: Sequence[Source], rates: Sequence[float], vocabulary: Vocabulary, random: Random
) -> Iterator[_Item]:
    """Yield windows without end, pass after pass. The caller updates `rates` meanwhile."""
    while True:
        chosen = [index for index, rate in enumerate(rates) if random.random() < rate]
        log.info("A pass over %d of %d sentences", len(chosen), len(sources))
        for index in random.sample(chosen, len(chosen)):
            yield from to_items(index, sources[index].draw(random), vocabulary)


def to_items(source: int, labelled: LabelledLattice, vocabulary: Vocabulary) -> Iterator[_Item]:
    """Yield the windows of a sentence, given the index of its source."""
    lattice, choices, weight = labelled
    for window in vocabulary.windows(lattice.sentence, [c.candidates for c in choices]):
        own = [choices[at] for at in window.groups]
        candidates = [candidate for choice in own for candidate in choice.candidates]
        yield _Item(source, vocabulary.encode(lattice.sentence, window, candidates), own, weight)


def _pack(items: Iterable[_Item]) -> Iterator[list[list[_Item]]]:
    """Pack windows into the rows of batches, first fit. A few wait for a later batch."""
    limits = np.array([_SPANS, _CANDIDATES, _PATHS, _CHOICES])
    waiting: list[tuple[_Item, Any]] = []
    for item in items:
        paths = sum(len(choice.paths) for choice in item.choices)
        sizes = np.array([len(item.inputs.spans), len(item.inputs.names), paths, len(item.choices)])
        if (sizes <= limits).all():
            waiting.append((item, sizes))
        if len(waiting) < _CHOICES:
            continue
        rows: list[list[_Item]] = [[] for _ in range(_ROWS)]
        free, room, left = [MOST_PIECES] * _ROWS, limits, []
        for queued, sizes in waiting:
            row = next((r for r in range(_ROWS) if len(queued.inputs.pieces) <= free[r]), None)
            if row is None or (sizes > room).any():
                left.append((queued, sizes))
            else:
                rows[row].append(queued)
                free[row] -= len(queued.inputs.pieces)
                room = room - sizes
        waiting = left
        yield rows


def to_batch(rows: Sequence[Sequence[_Item]], embeddings: Any) -> tuple[dict[str, Any], Any]:
    """Return the network's inputs, and the weight of each choice. Padding has a weight of 0."""
    size = _ROWS * MOST_PIECES
    pieces, positions, windows = np.zeros((3, size), np.int32)
    tags = np.zeros((size, TAGS), np.int32)
    steps = np.zeros((_PATHS, _CANDIDATES), np.float32)
    paths, right = np.zeros((2, _CHOICES, _PATHS), bool)
    spans: list[tuple[int, int]] = []
    span_of: list[int] = []
    names: list[Sequence[int]] = []
    words: list[Sequence[int]] = []
    weights: list[float] = []
    path = 0
    for number, row in enumerate(rows):
        start = number * MOST_PIECES
        for _, inputs, choices, weight in row:
            here = slice(start, start + len(inputs.pieces))
            pieces[here], tags[here], windows[here] = inputs.pieces, inputs.tags, start + 1
            positions[here] = range(len(inputs.pieces))
            first = len(names)
            for choice in choices:
                for taken, is_right in zip(choice.paths, choice.right, strict=True):
                    steps[path, [first + candidate for candidate in taken]] = 1
                    paths[len(weights), path], right[len(weights), path] = True, is_right
                    path += 1
                first += len(choice.candidates)
                weights.append(weight)
            span_of += [len(spans) + span for span in inputs.span_of]
            spans += [(start + a, start + b) for a, b in inputs.spans]
            names += inputs.names
            words += inputs.words
            start = here.stop
    edges, means = pool_spans(spans, size)
    batch = {
        "pieces": embeddings[pieces],
        "positions": positions,
        "tags": tags,
        "windows": windows.reshape(_ROWS, MOST_PIECES),
        "edges": _padded(edges, _SPANS, np.int32),
        "means": _padded(means, _SPANS, np.float32),
        "span_of": _padded(span_of, _CANDIDATES, np.int32),
        "names": _padded(names, _CANDIDATES, np.int32),
        "words": _padded(embeddings[words].sum(axis=1), _CANDIDATES, np.float32),
        "steps": steps,
        "paths": paths,
        "right": right,
    }
    return batch, _padded(weights, _CHOICES, np.float32)


def _padded(rows: Any, length: int, dtype: type) -> Any:
    array: Any = np.asarray(rows, dtype)
    return np.pad(array, [(0, length - len(array))] + [(0, 0)] * (array.ndim - 1))
