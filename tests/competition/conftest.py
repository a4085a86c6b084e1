import pytest


@pytest.fixture(scope="session")
def shards(demo_unseen, tmp_path_factory):
    """Return a folder that holds the unseen demo sentences as three shards in Google's format."""
    folder = tmp_path_factory.mktemp("shards")
    for number, sentence in demo_unseen.groupby("sentence_id"):
        lines = [
            f"{name}\t{written}\t{'<self>' if spoken == written else spoken}\n"
            for name, written, spoken in sentence[["class", "before", "after"]].to_numpy()
        ]
        with (folder / f"output-0000{number % 3}-of-00003").open("a", encoding="utf-8") as file:
            file.writelines([*lines, "<eos>\t<eos>\n"])
    return folder
