"""Describes each change for the caller: its offsets, its alternatives, and why it was chosen."""

from collections import defaultdict
from dataclasses import dataclass, replace

from sayable.models.grammars.common.scanner import Lattice
from sayable.models.spans.decoding import Group
from sayable.text.overrides import REASONS
from sayable.text.reader import Decision, Reader, ReadSentence
from sayable.text.rendering import Renderer

MARKUP = "MARKUP"

_NEAREST = 4  # How many tokens on each side are tried as the reason for a reading.
_ANY_WORD = "\ufffd"  # Masks a neighbour, to measure its effect.
_NOTABLE = 0.05  # Masking a token must lower the probability by this much to be the reason.


@dataclass(frozen=True)
class Alternative:
    """One way to say a span.

    Args:
        spoken: Its words.
        kind: Its class, such as "MONEY".
        confidence: The probability that it is right.
    """

    spoken: str
    kind: str
    confidence: float


@dataclass(frozen=True)
class Span:
    """A change to the text.

    Args:
        start: Where it starts in the input.
        end: Where it ends there.
        written: `text[start:end]`.
        spoken: Its replacement. It starts or ends with a space if it would touch another word.
        spoken_start: Where that starts in the output.
        alternatives: The ways to say it, the chosen one first.
        reason: Why the chosen one won. Only `Normalizer.explain` gives it.
        weighed: Whether a model scored the reading. If not, it was the only candidate, and its
            confidence is how often its rule was right in training.
    """

    start: int
    end: int
    written: str
    spoken: str
    spoken_start: int
    alternatives: tuple[Alternative, ...]
    reason: str = ""
    weighed: bool = False

    @property
    def kind(self) -> str:
        """The chosen reading's class."""
        return self.alternatives[0].kind

    @property
    def confidence(self) -> float:
        """The probability that the chosen reading is right."""
        return self.alternatives[0].confidence


def describe(
    span: Span,
    decision: Decision | None,
    read: ReadSentence | None,
    reader: Reader,
    renderer: Renderer,
    explain: bool,
) -> Span:
    """Fill in a span's alternatives and, with `explain`, its reason. Markup has no decision."""
    if decision is None or read is None:
        only = Alternative(span.spoken, MARKUP, 1.0)
        return replace(span, alternatives=(only,), reason="It is markup." * explain)
    (_, _, rule, value), group = decision
    coverage = reader.ranker.coverage.get(rule.name, 1.0 if rule in REASONS else 0.5)
    readings = _readings(decision, group, read.lattice, renderer) if group else {}
    words = renderer.say([value])
    first = Alternative(words, rule.kind, coverage * readings.pop(words, ("", 1.0))[1])
    others = [
        Alternative(said, kind, coverage * probability)
        for said, (kind, probability) in readings.items()
    ]
    others.sort(key=lambda alternative: -alternative.confidence)
    reason = _reason(decision, read.lattice, reader) if explain else ""
    return replace(span, alternatives=(first, *others), reason=reason, weighed=group is not None)


def _readings(
    decision: Decision, group: Group, lattice: Lattice, renderer: Renderer
) -> dict[str, tuple[str, float]]:
    """Return each way to say the decision's tokens, with its class and its probability."""
    first, last, *_ = decision.candidate
    kinds: dict[str, str] = {}
    totals: defaultdict[str, float] = defaultdict(float)
    for path, score in group.paths(first, last):
        taken = [group.candidates[index] for index in path]
        words = renderer.say(lattice.values(taken, first, last))
        kinds.setdefault(words, taken[0].rule.kind if taken else "PLAIN")
        totals[words] += group.probability(first, last, score)
    return {words: (kinds[words], probability) for words, probability in totals.items()}


def _reason(decision: Decision, lattice: Lattice, reader: Reader) -> str:
    """Explain why a reading won. If the model chose it, mask each neighbour and score again."""
    candidate, group = decision
    if candidate.rule in REASONS:
        return REASONS[candidate.rule]
    if group is None:
        return "It is the only reading, so no model weighed it."
    index, tokens = group.candidates.index(candidate), lattice.sentence.tokens

    def probability(hidden: int) -> float:
        masked = [_ANY_WORD if at == hidden else token for at, token in enumerate(tokens)]
        trial = lattice._replace(sentence=lattice.sentence._replace(tokens=masked))
        [scored] = reader.score(trial, [group.candidates])
        return scored.probability(candidate.first, candidate.last, scored.scores[index])

    near = range(max(candidate.first - _NEAREST, 0), min(candidate.last + _NEAREST, len(tokens)))
    outside = [at for at in near if not candidate.first <= at < candidate.last]
    lowest, at = min(((probability(at), at) for at in outside), default=(1.0, 0))
    if lowest < probability(-1) - _NOTABLE:
        return f'The model chose it, most of all for "{tokens[at]}": without that, {lowest:.0%}.'
    return "The model chose it, and would have with any one neighbour hidden."
