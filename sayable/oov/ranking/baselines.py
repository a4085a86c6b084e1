"""Unsupervised baselines: the paper's three, and a bracket rule."""

from collections.abc import Callable

from sayable.oov.extraction import paper
from sayable.oov.extraction.links import Link
from sayable.oov.features.pair import sides
from sayable.oov.ranking.search_results import SearchResults

Scores = dict[str, float]


def tf_rank(results: SearchResults) -> Scores:
    """Prefer the most frequent candidate."""
    return {candidate: row["tf"] for candidate, row in results.pool().items()}


def t_rank(results: SearchResults) -> Scores:
    """Prefer the candidate in the earliest snippet."""
    return {candidate: -row["t_rank"] for candidate, row in results.pool().items()}


def d_rank(results: SearchResults) -> Scores:
    """Prefer a long candidate that is in many snippets."""
    return {candidate: row["d_rank"] for candidate, row in results.pool().items()}


def brackets(results: SearchResults) -> Scores:
    """Prefer the text just across a bracket from the term, by snippets × length; then D-Rank."""
    scores = d_rank(results)
    floor = max(scores.values(), default=0)
    for candidate in results.nearby.values():
        snippets = sum(
            mention.link <= Link.LABELLED_BRACKET
            and mention.context.is_whole(sides(mention, results.term.is_english)[1])
            for mention in candidate.mentions
        )
        if snippets:
            scores[candidate.folded] = floor + snippets * paper.length(candidate.folded)
    return scores


BASELINES: dict[str, Callable[[SearchResults], Scores]] = {
    "tf-rank": tf_rank,
    "t-rank": t_rank,
    "d-rank": d_rank,
    "brackets": brackets,
}
