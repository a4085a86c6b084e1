"""Builds the glossary of some documents, or of a whole corpus."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from sayable.errors import SayableError
from sayable.oov.chinese.glosses import located_glosses, written_english
from sayable.oov.chinese.script import HAN, fold
from sayable.oov.english import headword, lookup_key, singular
from sayable.oov.extraction.marked import marked_glosses
from sayable.oov.glossary.chinese import Chinese
from sayable.oov.glossary.english import English
from sayable.oov.glossary.prose import BLANK, is_chinese, running_text
from sayable.oov.glossary.terms import find_terms
from sayable.oov.ranking.corrections import MARKED_CONFIDENCE
from sayable.oov.ranking.scored import same_sense
from sayable.oov.results import Evidence, Result, Translation
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import Mark, Passage, Style
from sayable.oov.retrieval.snippets import widen
from sayable.oov.translator import Translator
from sayable.progress import track

_TOP = 3
_KEPT_IN_ENGLISH = 10  # Untranslated uses of a name for each gloss of it.


@dataclass(frozen=True)
class GlossaryEntry:
    """A term of a glossary.

    Attributes:
        result: Its translations and guesses.
        count: How often the documents use it, or without documents, how often it is glossed.
    """

    result: Result
    count: int


def make_glossary(
    translator: Translator, documents: Iterable[Passage] | None = None
) -> list[GlossaryEntry]:
    """Find terms and translate them.

    Args:
        translator: A translator that searches an `Index`.
        documents: Passages in either language, as `read_passages` gives them. Their terms are
            listed by keyness, with or without a translation. Without documents, every pair that
            the index glosses or knows is listed, sorted by its English.
    """
    index = translator.search
    if not isinstance(index, Index):
        raise SayableError("A glossary needs a local index. Give the translator an Index.")
    if documents is None:
        return _of_corpus(translator, index)
    prose = running_text(documents)
    own, translate = _own_glosses(prose), cache(translator.translate)
    prose = [_with_glosses_marked(each, translate) for each in prose]
    terms = [
        term
        for language in (English, Chinese)
        if (passages := [each for each in prose if is_chinese(each.text) == (language is Chinese)])
        for term in find_terms(passages, language(index), index)
    ]
    entries = []
    for term in track(sorted(terms, key=lambda term: (-term.keyness, term.text)), "Terms"):
        result = translate(term.text, _TOP)
        entries.append(GlossaryEntry(_settled(result, own.get(fold(term.text)), index), term.uses))
    return entries


def _with_glosses_marked(passage: Passage, translate: Callable[[str, int], Result]) -> Passage:
    """Mark where each glossed Chinese term starts, which translating its English reveals."""
    marks, folded = [*passage.marks], fold(passage.text)
    ends = {gloss.chinese[1] for gloss in marked_glosses(passage)}
    for start, gloss in located_glosses(folded):
        end = start + len(gloss.chinese)
        if end not in ends:
            found = (fold(each.text) for each in translate(gloss.english, _TOP).translations)
            if term := next(filter(gloss.chinese.endswith, found), None):
                marks.append(Mark(end - len(term), end, Style.EMPHASIS))
    return passage._replace(marks=tuple(marks))


def _settled(result: Result, own: Translation | None, index: Index) -> Result:
    """Keep one translation, unless a termbase lists several. The other senses become guesses."""
    if any(each.known for each in result.translations):
        return result
    found = result.translations
    if own and lookup_key(fold(own.text)) not in index.forbidden(fold(result.term)):
        found = [own, *(each for each in found if not same_sense(fold(each.text), fold(own.text)))]
    # A product's name is often an ordinary word too, which has a gloss somewhere in a large corpus.
    name = fold(result.term)
    is_kept_in_english = (
        result.term.istitle()
        and index.count_alone(name) > _KEPT_IN_ENGLISH * max(index.count_in_glosses(name), 1)
        and any(HAN.search(each.text) for each in found[:1])
    )
    given = 0 if is_kept_in_english else 1
    return replace(result, translations=found[:given], guesses=found[given:] + result.guesses)


def _own_glosses(passages: Iterable[Passage]) -> dict[str, Translation]:
    """Return the English that the documents themselves give for their Chinese terms."""
    found: dict[str, Translation] = {}
    for passage in passages:
        for chinese, names in marked_glosses(passage):
            english = max((passage.text[slice(*span)] for span in names), key=len)
            shown = passage.text[slice(*widen(passage.text, (chinese[0], names[-1][1]), 25))]
            evidence = [Evidence(shown.replace(BLANK, "…"), passage.source, passage.title)]
            translation = Translation.marked(singular(english), MARKED_CONFIDENCE, evidence)
            found.setdefault(fold(passage.text[slice(*chinese)]), translation)
    return found


def _of_corpus(translator: Translator, index: Index) -> list[GlossaryEntry]:
    spellings: dict[str, Counter[str]] = {}
    written = [
        term for each in index.glossed() if not each.pair for term in written_english(each.text)
    ]
    for term in written + [each.pair[0] for each in index.known_pairs() if each.pair]:
        spellings.setdefault(headword(term), Counter())[term] += 1
    entries = []
    for key in track(sorted(spellings), "Terms"):
        term = min(spellings[key], key=lambda each: (singular(each) != each, -spellings[key][each]))
        result = translator.translate(term, _TOP)
        if result.translations:
            entries.append(GlossaryEntry(result, spellings[key].total()))
    return entries
