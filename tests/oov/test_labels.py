import pytest

from sayable.errors import SayableError
from sayable.oov.labels import AcceptedPairs, both_directions, pair_hash, read_entries
from sayable.oov.terms import Term, read_terms


def write(tmp_path, text):
    path = tmp_path / "terms.tsv"
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        "english\tchinese\nI, Robot\t我，机器人\nnull\t空值|空\n",
        "\ufeffChinese\tEnglish\r\n我，机器人\tI, Robot\r\n\r\n空值|空\tnull",
        ',english,chinese\n0,"I, Robot",我，机器人\n1,null,空值|空\n',
        "English and Chinese terms;\n;\nENGLISH; CHINESE\nI, Robot;我，机器人\nnull;空值|空\n;\n",
        'english\tchinese\n"I, Robot"\t我，机器人\nnull\t空值|空\n',
    ],
    ids=["clean", "windows", "pandas", "spreadsheet", "quoted"],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    entries = read_entries(write(tmp_path, text), "train")
    assert [(entry.english.text, entry.chinese) for entry in entries] == [
        ("I, Robot", {"我,机器人"}),
        ("null", {"空值", "空"}),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("queue\t队列\n", "no header"),
        ("english\tchinese\n", "no rows"),
        ("stack\t栈\nenglish\tchinese\nqueue\t队列\n", "line 1: a row stands above the header"),
        ("english\tchinese\tChinese\nqueue\t队列\t栈\n", 'two columns are called "chinese"'),
        ("english\tchinese\nqueue\n", "line 2: the row is broken"),
        ('english,chinese\n"queue,队列\n', "is broken"),
        ("english\tchinese\n队列\tqueue\n", "line 2: 'queue' is in the other language's column"),
        ("english\tchinese\nqueue\t\n", "line 2: .* neither English nor Chinese"),
        ("english\tchinese\tanswerable\nqueue\t队列\tmaybe\n", "line 2: .* Write yes or no"),
        ("english\tchinese\tsplit\nqueue\t队列\tdev\n", r"no split 'train' \(found: dev\)"),
    ],
)
def test_a_broken_table_is_refused(tmp_path, text, message):
    with pytest.raises(SayableError, match=message):
        read_entries(write(tmp_path, text), "train")


def test_a_chinese_term_takes_the_english_of_any_row_that_lists_it(tmp_path):
    entries = read_entries(write(tmp_path, "english,chinese\nQueue,队列\nline,线条|队列\n"))
    assert [(each.term.text, each.answers) for each in both_directions(entries[:1], entries)] == [
        ("Queue", {"队列"}),
        ("队列", {"queue", "line"}),
    ]


def test_a_list_has_a_term_on_each_line(tmp_path):
    assert read_terms(write(tmp_path, "\ufeffI, Robot \r\n\r\n队列")) == ["I, Robot", "队列"]


def test_accepted_pairs_are_given_as_text_or_by_hash(tmp_path):
    lines = f"# Judged pairs\nQueue\t佇列\n\n{pair_hash('栈', 'stack')}\n"
    accepted = AcceptedPairs.read(write(tmp_path, lines))
    asked = [("queue", "伫列"), ("栈", "stack"), ("queue", "stack")]
    assert [accepted.has(Term.parse(term), text) for term, text in asked] == [True, True, False]
    with pytest.raises(SayableError, match="line 1: it is no pair"):
        AcceptedPairs.read(write(tmp_path, "queue 队列\n"))
