"""From a term to its translations, each with a score and the snippets that support it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayable.errors import SayableError
from sayable.oov.concordance import Concordance, Sighting
from sayable.oov.findings import Findings
from sayable.oov.links import link
from sayable.oov.rankers import DEFAULT, NAMES, SNIPPETS_ONLY, Rankers, Scored
from sayable.oov.script import usual_dots
from sayable.oov.search import MAX_SNIPPETS, Direction, Search, Snippet, Term, widen

MIN_CONFIDENCE = 0.05

_EVIDENCE = 3
_MARGIN = 25  # Characters shown around a translation and the term.


@dataclass(frozen=True)
class Evidence:
    """A piece of a snippet, and the file or address that it came from."""

    text: str
    source: str


@dataclass(frozen=True)
class Translation:
    """A translation, spelled as in the sources. LightGBM's score is a confidence from 0 to 1."""

    text: str
    score: float
    snippets: list[Evidence]


@dataclass(frozen=True)
class Result:
    """A term's translations, the best first. There are none if no candidate is good enough."""

    term: str
    direction: Direction
    snippets_found: int
    translations: list[Translation]


class Translator:
    """Translates English and Chinese terms, from what a search finds written beside them."""

    def __init__(
        self,
        search: Search,
        *,
        model: Path | str | None = None,
        ranker: str = DEFAULT,
        snippets: int = MAX_SNIPPETS,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> None:
        if ranker not in NAMES:
            raise SayableError(f"There is no ranker {ranker!r}. Choose from: {', '.join(NAMES)}.")
        if not 1 <= snippets <= MAX_SNIPPETS:
            raise SayableError(f"Cannot take {snippets} snippets. Ask for 1 to {MAX_SNIPPETS}.")
        if not 0 <= min_confidence <= 1:
            raise SayableError(f"No confidence is {min_confidence}. Give a number from 0 to 1.")
        self._search = search
        self._rankers = Rankers.load(model)
        self._ranker = ranker
        self._snippets = snippets
        self._min_confidence = min_confidence

    def translate(self, term: str, top: int = 5) -> Result:
        """Return up to `top` translations. The term's script decides the direction."""
        if top < 1:
            raise SayableError(f"Cannot return {top} translations. Ask for 1 or more.")
        findings = Findings.gather(
            Term.parse(term), self._search, self._rankers.starts, self._snippets
        )
        ranked = self._rankers.rank(findings, self._ranker)
        offered = offer(ranked, self._ranker, self._min_confidence)[:top]
        concordance = Concordance(findings.snippets)
        translations = [
            _translation(scored, concordance.find(scored.folded), findings.snippets)
            for scored in offered
        ]
        return Result(term, findings.term.direction, len(findings.snippets), translations)


def offer(
    ranked: list[Scored], ranker: str, min_confidence: float = MIN_CONFIDENCE
) -> list[Scored]:
    """Return the candidates, or none if the ranker has too little confidence in the best."""
    has_confidence = ranker in (DEFAULT, SNIPPETS_ONLY)
    return [] if has_confidence and ranked and ranked[0].score < min_confidence else ranked


def _translation(
    scored: Scored, sightings: list[Sighting], snippets: Sequence[Snippet]
) -> Translation:
    spellings = Counter(snippets[each.rank - 1].text[slice(*each.span)] for each in sightings)
    telling = sorted(sightings, key=lambda each: (each.gap is None, link(each.gap or "")))
    evidence = [_evidence(snippets[each.rank - 1], each) for each in telling[:_EVIDENCE]]
    return Translation(usual_dots(spellings.most_common(1)[0][0]), round(scored.score, 4), evidence)


def _evidence(snippet: Snippet, sighting: Sighting) -> Evidence:
    start, end = sighting.span
    place = min(snippet.places, key=lambda place: abs(place[0] - start), default=sighting.span)
    shown = widen(snippet.folded, (min(start, place[0]), max(end, place[1])), _MARGIN)
    return Evidence(snippet.text[slice(*shown)].strip(), snippet.source)
