"""Time and memory of training with shards: shards.py TRAIN LARGE [--shards 10] [--only MODEL].

Each shard is the LARGE labelled file in Google's format. A third of its rare plain words are
respelled in each, so that the vocabulary grows with the shards, as real text's does.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import typer
from costs import SAYABLE, measure

from sayable.cli.options import Only
from sayable.competition import read_labelled
from sayable.models.stack.frequency import Frequency


def write_shard(frame: pd.DataFrame, number: int, path: Path) -> None:
    before = frame["before"].cat
    words = before.categories
    drawn = np.random.default_rng(number).random(len(words)) < 1 / 3
    fresh = drawn & (np.bincount(before.codes) < 4) & words.str.fullmatch("[A-Z]?[a-z]{5,}")
    suffix = "".join(chr(ord("a") + int(digit)) for digit in str(number))
    written = pa.array(words.where(~fresh, words + suffix)).take(before.codes.to_numpy())
    same = frame["before"].astype("str") == frame["after"].astype("str")
    spoken = pa.array(frame["after"].astype("str").mask(same, "<self>"))
    last = (frame["sentence_id"] != frame["sentence_id"].shift(-1)).to_numpy()
    ends = pa.array(["\n", "\n<eos>\t<eos>\n"]).take(last.astype(np.int8))
    parts = [pa.array(frame["class"].astype("str")), "\t", written, "\t", spoken, ends, ""]
    lines = pc.binary_join_element_wise(*(pc.cast(part, pa.string()) for part in parts))
    path.write_text("".join(lines.to_pylist()), "utf-8")


def main(train: Path, large: Path, shards: int = 10, only: Only = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, model = Path(scratch, "shards"), Path(scratch, "model")
        folder.mkdir()
        frame = read_labelled(large)
        for number in range(shards):
            write_shard(frame, number, folder / f"output-{number:05}")
        flags = ["--only", only] if only else []
        cost = measure(SAYABLE, "train", train, "--extra", folder, "--model", model, *flags)
        words = len(Frequency.load(model / "frequency").words)
    print(f"{shards * len(frame):,} tokens, {words:,} distinct")
    print(f"{cost.seconds:.0f} s, {cost.gibibytes:.2f} GiB at the peak")


if __name__ == "__main__":
    typer.run(main)
