"""An index on disk.

An index holds `passages.jsonl.gz`, from which `engine/` is derived. Format 3 added the
`forbidden`, `english` and `marks` fields to format 2's passages. Format 1 held its passages only
inside tantivy's files. An engine that cannot be used is rebuilt in the cache, so a stored index is
never written to.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import tantivy

from sayable.errors import SayableError
from sayable.oov.retrieval import engine
from sayable.oov.retrieval.engine import Engine, open_tantivy, read_hits
from sayable.oov.retrieval.schema import parse_passage
from sayable.oov.retrieval.search import Passage
from sayable.progress import log
from sayable.runtime import storage

FORMAT = 3
KIND = "index"

_PASSAGES = "passages.jsonl.gz"
_ENGINE = "engine"
_FORMAT_1_TANTIVY = "passages"


def save(passages: Iterable[Passage], folder: Path) -> None:
    """Write an index of the passages, replacing an earlier one in `folder` once it is whole."""
    with (
        storage.saving(folder, KIND, FORMAT, {"engine": engine.VERSION}) as draft,
        gzip.GzipFile(draft / _PASSAGES, "wb", compresslevel=1, mtime=0) as copy,
    ):

        def copied() -> Iterator[Passage]:
            for passage in passages:
                record = {name: value for name, value in passage._asdict().items() if value}
                line = json.dumps({"text": "", **record}, ensure_ascii=False) + "\n"
                encoded = line.encode(errors="replace")  # A file's name may not be Unicode.
                copy.write(encoded)
                yield parse_passage(encoded)

        Engine.write(copied(), draft / _ENGINE)


def load(folder: Path) -> Engine:
    """Return the engine of the index in `folder`, or else one rebuilt from its passages."""
    manifest = storage.read_manifest(folder, KIND, FORMAT)
    with suppress(SayableError):
        return _open(folder)
    passages = read_passages(folder)
    identity = json.dumps([manifest["checksums"], engine.VERSION, version("tantivy")])
    rebuilt = storage.cache_folder() / f"index-{hashlib.sha256(identity.encode()).hexdigest()[:32]}"
    with suppress(SayableError):
        return _open(rebuilt / KIND)
    log.info(
        "Rebuilding the search engine of %s in the cache. To store it with the index, run: "
        "sayable oov index %s --index NEW_DIR",
        folder,
        folder,
    )
    with storage.atomic(rebuilt, private=True) as draft:
        save(passages, draft / KIND)
    return _open(rebuilt / KIND)


def is_index(folder: Path) -> bool:
    """Tell whether a folder holds an index, and not just a file of the manifest's name."""
    try:
        names = json.loads((folder / f"{KIND}.json").read_bytes())["checksums"]
        return _PASSAGES in names or f"{_FORMAT_1_TANTIVY}/meta.json" in names
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False


def read_passages(folder: Path) -> Iterator[Passage]:
    """Return the passages of the index in `folder`, in their order. Damage is refused at once."""
    manifest = storage.read_manifest(folder, KIND, FORMAT)
    if manifest["format"] == 1:
        with storage.loading(folder, KIND, FORMAT):
            _, searcher = open_tantivy(folder / _FORMAT_1_TANTIVY)
        return read_hits(searcher, tantivy.Query.all_query(), searcher.num_docs)
    with storage.loading(folder, KIND, FORMAT, unchecked=_ENGINE):
        return _read_lines(folder / _PASSAGES)


def _open(folder: Path) -> Engine:
    with storage.loading(folder, KIND, FORMAT) as manifest:
        if manifest.get("engine") != engine.VERSION:
            raise ValueError("its engine is of another version")
        return Engine(folder / _ENGINE)


def _read_lines(path: Path) -> Iterator[Passage]:
    with gzip.open(path) as lines:
        yield from map(parse_passage, lines)
