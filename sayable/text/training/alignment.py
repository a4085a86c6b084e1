"""Finds which of a sentence's candidates say the words of its labels."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse, product
from typing import NamedTuple

from sayable.models.grammars.common.scanner import Lattice
from sayable.models.spans.choices import Choice
from sayable.models.spans.decoding import MOST_PATHS, Group, is_settled
from sayable.models.verbalizers.natural import NaturalVerbalizer
from sayable.models.verbalizers.words import MONTHS, cardinal

AS_TYPED = "="
UNKNOWN = "?"  # As a label or a step: any reading is allowed.
MISSED = "!"  # As a step: no path says the label.

_BRACES = re.compile(r"\{([^{}]+)→([^{}→]*)\}")
_ALTERNATIVES = re.compile(r"(?:\([^()]*\)|[^|()])*(?:\||$)")
_SYNONYMS = {"oh": "zero", "o": "zero", "nought": "zero", "negative": "minus", "sil": ""}
_SYNONYMS |= {"through": "to", "nothing": "nil", "misses": "missus", "&": "and"}
_RANK = r"(?:twenty |thirty )?(?:first|second|third|[a-z]{3,}th)"
_DAY_OF_MONTH = re.compile(rf"(?:the )?({_RANK}) of ({'|'.join(MONTHS).lower()})\b")
_IN_THOUSANDS = {f"{cardinal(n)} hundred": cardinal(100 * n) for n in range(11, 50)}
_HUNDREDS = re.compile("|".join(_IN_THOUSANDS))
_MOST_READINGS = 300


class Label(NamedTuple):
    """A span of a sentence and its accepted readings, the best first."""

    start: int
    end: int
    readings: Sequence[str]


class Step(NamedTuple):
    """A span that a right path may take, and by which rule, or one of the marks above."""

    start: int
    end: int
    rule: str


def parse(labelled: str) -> tuple[str, list[Label]]:
    """Split a line such as "It is {5→five} {km→(kilometers|k m)}." into its text and labels.

    >>> parse("At {9→(nine|nein) sharp|noon}.")
    ('At 9.', [Label(start=3, end=4, readings=['nine sharp', 'nein sharp', 'noon'])])
    """
    text, labels = "", []
    parts = _BRACES.split(labelled)
    for gap, typed, readings in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        text += gap + typed
        labels.append(Label(len(text) - len(typed), len(text), expand(readings)))
    return text + parts[-1], labels


def expand(readings: str) -> list[str]:
    """Return every reading of a label, in which | separates readings and (a|b) is a choice."""
    found = []
    for reading in _ALTERNATIVES.findall(f"{readings}|")[:-1]:
        parts = re.split(r"\(([^()]*)\)", reading.removesuffix("|"))
        choices = [part.split("|") for part in parts]
        found += [" ".join("".join(words).split()) for words in product(*choices)]
    return found[:_MOST_READINGS]


def _exact(text: str) -> str:
    """Keep the words. Ignore case, punctuation and which word is used for zero."""
    words = re.findall(r"[^\W_]+|[&$£€¥%°§=+]", text.lower().replace("'", ""))
    spelled = " ".join(filter(None, map(_SYNONYMS.get, words, words)))
    return re.sub(r"(?<=met|lit)re", "er", spelled) + " " * bool(spelled)


def _loose(text: str) -> str:
    """Also drop spaces, "and" and "the", take "a" for "one" or "per", and put the month first."""
    words = _DAY_OF_MONTH.sub(r"\2 \1", _exact(text))
    words = _HUNDREDS.sub(lambda match: _IN_THOUSANDS[match[0]], words)
    words = re.sub(r"\b(?:an?|per) (?=[a-z]{3})", "one ", words)
    return re.sub(r"\b(?:and|the) | ", "", words).replace("zero", "o")


def says_labels(labelled: str, spoken: str) -> bool:
    """Tell whether a reading is one that a labelled line accepts, in any house style."""
    text, labels = parse(labelled)
    return _loose(spoken) in map(_loose, _readings(text, 0, len(text), labels))


def align(lattice: Lattice, labels: Sequence[Label]) -> list[Step]:
    """Return the steps of the paths that say the labels. Text outside them stays as typed.

    Capitals that have no label may also be spelled out.
    """
    british = lattice.sentence.locale == "en-GB"
    say = NaturalVerbalizer(
        locale="en-GB" if british else "en-US", letters="spaced", day_first=british
    )
    steps: list[Step] = []
    for start, end in _stretches(lattice, labels):
        inside = [label for label in labels if start <= label.start < end]
        candidates = [c for c in lattice.candidates if start <= lattice.starts[c.first] < end]
        said = [(*lattice.span(c), c.rule.name, say(c.value)) for c in candidates]
        required = {at for c in candidates if c.rule.required for at in range(c.first, c.last)}
        said += [
            (a, b, AS_TYPED, lattice.text[a:b])
            for at, (a, b) in enumerate(zip(lattice.starts, lattice.ends, strict=True))
            if start <= a < end and at not in required
        ]
        readings = [*_readings(lattice.text, start, end, inside)]
        may_spell = not inside and not _is_word(lattice, start, end)
        may_spell &= any(c.rule.kind == "LETTERS" for c in candidates)
        forms = (_loose,) if may_spell else (_exact, _loose)
        attempts = product((readings[:1], readings), forms)
        found = (_matching(said, end, {*map(form, wanted)}, form) for wanted, form in attempts)
        if any(UNKNOWN in label.readings for label in inside):
            steps.append(Step(start, end, UNKNOWN))
        else:
            steps += next(filter(None, found), [Step(start, end, MISSED)])
    return sorted(steps)


def _is_word(lattice: Lattice, start: int, end: int) -> bool:
    """In a sentence that is all capitals, capitals with no label are words."""
    return lattice.text.isupper() and end - start > 1


def _stretches(lattice: Lattice, labels: Sequence[Label]) -> list[tuple[int, int]]:
    """Merge labels and candidates that overlap."""
    tokens = [*zip(lattice.starts, lattice.ends, strict=True)]
    spans = [*map(lattice.span, lattice.candidates), *(label[:2] for label in labels)]
    spans += [(a, b) for a, b in tokens if any(a < k.end and k.start < b for k in labels)]
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _readings(text: str, start: int, end: int, labels: Sequence[Label]) -> Iterator[str]:
    choices: list[Sequence[str]] = []
    for label in labels:
        typed = text[label.start : label.end]
        choices += (
            [text[start : label.start]],
            [typed if r == AS_TYPED else r for r in label.readings],
        )
        start = label.end
    combinations = product(*choices, [text[start:end]])
    return (" ".join(parts) for parts, _ in zip(combinations, range(_MOST_READINGS), strict=False))


def _matching(
    said: list[tuple[int, int, str, str]], end: int, wanted: set[str], form: Callable[[str], str]
) -> set[Step]:
    """Return the steps of all paths whose words are one of the wanted readings."""
    starts = sorted({start for start, *_ in said})
    beginnings = {reading[:size] for reading in wanted for size in range(len(reading) + 1)}
    options = {at: [(Step(*s[:3]), form(s[3])) for s in said if s[0] == at] for at in starts}
    known: dict[tuple[int, str], set[Step] | None] = {}

    def finish(at: int, words: str) -> set[Step] | None:
        following = next((start for start in starts if start >= at), None)
        if following is None:
            return set() if words in wanted and at >= end - 1 else None
        if (following, words) not in known:
            found = [
                {step, *rest}
                for step, more in options[following]
                if words + more in beginnings
                and (rest := finish(step.end, words + more)) is not None
            ]
            known[following, words] = set().union(*found) if found else None
        return known[following, words]

    return finish(0, "") or set()


def find_choices(lattice: Lattice, steps: Sequence[Step]) -> list[Choice]:
    """Return the groups in which some paths take only the given steps, and some do not."""
    allowed = set(steps)
    unknown = [step for step in steps if step.rule in (UNKNOWN, MISSED)]

    def allows(start: int, end: int, rule: str) -> bool:
        return (start, end, rule) in allowed or any(u.start <= start < u.end for u in unknown)

    choices = []
    for candidates in filterfalse(is_settled, lattice.groups()):
        group = Group(lattice, candidates, [0.0] * len(candidates))
        paths = [path for path, _ in group.paths(group.first, group.last)]
        is_right = [allows(*lattice.span(c), c.rule.name) for c in candidates]
        must_change = {
            at
            for at in range(group.first, group.last)
            if not allows(lattice.starts[at], lattice.ends[at], AS_TYPED)
        }
        right = [
            all(is_right[index] for index in path)
            and must_change <= {at for index in path for at in range(*candidates[index][:2])}
            for path in paths
        ]
        if any(right) and not all(right) and len(paths) < MOST_PATHS:
            choices.append(Choice(candidates, paths, right))
    return choices
