"""Trains both stages of the span ranker, on real text, templates, own sentences and Wikipedia."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from sayable.models.spans.choices import LabelledLattice
from sayable.models.spans.crf import word_classes
from sayable.models.spans.crf.fitting import CrfSettings, FeatureIndex, fit
from sayable.models.spans.crf.weights import Weights
from sayable.models.spans.encoder.pretrained import Pretrained
from sayable.models.spans.encoder.training import (
    EncoderSettings,
    Source,
    fine_tune,
    make_vocabulary,
)
from sayable.models.spans.ranker import SpanRanker
from sayable.progress import stage
from sayable.text.training.alignment import MISSED
from sayable.text.training.augmentation import vary
from sayable.text.training.examples import Example, from_labelled, own
from sayable.text.training.filling import Template, own_templates

_FILLINGS = 4  # Of each template, for the CRF.
_EASY = 0.997  # The CRF's probability for a training sentence that teaches the encoder little.
_SMOOTHING = 10  # Pseudo-counts at the overall coverage rate.


@dataclass(frozen=True)
class TrainingData:
    """What a ranker learns from.

    Args:
        templates: Sentence templates, which are filled anew each time.
        written: Labelled sentences that were written for training.
        real: Labelled real sentences. They also give the coverage of each rule.
        corpus: Sentences of the competition's corpus.
    """

    templates: Sequence[Template] = ()
    written: Sequence[Example] = ()
    real: Sequence[Example] = ()
    corpus: Sequence[Example] = ()


def train(
    encoder: str, real: Sequence[Example], corpus: Sequence[Example], steps: int | None = None
) -> SpanRanker:
    """Train a ranker on the project's own sentences and templates, and on the given examples.

    Args:
        encoder: The Hugging Face repository or the folder of a pretrained BERT encoder.
        real: Labelled real sentences.
        corpus: Sentences of the competition's corpus.
        steps: The number of batches to fine-tune on. By default, that of `EncoderSettings`.
    """
    pretrained = Pretrained.fetch(encoder)
    data = TrainingData(own_templates(), [*own()], real, corpus)
    with stage("word clusters"):
        classes = word_classes.build(word_classes.cluster_words(pretrained))
    settings = EncoderSettings(steps=steps or EncoderSettings.steps)
    return add_encoder(train_crf(data, classes, CrfSettings()), data, pretrained, settings)


def train_crf(data: TrainingData, classes: Mapping[str, str], settings: CrfSettings) -> SpanRanker:
    """Return a ranker that has only the first stage.

    Args:
        data: What to learn from.
        classes: For each lowercase word, its cues and clusters.
        settings: How to fit the weights.
    """
    random = Random(0)
    examples = [*data.corpus]
    for example in (*data.written, *data.real):
        examples += [e._replace(weight=0.5) for e in (example, vary(example, random))]
    for template in data.templates:
        examples += [_fill(template, random)._replace(weight=0.4) for _ in range(_FILLINGS)]
    index = FeatureIndex(classes)
    with stage("CRF"):
        rows = [row for example in examples for row in index.rows(example.labelled())]
        weights = Weights.of(fit(rows, index, settings))
    rules = {c.rule.name: 1.0 for example in examples for c in example.lattice.candidates}
    ranker = SpanRanker(weights, classes, rules)
    return replace(ranker, coverage=_coverage(ranker, data.real))


def add_encoder(
    ranker: SpanRanker, data: TrainingData, pretrained: Pretrained, settings: EncoderSettings
) -> SpanRanker:
    """Return a ranker with a second stage.

    Args:
        ranker: From `train_crf`.
        data: What to learn from.
        pretrained: The encoder to fine-tune.
        settings: How to fine-tune it.
    """
    sources = [Source(partial(_draw_filling, t), 1.0, 0.45) for t in data.templates]
    for examples, least_rate in ((data.written, 0.2), (data.real, 0.1), (data.corpus, 0.03)):
        for example in examples:
            lattice, choices, weight = _for_encoder(example)
            # The encoder is asked where the CRF is unsure, so such sentences come first.
            groups = ranker.score_with_crf(lattice, [choice.candidates for choice in choices])
            is_easy = all(group.is_sure(_EASY) for group in groups)
            first_rate = 3 * least_rate if is_easy else 2 * weight
            if choices:
                sources.append(Source(partial(_draw_variant, example), first_rate, least_rate))
    random = Random(settings.seed)
    vocabulary = make_vocabulary(pretrained, [source.draw(random) for source in sources])
    with stage("encoder"):
        return replace(ranker, encoder=fine_tune(pretrained, vocabulary, sources, settings))


def _fill(template: Template, random: Random) -> Example:
    line = template.fill(random)
    return from_labelled(line.removesuffix(".") if random.random() < 0.4 else line)


def _draw_filling(template: Template, random: Random) -> LabelledLattice:
    return _for_encoder(_fill(template, random))


def _draw_variant(example: Example, random: Random) -> LabelledLattice:
    return _for_encoder(vary(example, random) if random.random() < 0.6 else example)


def _for_encoder(example: Example) -> LabelledLattice:
    """Leave out the choice between a word and its letters, which is the CRF's alone."""
    labelled = example.labelled()
    choices = [
        choice
        for choice in labelled.choices
        if any(candidate.rule.kind != "LETTERS" for candidate in choice.candidates)
    ]
    return labelled._replace(choices=choices)


def _coverage(ranker: SpanRanker, real: Sequence[Example]) -> dict[str, float]:
    """Return how often, where each rule is chosen in real text, some candidate was right."""
    chosen: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    for lattice, steps, _ in real:
        missed = [step for step in steps if step.rule == MISSED]
        for group in ranker.score(lattice, lattice.groups()):
            for candidate in map(group.candidates.__getitem__, group.decide()):
                start = lattice.starts[candidate.first]
                chosen[candidate.rule.name] += 1
                covered[candidate.rule.name] += not any(s.start <= start < s.end for s in missed)
    overall = (covered.total() + 99) / (chosen.total() + 100)
    return {
        rule: round((covered[rule] + _SMOOTHING * overall) / (chosen[rule] + _SMOOTHING), 4)
        for rule in sorted(ranker.coverage)
    }
