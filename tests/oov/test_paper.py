import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable.oov import Passage, paper
from sayable.oov.evaluation import Answer, inclusion, r_precision
from sayable.oov.pat_tree import PatTree
from sayable.oov.search import Term, cut_snippets
from sayable.oov.svm import Grade, LinearRanker, grade
from sayable.oov.terms import Question

TERM = Term.parse("FDA")
TEXTS = ["FDA 发布通知", "FDA的全称是药管局，药管局很忙", "药管局(FDA)", "有人问起药管局"]
SNIPPETS = cut_snippets(TERM, map(Passage, TEXTS))


def test_the_six_groups_of_features():
    described = paper.describe(TERM, SNIPPETS, ["药管局", "发布通知"])
    assert described["药管局"] == pytest.approx(
        {
            "term_frequency": 3,
            "tf": 4,
            "df": 3,
            "df_together": 2,
            "length": 3,
            "distance": (4 + 1) / 2,
            "length_ratio": 1 / 3,
            "t_rank": 2,
            "a_rank": (2 + 3 + 4) / 3,
            "s_rank": 4 * 3,
            "r_rank": 0.25 * 3 / 4 + 0.75 * 4 / 3,
            "d_rank": 3 * 3,
            "mark": 1,
        }
    )
    assert described["发布通知"]["mark"] == -1


def test_local_maxima_drops_fragments():
    candidates = paper.extract(TERM, SNIPPETS)
    assert "药管局" in candidates
    assert not {"管局", "药管"}.intersection(candidates)


def test_english_candidates_are_sequences_of_whole_words():
    term = Term.parse("栈")
    snippets = cut_snippets(term, [Passage("栈（Call Stack）与 callback，2 种")])
    assert paper.extract(term, snippets) == ["call", "call stack", "callback", "stack"]
    assert paper.describe(term, snippets, ["call"])["call"]["tf"] == 1


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("甲乙丙", max_size=20)), st.text("甲乙丙", min_size=1, max_size=4))
def test_the_pat_tree_counts_like_a_scan(runs, string):
    expected = sum(run.startswith(string, start) for run in runs for start in range(len(run)))
    assert PatTree(runs).frequency(string) == expected


@pytest.mark.parametrize(
    ("candidate", "expected"),
    [
        ("药管局", Grade.CORRECT),
        ("管局", Grade.RELATED),
        ("美国药管局", Grade.RELATED),
        ("通知", Grade.INDIFFERENT),
    ],
)
def test_grades(candidate, expected):
    assert grade(candidate, frozenset(["药管局"])) is expected


@pytest.mark.parametrize("fit", [LinearRanker.fit_svm, LinearRanker.fit_ranking_svm])
def test_the_svms_learn_that_nearer_is_better(fit):
    terms = [
        [({"distance": 20 - 8 * given + noise, "df": noise}, given) for given in Grade]
        for noise in range(4)
    ]
    near, far = fit(terms).predict([{"distance": 2, "df": 1}, {"distance": 30, "df": 1}])
    assert near > far


def test_inclusion_and_r_precision():
    question = Question(TERM, frozenset("ab"), "other", answerable=True)
    answers = [Answer(question, offered) for offered in ("abx", "xay", "xyb", "")]
    assert [inclusion(answers, top) for top in (1, 2, 3)] == [0.25, 0.5, 0.75]
    assert r_precision(answers) == (1 + 0.5 + 0 + 0) / 4
