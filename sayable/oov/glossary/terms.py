"""Chooses a document's terms, and ranks them by keyness.

Keyness is how much more frequent a phrase is in the document than in general text. What is
particular to a language, such as the shape of a noun phrase, is in a `Language`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import regex

from sayable.oov.chinese.script import fold
from sayable.oov.chinese.words import zipf
from sayable.oov.english import headword, singular
from sayable.oov.extraction.marked import marked_glosses
from sayable.oov.glossary.prose import BLANK, is_heading
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import Passage, Style
from sayable.oov.retrieval.snippets import Span
from sayable.oov.terms import MAX_TERM_LENGTH

_MAX_WORDS = 9
_BREAKS = f"{BLANK},.;:!?()。、"
_LETTER = regex.compile(r"[\p{Latin}\p{Han}]")
_RARE = 3.3  # On the Zipf scale.
_RAREST = 2.5  # On the Zipf scale. Word lists lack rarer words by chance.
_SHORT_DOCUMENT = 2000  # Words. Keyness in a shorter text is computed as if it had this many.
# The log10 of how many times more frequent than in general text a term must be.
_MIN_KEYNESS = 1.7
_MIN_WORD_KEYNESS = 1.9
_MIN_GLOSSED_KEYNESS = 1.3
_MIN_FREE_SHARE = 0.12  # A phrase that is nearly always inside a longer term is a fragment.


class Word(NamedTuple):
    """A word's span in a passage, its folded dictionary form, and its part of speech if known."""

    start: int
    end: int
    lemma: str
    tag: str = ""


class Use(NamedTuple):
    """One occurrence of a phrase: the words `first` to `last` of a passage, both included."""

    passage: Passage
    words: Sequence[Word]
    first: int
    last: int

    @property
    def span(self) -> Span:
        """Its offsets in the passage."""
        return self.words[self.first].start, self.words[self.last].end

    @property
    def text(self) -> str:
        """The phrase as it is written here."""
        return self.passage.text[slice(*self.span)]

    @property
    def neighbours(self) -> tuple[Word, Word]:
        """The words before and after it. The edge of the passage counts as punctuation."""
        edge = Word(0, 0, ".", "x")
        after = self.words[self.last + 1] if self.last + 1 < len(self.words) else edge
        return self.words[self.first - 1] if self.first else edge, after

    @property
    def inside(self) -> Sequence[Word]:
        """Its words."""
        return self.words[self.first : self.last + 1]


class Language(Protocol):
    """The rules for one language."""

    code: str

    def words(self, passage: Passage) -> list[Word]:
        """Split a passage into words and punctuation."""

    def may_be_term(self, use: Use) -> bool:
        """Tell whether an emphasized or glossed phrase could be a term."""

    def is_introduced(self, use: Use) -> bool:
        """Tell whether the words around an emphasized word present it as a term."""

    def is_noun_phrase(self, uses: Sequence[Use], min_uses: int) -> bool:
        """Tell whether a phrase has no generic word, and at least `min_uses` uses as a noun."""

    def names(self, passage: Passage) -> Iterator[Span]:
        """Yield the proper names and titles in a passage."""

    def is_glossed(self, uses: Sequence[Use]) -> bool:
        """Tell whether the index has a gloss of exactly this phrase."""


class DocumentTerm(NamedTuple):
    """A term in its usual spelling, how often it is used, and its rank score."""

    text: str
    uses: int
    keyness: float


@dataclass
class _Phrase:
    uses: list[Use] = field(default_factory=list)
    marked: list[Use] = field(default_factory=list)  # Those that are emphasized or glossed.
    headings: list[Use] = field(default_factory=list)  # These count only for a termbase's terms.
    is_name: bool = False


def find_terms(passages: Sequence[Passage], language: Language, index: Index) -> list[DocumentTerm]:
    """Return the terms of passages in one language.

    Args:
        passages: Running text.
        language: The rules for its language.
        index: The termbases, whose terms are always listed.
    """
    split = [(passage, language.words(passage)) for passage in passages]
    counts = Counter(word.lemma for _, words in split for word in words if word.lemma[0].isalpha())
    size = counts.total()
    terms = []
    taken: set[tuple[int, int]] = set()  # The words inside the longer terms that were chosen.

    def keyness(word: Word) -> float:
        general = max(zipf(word.lemma, language.code), _RAREST)
        return math.log10(max(counts[word.lemma], 1) / max(size, _SHORT_DOCUMENT)) + 9 - general

    def positions(use: Use) -> Iterator[tuple[int, int]]:
        return ((id(use.words), number) for number in range(use.first, use.last + 1))

    for key, phrase in sorted(_phrases(split, language).items(), key=lambda item: -len(item[0])):
        written = fold((phrase.uses or phrase.headings)[0].text)
        if is_known := index.is_known(key) or index.is_known(written):
            phrase.uses += phrase.headings
        free = [use for use in phrase.uses if not taken.issuperset(positions(use))]
        if not (free or phrase.marked):
            continue
        score = max(map(keyness, phrase.uses[0].inside))
        if is_known or _is_term(phrase, free, score, size, language):
            taken.update(position for use in phrase.uses for position in positions(use))
            uses = len(phrase.uses)
            terms.append(DocumentTerm(_spelling(phrase), uses, uses * max(score, 0.1)))
    return terms


def _is_term(
    phrase: _Phrase, free: Sequence[Use], keyness: float, size: int, language: Language
) -> bool:
    """Decide on a phrase, from its `free` uses outside longer terms in a text of `size` words."""
    first = phrase.uses[0]
    is_word = first.first == first.last
    is_rare = zipf(first.inside[0].lemma, language.code) < _RARE
    is_brief = size < _SHORT_DOCUMENT / 4  # Too short for any term to be frequent.
    min_uses = 2 + (size > _SHORT_DOCUMENT) + (size > 5 * _SHORT_DOCUMENT)
    if phrase.marked:  # A lone everyday word may only be stressed.
        is_key = is_rare or keyness >= _MIN_KEYNESS
        return not is_word or is_key or any(map(language.is_introduced, phrase.marked))
    if phrase.is_name:
        return is_brief or len(free) >= min_uses or language.is_glossed(free)
    if keyness < _MIN_GLOSSED_KEYNESS or len(free) < _MIN_FREE_SHARE * len(phrase.uses):
        return False
    if language.is_glossed(free):
        if is_brief and (is_rare or not is_word):
            return language.is_noun_phrase(free, 0)
        needed = 1 if not is_word else 2 if is_rare else min_uses + 2 * (keyness < _MIN_KEYNESS)
        return len(free) >= needed and language.is_noun_phrase(phrase.uses, 1)
    if is_word and (keyness < _MIN_WORD_KEYNESS or len(free) < min_uses * (2 - is_rare)):
        return False
    is_key = len(free) >= min_uses and keyness >= _MIN_KEYNESS
    return is_key and language.is_noun_phrase(phrase.uses, 2)


def _phrases(split: Sequence[tuple[Passage, list[Word]]], language: Language) -> dict[str, _Phrase]:
    """Group every short sequence of words by its headword."""
    phrases: defaultdict[str, _Phrase] = defaultdict(_Phrase)
    for passage, words in split:
        names, marked = {*language.names(passage)}, {*_marked(passage)}
        in_heading = is_heading(passage)
        for first in (number for number, word in enumerate(words) if word.lemma[0].isalnum()):
            for last in range(first, min(first + _MAX_WORDS, len(words))):
                text = (use := Use(passage, words, first, last)).text
                if words[last].lemma[0] in _BREAKS or len(text) > MAX_TERM_LENGTH:
                    break
                if (
                    words[last].lemma[0].isalnum()
                    and text.isprintable()
                    and _LETTER.search(fold(text))
                ):
                    phrase = phrases[headword(text.lower())]
                    if in_heading:
                        phrase.headings.append(use)
                        continue
                    phrase.uses.append(use)
                    phrase.is_name |= use.span in names
                    if use.span in marked and language.may_be_term(use):
                        phrase.marked.append(use)
    return phrases


def _marked(passage: Passage) -> Iterator[Span]:
    """Yield the spans that the author emphasizes or glosses, without quotes or a bracket."""
    yield from (gloss.chinese for gloss in marked_glosses(passage))
    for start, end, style in passage.marks:
        if style is Style.EMPHASIS:
            inside = fold(passage.text[start:end]).partition("(")[0].rstrip(' "”」,.:;。')
            yield start + len(inside) - len(inside.lstrip('"“「')), start + len(inside)


def _spelling(phrase: _Phrase) -> str:
    """Return the usual spelling, in lower case unless every use has capitals."""
    spellings = Counter(use.text for use in phrase.uses)
    text = max(spellings, key=lambda text: (text.islower(), text[0].islower(), spellings[text]))
    return text if phrase.is_name else singular(text)
