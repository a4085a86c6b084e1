"""Atomic writes, overwrite protection, and stored folders with a manifest."""

from sayable.runtime.storage.files import (
    atomic,
    cache_folder,
    cannot_write,
    check_overwrite,
    digest,
    is_as_written,
    overwriting,
    remember,
    remove_stale_drafts,
    set_aside,
    write_json,
)
from sayable.runtime.storage.folders import (
    check_model_type,
    check_replaceable,
    find_damage,
    loading,
    model_type,
    read_manifest,
    reading,
    saving,
    write_manifest,
)

__all__ = [
    "atomic",
    "cache_folder",
    "cannot_write",
    "check_model_type",
    "check_overwrite",
    "check_replaceable",
    "digest",
    "find_damage",
    "is_as_written",
    "loading",
    "model_type",
    "overwriting",
    "read_manifest",
    "reading",
    "remember",
    "remove_stale_drafts",
    "saving",
    "set_aside",
    "write_json",
    "write_manifest",
]
