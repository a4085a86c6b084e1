"""Single files that a later command writes again, such as a submission.

They have no manifest, so the cache keeps the checksum of what was last written to each path.
"""

import hashlib
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from sayable.errors import SayableError
from sayable.runtime.storage.drafts import atomic
from sayable.runtime.storage.manifests import digest


def cache_folder() -> Path:
    """Return the folder for what can be made again: `SAYABLE_CACHE`, or the user's cache.

    It may hold the user's own files too. Write there with `atomic(path, private=True)`, under
    names that hold a hash.
    """
    from platformdirs import user_cache_path

    return Path(os.environ.get("SAYABLE_CACHE") or user_cache_path("sayable"))


def remember(path: Path) -> None:
    """Record that sayable has just written the file `path`, if the cache can be written to."""
    with suppress(SayableError), atomic(_record(path), private=True) as draft:
        draft.write_text(digest(path))


def is_as_written(path: Path) -> bool | None:
    """Tell whether a file is unchanged since `remember`, or return None if there is no record."""
    if not (path.is_file() and os.access(_record(path), os.R_OK)):
        return None
    return _record(path).read_text() == digest(path)


def set_aside(path: Path) -> Path:
    """Rename a file to the first free name of NAME.1, NAME.2 and so on, and return that."""
    names = (path.with_name(f"{path.name}.{number}") for number in count(1))
    return path.replace(next(name for name in names if not os.path.lexists(name)))


def _record(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
