"""Build the compressed word tables of features/tables: word_tables.py CMUDICT SPACY SCOWL OUT.

CMUDICT is cmudict-en-us.dict of pocketsphinx 5.1, SPACY the data folder of spacy-lookups-data 1.0.5
and SCOWL the folder of lists in Debian's scowl 2020.12.07.
"""

import gzip
import json
import lzma
import re
from pathlib import Path
from string import ascii_lowercase

import typer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from sayable.features.lexicon import format_table

SHORT = re.compile("[A-Za-z]{1,7}")  # A longer word is seldom spelled out.
CLUSTERED_WORDS = 50_000
LETTER_NAMES = (
    "EY,B IY,S IY,D IY,IY,EH F,JH IY,EY CH,AY,JH EY,K EY,EH L,EH M,EH N,OW,P IY,K Y UW,AA R,EH S,"
    "T IY,Y UW,V IY,D AH B AH L Y UW,EH K S,W AY,Z IY"
)


def pronunciations(cmudict: Path) -> dict[str, int]:
    names = dict(zip(ascii_lowercase, LETTER_NAMES.split(","), strict=True))
    entries = re.findall(r"^([a-z']+) (.+)$", cmudict.read_text("utf-8"), re.MULTILINE)
    return {w: -1 if " ".join(names.get(c, c) for c in w) == said else 1 for w, said in entries}


def spellings(scowl: Path) -> dict[str, int]:
    lists = [p for kind in ("english", "american", "british") for p in scowl.glob(f"{kind}-*")]
    return {
        word: int(path.suffix[1:])
        for path in sorted(lists, key=lambda path: path.suffix, reverse=True)
        for word in path.read_text("utf-8", "replace").split()
        if SHORT.fullmatch(word)
    }


def acronyms(log_probabilities: dict[str, float], dictionary: dict[str, int]) -> dict[str, int]:
    """Fit n-gram weights that distinguish mostly uppercase strings from dictionary words."""
    capitals = [
        word.lower()
        for word, own in log_probabilities.items()
        if re.fullmatch("[A-Z]{3,6}", word)
        and all(own > log_probabilities.get(other, -21) for other in (word.lower(), word.title()))
    ]
    words = [word for word in dictionary if re.fullmatch("[a-z]{3,6}", word)]
    grams = CountVectorizer(analyzer="char", ngram_range=(1, 3))
    counts = grams.fit_transform(f"^{word}$" for word in capitals + words)
    model = LogisticRegression(C=0.3, max_iter=1000)
    model.fit(counts, [1] * len(capitals) + [0] * len(words))
    weights = zip(grams.get_feature_names_out(), model.coef_[0], strict=True)
    return {gram: round(20 * weight) for gram, weight in weights}


def clusters(paths: dict[str, int], log_probabilities: dict[str, float]) -> dict[str, int]:
    """Number the leaves of the Brown tree from left to right. spaCy stores each path backwards."""
    known = [w for w, path in paths.items() if path and w.isascii() and re.fullmatch(r"\S+", w)]
    common = sorted(known, key=lambda word: -log_probabilities.get(word, -21))[:CLUSTERED_WORDS]
    leaves = sorted({paths[word] for word in common}, key=lambda path: f"{path:032b}"[::-1])
    numbers = {path: number for number, path in enumerate(leaves)}
    return {word: numbers[paths[word]] for word in common}


def main(cmudict: Path, spacy: Path, scowl: Path, out: Path) -> None:
    def lookup(name: str) -> dict[str, float]:
        return json.loads(gzip.decompress((spacy / f"en_lexeme_{name}.json.gz").read_bytes()))

    logs, dictionary = lookup("prob"), pronunciations(cmudict)
    cased = {word: round(-4 * log) for word, log in logs.items() if SHORT.fullmatch(word)}
    tables = {
        "pronunciations": ("spelled (-1) or said (1)", dictionary),
        "cased": ("-4 ln share", cased),
        "spellings": ("SCOWL size", spellings(scowl)),
        "acronyms": ("20 × log-odds", acronyms(logs, dictionary)),
        "clusters": ("cluster", clusters(lookup("cluster"), logs)),
    }
    for name, (meaning, table) in tables.items():
        (out / f"{name}.tsv.xz").write_bytes(lzma.compress(format_table(table, meaning), preset=9))


if __name__ == "__main__":
    typer.run(main)
