"""What a search found for a term, and the candidates that the rankers draw from it."""

from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

from sayable.oov import features, paper
from sayable.oov.candidates import propose
from sayable.oov.index import Index
from sayable.oov.paper import Features
from sayable.oov.search import MAX_SNIPPETS, Search, Snippet, Term, cut_snippets

# The statistics of a smaller corpus mislead a ranker that was trained on a large one.
MIN_PASSAGES = 10_000


@dataclass(frozen=True)
class Findings:
    """A term's snippets. Candidates and features are worked out once, when first needed."""

    term: Term
    snippets: list[Snippet]
    corpus: Index | None = None

    @classmethod
    def gather(cls, term: Term, search: Search, limit: int = MAX_SNIPPETS) -> "Findings":
        """Search for the term."""
        corpus = search if isinstance(search, Index) and len(search) >= MIN_PASSAGES else None
        return cls(term, cut_snippets(term, search.search(term, limit)), corpus)

    @cached_property
    def nearby(self) -> dict[str, Features]:
        """The default ranker's candidates, with every feature."""
        candidates = propose(self.term, self.snippets)
        return features.describe(self.term, self.snippets, candidates, self.corpus)

    @cached_property
    def extracted(self) -> dict[str, Features]:
        """The paper's candidates, with the paper's features."""
        return paper.describe(self.term, self.snippets, paper.extract(self.term, self.snippets))

    def pool(self, pre_rank: str = "d_rank") -> dict[str, Features]:
        """Return the few of the paper's candidates that a pre-rank puts first."""
        return dict(nlargest(paper.POOL, self.extracted.items(), lambda item: item[1][pre_rank]))
