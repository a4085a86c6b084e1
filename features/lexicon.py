"""A model's word tables: word frequencies, pronunciations, spellings, clusters and cues.

The word frequencies come from the wordfreq package, whose author asks that they not be exported to
other formats. A model therefore stores only the checksum of wordfreq's English list, and reads the
list from the installed package.
"""

import hashlib
import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Self

from sayable.errors import SayableError

TABLES = Path(__file__).with_name("tables")
ORDERS = (2, 3, 4)  # The lengths of the letter n-grams that are counted.
WORDFREQ_CHECKSUM = "wordfreq.sha256"

# Models of format 2 hold a copy of wordfreq's list, with this name and SHA-256.
_EXPORT = "frequencies.tsv.xz"
_EXPORT_CHECKSUM = "0794729432ec76bbc8efc6d70078f63810515141c0b74a7b7cebf6e3218dc7d1"


class Lexicon:
    """Word tables, each parsed when it is first needed.

    Args:
        files: The content of each table's file, by file name.
    """

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files
        self._tables: dict[str, dict[str, int]] = {}

    @classmethod
    def of(cls, paths: Iterable[Path]) -> Self:
        """Read the tables in the given files."""
        return cls({path.name: path.read_bytes() for path in paths})

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Read a folder of tables, by default the package's own."""
        folder = folder or TABLES
        return cls.of(sorted([*folder.glob("*.tsv*"), *folder.glob(WORDFREQ_CHECKSUM)]))

    def save(self, folder: Path) -> None:
        """Write the tables into a folder. A copy of wordfreq's list is replaced by its checksum."""
        for name, content in self._files.items():
            if name == _EXPORT and hashlib.sha256(content).hexdigest() == _EXPORT_CHECKSUM:
                name, content = WORDFREQ_CHECKSUM, (TABLES / WORDFREQ_CHECKSUM).read_bytes()
            (folder / name).write_bytes(content)

    def digest(self) -> str:
        """Return a hash of the tables."""
        return hashlib.sha256(b"".join(self._files.values())).hexdigest()

    def with_table(self, name: str, table: dict[str, int]) -> Self:
        """Return a copy with one more table.

        Args:
            name: The new table's name.
            table: A value for each word. Words must not contain white space.
        """
        extended = type(self)(self._files | {f"{name}.tsv": format_table(table)})
        extended._tables = self._tables | {name: table}
        return extended

    def __contains__(self, name: str) -> bool:
        return f"{name}.tsv" in self._files or f"{name}.tsv.xz" in self._files

    def __getitem__(self, name: str) -> dict[str, int]:
        """Return the named table, which maps words to integers."""
        if name not in self._tables:
            lines = self._lines(name)
            self._tables[name] = {word: n for v, words in lines for n in [int(v)] for word in words}
        return self._tables[name]

    def zipf(self, word: str) -> float:
        """Return the word's Zipf frequency (log10 of its uses per billion words), or 0."""
        return 9 - self["frequencies"].get(word.lower(), 900) / 100

    @cached_property
    def cues(self) -> dict[str, int]:
        """For each word of the cue table, the first line that has it, counting from 1."""
        lines = reversed(list(enumerate(self._lines("cues"), 1)))
        return {word: number for number, (_, words) in lines for word in words}

    @cached_property
    def ngrams(self) -> dict[bytes, float]:
        """The log count of every letter n-gram in the dictionary. A space marks a word boundary."""
        import numpy as np  # The light install reads these tables without NumPy.

        text = f" {'  '.join(self['pronunciations'])} ".encode()
        logs: dict[bytes, float] = {}
        for order in ORDERS:
            grams = np.ndarray(len(text) - 3, "<u4", text, strides=(1,)) & (256**order - 1)
            found, counts = np.unique(grams, return_counts=True)
            logs.update(zip(found.view("S4").tolist(), np.log1p(counts).tolist(), strict=True))
        return logs

    def _lines(self, name: str) -> Iterable[tuple[str | int, list[str]]]:
        if name == "frequencies" and name not in self:
            return enumerate(_read_wordfreq(self._files[WORDFREQ_CHECKSUM].decode().strip()))
        content = self._files.get(f"{name}.tsv") or lzma.decompress(self._files[f"{name}.tsv.xz"])
        return _parse_table(content)


def format_table(table: dict[str, int], heading: str = "value") -> bytes:
    r"""Return a table's file content: one line for each value, with the words that have it.

    >>> format_table({"b": 1, "a": 1, "c": 0})
    b'value\twords\n0\tc\n1\ta b\n'
    """
    groups = defaultdict(list)
    for word, value in sorted(table.items()):
        groups[value].append(word)
    lines = [f"{value}\t{' '.join(groups[value])}\n" for value in sorted(groups)]
    return "".join([f"{heading}\twords\n", *lines]).encode()


def _parse_table(content: bytes) -> Iterator[tuple[str, list[str]]]:
    for line in content.decode().strip().split("\n")[1:]:
        value, _, words = line.partition("\t")
        yield value, words.split()


def _read_wordfreq(checksum: str) -> list[list[str]]:
    """Return wordfreq's English words in bins. Bin `n` has a frequency of 10 ** (-n / 100)."""
    import wordfreq

    path = wordfreq.available_languages("large")["en"]
    if hashlib.sha256(Path(path).read_bytes()).hexdigest() != checksum:
        raise SayableError(
            "The installed wordfreq has a different English word list from the one that the model "
            "needs. Install the right version: pip install wordfreq==3.1.1"
        )
    return wordfreq.read_cBpack(path)
