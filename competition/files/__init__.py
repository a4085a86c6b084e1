"""Readers for the competition's files and Google's corpus, as people really save them."""

from sayable.competition.files.archives import holds_shards, is_shard
from sayable.competition.files.readers import (
    is_submission,
    iter_labelled,
    read_labelled,
    read_submission,
    read_test,
)

__all__ = [
    "holds_shards",
    "is_shard",
    "is_submission",
    "iter_labelled",
    "read_labelled",
    "read_submission",
    "read_test",
]
