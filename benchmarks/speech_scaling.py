"""Checks that time is linear in every format, on inputs that make parsers scan the same text again.

Usage: python benchmarks/speech_scaling.py [CHARACTERS]

Each input is read at the given size and at four times that, whole and in pieces of four characters.
Linear time gives a ratio near 4, and quadratic time one near 16.
"""

import sys
import time

from sayable import Normalizer

# A start, a part that is repeated, and an end.
INPUTS = [
    ("", "x <y ", ""),
    ("", "la di da ", ""),
    ('<img src="data:image/png;base64,', "iVBORw0K", '">'),
    ("![a](data:image/png;base64,", "iVBORw0K", ")"),
    ("<!--", " a > b\n", "-->"),
    ("<think>", "So a < b. ", "</think>"),
    ("```\n", "a = b ", "\n```"),
    ("---\n", "a: b\n", ""),
    ("", "<b><s><a b='", ""),
    ("", "[a. ", ""),
    ("", "> - ", ""),
    ("", "\\[ ", ""),
    ("", " ", "a"),
]
OPTIONS = [{"format": name} for name in ("text", "markdown", "html", "ssml")] + [{"markup": True}]


def seconds(say: Normalizer, text: str, step: int) -> float:
    stream, began = say.stream(), time.process_time()
    for at in range(0, len(text), step):
        stream.feed(text[at : at + step])
    stream.close()
    return time.process_time() - began


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else 30_000
    print("Whole: seconds, ratio. Streamed: seconds, ratio. Options. Input.", flush=True)
    for options in OPTIONS:
        say = Normalizer(**options)
        say("It is 5.")
        for start, part, end in INPUTS:
            texts = [start + part * (n * size // len(part)) + end for n in (1, 4)]
            row = []
            for step in (len(texts[1]), 4):
                short, long = (seconds(say, text, step) for text in texts)
                row += f"{short:.2f} s", f"{long / max(short, 0.01):4.1f}"
            print(*row, options, repr(start + part), sep="   ", flush=True)


if __name__ == "__main__":
    main()
