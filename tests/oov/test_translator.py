import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable.errors import SayableError
from sayable.oov import Index, Passage, Translator, read_passages
from sayable.oov.chinese import sound
from sayable.oov.chinese.left_boundary import LeftBoundaryModel
from sayable.oov.chinese.script import fold
from sayable.oov.ranking.baselines import brackets
from sayable.oov.ranking.rankers import NAMES
from sayable.oov.ranking.scored import MIN_CONFIDENCE
from sayable.oov.ranking.search_results import Extractor, SearchResults
from sayable.oov.retrieval.snippets import cut_snippets
from sayable.oov.terms import Term

EXTRACTOR = Extractor(LeftBoundaryModel({}))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("Oort cloud", "奥尔特云"),
        ("ada lovelace", "埃达·洛夫莱斯"),
        ("sterile neutrino", "惰性中微子"),
        ("Bloom filter", "布隆过滤器"),
        ("Reykjavik", "雷克雅維克"),
        ("Journey to the Center of the Earth", "地心遊記"),
        ("缓步动物", "tardigrade"),
        ("奧爾特雲", "Oort cloud"),
        ("雷克雅维克", "Reykjavík"),
        ("埃达•洛夫莱斯", "Ada Lovelace"),
    ],
)
def test_the_shipped_ranker_translates_from_a_few_passages(translator, term, expected):
    translations = translator.translate(term).translations
    assert translations[0].text == expected
    assert expected in translations[0].snippets[0].text
    assert MIN_CONFIDENCE <= translations[0].score <= 1


@pytest.mark.parametrize(
    ("term", "found"), [("platypus", 0), ("Debian", 1), ("银河", 1), ("彗星", 1), ("数据库", 1)]
)
def test_it_declines_without_a_good_candidate(translator, term, found):
    result = translator.translate(term)
    assert (result.snippets_found, result.translations) == (found, [])


@pytest.mark.parametrize(
    ("term", "text", "english", "offered"),
    [
        ("彗星", "那里是奥尔特云（Oort cloud），有许多彗星。", "oort cloud", False),
        (
            "母函数",
            "下面讲生成函数（generating function），母函数很有用。",
            "generating function",
            True,
        ),
        ("西德尼", "他住在雪梨（Sydney），旧书上写作西德尼。", "sydney", True),
    ],
)
def test_another_terms_gloss_is_offered_only_if_they_may_be_one(term, text, english, offered):
    term = Term.parse(term)
    results = SearchResults(term, cut_snippets(term, [Passage(text)]), EXTRACTOR)
    assert english in results.nearby
    assert (english in results.unclaimed) == offered


def test_a_large_corpus_adds_its_statistics(lessons, rankers):
    results = rankers.extractor.search(Term.parse("coral reef"), Index.load(lessons[1]))
    assert results.features["珊瑚礁"]["corpus_chinese"] == 2
    assert rankers.rank(results)[0].folded == "珊瑚礁"


def test_the_bracket_rule_takes_the_text_that_the_glosses_share(lessons):
    rule = Translator(Index.load(lessons[1]), ranker="brackets")
    assert rule.translate("珊瑚礁").translations[0].text == "coral reef"
    passages = [Passage(f"{lead}珊瑚礁（coral reef）") for lead in ("这是", "有")]
    term = Term.parse("coral reef")
    scores = brackets(SearchResults(term, cut_snippets(term, passages), EXTRACTOR))
    assert scores["珊瑚礁"] > scores["这是珊瑚礁"] > scores["有珊瑚礁"]


def test_settings_out_of_range_are_refused(translator, small_index):
    with pytest.raises(SayableError, match="Ask for 1 or more"):
        translator.translate("queue", top=0)
    with pytest.raises(SayableError, match="from 0 to 1"):
        Translator(Index.load(small_index), min_confidence=50)


def test_a_translation_may_be_one_character(tmp_path):
    index = Index.build([Passage("常见的结构有堆（heap）、栈（stack）和队列（queue）。")], tmp_path)
    assert Translator(index).translate("stack").translations[0].text == "栈"


@pytest.mark.parametrize(
    ("term", "message"),
    [
        (" ", "neither English nor Chinese"),
        ("1984", "neither English nor Chinese"),
        ("Москва", "neither English nor Chinese"),
        ("a" * 201, "the limit is 200"),
        ("a\udc80", "unprintable"),
    ],
    ids=ascii,
)
def test_what_is_no_term_is_refused(translator, term, message):
    with pytest.raises(SayableError, match=message):
        translator.translate(term)


@pytest.mark.parametrize(
    ("english", "name", "other"),
    [
        ("helsinki", "赫尔辛基", "芬兰首都"),
        ("mendel", "孟德尔", "学家孟德尔"),
        ("kafka", "卡夫卡", "夫卡"),
    ],
)
def test_a_name_sounds_most_like_its_transliteration(english, name, other):
    assert sound.similarity(name, english) > sound.similarity(other, english)


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_folding_keeps_every_position(text):
    assert len(fold(text)) == len(text)


PIECES = [
    *"队列栈的（）《》“”·-：。 '.+#2øİß𠮷〇㎏\n",
    "队列",
    "queue",
    "C++",
    "C栈",
    "英语：",
    "ー",
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from(["queue", "队列", "C++", "C栈", "栈"]),
    st.lists(st.tuples(TEXT, TEXT), max_size=3),
)
def test_every_ranker_offers_only_text_from_the_snippets(rankers, lessons, written, sides):
    term = Term.parse(written)
    passages = [Passage(f"{before}{written}{after}", title=after[:3]) for before, after in sides]
    results = SearchResults(
        term, cut_snippets(term, passages), rankers.extractor, Index.load(lessons[1])
    )
    for name in NAMES:
        for scored in rankers.rank(results, name):
            assert any(scored.folded in fold(passage.text) for passage in passages)


def translator_of(tmp_path, *texts):
    return Translator(Index.build([Passage(text, "标题", "a.md") for text in texts], tmp_path))


def test_a_nearby_name_is_at_most_a_guess(tmp_path):
    translator = translator_of(tmp_path, "孙中山曾在此停留，楼下是 Miller & Stone 的办公室。")
    assert translator.translate("孙中山").translations == []


def test_a_translation_below_the_threshold_is_a_guess(small_index):
    result = Translator(Index.load(small_index), min_confidence=1).translate("缓步动物")
    assert (result.translations, result.guesses[0].text) == ([], "tardigrade")


@pytest.mark.parametrize(
    ("typed", "found_as", "expected"),
    [
        ("random forests", "random forest", "随机森林"),
        ("over-fitting", "overfitting", "过拟合"),
        ("policy", "policies", "策略"),
        ("Random-Forest", None, "随机森林"),
    ],
)
def test_a_term_is_found_as_the_sources_write_it(tmp_path, typed, found_as, expected):
    text = "本章的主题：随机森林（random forest）、“过拟合”（overfitting）和策略（policies）。"
    result = translator_of(tmp_path, text).translate(typed)
    assert (result.found_as, result.translations[0].text) == (found_as, expected)


def test_a_full_name_comes_before_its_acronym(tmp_path):
    texts = [f"{lead}世界卫生组织（WHO）的报告。" for lead in ("这是", "他读了", "请看")]
    texts.append("总部在日内瓦的世界卫生组织（World Health Organization，WHO）成立于战后。")
    best = translator_of(tmp_path, *texts).translate("世界卫生组织").translations[0]
    assert best.text == "World Health Organization"


def test_the_evidence_names_its_article_and_the_form_is_marked(tmp_path):
    text = "這部電影由史蒂芬·史匹柏（Steven Spielberg）導演，寫的是軟體（software）。"
    translator = translator_of(tmp_path, text)
    name, word = (
        translator.translate(term).translations[0] for term in ("Steven Spielberg", "software")
    )
    assert name.notes == ["Taiwan's form of 斯蒂芬·斯皮尔伯格"]
    assert word.notes == ["Traditional characters", "Taiwan's form of 软件"]
    assert (name.snippets[0].title, name.snippets[0].source) == ("标题", "a.md")


def test_a_termbase_settles_a_term_and_bans_what_it_forbids(tmp_path):
    (tmp_path / "a.csv").write_text("en,zh,status\nqueue,队列,\nstack,堆叠,forbidden\n", "utf-8")
    (tmp_path / "b.txt").write_text("常见的结构有“伫列”（queue）和“堆叠”（stack）。", "utf-8")
    translator = Translator(Index.build(read_passages(tmp_path), tmp_path / "index"))
    settled, banned = translator.translate("queue"), translator.translate("stacks")
    assert ([each.text for each in settled.translations], settled.guesses) == (["队列"], [])
    assert "堆叠" not in [each.text for each in banned.translations + banned.guesses]
