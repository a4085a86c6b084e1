"""What a caller can learn of each reading: where it came from, its rivals, and why it won."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from sayable.text.reader import LEXICON, Decision, Reader, Reading

_STEPS = (-1, 1, -2, 2)
_ANY_WORD = "thing"  # Takes a neighbour's place, to show what the neighbour was worth.
_NOTABLE = 0.05


@dataclass(frozen=True)
class Alternative:
    """One way to say a token, its class, and the model's probability for it."""

    spoken: str
    kind: str
    confidence: float


@dataclass(frozen=True)
class Span:
    """`text[start:end]` is `written`, and became `spoken` at `spoken_start` in the result."""

    start: int
    end: int
    written: str
    spoken: str  # With a space at either end, where it would otherwise run into a word.
    spoken_start: int
    alternatives: tuple[Alternative, ...]  # The chosen one first.
    reason: str = ""  # Only `Normalizer.explain` gives it.

    @property
    def kind(self) -> str:
        return self.alternatives[0].kind

    @property
    def confidence(self) -> float:
        return self.alternatives[0].confidence


def alternatives(decision: Decision, typed: str) -> tuple[Alternative, ...]:
    """Rank a token's options. A reading that was never in doubt has a confidence of 1."""
    found = [
        Alternative(typed if option.spoken is None else option.spoken, option.kind, share)
        for option, share in zip(decision.choice.options, _shares(decision), strict=True)
    ]
    return tuple(sorted(found, key=lambda alternative: -alternative.confidence))


def reason(reader: Reader, reading: Reading, decision: Decision) -> str:
    """Say why a reading won. For the model's choice, hide each neighbour in turn and ask again."""
    choice, best = decision.choice, decision.best()
    if best.kind == LEXICON:
        return "It is in your lexicon."
    if len(choice.options) == 1:
        return "It is the only reading in this style."
    if not choice.proposal:
        return "Training nearly always read tokens like it this way."

    neighbours = [
        at for step in _STEPS if 0 <= (at := decision.token + step) < len(reading.written)
    ]
    trials = [_without(reading, decision, at) for at in neighbours]
    reader.judge(trials)
    winner = choice.options.index(best)
    shares = [_shares(trial.decisions[0])[winner] for trial in trials]
    if shares and min(shares) < _shares(decision)[winner] - _NOTABLE:
        neighbour = reading.parts[2 * neighbours[shares.index(min(shares))] + 1]
        return (
            f'The model chose it, most of all for "{neighbour}": without that, {min(shares):.0%}.'
        )
    return "The model chose it, and would have with any one neighbour hidden."


def _without(reading: Reading, decision: Decision, hidden: int) -> Reading:
    written = [*reading.written[:hidden], _ANY_WORD, *reading.written[hidden + 1 :]]
    trial = Decision(decision.token, decision.choice)
    return Reading(reading.passage, reading.parts, written, [trial])


def _shares(decision: Decision) -> Sequence[float]:
    total = sum(decision.scores) or 1.0
    scores = zip_longest(decision.choice.options, decision.scores, fillvalue=0.0)
    return [score / total for _, score in scores]
