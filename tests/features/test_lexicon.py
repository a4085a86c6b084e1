import lzma
import re
from pathlib import Path

import pytest
import wordfreq

from sayable.errors import SayableError
from sayable.features.lexicon import TABLES, WORDFREQ_CHECKSUM, Lexicon, format_table

NOTICE = (Path(__file__).parents[2] / "NOTICE").read_text("utf-8")


def test_frequencies_are_wordfreqs_and_are_neither_shipped_nor_saved(tmp_path):
    Lexicon.load().save(tmp_path)
    assert not [*TABLES.glob("frequencies*"), *tmp_path.glob("frequencies*")]
    words = ["the", "Theremin", "zxqvw"]
    expected = [wordfreq.zipf_frequency(word, "en") for word in words]
    assert list(map(Lexicon.load(tmp_path).zipf, words)) == pytest.approx(expected, abs=0.011)


def test_the_copy_in_a_model_of_format_2_is_not_saved_again(tmp_path):
    table = format_table(Lexicon.load()["frequencies"], "-100 log10 share")
    old = Lexicon({"frequencies.tsv.xz": lzma.compress(table, preset=9)})
    old.save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [WORDFREQ_CHECKSUM]
    assert Lexicon.load(tmp_path)["frequencies"] == old["frequencies"]


def test_another_word_list_is_refused_with_the_fix():
    with pytest.raises(SayableError, match="pip install wordfreq=="):
        Lexicon({WORDFREQ_CHECKSUM: b"0" * 64}).zipf("the")


def test_the_notice_credits_exactly_the_shipped_tables_and_wordfreqs_sources():
    credited = ", ".join(re.findall(r"^- ([a-z, ]+):", NOTICE, re.MULTILINE)).split(", ")
    assert sorted(credited) == sorted(path.name.split(".")[0] for path in TABLES.glob("*.xz"))
    assert all(source in NOTICE for source in ("wordfreq", "SUBTLEX", "OpenSubtitles"))
