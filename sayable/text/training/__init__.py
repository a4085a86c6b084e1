"""Trains the ranker for running text, on three sources: real sentences, our own, and Wikipedia."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sayable.models.spans.decoding import MOST_PATHS, Group, score
from sayable.models.spans.features import FeatureExtractor
from sayable.models.spans.fitting import FitSettings, TrainingGroup, fit_weights
from sayable.models.spans.forms import Features
from sayable.models.spans.ranker import SpanRanker
from sayable.text.training.alignment import MISSED, allows
from sayable.text.training.examples import Example

_DEFAULTS = FitSettings()
_PRIOR = 10  # The coverage of a rule leans on that of all rules, as if on so many more spans.


def train(
    examples: Sequence[Example],
    word_classes: Mapping[str, str],
    settings: FitSettings = _DEFAULTS,
) -> SpanRanker:
    """Fit a ranker.

    Args:
        examples: Labelled sentences, from the functions in `examples`.
        word_classes: For each word in small letters, its cues and clusters.
        settings: How to fit the weights.
    """
    features = FeatureExtractor[Features](word_classes, tuple)
    weights = fit_weights([group for e in examples for group in _groups(e, features)], settings)
    rules = {
        candidate.rule.name for example in examples for candidate in example.lattice.candidates
    }
    ranker = SpanRanker(weights, word_classes, dict.fromkeys(rules, 1.0))
    return SpanRanker(weights, word_classes, _coverage(ranker, rules, examples))


def _groups(example: Example, extractor: FeatureExtractor[Features]) -> Iterator[TrainingGroup]:
    """Yield the sentence's choices, but for those that its labels do not settle."""
    lattice, steps, weight, _ = example
    shared = extractor.of_sentence(lattice.sentence)
    for candidates in lattice.groups():
        group = Group(lattice, candidates, [0.0] * len(candidates))
        paths = [path for path, _ in group.paths(group.first, group.last)]
        taken = ([candidates[index] for index in path] for path in paths)
        right = [allows(steps, lattice, group.first, group.last, path) for path in taken]
        if any(right) and not all(right) and len(paths) < MOST_PATHS:
            features = {
                (c.first, c.last): extractor.of_span(
                    lattice.sentence, c.first, c.last, lattice.typed(c)
                )
                + shared
                for c in candidates
            }
            names = [(c.rule.name, *c.rule.shares) for c in candidates]
            yield TrainingGroup(names, [features[c[:2]] for c in candidates], paths, right, weight)


def _coverage(
    ranker: SpanRanker, rules: Iterable[str], examples: Sequence[Example]
) -> dict[str, float]:
    """Return how often, where each rule is chosen in real text, some candidate was right."""
    chosen: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    for lattice, steps, *_ in (example for example in examples if example.is_real):
        missed = [step for step in steps if step.rule == MISSED]
        for group in score(ranker, lattice, lattice.groups()):
            for candidate in map(group.candidates.__getitem__, group.decide()):
                start = lattice.starts[candidate.first]
                chosen[candidate.rule.name] += 1
                covered[candidate.rule.name] += not any(s.start <= start < s.end for s in missed)
    prior = (covered.total() + 99) / (chosen.total() + 100)
    return {
        r: round((covered[r] + _PRIOR * prior) / (chosen[r] + _PRIOR), 4) for r in sorted(rules)
    }
