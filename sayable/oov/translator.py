"""From a term to its translations, each with a confidence and the snippets that support it."""

from collections.abc import Sequence
from pathlib import Path

from sayable.errors import SayableError
from sayable.oov import english
from sayable.oov.chinese.script import fold
from sayable.oov.ranking.rankers import BOOSTED, DEFAULT, NAMES, Rankers
from sayable.oov.ranking.scored import MIN_CONFIDENCE, Scored, same_sense
from sayable.oov.ranking.search_results import TermSearch
from sayable.oov.results import MAX_EVIDENCE, Evidence, Result, Translation, with_evidence
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import MAX_SNIPPETS, Search
from sayable.oov.terms import Term

_WEAKEST_GUESS = 0.01


class Translator:
    """Translates English and Chinese terms, from what a search finds written beside them.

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
            raise SayableError(f"No confidence is {min_confidence}. Give a number from 0 to 1.")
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
        if isinstance(self.search, Index):
            banned = self.search.forbidden(asked.folded) | self.search.forbidden(
                results.term.folded
            )
            ranked = [each for each in ranked if english.lookup_key(each.folded) not in banned]
        given, guesses = self._divide(ranked, [], top)
        form = results.term
        return Result(
            term,
            asked.direction,
            len(results.snippets),
            known[:top] + [with_evidence(each, results.passages) for each in given],
            [with_evidence(each, results.passages) for each in guesses],
            None if form == asked else form.text,
        )

    def _known(self, term: Term) -> tuple[Term, list[Translation]]:
        """Look the term up in the user's termbases, as typed and then in its other number."""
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
        self, ranked: Sequence[Scored], known: Sequence[Translation], top: int
    ) -> tuple[list[Scored], list[Scored]]:
        """Return the distinct senses that are confident enough, and the guesses."""
        if self._ranker not in BOOSTED:  # The others have no confidence to decline by.
            return list(ranked[: max(top - len(known), 0)]), []
        senses = [fold(each.text) for each in known]
        given: list[Scored] = []
        guesses: list[Scored] = []
        for scored in ranked:
            if len(senses) + len(guesses) >= top:
                break
            if any(same_sense(scored.folded, sense) for sense in senses):
                continue
            if scored.score >= self._min_confidence:
                given.append(scored)
                senses.append(scored.folded)
            elif scored.score >= _WEAKEST_GUESS:
                guesses.append(scored)
        return given, guesses
