import pytest

from sayable.competition.training.corpora import to_corpus
from sayable.features.lexicon import Lexicon
from sayable.models.settings import DoubtSettings
from sayable.models.stack.candidates import Rules
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.prefilter import Prefilter

MONEY = [(f"${n}", f"{said} dollars", "MONEY") for n, said in [(2, "two"), (3, "three")]]


@pytest.fixture(scope="module")
def generator(labelled_frame):
    rows = [*["the"] * 8, "NATO", ("30", "three", "DIGIT"), ("Mx", "mix", "PLAIN"), *MONEY]
    rows.append(("SiO2", "silica", "PLAIN"))
    frequency = Frequency.fit(to_corpus(labelled_frame([rows])))
    settings = DoubtSettings(routine_after=2)
    prefilter = Prefilter.fit(frequency, Rules.current(), Lexicon.load(), settings)
    return CandidateGenerator(frequency, prefilter)


def readings(generator, written):
    return [candidate.spoken for candidate in generator.generate(written).candidates]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("the", "the"),
        ("$7", "seven dollars"),
        ("full-time", "full-time"),
        ("'em", "'em"),
        ("CO₂", "carbon dioxide"),
        ("Al2O3", "aluminium oxide"),
        ("SiO2", "silica"),
        ("CH₃", "CH₃"),
    ],
)
def test_a_prefiltered_token_has_one_reading(generator, written, spoken):
    assert not generator.generate(written).ambiguous
    assert readings(generator, written) == [spoken]


def test_a_token_seen_once_is_still_ambiguous(generator):
    assert {"NATO", "n a t o"} <= set(readings(generator, "NATO"))


def test_a_memorized_reading_is_a_candidate(generator):
    assert "mix" in readings(generator, "Mx")


def test_a_memorized_reading_that_says_another_number_is_not(generator):
    assert "thirty" in readings(generator, "30")
    assert "three" not in readings(generator, "30")


def test_a_model_that_lacks_the_rule_for_formulas_reads_them_as_before():
    older = Rules({k: v for k, v in Rules.current().classes.items() if k != "plain.formula"})
    assert [c.spoken for c in older.candidates("TiO2")] == ["TiO2", "t i o two"]
    assert [c.spoken for c in older.candidates("TiO₂")] == ["TiO₂"]
