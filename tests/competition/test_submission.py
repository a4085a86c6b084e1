import gzip
import hashlib
import io
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from sayable.competition.files import read_test
from sayable.competition.runs import Recipe, Run
from sayable.competition.submission import match_submission, submit_line, write_submission
from sayable.errors import SayableError

SPOKEN = ["NA", '"', "a, b "]  # For 2_0, 2_1 and 10_0.


@pytest.fixture
def tokens(tmp_path):
    (tmp_path / "test.csv").write_text("sentence_id,token_id,before\n10,0,c\n2,0,a\n2,1,b\n")
    return read_test(tmp_path / "test.csv")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out" / "submission.csv"


def sample_of(tmp_path, ids):
    (tmp_path / "sample.csv").write_text("id,after\n" + "".join(f"{id},x\n" for id in ids))
    return tmp_path / "sample.csv"


@pytest.mark.parametrize(
    "spoken",
    [
        np.array(SPOKEN),
        np.array(SPOKEN, object),
        pd.Categorical(SPOKEN),
        pd.Series(SPOKEN, index=[2, 1, 0]),
        pd.Series(SPOKEN, dtype="category"),
    ],
)
def test_rows_are_quoted_and_in_the_test_files_order(tokens, path, spoken):
    write_submission(tokens, spoken, path)
    assert path.read_bytes() == b'"id","after"\n"10_0","a, b "\n"2_0","NA"\n"2_1",""""\n'
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "unpack"),
    [("a.csv.gz", gzip.decompress), ("a.zip", lambda b: ZipFile(io.BytesIO(b)).read("a.csv"))],
)
def test_a_name_that_says_so_is_packed(tokens, path, name, unpack):
    for target in path, path.with_name(name), path.with_name(name):
        write_submission(tokens, SPOKEN, target)
    assert unpack(path.with_name(name).read_bytes()) == path.read_bytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("test.csv", "sentence_id,token_id,before\n10,0,c\n"),
        ("labelled.csv", "id,sentence_id,token_id,class,before,after\n0_0,0,0,PLAIN,a,a\n"),
        ("prices.csv", '"id","after"\n"7","12.50"\n'),
        ("teammate.csv", "id,after\n0_0,a\n"),
        ("noted.csv", '"id","after"\n"0_0","a"\nmy notes\n'),
        ("en_sample_submission_2.csv", '"id","after"\n"0_0","a"\n'),
    ],
)
def test_a_file_that_sayable_did_not_write_is_kept(tokens, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(SayableError, match="was not written by sayable"):
        write_submission(tokens, SPOKEN, tmp_path / name)
    assert (tmp_path / name).read_text() == content


def test_a_submission_with_an_edited_reading_is_kept(tokens, path):
    write_submission(tokens, SPOKEN, path)
    path.write_text(path.read_text().replace("NA", "n a"))
    with pytest.raises(SayableError, match="has been edited"):
        write_submission(tokens, SPOKEN, path)


def test_a_submission_of_unknown_origin_is_kept_beside_the_new_one(tokens, path):
    path.parent.mkdir()
    path.write_text(theirs := '"id","after"\n"0_0","a teammate\'s"\n')
    path.with_name("submission.csv.1").write_text("taken")
    for spoken in SPOKEN, ["x", "y", "z"]:
        write_submission(tokens, spoken, path)
    kept = {other.name: other.read_text() for other in path.parent.iterdir() if other != path}
    assert kept == {"submission.csv.1": "taken", "submission.csv.2": theirs}


def test_the_same_submission_is_not_kept_twice_without_a_cache(tokens, path, monkeypatch):
    monkeypatch.setenv("SAYABLE_CACHE", str(path / "unusable"))
    for _ in range(2):
        write_submission(tokens, SPOKEN, path)
    assert list(path.parent.iterdir()) == [path]


def test_a_submission_is_replaced_without_a_cache_and_stays_private(tokens, path, monkeypatch):
    monkeypatch.setenv("SAYABLE_CACHE", str(path / "unusable"))
    write_submission(tokens, SPOKEN, path)
    path.chmod(0o600)
    write_submission(tokens, ["x", "y", "z"], path)
    assert ('"x"' in path.read_text(), path.stat().st_mode & 0o777) == (True, 0o600)


def test_the_samples_order_comes_first(tokens, path, tmp_path):
    write_submission(tokens, SPOKEN, path, sample_of(tmp_path, ["2_1", "10_0", "2_0"]))
    assert path.read_bytes() == b'"id","after"\n"2_1",""""\n"10_0","a, b "\n"2_0","NA"\n'


def test_a_sample_of_another_test_file_is_refused(tokens, path, tmp_path):
    with pytest.raises(SayableError, match=r"sample\.csv .*1 missing, such as 10_0; 1 extra"):
        write_submission(tokens, SPOKEN, path, sample_of(tmp_path, ["2_0", "2_1", "3_0"]))
    assert not path.exists()


@pytest.mark.parametrize(
    ("spoken", "message"),
    [
        (["a", "b"], "2 readings and 0 blanks for 3 tokens"),
        (["a", None, ""], "1 readings and 2 blanks for 3 tokens"),
        (["a", "b", "line\nbreak"], "line 2"),
    ],
)
def test_bad_readings_leave_the_earlier_file(tokens, path, spoken, message):
    write_submission(tokens, SPOKEN, path)
    earlier = path.read_bytes()
    with pytest.raises(SayableError, match=message):
        write_submission(tokens, spoken, path)
    assert path.read_bytes() == earlier


def test_readings_are_matched_by_id(tokens):
    submission = pd.DataFrame({"id": ["2_1", "10_0", "2_0"], "after": ["b", "c", "a"]})
    matched = match_submission(submission, tokens)
    assert matched.tolist() == ["a", "b", "c"]
    assert matched.index.equals(tokens.index)


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["2_0"], r"\(2 missing, such as 2_1\)"),
        (["2_0", "2_1", "10_0", "02_0"], r"\(1 extra, such as 02_0\)"),
        (["2_0", "2_1", "10_0", "2_1"], r"\(1 repeated, such as 2_1\)"),
    ],
)
def test_other_ids_are_refused(tokens, ids, message):
    with pytest.raises(SayableError, match=message):
        match_submission(pd.DataFrame({"id": ids, "after": "x"}), tokens)


def test_the_line_to_paste_survives_a_shell(tmp_path):
    run = Run.create(tmp_path / "Zoë's $runs", Recipe())
    run.submission.write_bytes(b"id,after\n")
    tag = f"sayable {run.id} " + hashlib.sha256(b"id,after\n").hexdigest()[:12]
    start = ["competitions", "submit", "text-normalization-challenge-english-language"]
    kaggle, *arguments = shlex.split(submit_line(run))
    assert Path(shutil.which(kaggle)).name == "kaggle"
    assert arguments == [*start, "-f", str(run.submission), "-m", tag]
