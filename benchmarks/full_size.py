"""Time and memory at the competition's real size, as multiples of a plain baseline script.

full_size.py FULL_DIR REFERENCE.py. The folder holds 9.9M training rows, and the script takes
DATA_DIR SUBMISSION.csv. Every command starts with an empty cache.
"""

import sys
import tempfile
from pathlib import Path

import typer
from costs import SAYABLE, Cost, measure

from sayable.competition import find_data


def main(full: Path, reference: Path, folds: int = 10) -> None:
    """Print each result as soon as it is measured. --folds 0 skips the cross-validated run."""
    data = find_data(full)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        unit = measure(sys.executable, reference, full, work / "reference.csv")

        def show(name: str, cost: Cost) -> None:
            figures = f"{cost.seconds:7.1f} s {cost.seconds / unit.seconds:6.2f} R"
            print(f"{name:40}{figures} {cost.gibibytes:5.2f} GiB", flush=True)

        def run(count: int) -> Cost:
            out = work / f"runs-{count}"
            return measure(SAYABLE, "run", "--data", full, "--folds", count, "--out", out)

        def predict(model: Path) -> Cost:
            out = work / f"{model.name}.csv"
            return measure(SAYABLE, "predict", data.test, "--model", model, "--out", out)

        show("the reference script", unit)
        counts = work / "counts"
        counting = measure(SAYABLE, "train", data.train, "--only", "frequency", "--model", counts)
        show("train --only frequency, then predict", counting.then(predict(counts)))
        show("run --folds 0", run(0))
        show("predict with the blend", predict(*work.glob("runs-0/*/model")))
        if folds:
            show(f"run, {folds} folds", run(folds))


if __name__ == "__main__":
    typer.run(main)
