import csv
import io
import tarfile
from zipfile import ZipFile

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sayable.competition.files import holds_shards, iter_labelled, limits, parsing, read_labelled
from sayable.errors import SayableError

properties = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])

HEADER = ["Semiotic Class", "Input Token", "Output Token"]
FIRST = [["PLAIN", "NA", "<self>"], ["PUNCT", '"', "sil"], ["PUNCT", ",", "sil"]]
SECOND = [["LETTERS", "UK", "u_letter k_letter"], ["PLAIN", "a_letter", "<self>"]]
END = ["<eos>", "<eos>"]
EXPECTED = [
    [0, 0, "PLAIN", "NA", "NA"],
    [0, 1, "PUNCT", '"', '"'],
    [0, 2, "PUNCT", ",", ","],
    [1, 0, "LETTERS", "UK", "u k"],
    [1, 1, "PLAIN", "a_letter", "a_letter"],
]


def tsv(*rows):
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def as_csv(*rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


SHARDS = {
    "./en_with_types/README": b"Notes",
    "./en_with_types/._output-00000-of-00100": b"\0",
    "./en_with_types/output-00000-of-00100": tsv(*FIRST),
    "./en_with_types/output-00001-of-00100": tsv(*SECOND, END),
    "./ru_with_types/output-00000-of-00100": tsv(["PLAIN", "да", "<self>"], END),
}
PUBLISHED = {
    "output-00000-of-00100": tsv(*FIRST, END, *SECOND, END),
    "output_1.csv": as_csv(HEADER, *FIRST, [*END, ""], *SECOND, [*END, ""]),
    "quoted.csv": as_csv(HEADER, *FIRST, [*END, ""], *SECOND, quoting=csv.QUOTE_ALL),
    "short ends.csv": as_csv(HEADER, *FIRST, END, *SECOND, END, quoting=csv.QUOTE_ALL),
    "title.csv": as_csv(["Shard 1"], HEADER, *FIRST, END, [], *SECOND, delimiter=";"),
    "index.csv": pd.DataFrame([*FIRST, [*END, ""], *SECOND], columns=HEADER).to_csv().encode(),
    "reordered.csv": as_csv(*(row[::-1] for row in [HEADER, *FIRST, [*END, ""], *SECOND])),
    "headed.tsv": tsv(HEADER, *FIRST, END, *SECOND),
    "quoted.tsv": as_csv(HEADER, *FIRST, END, *SECOND, delimiter="\t"),
    "en_with_types.tgz": tarred(SHARDS),
    "en_with_types.tar.gz": tarred(SHARDS),
    "en_with_types.tar": tarred(SHARDS, "w"),
    "en_with_types.tgz.zip": zipped({"en_with_types.tgz": tarred(SHARDS)}),
    "archive.zip": zipped(
        {
            "output_1.csv": as_csv(HEADER, *FIRST, END),
            "output_6.csv": as_csv(HEADER, *SECOND, END),
            "ru_with_types.tgz": b"not opened",
        }
    ),
    "Kaggle's columns.csv": as_csv(
        ["sentence_id", "token_id", "class", "before", "after"],
        *([s, t, *row] for s, rows in enumerate([FIRST, SECOND]) for t, row in enumerate(rows)),
    ),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_every_published_form_gives_the_same_rows(save, name):
    path = save(PUBLISHED[name], name)
    assert read_labelled(path).to_numpy().tolist() == EXPECTED
    chunks = [chunk.to_numpy().tolist() for chunk in iter_labelled(path, rows=1)]
    assert chunks == [EXPECTED[:3], EXPECTED[3:]]
    assert holds_shards(path) == name.startswith(("en_with_types", "archive"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tgz", tarred(SHARDS)[:-40], "a.tgz is cut off"),
        ("a.tgz", tarred(SHARDS)[:-8] + bytes(8), "a.tgz is cut off, damaged"),
        ("a.tgz", b"text", "a.tgz is cut off, damaged or not an archive"),
        ("a.tgz", tarred({"README": b"Notes"}), "a.tgz is empty"),
        ("a.tgz", tarred(SHARDS | {"b": tsv(*FIRST, ["DATE", "1", ""])}), "a.tgz/b, line 4: "),
        ("a.tgz", tarred(SHARDS | {"b.py": b"pass"}), "a.tgz/b.py is not in Google's format"),
        ("a.csv", as_csv(HEADER[:2], FIRST[0][:2]), 'line 1: there is no "Output Token" column'),
        ("a.csv", as_csv(FIRST[0], HEADER, FIRST[1]), "line 1: a row stands above the header"),
        ("a.csv", as_csv(HEADER), "has no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_corpus_is_explained(save, name, content, message):
    with pytest.raises(SayableError, match=message):
        read_labelled(save(content, name))


def test_an_archive_that_is_too_large_to_hold_is_streamed(save, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 60)
    path = save(tarred(SHARDS), "a.tgz")
    with pytest.raises(SayableError, match=r"limit of 60 bytes\. Pass it with --extra"):
        read_labelled(path)
    assert len(next(iter_labelled(path))) == len(EXPECTED)
    monkeypatch.setattr(limits, "STREAMED_BYTES", 60)
    with pytest.raises(SayableError, match=r"limit of 60 bytes\. Unpack it"):
        list(iter_labelled(path))


def spelled(*words):
    """Write words as Google does in an address, each letter marked and a mark between words."""
    letters = (w if w == "dot" else " ".join(f"{c}_letter" for c in w) for w in words)
    return "  _letter ".join(letters).replace("  _letter dot  _letter ", " dot ")


@pytest.mark.parametrize(
    ("written", "spoken", "label"),
    [
        ("cat", "<self>", "cat"),
        ('"', "sil", '"'),
        ("1-2", "one sil two", "one sil two"),
        ("ab.com/c", spelled("ab", "dot", "com", "slash", "c"), "a b dot c o m s l a s h c"),
        (
            "http://a.com/b-c#d",
            spelled("http", "colon", "slash", "slash", "a", "dot", "com", "slash", "b", "dash")
            + "  _letter "
            + spelled("c", "hash", "d"),
            "h t t p colon slash slash a dot com slash b dash c hash d",
        ),
        (
            "https://dashing.comet",
            spelled("https", "colon", "slash", "slash", "dashing", "dot", "comet"),
            "h t t p s colon slash slash d a s h i n g dot c o m e t",
        ),
    ],
)
def test_googles_labels_become_kaggles(save, written, spoken, label):
    frame = read_labelled(save(f"ELECTRONIC\t{written}\t{spoken}\n<eos>\t<eos>\n".encode()))
    assert frame.to_numpy().tolist() == [[0, 0, "ELECTRONIC", written, label]]


@properties
@given(st.lists(st.integers(1, 9), min_size=1, max_size=9), st.integers(1, 30), st.integers(6, 200))
def test_a_shard_comes_in_whole_sentences(save, monkeypatch, lengths, rows, block_bytes):
    monkeypatch.setattr(parsing, "BLOCK_BYTES", block_bytes)
    text = "".join("PLAIN\ta\t<self>\r\n" * length + "<eos>\t<eos>\r\n" for length in lengths)
    chunks = list(iter_labelled(save(text.encode(), "output-00001-of-00100"), rows))
    ids = pd.concat(chunks)[["sentence_id", "token_id"]].to_numpy().tolist()
    assert ids == [[s, t] for s, length in enumerate(lengths) for t in range(length)]
    assert all(chunk["token_id"][0] == 0 and len(chunk) < rows + 9 for chunk in chunks)
    assert all(len(chunk) >= rows for chunk in chunks[:-1])


def test_a_shard_is_read_no_further_than_it_is_used(save, monkeypatch):
    monkeypatch.setattr(parsing, "BLOCK_BYTES", 100)
    chunks = iter_labelled(save(b"PLAIN\ta\t<self>\n<eos>\t<eos>\n" * 50 + b"broken"), rows=5)
    assert len(next(chunks)) == 5
    with pytest.raises(SayableError, match="line 101"):
        list(chunks)
