"""The time and peak memory of a command, for the benchmarks."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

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
