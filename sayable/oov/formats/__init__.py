"""Readers of users' documents, termbases and translation memories."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sayable.errors import SayableError

# The limit on a PDF, Word or Excel file after decompression, not counting its images.
MAX_UNPACKED_BYTES = 64 * 2**20


class NothingToReadError(SayableError):
    """A file holds no text or terms, like a scan or an unrelated table. Folders skip such files."""


def check_unpacked_size(path: Path, size: int) -> None:
    """Refuse a file whose content decompresses to more than the limit."""
    if size > MAX_UNPACKED_BYTES:
        raise SayableError(
            f"{path} holds over {MAX_UNPACKED_BYTES >> 20} MB once unpacked, not counting images. "
            "Split it."
        )


@contextmanager
def parsing(path: Path, kind: str) -> Iterator[None]:
    """Report a parser's exception as a damaged file of this kind, such as "PDF"."""
    try:
        yield
    except (SayableError, OSError, MemoryError):
        raise
    except Exception as error:  # The parsers raise all sorts of exceptions on a damaged file.
        raise SayableError(
            f"{path} cannot be read as a {kind} file ({str(error) or type(error).__name__}). "
            "It is damaged or encrypted. Save it again."
        ) from error
