"""The default ranker's features, which extend the paper's.

To add a group, write a function of a `Pair` and list it in `_GROUPS`, or in `_CORPUS_GROUPS` if it
needs an index. LightGBM treats a feature that a function omits as missing. Stored rankers select
features by name, so rename a feature when its meaning changes.
"""

from collections import Counter
from collections.abc import Sequence

from sayable.oov import english
from sayable.oov.chinese.left_boundary import LeftBoundaryModel
from sayable.oov.extraction.candidates import Candidate
from sayable.oov.extraction.concordance import Concordance
from sayable.oov.extraction.paper import Features
from sayable.oov.features import (
    cohesion,
    corpus,
    cues,
    left_boundary,
    local,
    passages,
    phrases,
    relative,
)
from sayable.oov.features.pair import Pair
from sayable.oov.retrieval.index import Index
from sayable.oov.terms import Term

CORPUS_PREFIX = "corpus_"

_GROUPS = [
    local.patterns,
    local.partners,
    local.boundaries,
    local.shape,
    local.sounds,
    phrases.remainders,
    phrases.wording,
    phrases.glossing,
    cues.introductions,
    cues.clean_mentions,
]
_CORPUS_GROUPS = [
    corpus.commonness,
    corpus.agreement,
    corpus.alignment,
    corpus.headwords,
    cohesion.joints,
    cohesion.leftovers,
    cohesion.name_characters,
]


def extend(
    rows: dict[str, Features],
    term: Term,
    candidates: Sequence[Candidate],
    whole: Concordance,
    boundary_model: LeftBoundaryModel,
    index: Index | None,
) -> None:
    """Add the other features to the paper's.

    Args:
        rows: The paper's features, by candidate. They are extended in place.
        term: The term.
        candidates: Its candidates.
        whole: Its passages, uncut.
        boundary_model: The model of where a Chinese term starts.
        index: The corpus, if it is large enough for statistics.
    """
    expansion = _expansion(term, whole) if index is not None else None
    for candidate in candidates:
        pair, row = Pair.of(term, candidate), rows[candidate.folded]
        row |= left_boundary.probabilities(pair, boundary_model) | passages.spread(pair, whole)
        row |= cues.spelling(pair, term)
        for group in _GROUPS:
            row |= group(pair)
        if index is not None:
            groups = [group(pair, index) for group in _CORPUS_GROUPS]
            groups += [passages.lift(pair, row, index), corpus.expanded(pair, expansion, index)]
            row |= {CORPUS_PREFIX + name: x for group in groups for name, x in group.items()}
    relative.add_leads(rows)
    relative.add_relatives(rows)


def _expansion(term: Term, whole: Concordance) -> str | None:
    """Return the most common expansion of an acronym in the passages."""
    if not english.is_acronym(term.text):
        return None
    found = Counter(english.expansions(term.folded, whole.text))
    return found.most_common(1)[0][0] if found else None
