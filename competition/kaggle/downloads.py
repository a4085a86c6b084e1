"""Downloads the competition's archive, which gets its final name only after it is verified."""

import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from filelock import FileLock

from sayable.competition.constants import COMPETITION, TRAIN
from sayable.competition.files.archives import base_name, members, unpacking
from sayable.competition.kaggle.client import Client
from sayable.competition.kaggle.errors import TransientError
from sayable.errors import SayableError
from sayable.progress import log, stage
from sayable.runtime import storage


def download(folder: Path) -> Path:
    """Return the archive in a folder, fetching it unless a valid one is there.

    An interrupted download resumes, in this call or the next.

    Args:
        folder: Where the archive is kept. It is made if it is missing.
    """
    archive = folder / f"{COMPETITION}.zip"
    if _is_valid(archive):
        log.info("%s is already there, and whole.", archive)
        return archive
    client = Client()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".download.lock"), stage("Download"):
        if not _is_valid(archive):  # Another process may have fetched it while this one waited.
            log.info("Downloading the competition's files to %s", folder)
            try:
                client.call("download_data_files", then=partial(_save, client, archive))
            except OSError as error:
                raise storage.cannot_write(archive, error) from error
    return archive


def _save(client: Client, archive: Path, response: object) -> None:
    part = archive.absolute().with_suffix(".part")
    if not _can_resume():
        part.unlink(missing_ok=True)
    client.api.download_file(
        response,
        str(part),
        http_client=None,
        quiet=not sys.stderr.isatty(),
        resume=True,
        chunk_size=2**16,
        max_retries=0,  # Our retries get a new signed URL, and stop if the disk is full.
        timeout=client.policy.silence,
    )
    if not _is_valid(part):
        part.unlink()
        raise TransientError("The archive from Kaggle arrived damaged")
    if archive.exists():  # sayable never gives an invalid archive this name, so keep the file.
        kept = storage.set_aside(archive)
        log.warning(
            "warning: %s was not the competition's whole data. It is now %s.", archive, kept
        )
    part.replace(archive)


def _can_resume() -> bool:
    """Return whether the client can resume a partial file. Colab's would append it all again."""
    return tuple(map(int, version("kaggle").split(".")[:3])) >= (2, 2, 5)


def _is_valid(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with unpacking(path), ZipFile(path) as archive:
            # The client saves the leaderboard under the same name as the data.
            is_data = any(base_name(member).startswith(TRAIN) for member in members(archive))
            return is_data and archive.testzip() is None
    except SayableError:
        return False
