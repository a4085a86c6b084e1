import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable.errors import SayableError
from sayable.oov import Index, Passage, SearXNG, Translator, make_glossary, read_passages


def rows(entries):
    return [
        (each.result.term, [t.text for t in each.result.translations], each.count)
        for each in entries
    ]


def test_an_english_documents_terms_come_by_keyness_under_their_singular(translator):
    text = "We read that tardigrades live in the Oort cloud. Grace Hopper never saw a tardigrade."
    assert rows(make_glossary(translator, [Passage(text)])) == [
        ("tardigrade", ["缓步动物"], 2),
        ("Oort cloud", ["奥尔特云"], 1),
        ("Grace Hopper", [], 1),
    ]


def test_a_chinese_documents_terms_are_cut_from_the_words_before_them(translator, examples):
    found = rows(make_glossary(translator, read_passages(examples / "science.md")))
    assert {term: texts for term, texts, _ in found}.items() >= {
        "奥尔特云": ["Oort cloud"],
        "惰性中微子": ["sterile neutrino"],
        "缓步动物": ["tardigrade"],
        "埃达·洛夫莱斯": ["Ada Lovelace"],
    }.items()
    assert max(len(term) for term, *_ in found) == len("埃达·洛夫莱斯")


def test_a_term_may_start_with_what_looks_like_a_particle(tmp_path):
    index = Index.build([Passage("这种现象叫“过拟合”（overfitting）。")], tmp_path)
    found = make_glossary(Translator(index), [Passage("我们还要防止过拟合。")])
    assert rows(found) == [("过拟合", ["overfitting"], 1)]


def test_with_no_document_every_glossed_pair_is_listed(translator):
    found = rows(make_glossary(translator))
    assert ("Oort cloud", ["奥尔特云"], 1) in found
    assert ("Reykjavík", ["雷克雅維克"], 1) in found
    assert "Debian" not in [term for term, *_ in found]


def test_a_glossary_is_not_made_from_the_web(server, settings):
    with pytest.raises(SayableError, match="needs a local index"):
        make_glossary(Translator(SearXNG(server.url, settings)), [Passage("Oort cloud")])
    assert server.seen == []


CHAPTER = """---
title: Storage engines
---

# Choosing Between Two Designs {#sec_designs}

{{< figure src="log.png" caption="Big Figure" >}}

"""
CHAPTER += (
    9
    * """Since the 1970s, a log has been part of the design. For example, the log holds
a checkpoint, and the checkpoint is small. See [“Choosing Between Two Designs”](#sec_designs).

```
the frobnicator, a frobnicator, the frobnicator
```

"""
)
CHAPTER += """A deleted key leaves a *tombstone*, which is *not* a value. It is *really* a marker.

[^1]: Pat Doe and Sam Roe. Sorted Runs. Storage Letters, July 2019. doi:10.1/2

## References

Ann Poe and Joe Bloggs wrote *Hashing Handbook* for Example Press.
"""


def terms_of(translator, tmp_path, text):
    (tmp_path / "a.md").write_text(text, "utf-8")
    return rows(make_glossary(translator, read_passages(tmp_path / "a.md")))


def test_a_chapter_gives_its_key_and_emphasized_terms_and_no_clutter(translator, tmp_path):
    assert terms_of(translator, tmp_path, CHAPTER) == [
        ("checkpoint", [], 18),
        ("log", [], 18),
        ("tombstone", [], 1),
    ]


def test_a_chinese_chapter_gives_its_key_terms_and_its_own_glosses(translator, tmp_path):
    text = 9 * "每个快照都很小。我们可以使用这个快照，例如今天的快照。\n\n"
    text += "这叫**宽松的法定人数（sloppy quorum）**的做法，它**不是**错误。\n\n"
    text += "## 参考文献\n\n1. 张三：《存储引擎入门》。\n"
    assert terms_of(translator, tmp_path, text) == [
        ("快照", [], 27),
        ("宽松的法定人数", ["sloppy quorum"], 1),
    ]


def test_a_termbases_term_is_listed_with_its_own_translations_only(tmp_path):
    passages = [Passage.known("table", "表"), Passage("这里说的“桌子”（table）是家具。")]
    entries = make_glossary(Translator(Index.build(passages, tmp_path)), [Passage("Use a table.")])
    assert (rows(entries), entries[0].result.guesses) == ([("table", ["表"], 1)], [])


PIECES = [
    *"（）()*_`[]“”《》·:.-/'\n\xad\u200b²é",
    " ",
    " ",
    "**",
    "1970s",
    "the ",
    "log",
    "Oort cloud",
]
PIECES += ["队列", "的", "过", "B 树", "B-tree", "ー", "〇", "ß", "Москва", "x" * 70, "\n\n"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_no_text_stops_a_glossary(translator, tmp_path_factory, text):
    for term, *_ in terms_of(translator, tmp_path_factory.mktemp("text"), f"{text}\n\n" * 3):
        assert term == term.strip() != ""


def test_the_words_before_a_bold_term_make_no_second_row(translator, tmp_path):
    found = terms_of(translator, tmp_path, "先启用**调试符号**（debugging symbols）。")
    assert found == [("调试符号", ["debugging symbol"], 1)]
