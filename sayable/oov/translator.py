"""Translates a term, giving each translation a confidence and its evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sayable.errors import SayableError
from sayable.oov import english
from sayable.oov.chinese.script import fold
from sayable.oov.english import headword
from sayable.oov.ranking.corrections import MARKED_CONFIDENCE
from sayable.oov.ranking.parallel import Phrase, find_phrases, target
from sayable.oov.ranking.rankers import BOOSTED, DEFAULT, NAMES, Rankers
from sayable.oov.ranking.scored import MIN_CONFIDENCE, same_sense
from sayable.oov.ranking.search_results import TermSearch
from sayable.oov.results import (
    MAX_EVIDENCE,
    Evidence,
    Result,
    Translation,
    from_pairs,
    with_evidence,
)
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import MAX_SNIPPETS, Passage, Search
from sayable.oov.terms import Term

_WEAKEST_GUESS = 0.01


class Translator:
    """Translates English and Chinese terms, from the glosses and sentence pairs in search results.

    Args:
        search: Where to look: an `Index`, a `MediaWiki` or a `SearXNG`.
        model: A folder of rankers from `sayable oov train`. By default, the shipped ones.
        ranker: The ranker's name, such as "lightgbm" or "ranking-svm".
        snippets: How many search results to read for a term, 200 at most.
        min_confidence: The confidence below which a candidate is only a guess.
    """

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
            raise SayableError(f"The confidence is {min_confidence}. Give one from 0 to 1.")
        self.search = search
        self._rankers = Rankers.load(model)
        self._ranker = ranker
        self._snippets = snippets
        self._min_confidence = min_confidence

    def translate(self, term: str, top: int = 5) -> Result:
        """Translate a term, or decline it.

        Args:
            term: English or Chinese. Its script decides the direction.
            top: How many translations and guesses to return, in all.
        """
        if top < 1:
            raise SayableError(f"Cannot return {top} translations. Ask for 1 or more.")
        asked = Term.parse(term)
        form, known = self._known(asked)
        if known:  # A termbase settles the term, so nothing is mined.
            found_as = None if form == asked else form.text
            return Result(term, asked.direction, len(known), known[:top], [], found_as)
        search = TermSearch(asked, self.search, self._rankers.extractor, self._snippets)
        results, ranked = self._rankers.rank_forms(search, self._ranker)
        found: Iterable[Translation] = (with_evidence(each, results.passages) for each in ranked)
        read, form = len(results.snippets), results.term
        if search.index is not None:
            banned = search.index.forbidden(asked.folded) | search.index.forbidden(form.folded)
            if self._ranker in BOOSTED:
                pairs, phrases = find_phrases(asked, search.index)
                found = _combine(asked, islice(found, 2 * top), pairs, phrases) if pairs else found
                read = len({*pairs, *(snippet.passage for snippet in results.snippets)})
            found = (each for each in found if english.lookup_key(fold(each.text)) not in banned)
        given, guesses = self._divide(found, top)
        found_as = None if form == asked else form.text
        return Result(term, asked.direction, read, given, guesses, found_as)

    def _known(self, term: Term) -> tuple[Term, list[Translation]]:
        """Look the term up in the termbases, as typed and then in its singular or plural."""
        if not isinstance(self.search, Index):
            return term, []
        side = int(term.is_english)
        others = english.other_numbers(term.text) if term.is_english else []
        for form in [term, *map(Term.parse, others)]:
            found = [
                (each.pair, each) for each in self.search.known_pairs(form.folded) if each.pair
            ]
            # Where a termbase tells "Turkey" from "turkey", so does the answer.
            exact = [(pair, each) for pair, each in found if pair[1 - side] == form.text]
            evidence: dict[str, list[Evidence]] = {}
            for pair, entry in exact or found:
                evidence.setdefault(pair[side], []).append(Evidence(entry.text, entry.source))
            if evidence:
                return form, [
                    Translation.marked(text, 1.0, each[:MAX_EVIDENCE], known=True)
                    for text, each in evidence.items()
                ]
        return term, []

    def _divide(
        self, found: Iterable[Translation], top: int
    ) -> tuple[list[Translation], list[Translation]]:
        """Return the distinct senses that are confident enough, and the guesses."""
        if self._ranker not in BOOSTED:  # The others have no confidence to decline by.
            return list(islice(found, top)), []
        given: list[Translation] = []
        guesses: list[Translation] = []
        for each in found:
            if len(given) + len(guesses) >= top or each.score < min(
                _WEAKEST_GUESS, self._min_confidence
            ):
                break
            if not any(same_sense(fold(each.text), fold(sense.text)) for sense in given):
                (given if each.score >= self._min_confidence else guesses).append(each)
        return given, guesses


def _combine(
    term: Term, mined: Iterable[Translation], pairs: Sequence[Passage], phrases: Sequence[Phrase]
) -> list[Translation]:
    """Merge the translations from glosses with those from sentence pairs, the best first."""
    found: dict[str, Translation] = {}
    best = phrases[0].confidence if phrases else 0
    for each in (from_pairs(term, phrase) for phrase in phrases):
        # The phrases compete for the same sentences, so a runner-up needs the best to be wrong.
        found.setdefault(headword(each.text.lower()), _scaled(each, 1 - best) if found else each)
    targets = english.lookup_key(fold("\n".join(target(term, pair) for pair in pairs)))
    for each in mined:
        key = headword(each.text.lower())
        if key in found:
            each = max(found[key], each, key=lambda translation: translation.score)
        elif each.score >= MARKED_CONFIDENCE and key in targets:
            # A confident gloss shows where the term ends better than an alignment does.
            found = {other: x for other, x in found.items() if other not in key}
        elif key not in targets:  # The memory uses another translation, or another sense.
            each = _scaled(each, 1 - best)
        found[key] = each
    return sorted(found.values(), key=lambda translation: -translation.score)


def _scaled(translation: Translation, factor: float) -> Translation:
    return replace(translation, score=round(translation.score * factor, 4))
