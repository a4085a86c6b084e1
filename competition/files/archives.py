"""Zip and gzip files, opened so that damage is named and size is bounded."""

import errno
import gzip
import lzma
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
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


@contextmanager
def unpacking(path: Path) -> Iterator[None]:
    """Report a failure to unpack as damage to the archive."""
    try:
        yield
    except _DAMAGE as error:
        # The disk's faults are not the archive's, except a seek to an offset that it made up.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise SayableError(
            f"{path} is cut off, damaged or no archive ({error}). Download or pack it again."
        ) from error


def members(archive: ZipFile) -> list[ZipInfo]:
    """Return an archive's files, less the hidden ones that macOS adds."""
    _check_size(archive.filename, sum(member.file_size for member in archive.infolist()))
    named = (member for member in archive.infolist() if member.filename)
    return [m for m in named if not m.is_dir() and not base_name(m).startswith(".")]


def base_name(member: ZipInfo) -> str:
    """Return a member's name without the folders, which could lead anywhere."""
    return PurePosixPath(member.filename.replace("\\", "/")).name


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes] | BufferedIOBase]:
    """Open a plain file, a .gz or a .zip of one file, and yield its content."""
    if not path.is_file():
        found = "is not a file" if path.exists() else "does not exist"
        raise SayableError(f"{path} {found}. Check the path.")
    match path.suffix.lower():
        case ".zip":
            with unpacking(path), ZipFile(path) as archive, archive.open(_only(archive)) as member:
                yield member
        case ".gz":
            with unpacking(path), gzip.open(path) as stream:
                # gzip does not state its size; seeking measures it in constant memory.
                _check_size(path, stream.seek(limits.UNPACKED_BYTES + 1))
                stream.seek(0)
                yield stream
        case _:
            with path.open("rb") as file:
                yield file


@contextmanager
def open_packed(path: Path) -> Iterator[IO[bytes] | BufferedIOBase]:
    """Open a new file for writing, packed as `open_unpacked` will expect from its name."""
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


def _only(archive: ZipFile) -> ZipInfo:
    found = members(archive)
    if len(found) != 1:
        names = ", ".join(map(base_name, found[:8])) or "nothing"
        raise SayableError(
            f"{archive.filename} holds {len(found)} files ({names}). "
            "Unpack it and pass the one that is meant."
        )
    return found[0]


def _check_size(name: object, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise SayableError(
            f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes. "
            "If you trust it, unpack it yourself."
        )
