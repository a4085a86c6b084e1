import resource
from pathlib import Path
from zipfile import ZipFile

import pytest

from sayable.competition import kaggle
from sayable.competition.files import read_test
from sayable.competition.sources import find_data, locate_data
from sayable.errors import SayableError

DATA = Path("data")
ARCHIVE = DATA / "text-normalization-challenge-english-language.zip"


@pytest.fixture(autouse=True)
def files(ship, monkeypatch, tmp_path):
    monkeypatch.setattr("sayable.competition.sources.NOTEBOOK_INPUT", tmp_path / "input")
    rows = "".join(f"{number},0,PLAIN,cat,cat\n" for number in range(60_000))
    train = f"sentence_id,token_id,class,before,after\n{rows}"
    ship({"en_train.csv": train, "en_test_2.csv": "sentence_id,token_id,before\n0,0,dog\n"})


def test_data_is_downloaded_once(server):
    assert read_test(locate_data(None).test)["before"].tolist() == ["dog"]
    assert locate_data(None) == find_data(DATA)
    assert kaggle.download(DATA) == ARCHIVE
    assert ARCHIVE.read_bytes() == server.archive
    assert server.requests["DownloadDataFiles"] == [{"competitionName": ARCHIVE.stem}]


def test_only_no_credentials_at_all_mean_no_data(signed_out, monkeypatch):
    assert locate_data(None) is None
    assert not DATA.exists()
    monkeypatch.setenv("KAGGLE_USERNAME", "dummy")
    monkeypatch.setenv("KAGGLE_KEY", "wrong")
    with pytest.raises(SayableError, match="credentials"):
        locate_data(None)


def test_rules_not_accepted(server):
    server.fail("DownloadDataFiles", (403, {"code": 403, "message": "Accept the rules first"}))
    with pytest.raises(SayableError, match="Accept the rules at"):
        kaggle.download(DATA)


@pytest.mark.parametrize("fault", ["cut", "hang", "garbled", (503, b""), (429, b"")])
def test_a_failed_transfer_is_repeated(server, impatient, fault):
    server.fail("File", fault)
    assert kaggle.download(DATA).read_bytes() == server.archive


def test_a_cut_transfer_is_resumed(server, recent_client):
    server.fail("File", "half")
    assert kaggle.download(DATA).read_bytes() == server.archive
    assert int(server.requests["File"][-1].strip("bytes=-")) > len(server.archive) / 3


def test_a_partial_file_is_no_data_and_the_next_call_resumes_it(server, recent_client, caplog):
    server.fail("File", "half")
    server.fail("File", "cut", times=2)
    with pytest.raises(SayableError, match="was cut") as caught:
        kaggle.download(DATA)
    assert server.signature not in f"{caught.value}{caplog.text}"
    with pytest.raises(SayableError, match="has no en_train"):
        find_data(DATA)

    assert locate_data(None)
    assert server.requests["File"][-1].startswith("bytes=")
    assert ARCHIVE.read_bytes() == server.archive


def test_an_archive_that_is_always_damaged_never_gets_the_name(server):
    server.fail("File", "garbled", times=3)
    with pytest.raises(SayableError, match="arrived damaged"):
        kaggle.download(DATA)
    assert not ARCHIVE.exists()


def test_a_partial_file_that_the_client_left_is_replaced(server):
    DATA.mkdir()
    ARCHIVE.write_bytes(server.archive[:1000])
    with pytest.raises(SayableError, match="cut off"):
        locate_data(None)
    assert kaggle.download(DATA).read_bytes() == server.archive


def test_another_file_under_the_archives_name_is_kept_beside_it(server):
    DATA.mkdir()
    with ZipFile(ARCHIVE, "w") as archive:
        archive.writestr("publicleaderboard.csv", "Rank,Score\n")
    leaderboard = ARCHIVE.read_bytes()
    Path(f"{ARCHIVE}.1").write_text("mine")
    assert kaggle.download(DATA).read_bytes() == server.archive
    assert [Path(f"{ARCHIVE}.{n}").read_bytes() for n in (1, 2)] == [b"mine", leaderboard]
    assert find_data(DATA)


def test_a_refusal_by_the_storage_host_is_not_blamed_on_the_rules(server):
    server.fail("File", (403, b"<Error><Code>AccessDenied</Code></Error>"), times=4)
    with pytest.raises(SayableError, match="storage host answered HTTP 403") as caught:
        kaggle.download(DATA)
    assert "rules" not in str(caught.value)
    assert kaggle.download(DATA).read_bytes() == server.archive


def test_a_full_disk_is_named(server):
    DATA.mkdir()
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limit[1]))
    try:
        with pytest.raises(SayableError, match=f"Cannot write {ARCHIVE}: File too large"):
            kaggle.download(DATA)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert kaggle.download(DATA).read_bytes() == server.archive
    assert not list(DATA.glob("*.part*"))


def test_an_old_client_starts_a_cut_transfer_again(server, monkeypatch):
    monkeypatch.setattr("sayable.competition.kaggle.downloads.version", lambda _: "2.0.2")
    server.fail("File", "half")
    assert kaggle.download(DATA).read_bytes() == server.archive
    assert server.requests["File"] == [None, None]


def test_what_kaggles_own_command_downloads_is_found(command):
    command("kaggle", "competitions", "download", ARCHIVE.stem, "-p", DATA)
    assert read_test(find_data(DATA).test)["before"].tolist() == ["dog"]
