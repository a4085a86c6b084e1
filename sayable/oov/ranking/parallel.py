"""Finds a term's translation in the sentence pairs of a translation memory.

Word alignment proposes phrases from the other side of each pair. A logistic regression then gives
each phrase its probability of being right, from the alignments and from co-occurrence counts.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

import regex

from sayable.oov.chinese.script import ENGLISH_WORD, HAN, fold
from sayable.oov.english import FUNCTION_WORDS, lookup_key
from sayable.oov.extraction.paper import Features
from sayable.oov.retrieval.bitext import MAX_TOKENS, WordAligner, tokenize, words
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import Passage
from sayable.oov.retrieval.snippets import Span
from sayable.oov.terms import Term

# Fitted by `benchmarks/oov_book.py calibrate`.
WEIGHTS: Mapping[str, float] = {
    "bias": -2.15,
    "lead": 0.67,
    "wins": 2.47,
    "dice": 3.45,
    "precision": 2.0,
    "recall": 0.87,
    "leftover": -3.62,
    "too_short": -3.81,
    "too_long": -2.75,
    "particles": -1.39,
    "untranslated": -2.41,
    "rare": -0.73,
    "rare_in_small": -0.49,
}

_MAX_PAIRS = 60
_CANDIDATES = 5
_MIN_LINK = 0.08  # A phrase starts and ends with a word that is aligned with the term this well.
_PARTICLES = FUNCTION_WORDS | {*"的地得了着是在和与或及个这那其之"}
_NEGATION = regex.compile(r"\b(?:no|not|cannot|never|without)\b|n't")
_NEGATIVE_PREFIXES = ("不", "不可", "非", "无", "未")
_JOINT = regex.compile("[ ·/-]?")


class Match(NamedTuple):
    """A phrase in one sentence pair, and how well it is aligned with the term there."""

    score: float
    precision: float  # The weakest link from a word of the phrase to the term.
    recall: float  # The weakest link from a word of the term to the phrase.
    leftover: float  # The strongest link to the term from a word just outside the phrase.
    pair: Passage
    span: Span


class Phrase(NamedTuple):
    """A candidate translation, with its matches from best to worst."""

    matches: list[Match]
    features: Features

    @property
    def confidence(self) -> float:
        """The probability that the phrase translates the term."""
        score = sum(weight * self.features[name] for name, weight in WEIGHTS.items())
        return 1 / (1 + math.exp(-score))


def find_phrases(term: Term, index: Index) -> tuple[list[Passage], list[Phrase]]:
    """Return sentence pairs that hold the term, and its candidate translations, the best first."""
    hits = index.sentence_pairs(term, _MAX_PAIRS)
    pairs = [pair for pair in hits if term.is_english or any(_locate(term, fold(pair.text)))]
    found: defaultdict[str, list[Match]] = defaultdict(list)
    wins: defaultdict[str, int] = defaultdict(int)
    for pair in pairs:
        best = dict(sorted(_matches(term, pair, index.aligner), key=lambda item: item[1].score))
        for key, match in best.items():
            found[key].append(match)
        if best:
            wins[max(best, key=lambda key: best[key].score)] += 1
    support = {key: sum(x.score for x in matches) / len(pairs) for key, matches in found.items()}
    total = index.count_pairs(term.folded, english=term.is_english) * len(pairs) / max(len(hits), 1)
    phrases = []
    for key in nlargest(_CANDIDATES, support, support.__getitem__):
        matches = sorted(found[key], key=lambda match: -match.score)
        text = fold(target(term, matches[0].pair))[slice(*matches[0].span)]
        together = total * len(matches) / len(pairs)
        alone = max(index.count_pairs(text, english=not term.is_english), together)
        rival = max((support[other] for other in support if other != key), default=0)
        is_same = lookup_key(" ".join(words(term.folded))) == key
        features = {
            "bias": 1.0,
            "lead": (support[key] - rival) / (support[key] + rival),
            "wins": wins[key] / (len(pairs) + 1),
            "dice": 2 * together / (total + alone + 1),
            "precision": fmean(match.precision for match in matches),
            "recall": fmean(match.recall for match in matches),
            "leftover": fmean(match.leftover for match in matches),
            "too_short": max(math.log(_size(term.folded) / _size(text)), 0),
            "too_long": max(math.log(_size(text) / _size(term.folded)), 0),
            "particles": float(any(word in _PARTICLES for word in words(text))),
            "untranslated": float(is_same),
            "rare": 1 / len(matches),
            # In a small memory, every word of a sentence is as rare as the term.
            "rare_in_small": max(5 - math.log10(index.aligner.size + 1), 0) / len(matches),
        }
        phrases.append(Phrase(matches, features))
    return pairs, sorted(phrases, key=lambda phrase: -phrase.confidence)


def target(term: Term, pair: Passage) -> str:
    """Return the side of a sentence pair that holds the term's translation."""
    return pair.text if term.is_english else pair.english


def _size(folded: str) -> float:
    """Return the length of text in either language, in about the number of Chinese characters."""
    return len(HAN.findall(folded)) + sum(1.3 + len(x) / 8 for x in ENGLISH_WORD.findall(folded))


def _matches(term: Term, pair: Passage, aligner: WordAligner) -> Iterator[tuple[str, Match]]:
    """Yield the phrases that are aligned with the term, each under a key that ignores plurals."""
    texts = fold(pair.english), fold(pair.text)
    english, chinese = map(tokenize, texts)
    if not (0 < len(english) <= MAX_TOKENS and 0 < len(chinese) <= MAX_TOKENS):
        return
    explains, covers = aligner.align(english, chinese)
    source, tokens, text = english, chinese, texts[1]
    if not term.is_english:
        source, tokens, text, explains, covers = chinese, english, texts[0], covers.T, explains.T
    # A phrase must not lose the first half of a compound, or the 不 of 不透明 ("opaque").
    prefixes = ("-", "/", *(() if _NEGATION.search(texts[0]) else _NEGATIVE_PREFIXES))
    for rows in list(_locate(term, texts[not term.is_english]))[:3]:
        links = explains[rows].sum(0).tolist()
        content = [row for row in rows if source[row].word not in _PARTICLES] or rows
        covered = covers[content]
        ends = [
            n for n, x in enumerate(links) if x >= _MIN_LINK and tokens[n].word not in _PARTICLES
        ]
        for first, last in ((a, b) for a in ends for b in ends if 0 <= b - a <= len(rows) + 3):
            gaps = (text[tokens[n].end : tokens[n + 1].start] for n in range(first, last))
            span = tokens[first].start, tokens[last].end
            is_cut = text.endswith(prefixes, 0, span[0]) or text.startswith("-", span[1])
            if all(map(_JOINT.fullmatch, gaps)) and not is_cut:
                inside = range(first, last + 1)
                precision = [links[n] for n in inside if tokens[n].word not in _PARTICLES]
                recall = covered[:, first : last + 1].sum(1).tolist()
                leftover = max((links[n] for n in (first - 1, last + 1) if n in ends), default=0)
                score = fmean(precision) * fmean(recall)
                match = Match(score, min(precision), min(recall), leftover, pair, span)
                yield "".join(tokens[n].word for n in inside), match


def _locate(term: Term, folded: str) -> Iterator[list[int]]:
    """Yield the positions of the tokens of each occurrence of the term."""
    tokens = tokenize(folded)
    if term.is_english:
        wanted, found = words(term.folded), [token.word for token in tokens]
        starts = (n for n in range(len(found)) if wanted and found[n : n + len(wanted)] == wanted)
        yield from ([*range(start, start + len(wanted))] for start in starts)
        return
    for start, end in (match.span() for match in term.pattern.finditer(folded)):
        rows = [n for n, token in enumerate(tokens) if start <= token.start and token.end <= end]
        # 字符 is no use of "character" inside the word 字符串.
        if rows and (tokens[rows[0]].start, tokens[rows[-1]].end) == (start, end):
            yield rows
