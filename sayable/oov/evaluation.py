"""Evaluation: the paper's Top-N inclusion and R-precision, and how often terms are declined."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from sayable.oov.labels import LabelledTerm
from sayable.oov.ranking.rankers import NAMES, Rankers, is_confident
from sayable.oov.ranking.search_results import TermSearch
from sayable.oov.retrieval.search import Search
from sayable.oov.terms import Direction
from sayable.progress import track

TOP = (1, 3, 5, 7, 9)
ANSWERABLE, UNANSWERABLE, ALL = "answerable", "unanswerable", "all"


class Prediction(NamedTuple):
    """A term's ranked candidates, folded, and whether the term was declined."""

    labelled: LabelledTerm
    ranked: Sequence[str]
    declined: bool = False

    def hits(self, top: int) -> int:
        """Count the listed translations among the first `top`."""
        return len(self.labelled.answers.intersection(self.ranked[:top]))


@dataclass(frozen=True)
class Score:
    """A ranker's figures on a group of terms.

    Attributes:
        ranker: Its name.
        direction: The direction of translation.
        group: Answerable, unanswerable or all terms, or the answerable ones of a category.
        terms: How many there are.
        top: Top-N inclusion by N, before declining.
        r_precision: R-precision, before declining.
        declined: The share of terms that were declined.
        lost: The share of right first candidates that were declined.
    """

    ranker: str
    direction: Direction
    group: str
    terms: int
    top: dict[int, float]
    r_precision: float
    declined: float
    lost: float


def inclusion(predictions: Sequence[Prediction], top: int) -> float:
    """Return the share of terms with a listed translation among the first `top`."""
    return fmean(each.hits(top) > 0 for each in predictions)


def r_precision(predictions: Sequence[Prediction]) -> float:
    """Return the mean share of a term's R listed translations that are among the first R."""
    counts = [(each, len(each.labelled.answers)) for each in predictions]
    return fmean(each.hits(count) / count for each, count in counts)


def evaluate(
    terms: Sequence[LabelledTerm], search: Search, rankers: Rankers, names: Iterable[str] = NAMES
) -> list[Score]:
    """Score rankers, by direction and by group of terms.

    Args:
        terms: The terms and their translations.
        search: Where to look for them.
        rankers: The fitted rankers.
        names: Which of them to score.
    """
    predictions: dict[str, list[Prediction]] = {name: [] for name in names}
    for labelled in track(terms, "Translating"):
        searched = TermSearch(labelled.term, search, rankers.extractor)
        for name, made in predictions.items():
            _, ranked = rankers.rank_forms(searched, name)
            folded = [scored.folded for scored in ranked]
            made.append(Prediction(labelled, folded, not is_confident(ranked, name)))
    return [
        Score(
            ranker=name,
            direction=direction,
            group=group,
            terms=len(members),
            top={top: inclusion(members, top) for top in TOP},
            r_precision=r_precision(members),
            declined=fmean(each.declined for each in members),
            lost=fmean([each.declined for each in members if each.hits(1)] or [0]),
        )
        for direction in Direction
        for name, made in predictions.items()
        for group, members in _groups(made, direction).items()
        if members
    ]


def _groups(predictions: list[Prediction], direction: Direction) -> dict[str, list[Prediction]]:
    members = [each for each in predictions if each.labelled.term.direction is direction]
    answerable = [each for each in members if each.labelled.answerable]
    categories = sorted({each.labelled.category for each in answerable})
    return {
        **{name: [p for p in answerable if p.labelled.category == name] for name in categories},
        ANSWERABLE: answerable,
        UNANSWERABLE: [each for each in members if not each.labelled.answerable],
        ALL: members,
    }
