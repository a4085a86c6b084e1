"""Glossaries of a translated book, and the calibration of translations from sentence pairs.

python benchmarks/oov_book.py measure BOOK WORK
python benchmarks/oov_book.py calibrate BOOK WORK

BOOK has the folders en/ and zh/, with a file chNN-*.md for each section. WORK is a folder for the
indexes. An item that has no verdict in oov_book_verdicts.tsv is printed with its hash, to be
judged and added there.
"""

import argparse
import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean

import pandas as pd
import regex
from lxml import etree
from lxml.builder import E
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from sayable.cli.output import print_table
from sayable.oov import Index, Passage, Translator, make_glossary, read_passages
from sayable.oov.chinese.script import HAN, fold
from sayable.oov.english import headword, singular
from sayable.oov.formats.xml import XML_LANG
from sayable.oov.labels import pair_hash
from sayable.oov.ranking.parallel import find_phrases
from sayable.oov.results import from_pairs
from sayable.oov.retrieval.bitext import tokenize
from sayable.oov.retrieval.search import Style
from sayable.oov.terms import Term

VERDICTS = Path(__file__).with_name("oov_book_verdicts.tsv")
CHOSEN_TERMS = Path(__file__).with_name("oov_book_terms.tsv")
STEPS = (1, 8, 64)  # Every nth sentence pair makes a smaller memory to calibrate on.
WANTED, SAMPLED = "is a term", "is sampled"
HELD_OUT = (6, 9, 11, 15, 16, 17, 19, 20)
TUNING = tuple(number for number in range(22) if number not in HELD_OUT)


def chapter(book: Path, language: str, number: int) -> list[Path]:
    return sorted((book / language).glob(f"ch{number:02}-*.md"))


def align(english: Sequence[Passage], chinese: Sequence[Passage]) -> Iterator[tuple[str, str]]:
    """Pair a section's paragraphs in order, by their lengths and by the code that they share."""

    @cache
    def code(passage: Passage) -> set[str]:
        return {passage.text[a:b] for a, b, style in passage.marks if style is Style.CODE}

    def gain(one: Passage, other: Passage) -> float:
        size = len(other.text) + 2 * len(HAN.findall(other.text))
        shared, either = code(one) & code(other), code(one) | code(other)
        overlap = 2 * len(shared) / len(either) - 1 if either else 0
        return 1 + overlap - 2 * abs(math.log((len(one.text) + 20) / (size + 20)))

    best: dict[tuple[int, int], tuple[float, tuple[tuple[str, str], ...]]] = {}
    for i, one in enumerate(english):
        for j, other in enumerate(chinese):
            score, pairs = best.get((i - 1, j - 1), (0, ()))
            paired = score + gain(one, other), (*pairs, (one.text, other.text))
            skipped = (best.get(key, (0, ())) for key in [(i - 1, j), (i, j - 1)])
            best[i, j] = max(paired, *skipped, key=lambda each: each[0])
    yield from best[len(english) - 1, len(chinese) - 1][1]


def memory(book: Path, chapters: Collection[int], path: Path) -> Path:
    """Write the aligned paragraphs of some chapters as a TMX file."""
    units = [
        E.tu(E.tuv({XML_LANG: "en"}, E.seg(english)), E.tuv({XML_LANG: "zh"}, E.seg(chinese)))
        for number in chapters
        for file in chapter(book, "en", number)
        for english, chinese in align(
            list(read_passages(file)),
            [each for each in read_passages(book / "zh" / file.name) if HAN.search(each.text)],
        )
    ]
    etree.ElementTree(E.tmx(E.body(*units))).write(path, encoding="utf-8")
    return path


class Verdicts:
    """The model's judgements, by hash. Asking about an item that has none prints it."""

    def __init__(self) -> None:
        rows = (line.split("\t") for line in VERDICTS.read_text().splitlines()[1:])
        self.known = {key: verdict == "yes" for key, verdict in rows}

    def __call__(self, term: str, about: str, evidence: str = "") -> bool:
        key = pair_hash(term, about)
        if key not in self.known:
            print(key, term, about, evidence, sep="\t")
        return self.known.setdefault(key, False)


def sampled_terms(book: Path, verdicts: Verdicts) -> list[str]:
    """Find the phrases of the tuning chapters whose hashes put them in the calibration sample."""
    files = [file for side in ("en", "zh") for n in TUNING for file in chapter(book, side, n)]
    found = {}
    for passage in read_passages(files):
        tokens = tokenize(fold(passage.text))
        for number, first in enumerate(tokens):
            for text in (
                passage.text[first.start : last.end] for last in tokens[number : number + 6]
            ):
                for form in text, singular(text):
                    if (key := pair_hash(form, SAMPLED)) in verdicts.known:
                        found[key] = form
    return sorted(found.values())


def calibrate(book: Path, work: Path) -> None:
    """Fit the weights of `ranking/parallel.py` on the tuning chapters, and cross-validate them."""
    pairs = list(read_passages(memory(book, TUNING, work / "tuning.tmx")))
    indexes = {step: Index.build(pairs[::step], work / f"tuning-{step}") for step in STEPS}
    verdicts, rows, right, groups, steps = Verdicts(), [], [], [], []
    for text, step in product(sampled_terms(book, verdicts), STEPS):
        for phrase in find_phrases(term := Term.parse(text), indexes[step])[1]:
            rows.append(phrase.features)
            right.append(verdicts(text, from_pairs(term, phrase).text))
            groups.append(text)
            steps.append(step)
    table, model = pd.DataFrame(rows), LogisticRegression(C=10, fit_intercept=False, max_iter=999)
    weights = zip(table, model.fit(table, right).coef_[0].round(2).tolist(), strict=True)
    print(dict(weights))
    scores = cross_val_predict(
        model, table, right, groups=groups, cv=GroupKFold(10), method="predict_proba"
    )
    scored = pd.DataFrame(
        {"term": groups, "step": steps, "confidence": scores[:, 1], "right": right}
    )
    best = scored.loc[scored.groupby(["term", "step"])["confidence"].idxmax()]
    bands = best.groupby(pd.cut(best["confidence"], [0, 0.5, 0.7, 0.9, 1]), observed=True)
    print(bands.agg({"term": "count", "confidence": "mean", "right": "mean"}).round(2))


def measure(book: Path, work: Path) -> None:
    """Print the figures of docs/oov-results.md for each index and direction."""
    verdicts, table = Verdicts(), []
    chosen = [line.split("\t") for line in CHOSEN_TERMS.read_text("utf-8").splitlines()]
    Index.build(read_passages(book / "zh"), work / "book")
    Index.build(read_passages(memory(book, range(22), work / "book.tmx")), work / "memory")
    setups = {"book": [work / "book"], "book and memory": [work / "book", work / "memory"]}
    for (name, folders), language in product(setups.items(), ("en", "zh")):
        translator = Translator(Index.load(*folders))
        translator.translate = cache(translator.translate)  # Chapters share many terms.
        wanted, right, covered = [], [], []
        for number in HELD_OUT:
            passages = list(read_passages(chapter(book, language, number)))
            results = [entry.result for entry in make_glossary(translator, passages)]
            wanted += [verdicts(x.term, WANTED) for x in results]
            right += [verdicts(x.term, each.text) for x in results for each in x.translations]
            listed = {headword(result.term.lower()) for result in results}
            covered += [
                headword(text.lower()) in listed
                for text in emphasized(passages, language)
                if verdicts(text, WANTED)
            ]
        terms = [row[language == "zh"] for row in chosen if row[language == "zh"]]
        answers = [translator.translate(term, 3) for term in terms]
        found = [bool(x.translations) and verdicts(x.term, x.translations[0].text) for x in answers]
        figures = (wanted, right, covered, found)
        table.append([name, language, *(f"{fmean(x or [0]):.3f} of {len(x)}" for x in figures)])
    header = ["Index", "From", "Rows wanted", "Translations right", "Emphasized", "Chosen terms"]
    print_table(header, table, left=2)


def emphasized(passages: Sequence[Passage], language: str) -> list[str]:
    """Return the distinct bold or italic phrases of a language, without their glosses."""
    spans = (p.text[a:b] for p in passages for a, b, style in p.marks if style is Style.EMPHASIS)
    texts = (regex.split("[(（]", text)[0].strip(" “”,.:：，。") for text in spans)
    own = (text for text in texts if text and bool(HAN.search(text)) == (language == "zh"))
    return list({headword(text.lower()): text for text in own}.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["measure", "calibrate"])
    parser.add_argument("book", type=Path)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    if options.command == "calibrate":
        calibrate(options.book, options.work)
    else:
        measure(options.book, options.work)


if __name__ == "__main__":
    main()
