import csv

import pytest
from lxml import etree

from sayable.errors import SayableError
from sayable.oov import Evidence, GlossaryEntry, Result, Translation, read_passages, write_glossary
from sayable.oov.terms import Direction


def entry(term, translation, score=0.9, evidence="先说队列（queue）。"):
    direction = Direction.TO_CHINESE if term.isascii() else Direction.TO_ENGLISH
    found = [Translation.marked(translation, score, [Evidence(evidence, "a.md", "结构")])]
    given, guesses = (found, []) if score >= 0.5 else ([], found)
    return GlossaryEntry(Result(term, direction, 1, given, guesses), 2)


ENTRIES = [entry("queue", "队列"), entry("研发", "R&D"), entry("stack", "先说", 0.2)]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_keeps_guesses_out_of_the_translations(tmp_path):
    write_glossary(ENTRIES, tmp_path / "a.csv")
    rows = read_csv(tmp_path / "a.csv")
    assert [(r["english"], r["chinese"], r["confidence"], r["guesses"]) for r in rows] == [
        ("queue", "队列", "0.90", ""),
        ("R&D", "研发", "0.90", ""),
        ("stack", "", "", "先说 (0.20)"),
    ]
    assert [*rows[0].values()][-3:] == ["先说队列（queue）。", "结构", "a.md"]


@pytest.mark.parametrize(
    ("evidence", "written"),
    [("=1+1", "'=1+1"), ("@队列", "'@队列"), ("-2;+3", "'-2;'+3"), ("a\x1b-b", "a\\x1b-b")],
)
def test_a_cell_stays_text_in_a_spreadsheet(tmp_path, evidence, written):
    write_glossary([entry("queue", "队列", evidence=evidence)], tmp_path / "a.csv")
    assert read_csv(tmp_path / "a.csv")[0]["evidence"] == written


@pytest.mark.parametrize("name", ["a.csv", "a.TBX"])
def test_a_glossary_reads_back_as_its_translations(tmp_path, name):
    odd = [entry("heap", "堆", evidence="<a>\x00"), entry("-ism", "主义")]
    write_glossary(ENTRIES + odd, tmp_path / name)
    pairs = [each.pair for each in read_passages(tmp_path / name)]
    assert pairs == [("queue", "队列"), ("R&D", "研发"), ("heap", "堆"), ("-ism", "主义")]


def test_a_glossary_is_replaced_only_until_it_is_edited(tmp_path):
    path = tmp_path / "a.csv"
    write_glossary(ENTRIES, path)
    write_glossary(ENTRIES[:1], path)
    assert len(read_csv(path)) == 1
    edited = path.read_bytes() + b"my note\n"
    path.write_bytes(edited)
    with pytest.raises(SayableError, match="not a glossary as sayable wrote it"):
        write_glossary(ENTRIES, path)
    assert path.read_bytes() == edited


def test_another_format_is_refused(tmp_path):
    with pytest.raises(SayableError, match=r"End it in \.csv or \.tbx"):
        write_glossary(ENTRIES, tmp_path / "a.xlsx")


def test_tbx_lists_an_untranslated_term_and_is_never_empty(tmp_path):
    with pytest.raises(SayableError, match="must have one"):
        write_glossary([], tmp_path / "a.tbx")
    assert list(tmp_path.iterdir()) == []
    write_glossary(ENTRIES[2:], tmp_path / "a.tbx")
    terms = etree.parse(tmp_path / "a.tbx").iterfind("text/body/termEntry/langSet/tig/term")
    assert [term.text for term in terms] == ["stack"]
