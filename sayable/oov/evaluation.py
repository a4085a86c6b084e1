"""The paper's measures, Top-N inclusion and R-precision, and how often a ranker declines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from sayable.oov.findings import Findings
from sayable.oov.rankers import NAMES, Rankers
from sayable.oov.search import Direction, Search
from sayable.oov.terms import Question
from sayable.oov.translator import offer
from sayable.progress import track

TOP = (1, 3, 5, 7, 9)
ANSWERABLE, UNANSWERABLE, ALL = "answerable", "unanswerable", "all"


class Answer(NamedTuple):
    """The folded translations that were offered for a question, the best first."""

    question: Question
    offered: Sequence[str]

    def hits(self, top: int) -> int:
        """Count the correct translations among the first few."""
        return len(self.question.answers.intersection(self.offered[:top]))


@dataclass(frozen=True)
class Score:
    """A ranker's figures on a group of terms. A declined term counts as missed."""

    ranker: str
    direction: Direction
    group: str  # Answerable, unanswerable or all terms, or the answerable ones of a category.
    terms: int
    top: dict[int, float]
    r_precision: float
    declined: float


def inclusion(answers: Sequence[Answer], top: int) -> float:
    """Return the share of terms with a correct translation among the first `top`."""
    return fmean(answer.hits(top) > 0 for answer in answers)


def r_precision(answers: Sequence[Answer]) -> float:
    """Return the mean share of a term's R correct translations that are among the first R."""
    counts = [(answer, len(answer.question.answers)) for answer in answers]
    return fmean(answer.hits(count) / count for answer, count in counts)


def evaluate(
    questions: Sequence[Question], search: Search, rankers: Rankers, names: Iterable[str] = NAMES
) -> list[Score]:
    """Score the named rankers on what they would offer a user."""
    answers: dict[str, list[Answer]] = {name: [] for name in names}
    for question in track(questions, "Translating"):
        findings = Findings.gather(question.term, search, rankers.starts)
        for name, given in answers.items():
            offered = offer(rankers.rank(findings, name), name)
            given.append(Answer(question, [scored.folded for scored in offered]))
    return [
        Score(
            ranker=name,
            direction=direction,
            group=group,
            terms=len(members),
            top={top: inclusion(members, top) for top in TOP},
            r_precision=r_precision(members),
            declined=fmean(not answer.offered for answer in members),
        )
        for direction in Direction
        for name, given in answers.items()
        for group, members in _groups(given, direction).items()
        if members
    ]


def _groups(answers: list[Answer], direction: Direction) -> dict[str, list[Answer]]:
    answers = [answer for answer in answers if answer.question.term.direction is direction]
    answerable = [answer for answer in answers if answer.question.answerable]
    categories = sorted({answer.question.category for answer in answerable})
    return {
        **{name: [a for a in answerable if a.question.category == name] for name in categories},
        ANSWERABLE: answerable,
        UNANSWERABLE: [answer for answer in answers if not answer.question.answerable],
        ALL: answers,
    }
