import csv
import gzip
import io
import random
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from sayable.competition.files import (
    iter_labelled,
    limits,
    parsing,
    read_labelled,
    read_submission,
    read_test,
)
from sayable.errors import SayableError
from sayable.features.classes import CLASSES

HEADER = ["sentence_id", "token_id", "class", "before", "after"]
ROWS = [
    [0, 0, "PLAIN", "NA", "NA"],
    [0, 1, "DIGIT", "007", "o o seven"],
    [0, 2, "PUNCT", ",", ","],
    [2, 0, "PUNCT", '"', '"'],
    [2, 1, "DATE", "1984 ", "nineteen eighty four"],
    [2, 10, "PLAIN", "café", "café"],
    [10, 0, "PUNCT", ";", ";"],
    [10, 1, "PLAIN", "null", "null"],
]
TOP = b"sentence_id,token_id,class,before,after\n0,0,PLAIN,a,a\n"

properties = settings(
    derandomize=True,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def as_csv(rows=ROWS, header=HEADER, **options):
    text = io.StringIO()
    options = {"quoting": csv.QUOTE_NONNUMERIC, "lineterminator": "\n", **options}
    csv.writer(text, **options).writerows([header, *rows])
    return text.getvalue().encode()


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture(params=[parsing.BLOCK_BYTES, 120], ids=["one block", "many blocks"])
def any_block_size(request, monkeypatch):
    monkeypatch.setattr(parsing, "BLOCK_BYTES", request.param)


def test_tokens_are_kept_exactly_and_typed(save):
    frame = read_labelled(save(as_csv()))
    assert frame.to_numpy().tolist() == ROWS
    assert frame.dtypes.astype(str).tolist() == ["int64", "int32", *["category"] * 3]
    assert tuple(frame["class"].cat.categories) == CLASSES
    assert frame["before"].cat.categories.tolist() == sorted(row[3] for row in ROWS)
    assert isinstance(frame.index, pd.RangeIndex)


SAVED = {
    "bom.csv": b"\xef\xbb\xbf" + as_csv(),
    "crlf.csv": as_csv(lineterminator="\r\n"),
    "semicolons.csv": as_csv(delimiter=";"),
    "tabs.txt": as_csv(delimiter="\t", quoting=csv.QUOTE_MINIMAL),
    "all quoted.csv": as_csv(quoting=csv.QUOTE_ALL),
    "header case.csv": as_csv(header=["Sentence ID", " TOKEN_ID", "Class", "Before", "After"]),
    "class case.csv": as_csv([[*row[:2], f" {row[2].title()}", *row[3:]] for row in ROWS]),
    "column order.csv": as_csv([row[::-1] for row in ROWS], HEADER[::-1]),
    "index.csv": pd.DataFrame(ROWS, columns=HEADER).to_csv().encode(),
    "title.csv": b'Tokens, "before and after\n\nSheet 1,,,,\n' + as_csv(),
    "empty rows.csv": as_csv().replace(b"\n2,0", b"\n\n,,,,\n  \n2,0") + b"\n\n",
    "no last line feed.csv": as_csv().rstrip(),
    "shuffled.csv": as_csv(random.Random(0).sample(ROWS, len(ROWS))),
    "packed.csv.gz": gzip.compress(as_csv()),
    "packed.csv.ZIP": zipped({"folder/a.csv": as_csv(), "__MACOSX/._a.csv": b"\0"}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(save, any_block_size, name):
    path, clean = save(SAVED[name], name), read_labelled(save(as_csv()))
    assert_frame_equal(read_labelled(path), clean)
    chunks = [chunk.to_numpy().tolist() for chunk in iter_labelled(path, rows=2)]
    assert chunks == [ROWS[:3], ROWS[3:6], ROWS[6:]]


BROKEN = [
    (b"", "is empty"),
    (as_csv([]), "has no rows"),
    (b"0,0,PLAIN,a,a\n", "has no header.*starts with '0,0"),
    (b"sentence_id,token_id,before\n0,0,a\n", 'line 1: there is no "class" or "after".*en_train'),
    (as_csv([[*ROWS[0], "x"]], [*HEADER, "After"]), 'line 1: two columns are called "after"'),
    (b"1,0,PLAIN,b,b\n" + TOP, "line 1: a row stands above the header"),
    (TOP.replace(b",", b", "), "line 2: a space follows each separator"),
    (TOP.decode().encode("utf-16"), "line 1: byte 0xf. is not UTF-8"),
    (TOP + "0,1,PLAIN,é,é\n".encode("cp1252"), "line 3: byte 0xe9 is not UTF-8"),
    (TOP + b"0,1,PLAIN,b", "line 3: .* has 4 of 5 fields"),
    (TOP + b"0,1,PUNCT,,,,\n", "line 3: .* has 7 of 5 fields"),
    (TOP + b'0,1,PLAIN,"b","b', "line 3: .* is cut off"),
    (TOP + b'0,1,PLAIN,b,"b\n0,2,PLAIN,c,"\n0,3,PLAIN,d,d\n', "line 3: .* wrongly quoted"),
    (TOP + b'0,1,PLAIN,"b"c,b\n0,2,PLAIN,c,c\n', "line 3: .* wrongly quoted"),
    (TOP + b"\n0,1,PLAIN,b,\n", 'line 4: "after" is empty'),
    (TOP + b"0,1,PLAIN,,b\n", 'line 3: "before" is empty.*keep_default_na'),
    (TOP + b",1,PLAIN,b,b\n", 'line 3: "sentence_id" is empty'),
    (TOP + b"0,1,{NOUN},b,b\n", "line 3: '{NOUN}' is not a class"),
    (TOP + b"0,-1,PLAIN,b,b\n", "line 3: token_id is -1"),
    (TOP + b"0,4294967296,PLAIN,b,b\n", "line 3: token_id is '4294967296'"),
    (TOP + TOP, "line 3: sentence_id is 'sentence_id'"),
    (as_csv([*ROWS, ROWS[1]]), "line 10: sentence 0, token 1 is also on line 3"),
    (as_csv([*ROWS, [11, 0, "PLAIN", "a" * 10_001, "a"]]), "line 10: .* limit of 10,000 char"),
    (as_csv([*ROWS, [11, 0, "PLAIN", "a", "a" * 3_000_000]]), "line 10: .* limit of 524,288"),
    (as_csv([[7, i, "PLAIN", "a", "a"] for i in range(10_001)]), "line 2: sentence 7 has more"),
    (b"PLAIN\ta\t<self>\n<eos>\t<eos>\nPLAIN\tb", "line 3: .* has 2 of 3 fields"),
    (b"PLAIN\ta\t<self>\n<eos>\t<eos>\nDATE\t1999\t\n", 'line 3: "after" is empty'),
    (b"PLAIN\ta\t<self>\n" * 10_001, "line 1: sentence 0 has more than the limit"),
]


@pytest.mark.parametrize(("content", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_file_is_named_with_its_line_and_cause(save, monkeypatch, content, message):
    path = save(content)
    with pytest.raises(SayableError, match=rf"file\.csv,? {message}"):
        read_labelled(path)
    monkeypatch.setattr(parsing, "BLOCK_BYTES", max(100, len(content) // 8))
    with pytest.raises(SayableError, match=rf"file\.csv,? {message}"):
        list(iter_labelled(path, rows=2))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.zip", zipped({"a.csv": as_csv()})[:-30], "cut off"),
        ("a.zip", zipped({"a.csv": as_csv()})[1:], "damaged"),
        ("a.zip", zipped({"a.csv": TOP}).replace(b"a.csv", b"\0.csv"), "holds 0 files"),
        ("a.gz", gzip.compress(as_csv())[:-9], "cut off"),
        ("a.gz", as_csv(), "not an archive"),
        ("a.zip", zipped({"a.csv": TOP, "b.csv": TOP}), "is not in Google's format.*Unpack it"),
        ("a.zip", zipped({"a.csv": b"\n" * 5001}), "more than the limit of 5,000 bytes"),
        ("a.gz", gzip.compress(b"\n" * 5001), "more than the limit of 5,000 bytes"),
    ],
    ids=[
        "cut zip",
        "headless zip",
        "nameless member",
        "cut gzip",
        "plain",
        "two files",
        "large zip",
        "large gzip",
    ],
)
def test_a_broken_archive(save, monkeypatch, name, content, message):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5000)
    with pytest.raises(SayableError, match=f"{name}.*{message}"):
        read_labelled(save(content, name))


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(SayableError, match="does not exist"):
        read_test(tmp_path / "missing.csv")
    with pytest.raises(SayableError, match="is not a file"):
        read_test(tmp_path)


def test_limits_count_characters_and_allow_their_own_size(save):
    rows = [[0, i, "PLAIN", "é" * (1 if i else 10_000), "a"] for i in range(10_000)]
    assert len(read_labelled(save(as_csv(rows)))) == 10_000


def test_an_endless_sentence_is_refused_before_the_rest_is_read(save, monkeypatch):
    monkeypatch.setattr(parsing, "BLOCK_BYTES", 200_000)
    with pytest.raises(SayableError, match="line 1: sentence 0 has more than the limit"):
        read_labelled(save(b"PLAIN\ta\t<self>\n" * 50_000 + b"broken"))


def test_a_sentence_whose_rows_lie_far_apart_is_not_taken_for_a_long_one(save):
    rows = [[row % 10_000, row // 10_000, "PLAIN", "a", "a"] for row in range(10_001)]
    assert len(read_labelled(save(as_csv(rows)))) == 10_001


def test_a_test_files_index_restores_its_order(save):
    frame = read_test(save(b'before,token_id,sentence_id\nc,0,10\n\n5",1,9\na,0,9\n'))
    assert frame.to_numpy().tolist() == [[9, 0, "a"], [9, 1, '5"'], [10, 0, "c"]]
    assert frame.index.tolist() == [2, 1, 0]


def test_a_labelled_file_is_a_test_file_too(save):
    assert read_test(save(as_csv())).to_numpy().tolist() == [[*r[:2], r[3]] for r in ROWS]
    assert read_test(save(b"DIGIT\t7\tseven\n")).to_numpy().tolist() == [[0, 0, "7"]]


def test_a_submission_is_read_as_text(save):
    frame = read_submission(save(b"After;ID\nNA;1_0\n;0_10\n007;0_1\n"))
    assert frame.to_dict("list") == {"id": ["1_0", "0_10", "0_1"], "after": ["NA", "", "007"]}
    with pytest.raises(SayableError, match="line 4: id 0_0 is also on line 2"):
        read_submission(save(b"id,after\n0_0,a\n0_1,b\n0_0,c\n"))


TOKENS = st.text(
    st.sampled_from('",;\t| \\0') | st.characters(codec="utf-8", exclude_characters="\r\n"),
    min_size=1,
)


@properties
@given(
    st.lists(TOKENS, min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_any_token_comes_back_as_it_was(save, tokens, separator, quoting):
    rows = [[0, i, "PLAIN", token, token] for i, token in enumerate(tokens)]
    path = save(as_csv(rows, delimiter=separator, quoting=quoting))
    assert read_labelled(path).to_numpy().tolist() == rows


DAMAGE = st.tuples(
    st.floats(0, 1),
    st.integers(0, 3),
    st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"\r", b"\t", b"\0"]),
)
SOUND = {**SAVED, "shard": b"PLAIN\ta\t<self>\nLETTERS\tb\tb_letter\n<eos>\t<eos>\n" * 4}


@properties
@given(st.sampled_from(list(SOUND)), st.lists(DAMAGE, min_size=1, max_size=2))
def test_damage_gives_a_message_or_loses_no_rows_beyond_it(save, name, damage):
    content = bytearray(SOUND[name])
    for where, removed, added in damage:
        start = int(where * len(content))
        content[start : start + removed] = added
    try:
        assert len(read_labelled(save(content, name))) >= len(ROWS) - len(damage)
    except SayableError as error:
        assert name in str(error)  # noqa: PT017
