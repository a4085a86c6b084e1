"""Opens zip, tar and gzip files, with a size limit and a clear error for a damaged archive."""

import errno
import gzip
import lzma
import re
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from sayable.competition.files import limits
from sayable.errors import SayableError

# zipfile raises RuntimeError for a password or an unknown method, and ValueError for a bad name.
_DAMAGE = (
    BadZipFile,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    tarfile.TarError,
    zlib.error,
)
_TAR = (".tgz", ".tar.gz", ".tar")
# Google publishes Russian and Polish beside English, under the same names in other folders.
_NO_SHARD = re.compile(
    r"(^|/)(\.[^./][^/]*$|readme[^/]*$|licen[cs]e[^/]*$|(ru|pl)_with_types)", re.I
)

Stream = IO[bytes] | BufferedIOBase


@contextmanager
def unpacking(path: Path) -> Iterator[None]:
    """Report a failure to unpack as damage to the archive."""
    try:
        yield
    except _DAMAGE as error:
        # An OS error is not the archive's fault, except for a seek to an invalid offset.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise SayableError(
            f"{path} is cut off, damaged or not an archive ({error}). Download or pack it again."
        ) from error


def members(archive: ZipFile) -> list[ZipInfo]:
    """Return an archive's files, except the hidden ones that macOS adds."""
    found = _files(archive)
    _check_size(archive.filename, sum(member.file_size for member in found))
    return found


def _files(archive: ZipFile) -> list[ZipInfo]:
    named = (member for member in archive.infolist() if member.filename)
    return [m for m in named if not m.is_dir() and not base_name(m).startswith(".")]


def base_name(member: ZipInfo) -> str:
    """Return a member's name without its folders, which could point outside the target."""
    return PurePosixPath(member.filename.replace("\\", "/")).name


def is_shard(name: str) -> bool:
    """Return whether a file, by its name in a corpus's folder or archive, may hold English rows."""
    return not _NO_SHARD.search(name)


def holds_shards(path: Path) -> bool:
    """Return whether a path is an archive of several files, such as Google's `en_with_types.tgz`.

    It may be too large for `read_labelled`. `iter_labelled` streams it.
    """
    if path.suffix.lower() != ".zip" or not path.is_file():
        return _is_tar(path.name)
    with unpacking(path), ZipFile(path) as archive:
        return _is_many(_files(archive))


def open_files(path: Path, streamed: bool) -> Iterator[tuple[Path, Stream]]:
    """Yield the content of a plain or packed file under its own path, or else each of its shards.

    Call it and read inside `unpacking`.

    Args:
        path: The file.
        streamed: Whether the shards together have the higher limit.
    """
    if not path.is_file():
        found = "is not a file" if path.exists() else "does not exist"
        raise SayableError(f"{path} {found}. Check the path.")
    if holds_shards(path):
        yield from _open_shards(path, streamed)
    elif path.suffix.lower() == ".zip":
        with ZipFile(path) as archive:
            if not (found_files := members(archive)):
                raise SayableError(f"{path} holds 0 files. Download or pack it again.")
            with archive.open(found_files[0]) as member:
                yield path, member
    elif path.suffix.lower() == ".gz":
        with gzip.open(path) as stream:
            # gzip does not state its size; seeking measures it in constant memory.
            _check_size(path, stream.seek(limits.UNPACKED_BYTES + 1))
            stream.seek(0)
            yield path, stream
    else:
        with path.open("rb") as file:
            yield path, file


@contextmanager
def open_packed(path: Path) -> Iterator[Stream]:
    """Open a new file for writing, packed as `open_files` will expect from its name."""
    match path.suffix.lower():
        case ".zip":
            name = f"{path.stem.removesuffix('.csv')}.csv"
            with ZipFile(path, "w", ZIP_DEFLATED) as archive, archive.open(name, "w") as member:
                yield member
        case ".gz":
            with gzip.GzipFile(path, "wb", compresslevel=6, mtime=0) as stream:
                yield stream
        case _:
            with path.open("wb") as file:
                yield file


def _is_tar(name: str) -> bool:
    return name.lower().endswith(_TAR)


def _is_many(files: list[ZipInfo]) -> bool:
    return len(files) > 1 or any(_is_tar(member.filename) for member in files)


def _open_shards(path: Path, streamed: bool) -> Iterator[tuple[Path, Stream]]:
    limit, total = limits.STREAMED_BYTES if streamed else limits.UNPACKED_BYTES, 0
    with path.open("rb") as file:
        for name, size, stream in (_walk_tar if _is_tar(path.name) else _walk_zip)(file):
            total += size
            if total > limit:
                advice = (
                    "Unpack it yourself." if streamed else "Pass it with --extra, which streams."
                )
                raise SayableError(
                    f"{path} unpacks to more than the limit of {limit:,} bytes. {advice}"
                )
            if is_shard(name):
                yield Path(f"{path}/{name}"), stream


def _walk_zip(file: IO[bytes]) -> Iterator[tuple[str, int, Stream]]:
    with ZipFile(file) as archive:
        for member in sorted(_files(archive), key=lambda member: member.filename):
            with archive.open(member) as stream:
                # Kaggle zips whatever is downloaded, a .tgz too.
                if _is_tar(member.filename) and is_shard(member.filename):
                    yield from _walk_tar(stream)
                else:
                    yield member.filename, member.file_size, stream


def _walk_tar(file: IO[bytes]) -> Iterator[tuple[str, int, Stream]]:
    with tarfile.open(fileobj=file) as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                yield member.name, member.size, stream
        assert archive.fileobj
        archive.fileobj.read(2**20)  # gzip compares its checksum only at the very end.


def _check_size(name: object, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise SayableError(
            f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes. "
            "If you trust it, unpack it yourself."
        )
