"""Runs the examples that each pattern lists, and checks its speed hints on generated texts.

examples.tsv records one example of every pattern, so that deleting a pattern together with its
examples fails a test. After adding a pattern, run this file as a script to update that record.
"""

import random
import re
from pathlib import Path
from re import _parser as sre

import pytest

from sayable.models.grammars import ALL, readings
from sayable.models.grammars.common.grammar import shape
from sayable.models.grammars.common.scanner import Scanner
from sayable.models.verbalizers.kaggle import KaggleVerbalizer
from sayable.models.verbalizers.natural import NaturalVerbalizer

RECORD = Path(__file__).with_name("examples.tsv")
SCANNER = Scanner(labels=True)
NATURAL, KAGGLE = NaturalVerbalizer(), KaggleVerbalizer()
CHARACTERS = [*map(chr, range(32, 127)), *"é°²½€"]
CATEGORIES = {sre.CATEGORY_DIGIT: r"\d", sre.CATEGORY_SPACE: r"\s", sre.CATEGORY_WORD: r"\w"}
CATEGORIES |= {sre.CATEGORY_NOT_SPACE: r"\S", sre.CATEGORY_NOT_WORD: r"\W"}


def each(attribute):
    return [
        pytest.param(pattern, id=f"{kind}-{next(iter(pattern.examples))}")
        for kind, grammar in ALL.items()
        for pattern in getattr(grammar, attribute)
    ]


def listed(pattern):
    for text, expected in pattern.examples.items():
        yield text, {expected} if isinstance(expected, str) else set(expected)


def parses_without_hints(pattern, text):
    """Yield the pattern's (first token, last token, rule, value), trying it at every token."""
    lattice = SCANNER.scan(text)
    for first, start in enumerate(lattice.starts):
        match = (pattern.regex or pattern.compile()).match(text, start)
        if match and match.end() > start and match.end() in lattice.ends:
            for rule, value in pattern.parse(match):
                yield first, lattice.ends.index(match.end()) + 1, rule, value


def is_possible(tree):
    """Tell whether a part of a pattern does not start with (?!), as one for the other mode does."""
    op, argument = tree[0] if tree else (None, None)
    return not (op is sre.FAILURE or (op is sre.ASSERT_NOT and not argument[1]))


def generate(tree, rng):
    """Return a string that probably matches a parsed regular expression."""
    text = ""
    for op, argument in tree:
        if op is sre.LITERAL:
            text += chr(argument)
        elif op is sre.IN and argument[0][0] is not sre.NEGATE:
            text += generate([rng.choice(argument)], rng)
        elif op in (sre.IN, sre.ANY, sre.NOT_LITERAL):
            text += rng.choice(CHARACTERS)
        elif op is sre.RANGE:
            text += chr(rng.randint(*argument))
        elif op is sre.CATEGORY:
            text += rng.choice(re.findall(CATEGORIES[argument], "".join(CHARACTERS)))
        elif op is sre.BRANCH:
            text += generate(rng.choice([*filter(is_possible, argument[1])]), rng)
        elif op in (sre.MAX_REPEAT, sre.MIN_REPEAT, sre.POSSESSIVE_REPEAT):
            least, most, part = argument
            times = rng.randint(least, min(most, least + 3)) if is_possible(part) else 0
            text += "".join(generate(part, rng) for _ in range(times))
        elif op is sre.ATOMIC_GROUP:
            text += generate(argument, rng)
        elif op is sre.SUBPATTERN or (op is sre.ASSERT and rng.random() < 0.5):
            text += generate(argument[-1], rng)
    return text


def generated(pattern):
    """Return the examples, strings drawn from the pattern, and splices of the two."""
    rng, tree = random.Random(0), sre.parse(pattern.source)
    drawn = [generate(tree, rng) for _ in range(120)]
    pairs = ((rng.choice([*pattern.examples]), text) for text in drawn[:60])
    spliced = [a[: rng.randint(0, len(a))] + b[rng.randint(0, len(b)) :] for a, b in pairs]
    return dict.fromkeys([*pattern.examples, *drawn, *spliced])


def record():
    return [
        f"{kind}\t{where}\t{next(iter(pattern.examples))}"
        for kind, grammar in ALL.items()
        for where, patterns in (("text", grammar.patterns), ("token", grammar.token_patterns))
        for pattern in patterns
    ]


@pytest.mark.parametrize("pattern", each("patterns"))
def test_a_pattern_reads_its_examples_in_running_text(pattern):
    say = KAGGLE if pattern.labels_only else NATURAL
    for text, expected in listed(pattern):
        scanned = SCANNER.scan(text).candidates
        own = [found for found in parses_without_hints(pattern, text) if found in scanned]
        assert expected <= {say(value) for *_, value in own}, text


@pytest.mark.parametrize("pattern", each("token_patterns"))
def test_a_pattern_reads_its_examples_as_corpus_tokens(pattern):
    for written, expected in listed(pattern):
        match = re.match(pattern.source, written)
        assert match, written
        own = {(rule.name, KAGGLE(value)) for rule, value in pattern.parse(match)}
        assert expected <= {spoken for _, spoken in own.intersection(readings(written))}, written


@pytest.mark.parametrize("pattern", each("patterns"))
def test_the_hints_hide_no_span(pattern):
    for text in generated(pattern):
        tried = {first for first, other, _ in SCANNER.matches(text) if other is pattern}
        reach = 0
        for first, last, *_ in parses_without_hints(pattern, text):
            # A search goes on after the end of a match, and so passes over the matches inside it.
            assert first in tried or (pattern.near and first < reach), text
            reach = max(reach, last)


@pytest.mark.parametrize("pattern", each("token_patterns"))
def test_the_shapes_hide_no_token(pattern):
    for written in generated(pattern):
        if (match := re.match(pattern.source, written)) and any(pattern.parse(match)):
            assert shape(written) in pattern.shapes, written


def test_every_pattern_has_examples_and_a_docstring():
    for kind, grammar in ALL.items():
        for pattern in (*grammar.patterns, *grammar.token_patterns):
            assert pattern.examples, f"{kind}: {pattern.source}"
            assert pattern.parse.__doc__, f"{kind}: {pattern.source}"


def test_the_record_has_every_pattern_and_no_other():
    assert RECORD.read_text(encoding="utf-8").splitlines() == record(), (
        f"If you meant to add or delete a pattern, run: python {Path(__file__)}"
    )


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in record()), encoding="utf-8")
