import pytest

from sayable.errors import SayableError
from sayable.oov import read_passages

TBX_2008 = """<martif type="TBX"><text><body><termEntry>
<langSet xml:lang="de"><tig><term>Speicher</term></tig></langSet>
<langSet xml:lang="zh-CN">
  <tig><term>存储器</term></tig>
  <tig><term>记忆</term>
    <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
  <ntig><termGrp><term>内存</term>
    <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termGrp></ntig>
</langSet>
<langSet xml:lang="EN-us"><tig><term>memory</term></tig></langSet>
</termEntry></body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic"><text><body><conceptEntry>
<langSec xml:lang="en"><termSec><term>memory</term></termSec></langSec>
<langSec xml:lang="zh"><termSec><term>内存</term></termSec><termSec><term>存储器</term></termSec>
</langSec></conceptEntry></body></text></tbx>"""
TBX_MIN = """<TBX dialect="TBX-Min"><body><termEntry>
<langSet xml:lang="en"><tig><term>memory</term></tig></langSet>
<langSet xml:lang="zh"><tig><term>存储器</term></tig>
<tig><term>记忆</term><termStatus>obsolete</termStatus></tig>
<tig><term>内存</term><termStatus>preferred</termStatus></tig></langSet></termEntry></body></TBX>"""
TMX = """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body>
<tu><tuv xml:lang="zh-Hans"><seg><bpt i="1">&lt;b></bpt>内存<ept i="1">&lt;/b></ept></seg></tuv>
    <tuv xml:lang="en"><seg>memory</seg></tuv></tu>
<tu><tuv lang="EN"><seg>The queue is full.</seg></tuv>
    <tuv lang="ZH"><seg>队列（queue）已满。</seg></tuv></tu>
</body></tmx>"""


@pytest.mark.parametrize("content", [TBX_2008, TBX_3, TBX_MIN], ids=["2008", "3", "min"])
def test_a_termbase_gives_its_approved_pairs_with_the_preferred_first(tmp_path, content):
    (tmp_path / "a.tbx").write_text(content, "utf-8")
    found = [passage.pair for passage in read_passages(tmp_path) if passage.pair]
    assert found == [("memory", "内存"), ("memory", "存储器")]


def test_a_memory_gives_terms_as_pairs_and_both_sides_of_sentences(tmp_path):
    (tmp_path / "a.tmx").write_text(TMX, "utf-16")
    term, sentence = read_passages(tmp_path)
    assert (term.pair, term.source) == (("memory", "内存"), f"{tmp_path}/a.tmx:2")
    assert (sentence.pair, sentence.text) == (None, "队列（queue）已满。")
    assert sentence.english == "The queue is full."


@pytest.mark.parametrize("definition", ['SYSTEM "{file}"', '"mine"'])
def test_no_entity_is_expanded(tmp_path, definition):
    (tmp_path / "other").write_text("mine")
    doctype = f"<!DOCTYPE martif [<!ENTITY x {definition.format(file=tmp_path / 'other')}>]>"
    (tmp_path / "a.tbx").write_text(doctype + TBX_2008.replace("memory", "&x;"), "utf-8")
    with pytest.raises(SayableError, match="uses an XML entity"):
        list(read_passages(tmp_path / "a.tbx"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not whole XML"),
        (TBX_2008[:-9], "not whole XML"),
        (TBX_2008.replace("zh-CN", "ja"), "no entry in both"),
    ],
    ids=["empty", "cut", "japanese"],
)
def test_a_bad_termbase_is_refused(tmp_path, content, message):
    (tmp_path / "a.tbx").write_text(content, "utf-8")
    with pytest.raises(SayableError, match=message):
        list(read_passages(tmp_path / "a.tbx"))


def test_a_heading_among_sentences_is_no_known_pair(tmp_path):
    sentence = TMX[TMX.rindex("<tu>") : TMX.index("</body>")]
    (tmp_path / "a.tmx").write_text(TMX.replace(sentence, 3 * sentence), "utf-16")
    heading, *_ = read_passages(tmp_path)
    assert (heading.pair, heading.english, heading.text) == (None, "memory", "内存")
