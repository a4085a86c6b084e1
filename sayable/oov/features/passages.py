"""Features from the whole of a term's passages, beyond the snippets."""

from collections import Counter

from sayable.oov.chinese.script import HAN
from sayable.oov.extraction.associated import association
from sayable.oov.extraction.concordance import Concordance
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair
from sayable.oov.retrieval.index import Index

_SAMPLE = 100  # Occurrences whose neighbours are counted.


def spread(pair: Pair, passages: Concordance) -> Features:
    """How often the candidate co-occurs with the term, and how varied its neighbours are."""
    folded, text, total = pair.candidate.folded, passages.text, len(passages.snippets)
    positions = list(passages.positions(folded))
    ranks = set(map(passages.rank, positions))
    found = [passages.snippets[rank - 1].passage for rank in ranks]
    features: Features = {
        "passages": total,
        "passage_tf": len(positions),
        "passage_df": len(ranks),
        "passage_share": len(ranks) / total,
        "passage_repeats": len(positions) / max(len(ranks), 1),
        "articles": len({passage.title or passage.source for passage in found}),
        "association": association(folded, max(len(ranks), 1), total),
    }
    if pair.to_chinese and positions:
        before = [text[position - 1] for position in positions[:_SAMPLE]]
        after = [text[position + len(folded)] for position in positions[:_SAMPLE]]
        features |= _variety("left", before) | _variety("right", after)
        features["least_variety"] = min(features["left_variety"], features["right_variety"])
        features["passage_quoted"] = sum(
            left in "《“「『" and right in "》”」』"
            for left, right in zip(before, after, strict=True)
        )
    return features


def lift(pair: Pair, row: Features, index: Index) -> Features:
    """The share of the candidate's passages in the corpus that also hold the term."""
    together, total = row["passage_df"], max(index.count(pair.candidate.folded), 1)
    return {
        "lift": together / total,
        "passage_dice": 2 * together / (total + row["passages"]),
        "passage_cosine": together / (total * row["passages"]) ** 0.5,
    }


def _variety(side: str, neighbours: list[str]) -> Features:
    """Accessor variety: a fragment of a longer word always has the same neighbour."""
    characters = Counter(filter(HAN.match, neighbours))
    breaks = len(neighbours) - characters.total()
    return {
        f"{side}_variety": len(characters) + breaks,
        f"{side}_breaks": breaks / len(neighbours),
        f"{side}_commonest": max(characters.values(), default=0) / (len(neighbours) + 1),
    }
