import random

import pytest

from sayable.oov import Index, Passage, Translator, read_passages

NOUNS = {
    "replica": "副本",
    "leader": "领导者",
    "log": "日志",
    "queue": "队列",
    "snapshot": "快照",
    "client": "客户端",
    "index": "索引",
    "secondary index": "二级索引",
    "Kafka": "Kafka",
}
SENTENCES = {
    "The {} checks the {}.": "{}检查{}。",
    "Each {} needs a {}.": "每个{}都需要一个{}。",
    "If the {} fails, the {} waits.": "如果{}失败，{}就等待。",
}


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    """An index of a TMX file with no gloss in it."""
    folder, rng, units = tmp_path_factory.mktemp("memory"), random.Random(0), []
    for english, chinese in [*SENTENCES.items()] * 20:
        nouns = rng.sample(sorted(NOUNS), 2)
        units.append(
            f'<tu><tuv xml:lang="en"><seg>{english.format(*nouns)}</seg></tuv>'
            f'<tuv xml:lang="zh"><seg>{chinese.format(*map(NOUNS.get, nouns))}</seg></tuv></tu>'
        )
    (folder / "a.tmx").write_text(f"<tmx><body>{''.join(units)}</body></tmx>", "utf-8")
    Index.build(read_passages(folder / "a.tmx"), folder / "index")
    return folder / "index"


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("replica", "副本"),
        ("Snapshots", "快照"),
        ("secondary indexes", "二级索引"),
        ("Kafka", "Kafka"),
        ("领导者", "leader"),
        ("二级索引", "secondary index"),
    ],
)
def test_a_translation_is_found_in_sentence_pairs(memory, term, expected):
    (found,) = Translator(Index.load(memory)).translate(term).translations
    assert found.text == expected
    english, chinese = found.snippets[0].text.split(" ⇔ ")
    assert expected in (chinese if term.isascii() else english)
    assert found.snippets[0].source.endswith("a.tmx:1")


def test_the_memorys_sense_beats_a_gloss_elsewhere(memory, tmp_path):
    Index.build([Passage("这叫“对数”（log）。")], tmp_path)
    result = Translator(Index.load(tmp_path, memory)).translate("log")
    assert [each.text for each in result.translations] == ["日志"]


def test_one_unrelated_pair_gives_no_translation(tmp_path):
    pair = Passage(
        "今天下午没有会议，大家可以早点回家。", english="The quorum was not reached today."
    )
    result = Translator(Index.build([pair], tmp_path)).translate("quorum")
    assert (result.snippets_found, result.translations) == (1, [])


def test_a_phrase_is_not_offered_without_its_negative_prefix(memory, tmp_path):
    pairs = [
        Passage(f"{chinese}是不可续的。", english=f"The {english} is nonresumable.")
        for english, chinese in NOUNS.items()
    ]
    Index.build(pairs, tmp_path)
    result = Translator(Index.load(memory, tmp_path)).translate("nonresumable")
    found = [each.text for each in result.translations + result.guesses]
    assert (result.snippets_found, "续" in found) == (len(pairs), False)
