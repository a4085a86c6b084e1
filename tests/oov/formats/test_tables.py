import pytest

from sayable.errors import SayableError
from sayable.oov import read_passages

PAIRS = [("hash table", "哈希表"), ("null", "空值"), ("queue", "队列")]
SAVED = {
    "clean.csv": "english,chinese\nhash table,哈希表\nnull,空值\nqueue,队列\n",
    "headless.csv": "hash table,哈希表\nnull,空值\nqueue,队列",
    "windows.csv": "\ufeff中文;英文\r\n哈希表;hash table\r\n;\r\n空值;null\r\n队列;queue\r\n",
    "titled.csv": "My terms,\n,\nSource,Target\nhash table,哈希表\nnull,空值\nqueue,队列\n",
    "numbered.csv": "1,hash table,哈希表\n2,null,空值\n3,queue,队列\n",
    "noted.tsv": "en-US\tnote\tzh-CN\nhash table\t常用\t哈希表\nnull\t\t空值\nqueue\tFIFO\t队列\n",
    "unfinished.tsv": "hash table\t哈希表\nstack\t\nnull\t空值\n队列\tqueue\n",
    "pasted.csv": "en,zh\nhash table,哈希表\nen,zh\nnull,空值\nqueue,队列\n",
    "tabs.txt": "hash table\t哈希表\nnull\t空值\nqueue\t队列\n",
    "typed.txt": "Terms\n\nEnglish = 中文\nhash table = 哈希表\n空值，null\nqueue     队列\n",
    "coded.csv": "Term (EN),Term (ZH-CN),Definition (ZH)\nhash table,哈希表,一种结构\nnull,空值,\n"
    "queue,队列,\n",
    "languages.csv": "source,target,tgt_lng\nhash table,哈希表,zh-CN\nnull,空値,ja\nnull,空值,zh\n"
    "queue,队列,zh-Hans\n",
    "described.csv": "Source,Target,Note\nhash table,哈希表,常用\nnull,空值,\nqueue,队列,FIFO\n",
    "merged.html": "<table><tr><th>Topic<th>English<th>Chinese<th>Note<tr><td rowspan=2>Basics"
    "<td>hash table<td><del>杂凑表</del>哈希表<td>常用<tr><td>null<td>空值<td>少用"
    "<tr><td><td>queue<td>队列</table>",
    "table.md": "English | 中文\n-|-\nhash table | 哈希表\nnull | 空值\nqueue | 队列",
}


def pairs(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    return [passage.pair for passage in read_passages(tmp_path / name) if passage.pair]


@pytest.mark.parametrize("name", SAVED)
def test_a_glossary_reads_the_same_however_it_was_saved(tmp_path, name):
    assert pairs(tmp_path, name, SAVED[name]) == PAIRS


def test_a_cell_may_list_alternatives_or_keep_a_name(tmp_path):
    found = pairs(tmp_path, "a.csv", 'en,zh\nkey,键；密钥\nLinux,Linux\n"I, Robot",我，机器人\n')
    assert found == [("key", "键"), ("key", "密钥"), ("Linux", "Linux"), ("I, Robot", "我，机器人")]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ('key,"键\n密钥"', "key=键 key=密钥"),
        ("key,键/密钥", "key=键 key=密钥"),
        ("hash table,哈希表、散列表", "hash table=哈希表 hash table=散列表"),
        ("key-value store,键值存储 / 键值库", "key-value store=键值存储 key-value store=键值库"),
        ("input/output,输入/输出", "input/output=输入/输出"),
        ("client-server,客户端/服务器", "client-server=客户端/服务器"),
        ("read write lock,读/写锁", "read write lock=读/写锁"),
        ('"stack\nheap","栈\n堆"', "stack=栈 heap=堆"),
        ('"machine\nlearning",机器学习', "machine learning=机器学习"),
        ('"hash table\nhash map",哈希表', "hash table=哈希表 hash map=哈希表"),
        ("'-ism,主义", "-ism=主义"),
        ("'tis,这是", "'tis=这是"),
        ("memory,内存;记忆（禁用）", "memory=内存"),
        ("trait,DNT", "trait=trait"),
        ("deprecated,已弃用", "deprecated=已弃用"),
    ],
)
def test_what_a_cell_lists(tmp_path, row, expected):
    found = pairs(tmp_path, "a.csv", f"en,zh\n{row}\n")
    assert " ".join(map("=".join, found)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "en,zh,Status\nmemory,存储器,\nmemory,记忆,forbidden\nmemory,内存,Preferred\ntrait,,DNT",
        "memory,记忆,禁用\nmemory,存储器,\nmemory,内存,首选\ntrait,特征,不翻译",
        "en,zh,Forbidden,Do not translate\nmemory,内存|存储器,no,\nmemory,记忆,TRUE,\ntrait,,,x",
        "en,zh,Deprecated terms,Translatable\nmemory,内存|存储器,记忆,yes\ntrait,,,no",
    ],
    ids=["status", "no header", "flags", "lists"],
)
def test_statuses_are_honoured(tmp_path, content):
    found = pairs(tmp_path, "a.csv", content)
    assert found == [("memory", "内存"), ("memory", "存储器"), ("trait", "trait")]
    assert ("memory", "记忆") in [each.forbidden for each in read_passages(tmp_path)]


def test_simplified_and_traditional_columns_are_both_read(tmp_path):
    content = "English,Chinese (Simplified),Chinese (Traditional)\nsoftware,软件,軟體\n"
    assert pairs(tmp_path, "a.csv", content) == [("software", "软件"), ("software", "軟體")]


def test_a_table_in_another_encoding_does_not_stop_a_folder(tmp_path, caplog):
    (tmp_path / "staff.csv").write_bytes("姓名,部门\n".encode("gbk"))
    (tmp_path / "terms.csv").write_text("queue,队列\n", "utf-8")
    assert [each.pair for each in read_passages(tmp_path)] == [("queue", "队列")]
    assert "staff.csv, line 1: it is not UTF-8" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("prose.txt", "He said, 这是一句话。\nShe said, 那是另一句。\n"),
        ("headings.txt", "Python 入门\nJava 进阶\nRust 实战\n"),
        ("definitions.txt", "queue: 先进先出的结构\nstack: 后进先出的结构\n"),
        ("options.md", "| 选项 | 说明 |\n|-|-|\n| top | 显示的数量 |\n| json | 输出格式 |"),
    ],
)
def test_what_may_not_be_a_glossary_gives_no_known_pair(tmp_path, name, content):
    assert pairs(tmp_path, name, content) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,department\nAlice,销售部\n", "no English and Chinese columns"),
        ("queue,队列,先进先出\n", "no English and Chinese columns"),
        ("english,chinese\n", "no row with both"),
        ("queue,队列\nstack\n", "line 2: the row is broken"),
        ("queue,队列\n栈,堆栈\n", "line 2: '栈' is in the English column"),
        ("stack,栈\nenglish,chinese\nqueue,队列\n", "line 1: a row stands above the header"),
    ],
)
def test_an_unclear_table_is_refused(tmp_path, content, message):
    with pytest.raises(SayableError, match=message):
        pairs(tmp_path, "a.csv", content)
