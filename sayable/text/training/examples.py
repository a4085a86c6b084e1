"""The labelled sentences that the ranker learns from."""

import gzip
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sayable.delimited import line_error, read_text
from sayable.errors import SayableError
from sayable.models.grammars.common.scanner import Lattice, Scanner
from sayable.models.spans.choices import LabelledLattice
from sayable.text import typography
from sayable.text.training.alignment import (
    AS_TYPED,
    UNKNOWN,
    Label,
    Step,
    align,
    find_choices,
    parse,
)

if TYPE_CHECKING:
    import pandas as pd

MOST_CORPUS_SENTENCES = 50_000  # More would drown the other sources.
OWN_SENTENCES = Path(__file__).with_name("sentences")
REAL_LABELS = Path(__file__).with_name("real_labels.tsv.gz")

_CORPUS_WEIGHT = 0.2  # Its labels are a machine's, and it is many times larger than the rest.
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?)\]]|'s$")
_TWO_NUMBERS = re.compile(
    r"(?<![-0-9])(?:(?P<year>(?:1[0-9]|20)[0-9]{2})|[0-9]+) ?(?P<mark>[-–:]) ?[0-9]+(?![-0-9])"
)
_JOINS_NUMBERS = frozenset("-–:/")


class Example(NamedTuple):
    """A sentence, and the steps that its right readings take."""

    lattice: Lattice
    steps: Sequence[Step]
    weight: float = 1.0

    def labelled(self) -> LabelledLattice:
        """Return the example as the ranker's stages learn from it."""
        return LabelledLattice(self.lattice, find_choices(self.lattice, self.steps), self.weight)


def from_labelled(line: str, locale: str = "en-US") -> Example:
    """Make an example of a line such as "It is {5 km→five kilometers} away."."""
    return _from_labels(*parse(line), locale)


def _from_labels(text: str, labels: Sequence[Label], locale: str = "en-US") -> Example:
    lattice = scan(text, locale)
    return Example(lattice, align(lattice, labels))


def read_lines(path: Path) -> dict[int, str]:
    """Return the labelled sentences of a file, by their line numbers."""
    lines = {n: line for n, line in enumerate(read_text(path).splitlines(), 1) if line.strip()}
    if not lines:
        raise SayableError(f"{path} has no sentences. Write one on each line, as in {{5→five}}.")
    for number, line in lines.items():
        if re.search("[{}]", parse(line)[0]) and re.search("→|->|=>", line):
            raise line_error(path, number, "a label is broken. Write it as {5→five}.")
    return lines


def own() -> Iterator[Example]:
    """Yield the project's model-written, model-labelled sentences."""
    for path in sorted(OWN_SENTENCES.glob("*.txt")):
        locale = "en-GB" if path.stem == "british" else "en-US"
        yield from (from_labelled(line, locale) for line in read_lines(path).values())


def real(folder: Path) -> list[Example]:
    """Return those sentences of a folder's `.txt.gz` files that the project has labels for."""
    rows = (
        row.split("\t") for row in gzip.decompress(REAL_LABELS.read_bytes()).decode().splitlines()
    )
    labels = {key: cells for key, *cells in rows}
    found = [
        _from_labels(text, [*map(_parse_cell, cells)])
        for path in sorted(folder.glob("*.txt.gz"))
        for text in read_text(path).splitlines()
        if (cells := labels.pop(_hash(text), None)) is not None
    ]
    if not found:
        raise SayableError(
            f"No .txt.gz file in {folder} has a sentence that sayable has labels for."
        )
    return found


def to_row(text: str, labels: Iterable[Label]) -> str:
    """Return a real sentence's row for `REAL_LABELS`: its hash, and its labels' offsets and words.

    >>> to_row(*parse("Add {1/2→half|one half}.")).split("\\t")[1:]
    ['4 7 half|one half']
    """
    cells = (f"{start} {end} {'|'.join(readings)}" for start, end, readings in labels)
    return "\t".join((_hash(text), *cells))


def _parse_cell(cell: str) -> Label:
    start, end, readings = cell.split(" ", 2)
    return Label(int(start), int(end), readings.split("|"))


def from_frames(frames: Iterable["pd.DataFrame"], without: "pd.DataFrame") -> Iterator[Example]:
    """Make examples of labelled tokens. Copies of the sentences in `without` are left out."""
    held = set(_sentences(without))
    distinct = dict.fromkeys(tokens for frame in frames for tokens in _sentences(frame))
    return from_corpus(islice((t for t in distinct if t not in held), MOST_CORPUS_SENTENCES))


def _sentences(frame: "pd.DataFrame") -> Iterator[tuple[tuple[str, str], ...]]:
    rows = zip(frame["sentence_id"], frame["before"], frame["after"], strict=True)
    return (tuple(row[1:] for row in sentence) for _, sentence in groupby(rows, itemgetter(0)))


def from_corpus(sentences: Iterable[Sequence[tuple[str, str]]]) -> Iterator[Example]:
    """Make examples of the competition's sentences, each given as pairs of written and spoken."""
    for tokens in sentences:
        text, labels = "", []
        for at, (written, spoken) in enumerate(tokens):
            text += _gap([token for token, _ in tokens], at) + written.strip()
            if spoken != written or written.isupper():
                readings = [spoken] if spoken != written else [AS_TYPED]
                labels.append(Label(len(text) - len(written.strip()), len(text), readings))
        if labels and (lattice := scan(text)).candidates:
            steps = [*align(lattice, labels), *_quirks(lattice, labels)]
            yield Example(lattice, steps, _CORPUS_WEIGHT)


def _quirks(lattice: Lattice, labels: Sequence[Label]) -> Iterator[Step]:
    """Yield more steps to allow, where the corpus's labels are no guide to what people say."""
    said = {start: readings[0] for start, _, readings in labels}
    for pair in _TWO_NUMBERS.finditer(lattice.text):
        is_years = pair["year"] and "thousand" in said.get(pair.start(), "")
        if is_years or pair.start("mark") not in said:  # It drops a range's "to" at random.
            yield Step(pair.start() if pair["year"] else pair.start("mark"), pair.end(), UNKNOWN)
    for candidate in lattice.candidates:
        if "modifier" in candidate.rule.shares:  # It says "a five dollars bill".
            yield Step(*lattice.span(candidate), candidate.rule.name)


def _gap(tokens: Sequence[str], at: int) -> str:
    """Guess the space before a token, which the corpus does not keep."""
    if at == 0 or tokens[at - 1] in "([#" or (tokens[at - 1].endswith("-") and tokens[at - 1][1:]):
        return ""
    for mark in (at - 1, at):
        around = [token[:1].isdigit() for token in tokens[max(mark - 1, 0) : mark + 2]]
        if tokens[mark] in _JOINS_NUMBERS and around == [True, False, True]:
            return ""
    return "" if _NO_SPACE_BEFORE.fullmatch(tokens[at]) else " "


def scan(text: str, locale: str = "en-US") -> Lattice:
    """Find a sentence's candidates."""
    return _scanner(locale).scan(typography.plain(text))


@cache
def _scanner(locale: str) -> Scanner:
    return Scanner(locale)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
