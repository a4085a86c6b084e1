import subprocess
import sys

from sayable import Normalizer
from sayable.competition.demo import write_demo

MINE = """\
Your parcel is in bay {2024→two zero two four}.
Go to bay {1350→one three five zero} to collect it.
Bay {1987→one nine eight seven} is closed today.

The dose is {5→a handful}.
"""
WITHOUT_HEAVY_LIBRARIES = """
import sys
from sayable.cli import main
sys.modules.update(dict.fromkeys(["keras", "pandas", "scipy", "sklearn", "tensorflow"]))
main()
"""


def train_speech(*arguments, start=("-m", "sayable")):
    command = [sys.executable, *start, "train-speech", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_few_sentences_adapt_the_shipped_model_with_the_light_install(tmp_path):
    (mine := tmp_path / "mine.txt").write_text(MINE, encoding="utf-8")
    model = tmp_path / "model"
    done = train_speech(
        "--sentences", mine, "--model", model, start=("-c", WITHOUT_HEAVY_LIBRARIES)
    )
    assert "3 of the 4 sentences" in done.stdout
    assert 'line 5, is read as "The dose is five." No rule reads "5"' in done.stderr
    assert Normalizer(model).batch(["Wait at bay 1776.", "She left in 1987 with 1350 books."]) == [
        "Wait at bay one seven seven six.",
        "She left in nineteen eighty seven with one thousand three hundred fifty books.",
    ]


def test_a_corpus_may_be_given_too(tmp_path):
    write_demo(tmp_path, sentences=100)
    (mine := tmp_path / "mine.txt").write_text(MINE, encoding="utf-8")
    model = tmp_path / "model"
    train_speech(tmp_path / "en_train.csv", "--hold-out", "--sentences", mine, "--model", model)
    assert Normalizer(model)("Dr. Wu of Elm Dr. is in bay 2024.") == (
        "Doctor Wu of Elm Drive is in bay two zero two four."
    )


def test_with_nothing_to_learn_it_says_what_to_pass(tmp_path):
    (mine := tmp_path / "mine.txt").write_text(MINE, encoding="utf-8")
    (empty := tmp_path / "empty.txt").write_text("\n", encoding="utf-8")
    for arguments, message in (
        ((), "There is nothing to learn from. Pass --sentences FILE."),
        ((mine,), "holds labelled sentences, so pass it after --sentences."),
        (("--sentences", empty), "has no sentences."),
    ):
        done = train_speech(*arguments, "--model", tmp_path / "model")
        assert done.returncode == 1
        assert done.stderr.startswith("error: ")
        assert message in done.stderr
        assert not (tmp_path / "model").exists()
