"""A term's search results, with the candidates and features that are derived from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import nlargest

from sayable.oov import english, features
from sayable.oov.chinese.left_boundary import LeftBoundaryModel
from sayable.oov.extraction import associated, candidates, paper
from sayable.oov.extraction.candidates import Candidate
from sayable.oov.extraction.concordance import Concordance
from sayable.oov.extraction.paper import Features
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import MAX_SNIPPETS, Search
from sayable.oov.retrieval.snippets import Snippet, cut_snippets, uncut
from sayable.oov.terms import Term

# The statistics of a smaller corpus mislead a ranker that was trained on a large one.
MIN_PASSAGES = 10_000

_MAX_VARIANTS = 4


@dataclass(frozen=True)
class Extractor:
    """The settings of candidate extraction. A ranker must use those that it was trained with.

    Attributes:
        left_boundary: The model of where a Chinese term starts.
        associated: Whether candidates also come from anywhere in a passage, or only from nearby.
    """

    left_boundary: LeftBoundaryModel
    associated: bool = True

    def search(self, term: Term, search: Search, limit: int = MAX_SNIPPETS) -> "SearchResults":
        """Look for `term` in `search`, and read up to `limit` passages."""
        corpus = search if isinstance(search, Index) and len(search) >= MIN_PASSAGES else None
        return SearchResults(term, cut_snippets(term, search.search(term, limit)), self, corpus)


@dataclass(frozen=True)
class SearchResults:
    """A term's snippets. Candidates and features are computed lazily and cached."""

    term: Term
    snippets: list[Snippet]
    extractor: Extractor
    corpus: Index | None = None

    @cached_property
    def passages(self) -> Concordance:
        """The snippets' whole passages."""
        return Concordance([uncut(self.term, snippet) for snippet in self.snippets])

    @cached_property
    def nearby(self) -> dict[str, Candidate]:
        """The candidates that occur near the term."""
        return {each.folded: each for each in candidates.propose(self.term, self.snippets)}

    @cached_property
    def candidates(self) -> dict[str, Candidate]:
        """The default ranker's candidates."""
        if not self.extractor.associated:
            return self.nearby
        alignment = self.corpus.alignment if self.corpus else None
        others = associated.propose(self.term, self.passages, alignment, self.nearby)
        return self.nearby | {each.folded: each for each in others}

    @cached_property
    def features(self) -> dict[str, Features]:
        """The default ranker's candidates, with every feature."""
        rows = paper.describe(self.term, self.snippets, self.nearby)
        others = [folded for folded in self.candidates if folded not in rows]
        for folded, row in paper.describe(self.term, self.passages.snippets, others).items():
            rows[folded] = row | {"associated": True}
        found, model = [*self.candidates.values()], self.extractor.left_boundary
        features.extend(rows, self.term, found, self.passages, model, self.corpus)
        return rows

    @cached_property
    def unclaimed(self) -> dict[str, Features]:
        """The features of the candidates, except those that gloss another term."""
        return {
            folded: row
            for folded, row in self.features.items()
            if not candidates.is_claimed(self.term, self.candidates[folded])
        }

    @cached_property
    def extracted(self) -> dict[str, Features]:
        """The paper's candidates, with the paper's features."""
        return paper.describe(self.term, self.snippets, paper.extract(self.term, self.snippets))

    def pool(self, pre_rank: str = "d_rank") -> dict[str, Features]:
        """Return the best of the paper's candidates according to the feature `pre_rank`."""
        return dict(nlargest(paper.POOL, self.extracted.items(), lambda item: item[1][pre_rank]))


class TermSearch:
    """The results for a term as typed, and then for its other forms. Each is searched for once.

    Args:
        term: The term.
        search: Where to look.
        extractor: How to find and describe candidates.
        limit: How many passages to read for each form.
    """

    def __init__(
        self, term: Term, search: Search, extractor: Extractor, limit: int = MAX_SNIPPETS
    ) -> None:
        self._term = term
        self.index = search if isinstance(search, Index) else None
        self._results = cache(lambda form: extractor.search(form, search, limit))

    def __iter__(self) -> Iterator[SearchResults]:
        yield self._results(self._term)
        if self._term.is_english:
            for variant in english.variants(self._term.text)[:_MAX_VARIANTS]:
                yield self._results(Term.parse(variant))
