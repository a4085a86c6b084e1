"""Fitting every ranker on labelled terms."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from sayable.errors import SayableError
from sayable.oov.chinese.known_boundaries import known_boundaries
from sayable.oov.chinese.left_boundary import LeftBoundaryModel
from sayable.oov.chinese.script import fold
from sayable.oov.extraction.paper import Features
from sayable.oov.features import CORPUS_PREFIX
from sayable.oov.labels import AcceptedPairs, LabelledTerm
from sayable.oov.ranking import calibration
from sayable.oov.ranking.boosted import BoostedRanker, TrainingGroup
from sayable.oov.ranking.calibration import Calibrator
from sayable.oov.ranking.rankers import DEFAULT, SNIPPETS_ONLY, SVMS, Rankers
from sayable.oov.ranking.search_results import Extractor
from sayable.oov.ranking.svm import Graded, grade
from sayable.oov.retrieval.index import Index
from sayable.oov.terms import Direction
from sayable.progress import stage, track

_MIN_ANSWERED = 10
_FOLDS = 3


class _Described(NamedTuple):
    """A labelled term's training data for LightGBM, for calibration and for the SVMs."""

    labelled: LabelledTerm
    group: TrainingGroup
    offered: dict[str, Features]
    graded: Graded


def fit_rankers(
    terms: Sequence[LabelledTerm], index: Index, accepted: AcceptedPairs | None = None
) -> Rankers:
    """Search for each term, and learn to pick its translations from the candidates.

    Args:
        terms: Terms with their listed translations, answerable or not.
        index: The corpus.
        accepted: More pairs that count as right when confidences are calibrated.
    """
    with stage("Learning where terms start"):
        examples = known_boundaries(fold(each.text) for each in index.glossed())
        extractor = Extractor(LeftBoundaryModel.fit(examples))
    with stage(f"Describing {len(terms):,} terms"):
        described = [_describe(term, extractor, index) for term in track(terms, "Describing")]
    groups = [each.group for each in described]
    if (answered := sum(any(group.correct) for group in groups)) < _MIN_ANSWERED:
        raise SayableError(
            f"The search found a listed translation for {answered} terms, and training needs "
            f"{_MIN_ANSWERED}. Give more terms, or a corpus that holds them."
        )
    names = sorted({name for group in groups for row in group.rows for name in row})
    local = [name for name in names if not name.startswith(CORPUS_PREFIX)]
    wanted = {SNIPPETS_ONLY: local} | ({DEFAULT: names} if names != local else {})
    boosted, calibrators = {}, {}
    for name, columns in wanted.items():
        with stage(f"Fitting and calibrating {name}"):
            boosted[name] = BoostedRanker.fit(groups, columns)
            if calibrator := _calibrate(described, columns, accepted or AcceptedPairs()):
                calibrators[name] = calibrator
    pools = {
        way: [each.graded for each in described if each.labelled.term.direction is way]
        for way in Direction
    }
    linear = {name: {way: fit(pools[way]) for way in Direction} for name, fit in SVMS.items()}
    return Rankers(extractor, boosted, calibrators, linear)


def _describe(labelled: LabelledTerm, extractor: Extractor, index: Index) -> _Described:
    results, answers = extractor.search(labelled.term, index), labelled.answers
    # Term lists leave out single characters, so they cannot say that one is wrong.
    rows = {each: row for each, row in results.features.items() if len(each) > 1 or each in answers}
    group = TrainingGroup([*rows.values()], [each in answers for each in rows])
    pool = results.pool() if labelled.answerable else {}
    graded = [(row, grade(each, answers)) for each, row in pool.items()]
    return _Described(labelled, group, results.unclaimed, graded)


def _calibrate(
    described: Sequence[_Described], columns: list[str], accepted: AcceptedPairs
) -> Calibrator | None:
    """Fit a calibrator on out-of-fold scores. Both directions of a term share a fold."""
    rows: list[Features] = []
    right: list[bool] = []
    unseen = {name for each in described for row in each.group.rows for name in row} - {*columns}
    if len(described) < calibration.MIN_EXAMPLES:
        return None
    for number in range(_FOLDS):
        held_out = [each for each in described if _fold(each.labelled) == number]
        others = [each.group for each in described if _fold(each.labelled) != number]
        ranker = BoostedRanker.fit(others, columns)
        for labelled, _, offered, _ in held_out:
            ranked = ranker.rank(offered)
            for scored, row in zip(ranked, calibration.inputs(ranked, offered), strict=False):
                rows.append({name: x for name, x in row.items() if name not in unseen})
                listed = scored.folded in labelled.answers
                right.append(listed or accepted.has(labelled.term, scored.folded))
    return Calibrator.fit(rows, right)


def _fold(labelled: LabelledTerm) -> int:
    return zlib.crc32(labelled.concept.encode()) % _FOLDS
