"""Features that compare a term's candidates with each other."""

from collections.abc import Mapping

from sayable.oov.extraction.paper import Features

_COMPARED = [
    "weight",
    "best_weight",
    "glossed_whole",
    "linked",
    "sound",
    "sound_head",
    "sound_consonants",
    "start_votes",
    "corpus_agreeing",
    "corpus_agreeing_of_english",
    "corpus_english_alone",
    "corpus_dice",
    "corpus_share",
    "corpus_aligned_characters",
    "corpus_aligned_words",
    "corpus_aligned_both",
    "association",
    "articles",
    "passage_tf",
    "least_variety",
    "glossing_articles",
    "glossed_exactly",
    "chinese_frequency",
    "corpus_passage_dice",
    "corpus_passage_cosine",
    "corpus_titled",
    "corpus_expansion_aligned",
    "corpus_name_mean",
    "start",
    "clean_closeness",
    "distinct_leads",
    "defined",
]
_COMPARED_WITH_RELATIVES = [
    "clean_closeness",
    "distinct_leads",
    "start_votes",
    "least_variety",
    "chinese_frequency",
    "corpus_aligned_both",
    "corpus_passage_dice",
    "corpus_titled",
]


def add_leads(described: Mapping[str, Features]) -> None:
    """Add each candidate's margin over the best of the others."""
    for name in _COMPARED:
        rows = [row for row in described.values() if name in row]
        second, best = sorted([0.0, 0.0, *(row[name] for row in rows)])[-2:]
        for row in rows:
            row[f"{name}_lead"] = row[name] - (second if row[name] == best else best)


def add_relatives(described: Mapping[str, Features]) -> None:
    """Compare each candidate with those that contain it, and with those that it contains."""
    for candidate, row in described.items():
        longer = [other for other in described if candidate in other and other != candidate]
        shorter = [other for other in described if other in candidate and other != candidate]
        for side, relatives in ("longer", longer), ("shorter", shorter):
            if rows := [described[relative] for relative in relatives]:
                tf, linked, sound = (
                    max(r[name] for r in rows) for name in ("tf", "linked", "sound")
                )
                row[f"tf_of_{side}"] = tf / row["tf"]
                row[f"linked_of_{side}"] = (linked + 0.5) / (row["linked"] + 0.5)
                row[f"sound_of_{side}"] = sound - row["sound"]
                for name in _COMPARED_WITH_RELATIVES:
                    if name in row:
                        best = max(each.get(name, 0) for each in rows)
                        row[f"{name}_over_{side}"] = row[name] - best
        singulars = {candidate[:-1], candidate[:-2]} if candidate.endswith("s") else set()
        row["has_singular"] = not singulars.isdisjoint(shorter)
        if longer:
            row["tf_of_next"] = described[min(longer, key=len)]["tf"] / row["tf"]
