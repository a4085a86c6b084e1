"""Adapts a trained ranker to a user's sentences, in seconds and with NumPy alone.

The encoder stays as it is, and the CRF gets a correction. The correction has only weights that
the user's sentences use. The project's own sentences are rehearsed beside them, so that it
changes little else.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from sayable.models.spans.crf.fitting import CrfSettings, FeatureIndex, Row, drop_features, fit
from sayable.models.spans.crf.weights import Weights
from sayable.models.spans.decoding import Group
from sayable.models.spans.ranker import SpanRanker
from sayable.text.training.augmentation import vary
from sayable.text.training.examples import Example, own

_SETTINGS = CrfSettings(
    l2=0.3, sentence_l2=1.0, frequency_l2=0.1, min_count=1, dropout=0, epochs=25, learning_rate=0.5
)
_VARIANTS = 12  # Of each sentence, with other values.
_MOST_VARIANTS = 6000  # In all.
_DROPOUT = 0.6
_WEIGHT = 30.0  # Of a sentence with its variants, against one rehearsed sentence.


def adapt(
    ranker: SpanRanker, sentences: Sequence[Example], background: Iterable[Example] = ()
) -> SpanRanker:
    """Return a ranker that has also learned some sentences.

    Args:
        ranker: The ranker to start from. It is not changed.
        sentences: What to learn.
        background: More labelled text, such as a corpus. It is rehearsed with the project's own.
    """
    random, index = Random(0), FeatureIndex(ranker.word_classes)
    count = min(_VARIANTS, _MOST_VARIANTS // max(len(sentences), 1))
    wanted = [
        variant._replace(weight=_WEIGHT / (count + 1))
        for example in sentences
        for variant in (example, *(vary(example, random) for _ in range(count)))
    ]
    new = {c.rule.name: 0.9 for example in wanted for c in example.lattice.candidates}
    ranker = replace(ranker, coverage=new | dict(ranker.coverage))
    rows = [row for example in wanted for row in _rows(ranker, index, example, both_stages=True)]
    if not rows:
        return ranker
    # With features dropped, each cue must suffice nearly alone, and so works in new sentences.
    rows += [drop_features(row, _DROPOUT, random) for row in rows for _ in range(2)]
    rehearsed = [row for example in (*own(), *background) for row in _rows(ranker, index, example)]
    weights = Counter(dict(ranker.weights.items()))
    weights.update(fit([*rows, *rehearsed], index, _SETTINGS, only=rows))
    return replace(ranker, weights=Weights.of(weights))


def _rows(
    ranker: SpanRanker, index: FeatureIndex, example: Example, both_stages: bool = False
) -> Iterator[Row]:
    """Yield rows whose offsets are the CRF's scores, and with `both_stages` the combined ones."""
    labelled = example.labelled()
    rows = list(index.rows(labelled))
    groups: list[Group] = ranker.score_with_crf(
        example.lattice, [r.choice.candidates for r in rows]
    )
    yield from (row._replace(offsets=g.scores) for row, g in zip(rows, groups, strict=True))
    if both_stages and ranker.encoder:
        # The correction is part of the CRF's score, so it is scaled by the CRF's factor.
        for row, group in zip(rows, ranker.rescore(groups), strict=True):
            yield row._replace(offsets=[s / ranker.cascade.crf_weight for s in group.scores])
