"""What a search found for a term, and the candidates that the rankers draw from it."""

from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

from sayable.oov import features, paper
from sayable.oov.candidates import Candidate, is_claimed, propose
from sayable.oov.index import Index
from sayable.oov.paper import Features
from sayable.oov.search import MAX_SNIPPETS, Search, Snippet, Term, cut_snippets
from sayable.oov.starts import StartModel

# The statistics of a smaller corpus mislead a ranker that was trained on a large one.
MIN_PASSAGES = 10_000


@dataclass(frozen=True)
class Findings:
    """A term's snippets. Candidates and features are worked out once, when first needed."""

    term: Term
    snippets: list[Snippet]
    starts: StartModel
    corpus: Index | None = None

    @classmethod
    def gather(
        cls, term: Term, search: Search, starts: StartModel, limit: int = MAX_SNIPPETS
    ) -> "Findings":
        """Search for the term."""
        corpus = search if isinstance(search, Index) and len(search) >= MIN_PASSAGES else None
        return cls(term, cut_snippets(term, search.search(term, limit)), starts, corpus)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The strings near the term."""
        return propose(self.term, self.snippets)

    @cached_property
    def nearby(self) -> dict[str, Features]:
        """The default ranker's candidates, with every feature."""
        return features.describe(
            self.term, self.snippets, self.candidates, self.starts, self.corpus
        )

    @cached_property
    def unclaimed(self) -> dict[str, Features]:
        """The nearby strings that may be offered: not those that gloss another term."""
        return {
            candidate.folded: self.nearby[candidate.folded]
            for candidate in self.candidates
            if not is_claimed(self.term, candidate)
        }

    @cached_property
    def extracted(self) -> dict[str, Features]:
        """The paper's candidates, with the paper's features."""
        return paper.describe(self.term, self.snippets, paper.extract(self.term, self.snippets))

    def pool(self, pre_rank: str = "d_rank") -> dict[str, Features]:
        """Return the few of the paper's candidates that a pre-rank puts first."""
        return dict(nlargest(paper.POOL, self.extracted.items(), lambda item: item[1][pre_rank]))
