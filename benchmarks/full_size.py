"""Time and memory at the competition's real size, as multiples of a plain baseline script.

full_size.py FULL_DIR SMALL_DIR REFERENCE.py. The folders hold 9.9M and 1M training rows; the
script takes DATA_DIR SUBMISSION.csv. Every command starts with an empty cache.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import typer

from sayable.cli.output import print_table
from sayable.competition import find_data

SAYABLE = str(Path(sys.executable).with_name("sayable"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    gibibytes: float

    def then(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.gibibytes, other.gibibytes))


def measure(*command: object, fails: bool = False) -> Cost:
    """Run a command, sampling the memory of all its processes together."""
    with tempfile.TemporaryDirectory() as cache:
        start, peak = time.perf_counter(), 0
        variables = os.environ | {"SAYABLE_CACHE": cache}
        process = psutil.Popen(list(map(str, command)), env=variables, stdout=sys.stderr)
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.1)
        if bool(process.wait()) != fails:
            raise SystemExit(f"{command} ended with {process.returncode}")
        return Cost(time.perf_counter() - start, peak / 2**30)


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
