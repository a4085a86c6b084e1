"""The default ranker's features: the paper's, and what the paper lacks.

A new group is a function of a `Pair` added to `_GROUPS`, or to `_CORPUS_GROUPS` if it needs an
index. A feature that a function leaves out is missing, which LightGBM allows.
"""

from collections.abc import Sequence

from sayable.oov import paper
from sayable.oov.candidates import Candidate
from sayable.oov.features import corpus, local, rivals, start
from sayable.oov.features.pair import Pair
from sayable.oov.index import Index
from sayable.oov.paper import Features
from sayable.oov.search import Snippet, Term
from sayable.oov.starts import StartModel

CORPUS_PREFIX = "corpus_"

_GROUPS = [local.patterns, local.partners, local.boundaries, local.shape, local.sounds]
_CORPUS_GROUPS = [corpus.commonness, corpus.agreement, corpus.alignment]


def describe(
    term: Term,
    snippets: Sequence[Snippet],
    candidates: Sequence[Candidate],
    starts: StartModel,
    index: Index | None,
) -> dict[str, Features]:
    """Return each candidate's features, with those of the whole corpus if there is an index."""
    described = paper.describe(term, snippets, [candidate.folded for candidate in candidates])
    for candidate in candidates:
        pair = Pair.of(term, candidate)
        row = described[candidate.folded]
        row.update(start.start(pair, starts))
        for group in _GROUPS:
            row.update(group(pair))
        if index is not None:
            for corpus_group in _CORPUS_GROUPS:
                for name, value in corpus_group(pair, index).items():
                    row[CORPUS_PREFIX + name] = value
    rivals.add_leads(described)
    rivals.add_relatives(described)
    return described
