import pytest

from sayable.oov import Index, Translator, read_passages


def answers(tmp_path, markdown, *terms):
    (tmp_path / "a.md").write_text(markdown, "utf-8")
    translator = Translator(Index.build(read_passages(tmp_path / "a.md"), tmp_path / "index"))
    return [[each.text for each in translator.translate(term).translations] for term in terms]


@pytest.mark.parametrize(
    ("markdown", "english", "chinese"),
    [
        (
            "这被认为是**宽松的法定人数（sloppy quorum）**的一种。",
            "sloppy quorum",
            "宽松的法定人数",
        ),
        ("我们需要*写后读一致性*（*read-after-write*）。", "read-after-write", "写后读一致性"),
        ("另见[带外的信号](a.md)（side signal）。", "side signal", "带外的信号"),
        (
            "向后兼容 (backward compatibility)\n\n新代码读旧数据。",
            "backward compatibility",
            "向后兼容",
        ),
        ("索引常用 B 树（B-tree）来实现。", "B-tree", "B 树"),
        ("栈是**后进先出**（last in, first out）的。", "last in, first out", "后进先出"),
    ],
)
def test_formatting_gives_the_whole_term(tmp_path, markdown, english, chinese):
    assert answers(tmp_path, markdown, english, chinese) == [[chinese], [english]]


def test_a_part_of_a_marked_term_does_not_get_its_translation(tmp_path):
    markdown = "这被认为是**宽松的法定人数（sloppy quorum）**的一种。"
    assert ["sloppy quorum"] not in answers(tmp_path, markdown, "法定人数")


def test_a_term_includes_the_character_that_always_precedes_it(tmp_path):
    texts = ["格式要保持向后兼容 (backward compatibility) 才行。"]
    texts += [f"{lead}向后兼容。" for lead in ("它是", "这破坏了", "需要", "做到")]
    assert answers(tmp_path, "\n\n".join(texts), "backward compatibility") == [["向后兼容"]]


USES = (
    "".join(f"\n\n第{n}个数据库很快。" for n in range(9)) + "\n\n用 Foobase 吧。\n\nFoobase 很好。"
)


@pytest.mark.parametrize(
    ("markdown", "chinese", "english"),
    [
        ("详情见下一节（DataFrame）。", "下一节", "DataFrame"),
        ("先装好数据库（例如 Foobase）。", "数据库", "Foobase"),
        ("先装好数据库（Foobase、Barbase）。", "数据库", "Foobase"),
        ("请修改配置文件（`settings`）。", "配置文件", "settings"),
        ("先装好一个数据库（Foobase）。" + USES, "数据库", "Foobase"),
    ],
    ids=["pointer", "example", "list", "code", "instance"],
)
def test_an_aside_is_no_translation(tmp_path, markdown, chinese, english):
    assert answers(tmp_path, markdown, chinese, english) == [[], []]
