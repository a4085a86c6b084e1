"""What a translator returns: translations and guesses, each with its evidence."""

from collections import Counter
from dataclasses import dataclass, field

from sayable.oov.chinese.regions import is_traditional, mainland_form
from sayable.oov.chinese.script import HAN, usual_dots
from sayable.oov.english import is_acronym, singular
from sayable.oov.extraction.concordance import Concordance, Occurrence
from sayable.oov.extraction.links import link
from sayable.oov.ranking.parallel import Phrase, target
from sayable.oov.ranking.scored import Scored
from sayable.oov.retrieval.snippets import Snippet, widen
from sayable.oov.terms import Direction, Term

MAX_EVIDENCE = 3

_MARGIN = 25  # Characters shown around a translation and the term.
_LONGEST_GAP = 100


@dataclass(frozen=True)
class Evidence:
    """A piece of a passage that holds a translation.

    Attributes:
        text: The translation and the term, with the words around them.
        source: The file, maybe with a line or page, or the web address.
        title: The title of the article, if it has one.
    """

    text: str
    source: str
    title: str = ""


@dataclass(frozen=True)
class Translation:
    """A translation, or a guess at one.

    Attributes:
        text: The translation, spelled as most of its sources spell it.
        score: The probability that it is right. Rankers other than LightGBM give a plain score.
        snippets: Up to three pieces of evidence, the strongest first.
        known: Whether it comes from the user's own termbase.
        acronym: Whether it is an acronym, and not a full name.
        traditional: Whether it is written in Traditional characters.
        mainland_form: The mainland's wording, if this is Taiwan's.
    """

    text: str
    score: float
    snippets: list[Evidence]
    known: bool = False
    acronym: bool = False
    traditional: bool = False
    mainland_form: str | None = None

    @classmethod
    def marked(
        cls, text: str, score: float, snippets: list[Evidence], *, known: bool = False
    ) -> "Translation":
        """Return a translation with its acronym and regional flags set from `text`."""
        if HAN.search(text):
            return cls(
                text, score, snippets, known, False, is_traditional(text), mainland_form(text)
            )
        return cls(text, score, snippets, known, is_acronym(text))

    @property
    def notes(self) -> list[str]:
        """The flags, as text to show."""
        marks = {
            "known pair": self.known,
            "acronym": self.acronym,
            "Traditional characters": self.traditional,
            f"Taiwan's form of {self.mainland_form}": self.mainland_form,
        }
        return [note for note, applies in marks.items() if applies]


@dataclass(frozen=True)
class Result:
    """What was found for a term.

    Attributes:
        term: The term, as it was asked for.
        direction: The direction of translation.
        snippets_found: How many different passages were read.
        translations: Its distinct senses, the best first. There are none if the term is declined.
        guesses: Candidates below the confidence that a translation needs, the best first.
        found_as: The form that was found instead of the term, such as its singular.
    """

    term: str
    direction: Direction
    snippets_found: int
    translations: list[Translation]
    guesses: list[Translation] = field(default_factory=list)
    found_as: str | None = None


def with_evidence(scored: Scored, passages: Concordance) -> Translation:
    """Return a candidate in its most common spelling, with the passages that best support it."""
    found = [(passages.snippets[each.rank - 1], each) for each in passages.find(scored.folded)]
    spellings = Counter(snippet.text[slice(*each.span)] for snippet, each in found)
    found.sort(key=lambda each: (each[1].gap is None, link(each[1].gap or "")))
    text = usual_dots(spellings.most_common(1)[0][0])
    evidence = [_evidence(*each) for each in found[:MAX_EVIDENCE]]
    return Translation.marked(text, round(scored.score, 4), evidence)


def from_pairs(term: Term, phrase: Phrase) -> Translation:
    """Return a phrase in its usual spelling, with the sentence pairs that best support it."""
    spellings = Counter(target(term, each.pair)[slice(*each.span)] for each in phrase.matches)
    # A plural or a sentence's capital is no part of the term.
    text = max(spellings, key=lambda x: (singular(x) == x, spellings[x] * (1 + 3 * x.islower())))
    pairs = [match.pair for match in phrase.matches[:MAX_EVIDENCE]]
    evidence = [Evidence(f"{pair.english} ⇔ {pair.text}", pair.source) for pair in pairs]
    return Translation.marked(singular(text), round(phrase.confidence, 4), evidence)


def _evidence(snippet: Snippet, occurrence: Occurrence) -> Evidence:
    span = occurrence.span
    match = min(snippet.matches, key=lambda match: abs(match[0] - span[0]), default=span)
    first, last = sorted([span, match])
    shown = [first, last] if last[0] - first[1] > _LONGEST_GAP else [(first[0], last[1])]
    pieces = (snippet.text[slice(*widen(snippet.folded, each, _MARGIN))].strip() for each in shown)
    return Evidence(" … ".join(pieces), snippet.passage.source, snippet.passage.title)
