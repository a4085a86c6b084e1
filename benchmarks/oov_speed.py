"""Time indexing and a batch of translations through the command line, start-up included.

python benchmarks/oov_speed.py CORPUS TERMS
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sayable.oov.terms import ask, read_entries


def seconds(*arguments: str | Path) -> float:
    """Time one `sayable oov` command."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "sayable", "oov", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("terms", type=Path)
    parser.add_argument("--split", default="dev")
    options = parser.parse_args()
    asked = ask(read_entries(options.terms, options.split))
    terms = [question.term.text for question in asked if question.answerable]
    with tempfile.TemporaryDirectory() as scratch:
        index, batch = Path(scratch, "index"), Path(scratch, "terms.txt")
        batch.write_text("\n".join(terms), "utf-8")
        print(f"Index: {seconds('index', options.corpus, '--index', index):.1f} s")
        size = sum(path.stat().st_size for path in index.rglob("*"))
        print(f"Its size: {size / 1e6:.0f} MB")
        print(f"One term: {seconds('translate', terms[0], '--index', index):.1f} s")
        rate = len(terms) / seconds("translate", "--terms", batch, "--index", index, "--json")
        print(f"A batch of {len(terms)}: {rate:.0f} terms a second")


if __name__ == "__main__":
    main()
