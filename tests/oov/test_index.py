import json
import shutil
from pathlib import Path

import pytest

from sayable.errors import SayableError
from sayable.oov import Index, Passage, Translator
from sayable.oov.alignment import Alignment
from sayable.oov.glosses import glosses
from sayable.oov.rankers import SHIPPED, Rankers
from sayable.oov.search import Term

FORMAT_1 = Path(__file__).parent / "format-1"
TEXTS = [
    "队列很长，队列很慢。",
    "先进先出的结构叫队列（queue）。",
    "我们列队出发。",
    "兩個神經網路（Neural Networks）。",
    "title:OR AND (NOT)",
    "Gödel 写过 C++ 吗？",
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return Index.build(map(Passage, TEXTS), tmp_path_factory.mktemp("index"))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("队列", [1, 0]),
        ("隊列", [1, 0]),
        ("慢", [0]),
        ("神经网路", [3]),
        ("neural-network", [3]),
        ("ＧＯＤＥＬ", [5]),
        ("C++", [5]),
        ("title:OR", [4]),
        ('queue" OR "neural', []),
        ("que*", []),
    ],
)
def test_search_finds_the_term_as_text_with_glosses_first(index, term, expected):
    found = index.search(Term.parse(term), 10)
    assert [TEXTS.index(passage.text) for passage in found] == expected


def test_phrases_are_counted_by_passage(index):
    assert [index.count(phrase) for phrase in ("队列", "队列很慢", "队", "queue")] == [2, 1, 3, 1]
    assert index.count_in_glosses("队列") == 1


def test_a_phrase_is_alone_if_nothing_runs_on_from_it(index):
    phrases = "队列很长", "队列", "neural networks", "neural"
    assert [index.count_alone(phrase) for phrase in phrases] == [1, 0, 1, 0]


def test_the_glosses_are_kept(index):
    assert index.glossary.beside("neural-network") == ["两个神经网路"]
    assert {passage.text for passage in index.glossed()} == {TEXTS[1], TEXTS[3]}


def test_alignment_links_a_word_to_its_characters():
    text = "这是二叉树(binary tree)。一棵生成树(spanning tree)。"
    text += "决策树(decision tree)。用二分查找(binary search)"
    alignment = Alignment.fit(set(glosses(text)))
    assert alignment.strength("tree", "树") > alignment.strength("binary", "二") > 0
    assert alignment.strength("tree", "二") == alignment.strength("decisi", "决") == 0


def test_a_failed_build_leaves_the_earlier_index(tmp_path):
    Index.build([Passage("队列")], tmp_path / "index")
    with pytest.raises(SayableError, match="no text to index"):
        Index.build([], tmp_path / "index")
    assert len(Index.load(tmp_path / "index")) == 1


def test_an_index_that_has_been_searched_is_replaced(tmp_path):
    Index.build([Passage("队列")], tmp_path)
    assert Index.load(tmp_path).search(Term.parse("队列"), 1)
    assert len(Index.build([Passage("栈"), Passage("堆")], tmp_path)) == 2


def test_a_file_added_to_an_index_is_not_lost(tmp_path):
    Index.build([Passage("队列")], tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SayableError, match=r"also holds notes\.txt"):
        Index.build([Passage("栈")], tmp_path)


@pytest.mark.parametrize("name", ["thesis.txt", "index.json"])
def test_a_folder_of_other_files_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SayableError, match="is no sayable index"):
        Index.build([Passage("队列")], tmp_path)
    assert (tmp_path / name).read_text() == "mine"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "stored")


def test_searching_writes_nothing_so_an_index_may_be_read_only(stored):
    before = sorted(stored.rglob("*"))
    assert Index.load(str(stored / "index")).search(Term.parse("奥尔特云"), 1)
    assert sorted(stored.rglob("*")) == before


@pytest.mark.parametrize("ranker", ["lightgbm", "ranking-svm"])
def test_format_1_still_loads(stored, ranker):
    translator = Translator(Index.load(stored / "index"), model=stored / "ranker", ranker=ranker)
    assert translator.translate("奥尔特云").translations[0].text == "Oort cloud"


def test_format_1_and_the_shipped_rankers_can_be_replaced(stored):
    Index.build([Passage("队列")], stored / "index")
    assert Index.load(stored / "index").count("队列") == 1
    small = Rankers.load(stored / "ranker")
    for folder in stored / "ranker", shutil.copytree(SHIPPED, stored / "shipped"):
        small.save(folder)
        assert Rankers.load(folder).linear == small.linear


@pytest.mark.parametrize(("kind", "load"), [("index", Index.load), ("ranker", Rankers.load)])
def test_damage_to_any_file_is_reported(stored, kind, load):
    files = [path for path in (stored / kind).rglob("[!.]*") if path.is_file()]
    assert len(files) > 1
    for path in files:
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(SayableError, match=f"The {kind} in .* is damaged"):
            load(stored / kind)
        path.write_bytes(whole)


@pytest.mark.parametrize(("kind", "load"), [("index", Index.load), ("ranker", Rankers.load)])
def test_a_newer_format_is_reported(stored, kind, load):
    (stored / kind / f"{kind}.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(SayableError, match="Upgrade sayable"):
        load(stored / kind)
