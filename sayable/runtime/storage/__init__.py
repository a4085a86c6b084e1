"""Writes that are whole or absent, and stored folders that say what they are."""

from sayable.runtime.storage.drafts import atomic, remove_stale_drafts, write_json
from sayable.runtime.storage.files import cache_folder, is_as_written, remember, set_aside
from sayable.runtime.storage.folders import find_damage, loading, saving
from sayable.runtime.storage.manifests import digest, read_manifest, reading, write_manifest
from sayable.runtime.storage.ownership import check_replaceable

__all__ = [
    "atomic",
    "cache_folder",
    "check_replaceable",
    "digest",
    "find_damage",
    "is_as_written",
    "loading",
    "read_manifest",
    "reading",
    "remember",
    "remove_stale_drafts",
    "saving",
    "set_aside",
    "write_json",
    "write_manifest",
]
