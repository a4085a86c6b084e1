from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from sayable import competition
from sayable.competition.training.corpora import to_tokens
from sayable.competition.training.shards import list_shards, summarize_shards
from sayable.errors import SayableError
from sayable.models.stack.frequency import Frequency
from sayable.runtime.workers import Workers

HERE = Workers(jobs=1)
NONE_KNOWN = np.empty(0, np.uint64)


def counted(digest):
    counts = Frequency.fit(digest.sample, digest.counts)
    return {(w, seen.spoken): seen.times for w in counts.words for seen in counts.seen(w)}


def test_every_row_is_counted_once_and_the_sample_is_bounded(shards, demo_unseen):
    digest = summarize_shards(list_shards(shards), NONE_KNOWN, 30, HERE)
    assert 25 <= len(digest.sample.tokens.sizes) <= 30
    assert counted(digest) == Counter(zip(demo_unseen["before"], demo_unseen["after"], strict=True))


def test_the_training_files_own_sentences_are_left_out(shards, demo_unseen):
    known = to_tokens(demo_unseen).fingerprints
    assert counted(summarize_shards(list_shards(shards), known, 30, HERE)) == {}


def test_a_reading_that_only_a_shard_has_is_learned(
    demo_train, trees_only, tmp_path, labelled_frame
):
    (tmp_path / "output-00000-of-00001").write_text("PLAIN\tQq\tqueue\n<eos>\t<eos>\n" * 20)
    baseline = replace(trees_only, only="frequency")
    pipeline = competition.train(demo_train, [tmp_path], baseline)
    assert competition.predict(pipeline, labelled_frame([["Qq"]]))["after"].tolist() == ["queue"]


def test_an_empty_folder_is_refused(tmp_path):
    (tmp_path / "README.md").touch()
    with pytest.raises(SayableError, match="holds no files"):
        list_shards(tmp_path)
