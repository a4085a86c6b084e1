import gzip

import pytest

from sayable import delimited
from sayable.errors import SayableError
from sayable.oov import read_passages

PASSAGES = ["先说队列（queue）。", "再说栈 & 堆。"]
FILES = {
    "a.txt": "先说队\n列（queue）。\n \n再说栈 & 堆。\n",
    "a.md": "先说**队列**（[queue](https://example.org)）。\n\n- 再说`栈` & 堆。\n",
    "a.HTML": "<head><style>p {}</style></head><div><p>先说"
    "<ruby>队列<rp>(</rp><rt>queue</rt></ruby>。"
    "</p>再说栈 &amp; 堆。<script>x</script></div>",
    "a.jsonl": '{"text": "先说队列（queue）。", "title": 7}\n\n{"text": "再说栈 & 堆。"}\n',
}
SAVED = {
    "clean": ("", str.encode),
    "windows": ("", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
    "gzip": (".gz", lambda text: gzip.compress(text.encode())),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("saved", SAVED)
def test_every_kind_of_file_gives_the_same_passages(tmp_path, name, saved):
    suffix, encode = SAVED[saved]
    path = tmp_path / (name + suffix)
    path.write_bytes(encode(FILES[name]))
    assert [passage.text for passage in read_passages([path])] == PASSAGES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "ok\n队列".encode("gbk"), "a.txt, line 2: it is not UTF-8"),
        ("a.txt", "queue".encode("utf-16-le"), "as UTF-16 does"),
        ("a.txt.gz", gzip.compress(b"queue" * 99)[:-9], "not a whole gzip file"),
        ("a.txt.gz", gzip.compress(b" " * 2**21), "over 1 MB"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "b', "a.jsonl, line 2: Invalid JSON"),
        ("a.jsonl", b'{"body": "a"}', 'line 1: .* a passage in "text"'),
        ("a.doc", b"old", "no known format"),
        ("a.pdf.gz", b"", "no known format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setattr(delimited, "MAX_FILE_BYTES", 2**20)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SayableError, match=message):
        list(read_passages([tmp_path / name]))


def test_a_folder_gives_each_visible_document_once(tmp_path):
    for name in "b.txt", "deep/a.md", ".git/c.txt", "d.png", "~$e.docx", "f.csv":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    passages = read_passages([tmp_path, tmp_path / "b.txt"])
    assert [passage.text for passage in passages] == ["b.txt", "deep/a.md"]


def test_a_long_paragraph_is_cut_between_sentences_and_loses_nothing(tmp_path):
    text = "这一句话讲的是队列（queue）。" * 500
    (tmp_path / "a.txt").write_text(text, "utf-8")
    pieces = [passage.text for passage in read_passages([tmp_path])]
    assert "".join(pieces) == text
    assert all(len(piece) <= 2002 and piece.endswith("。") for piece in pieces)


def test_markdown_gives_only_what_a_reader_of_the_page_sees(tmp_path):
    (tmp_path / "a.md").write_text(
        '---\ntitle: "复制"\nweight: 5\n---\n\n{{< figure src="a.png"\n id="x" >}}\n\n'
        "## 日志 {#sec_log}\n\n> [!NOTE]\n> 先写日志[^1]。\n\n[^1]: 见附录。\n",
        "utf-8",
    )
    found = [(each.title, each.text) for each in read_passages(tmp_path)]
    assert found == [("复制", "日志"), ("复制", "先写日志。"), ("复制", "[1] 见附录。")]


@pytest.mark.parametrize(
    ("markdown", "marked"),
    [
        ("有**甲（a）**和**乙（b）**两种", {"甲（a）": "emphasis", "乙（b）": "emphasis"}),
        ("叫**“丙”**的 [丁](a.md) `e`", {"“丙”": "emphasis", "丁": "link", "e": "code"}),
        ("A  _hash\ntable_ costs $5 or $6", {"hash table": "emphasis"}),
        ("# Logs\n```\nx\n\ny\n```\n$n_1$", {"Logs": "heading", "x y": "code", "$n_1$": "code"}),
    ],
)
def test_formatting_is_kept_as_marks(tmp_path, markdown, marked):
    (tmp_path / "a.md").write_text(markdown, "utf-8")
    passages = list(read_passages(tmp_path))
    assert {p.text[start:end]: style for p in passages for start, end, style in p.marks} == marked
    assert all(each.text.isprintable() and "*" not in each.text for each in passages)


def test_radicals_and_ligatures_become_the_characters_that_they_show(tmp_path):
    (tmp_path / "a.txt").write_text("\u2ed3\u2f00\u2eda\u2ef0 \ufb01le", "utf-8")
    assert [each.text for each in read_passages(tmp_path)] == ["长一页龙 file"]
