"""Running text: sayable beside six other normalizers, for readings, speed and memory.

Usage: python benchmarks/speech.py DATA_DIR --scorer FILE [--peers PYTHON] [--only PART ...]

FILE is the labelled sets' scorer, and PYTHON the interpreter of an environment that has the peers.
"""

import argparse
import gzip
import json
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import BinaryIO

import speech_answers
from speech_scoring import as_typed, calibration, read_right

from sayable.cli.output import print_table

HERE = Path(__file__).parent
PEERS = ("nemo", "wetext", "damga", "normt2s", "voxnorm", "pipecat")
SLOW_SENTENCES = 500  # NeMo and wetext would take minutes over as many as the others get.
PASSES = 3  # Of each timing. The median is reported.


def run(system: str, sentences: list[str], arguments, *, batch: bool = False) -> dict:
    """Run a system in a new process, so that nothing is cached from an earlier pass."""
    python = arguments.peers if system in PEERS else sys.executable
    job = json.dumps({"sentences": sentences, "batch": batch, "model": arguments.model})
    command = [python, HERE / "speech_worker.py", system]
    done = subprocess.run(command, input=job, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def sentences(systems: list[str], arguments) -> None:
    """Print the share of sentences read right, by domain."""
    scorer = runpy.run_path(str(arguments.scorer))
    for path in arguments.labelled or [
        arguments.data / f"speech/{n}.tsv" for n in ("dev", "faults")
    ]:
        rows = scorer["load"](path)
        written = [scorer["written"](labelled) for _, labelled in rows]
        said = {system: run(system, written, arguments)["spoken"] for system in systems}
        shares = [scorer["shares"](rows, spoken) for spoken in said.values()]
        table = [[group, *(f"{found[group]:.3f}" for found in shares)] for group in shares[0]]
        print_table([path.stem, *systems], table)
        if arguments.errors:
            with arguments.errors.open("a", encoding="utf-8") as errors:
                for system, spoken in said.items():
                    for (_, labelled), line in zip(rows, spoken, strict=True):
                        if not scorer["is_right"](labelled, line):
                            print(path.stem, system, labelled, line, sep="\t", file=errors)
        if "sayable" in systems:
            bins = calibration(
                [labelled for _, labelled in rows], arguments.model, scorer["is_right"]
            )
            print_table(["Confidence", "Sentences", "Mean", "Right"], bins)


def wikipedia(systems: list[str], arguments) -> None:
    """Print the share of the unread fifth's tokens with a digit that are read right."""
    from sayable.competition import read_labelled
    from sayable.competition.analysis.metrics import is_blind

    train = read_labelled(arguments.data / "kaggle/en_train.csv.zip")
    held = train[is_blind(train)]
    tokens, labels = (
        held[column].astype(object).groupby(held["sentence_id"]).agg(list)
        for column in ("before", "after")
    )
    pairs = zip(tokens, labels, strict=True)
    by_text = {as_typed(pair[0]): pair for pair in pairs if any(map(has_digit, pair[0]))}
    rows = []
    for system in [*systems, *["sayable, kaggle style"] * ("sayable" in systems)]:
        spoken = run(system, list(by_text), arguments)["spoken"]
        marks = [
            right
            for (tokens, labels), line in zip(by_text.values(), spoken, strict=True)
            for token, right in zip(tokens, read_right(labels, line), strict=True)
            if has_digit(token)
        ]
        rows.append([system, f"{sum(marks) / len(marks):.4f} of {len(marks):,}"])
    print_table(["System", "Tokens with a digit"], rows)


def has_digit(token: str) -> bool:
    return any("0" <= character <= "9" for character in token)


def draw(data: Path, count: int) -> list[str]:
    """Return distinct real sentences that all need reading, from every domain."""
    files = [f for f in (data / "speech/raw").glob("*.txt.gz") if f.name != "plain.txt.gz"]
    lines = [line for f in files for line in gzip.decompress(f.read_bytes()).decode().splitlines()]
    distinct = sorted(set(lines), key=lambda line: (line[::-1][10:], line))
    return distinct[:: max(len(distinct) // count, 1)][:count]


def speed(systems: list[str], arguments) -> None:
    """Time each system call by call and in a batch."""
    drawn = draw(arguments.data, arguments.sentences)
    few = drawn[:: max(len(drawn) // SLOW_SENTENCES, 1)]
    rows = []
    for system in systems:
        timed = few if system in ("nemo", "wetext") else drawn
        passes = [run(system, timed, arguments) for _ in range(PASSES)]
        batches = passes
        if system in ("sayable", "damga"):
            batches = [run(system, timed, arguments, batch=True) for _ in range(PASSES)]
        latencies = [seconds for done in passes for seconds in done["latencies"]]
        percentiles = statistics.quantiles(latencies, n=100)
        rows.append(
            [
                system,
                *(f"{len(timed) / median(done, 'seconds'):,.0f}" for done in (passes, batches)),
                *(f"{percentiles[rank - 1] * 1000:.3f} ms" for rank in (50, 99)),
                f"{median(passes, 'start'):.2f} s",
                f"{median(batches, 'megabytes'):.0f} MB",
            ]
        )
    print_table(["System", "Calls/s", "Batch/s", "Median", "99th", "Start", "Memory"], rows)


def median(passes: list[dict], figure: str) -> float:
    return statistics.median(done[figure] for done in passes)


def jobs(_: list[str], arguments) -> None:
    """Time `sayable say` on a large file, with one process and with two. It needs two cores."""
    drawn = draw(arguments.data, arguments.lines)
    records = [json.dumps({"id": at, "text": text}) for at, text in enumerate(drawn)]
    command = [sys.executable, "-m", "sayable", "say"]
    command += ["--model", arguments.model] if arguments.model else []
    rows = []
    for name, lines, options in (("Text", drawn, []), ("Records", records, ["--field", "text"])):
        with tempfile.TemporaryFile() as file:
            file.write("".join(f"{line}\n" for line in lines).encode())
            (one, expected), (two, output) = (
                time_command([*command, *options, "--jobs", count], file) for count in "12"
            )
        if output != expected:
            sys.exit(f"{name}: two jobs did not write what one did.")
        rows.append([name, f"{len(lines):,}", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"])
    print_table(["Input", "Lines", "One job", "Two jobs", "Speed-up"], rows)


def time_command(command: list[str], file: BinaryIO) -> tuple[float, bytes]:
    """Return the seconds that a command takes to read a file, start included, and its output."""
    file.seek(0)
    began = time.perf_counter()
    done = subprocess.run(command, stdin=file, stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - began, done.stdout


def answers(_: list[str], arguments) -> None:
    """Print how language models' whole answers fare, as Markdown and as streams."""
    figures = speech_answers.measure(
        arguments.data / "speech/raw/answers.jsonl.gz", arguments.model
    )
    print_table(["Answers", ""], figures.items())


def main() -> None:
    parts = {part.__name__: part for part in (sentences, wikipedia, speed, jobs, answers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scorer", type=Path, help="score_speech.py, for the part `sentences`")
    parser.add_argument("--labelled", type=Path, nargs="+", help="other labelled sets")
    parser.add_argument("--errors", type=Path, help="a file to add the wrong sentences to")
    parser.add_argument("--peers", help="the Python that has the peers")
    parser.add_argument("--systems", nargs="+", choices=("sayable", *PEERS))
    parser.add_argument("--model", help="a model other than the shipped one")
    parser.add_argument("--sentences", type=int, default=5000, help="how many to time")
    parser.add_argument("--lines", type=int, default=90_000, help="how many, for the part `jobs`")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    if "sentences" in arguments.only and not arguments.scorer:
        parser.error("the part `sentences` needs --scorer")
    systems = arguments.systems or ["sayable", *(PEERS if arguments.peers else ())]
    for name in arguments.only:
        parts[name](systems, arguments)


if __name__ == "__main__":
    main()
