"""Time and memory at the competition's real size, as multiples of a plain baseline script.

full_size.py FULL_DIR SMALL_DIR REFERENCE.py. The folders hold 9.9M and 1M training rows; the
script takes DATA_DIR SUBMISSION.csv. Every command starts with an empty cache.
"""

import sys
import tempfile
from pathlib import Path

import typer
from costs import SAYABLE, Cost, measure

from sayable.cli.output import print_table
from sayable.competition import find_data


def main(full: Path, small: Path, reference: Path, folds: int = 10) -> None:
    """With --folds 0, leave out the long row."""
    data = find_data(full)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        predict = [SAYABLE, "predict", data.test, "--out", work / "out.csv", "--model"]

        def run(folder: Path, count: int) -> Cost:
            out = work / f"{folder.name}-{count}"
            return measure(SAYABLE, "run", "--data", folder, "--folds", count, "--out", out)

        yardstick = measure(sys.executable, reference, full, work / "out.csv")
        counting = measure(
            SAYABLE, "train", data.train, "--only", "frequency", "--model", work / "m"
        )
        costs = {
            "the reference script (R)": yardstick,
            "train --only frequency, then predict": counting.then(measure(*predict, work / "m")),
            "run --folds 0, 1M rows": run(small, 0),
            "run --folds 0": run(full, 0),
        }
        costs["predict with the blend"] = measure(*predict, *work.glob(f"{full.name}-0/*/model"))
        costs["--help"] = measure(SAYABLE, "--help")
        costs["an error in the arguments"] = measure(SAYABLE, "run", "--folds", "x", fails=True)
        if folds:
            costs[f"run, {folds} folds"] = run(full, folds)
    rows = [
        [name, f"{c.seconds:.2f}", f"{c.seconds / yardstick.seconds:.2f}", f"{c.gibibytes:.2f}"]
        for name, c in costs.items()
    ]
    print_table(["", "seconds", "R", "peak GiB"], rows)


if __name__ == "__main__":
    typer.run(main)
