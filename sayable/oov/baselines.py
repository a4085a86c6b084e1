"""The rankers that learn nothing: the paper's three, and a rule about brackets."""

from collections.abc import Callable

from sayable.oov import paper
from sayable.oov.features.pair import sides
from sayable.oov.findings import Findings
from sayable.oov.links import Link

Scores = dict[str, float]


def tf_rank(findings: Findings) -> Scores:
    """Prefer the most frequent candidate."""
    return {candidate: row["tf"] for candidate, row in findings.pool().items()}


def t_rank(findings: Findings) -> Scores:
    """Prefer the candidate in the earliest snippet."""
    return {candidate: -row["t_rank"] for candidate, row in findings.pool().items()}


def d_rank(findings: Findings) -> Scores:
    """Prefer a long candidate that is in many snippets."""
    return {candidate: row["d_rank"] for candidate, row in findings.pool().items()}


def brackets(findings: Findings) -> Scores:
    """Prefer the text just across a bracket from the term, by snippets × length; then D-Rank."""
    scores = d_rank(findings)
    floor = max(scores.values(), default=0)
    for candidate in findings.candidates:
        snippets = sum(
            mention.link <= Link.LABELLED_BRACKET
            and mention.context.is_whole(sides(mention, findings.term.is_english)[1])
            for mention in candidate.mentions
        )
        if snippets:
            scores[candidate.folded] = floor + snippets * paper.length(candidate.folded)
    return scores


BASELINES: dict[str, Callable[[Findings], Scores]] = {
    "tf-rank": tf_rank,
    "t-rank": t_rank,
    "d-rank": d_rank,
    "brackets": brackets,
}
